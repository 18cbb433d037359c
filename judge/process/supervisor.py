"""Waits for a running program, and stops it when it breaks a limit, idles or is deadlocked."""

import time
from collections.abc import Sequence

from judge.process import pipes
from judge.process.child import Child
from judge.process.measures import Activity

TICK = 0.01  # seconds; a shorter peak of several processes together may be missed
_DEADLOCK = 0.7  # how long both sides must be blocked on each other


class Supervisor:
    """Call `wait` in a loop, and `enforce` whenever `elapsed` is not zero."""

    def __init__(self, program: Child, *others: Child) -> None:
        """`others` are only waited for."""
        self.program, self.children = program, (program, *others)
        self.elapsed = 0.0  # since the last tick, if the last wait reached a new one
        self.idle = self.blocked = 0.0
        self._last = time.monotonic()
        self._calm = False
        self._brokered = False  # since the last tick the program has waited for us, which is work

    def enforce(self, partner: Activity | None = None, talked: bool = False) -> None:
        """`partner` is what the other end of its pipes is doing, if it has one. `talked` tells
        that data has passed between them since the last call."""
        program, own = self.program, self.program.look()
        if talked:
            self.blocked = 0.0
        brokered, self._brokered = self._brokered, False
        if own.running or brokered:
            return
        # Waiting for a partner that is busy is not idling.
        nothing_coming = partner is None or (partner.waits_for_partner and not talked)
        if nothing_coming or not own.waits_for_partner:
            self.idle += self.elapsed
        # A wait in `poll` or `select`, as Node's, is no sure deadlock: it ends at the wall limit.
        if nothing_coming and partner and partner.piped and own.piped and not own.napping:
            self.blocked += self.elapsed
        cpu = program.tree.cpu - program.earlier_cpu
        if self.idle + min(cpu, program.limits.time) > program.limits.wall_time:
            program.stop("idle")
        elif self.blocked > _DEADLOCK:
            program.stop("deadlock")

    def wait(
        self,
        readers: Sequence[pipes.Waitable] = (),
        writers: Sequence[pipes.Waitable] = (),
        tick: float = TICK,
    ) -> set[int]:
        running = [child for child in self.children if child.usage is None]
        ends = [*readers, *(child.starter.control for child in running)]
        broker = None if self.program.usage else self.program.starter.broker
        if broker:
            ends.append(broker)
        timeout = max(0.0, self._last + tick - time.monotonic())
        if self._calm:
            # Waking the judge for each small write to stderr would cost the program CPU time.
            timeout, self._calm = min(timeout, 0.001), False
        else:
            ends += (child.stderr for child in running)
        ready = pipes.ready(ends, writers, timeout)
        if broker and broker.fileno() in ready:
            broker.answer()
            self._brokered = True
        for child in running:
            if child.starter.control.fileno() in ready:
                child.collect()
            elif child.stderr.fileno() in ready:
                self._calm = child.read_stderr() < 1 << 14
        now = time.monotonic()
        self.elapsed = 0.0
        if now - self._last >= tick:
            # After a long gap the judge itself was held up, and cannot say what went on.
            self.elapsed, self._last = min(now - self._last, 0.1), now
        return ready
