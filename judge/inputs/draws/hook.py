"""Takes over `random` in a generator script that knows nothing of the judge.

This is the hook of process/script.py, and is never imported. It runs under the script's own Python,
so it uses only the standard library of 3.8 and PyPy.
"""

from __future__ import annotations

import atexit
import marshal
import os
import random
import sys


def _sibling(name: str) -> Any:
    """The judge is not on the script's path."""
    path = os.path.join(os.path.dirname(sys._getframe().f_code.co_filename), f"{name}.py")
    module = type(sys)(name)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return module


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from judge.inputs.draws import entropy, tape
else:
    entropy, tape = _sibling("entropy"), _sibling("tape")

_Plain = random.Random


class _ScriptRandom(tape.SmallRandom):
    # A state that comes again must be kept small for as many draws as it was the first time.
    small_draws_at: dict[object, int] = {}  # noqa: RUF012

    def seed(self, a: Any = None, version: int = 2) -> None:  # type: ignore[override,unused-ignore]
        a = entropy.fresh_seed() if a is None else a
        _Plain.seed(self, a, version)
        key = bytes(a) if isinstance(a, bytearray) else a
        self._small_draws = self.small_draws_at.setdefault(("seed", key), self._small_draws)

    def getstate(self) -> Any:
        state = _Plain.getstate(self)
        self._small_draws = self.small_draws_at.setdefault(hash(state[1]), self._small_draws)
        return state

    def setstate(self, state: Any) -> None:
        _Plain.setstate(self, state)
        self.getstate()


class _ScriptRecorder(tape.Recorder):
    def __init__(self, x: Any = None) -> None:
        self.source, self.gauss_next = _ScriptRandom(x), None
        self.mark_state()


def _take_over(kind: type[random.Random]) -> None:
    kind.__module__, kind.__qualname__ = "random", "Random"  # where pickle looks for it
    shared = kind()
    module = vars(random)
    module.update({name: getattr(shared, name) for name in random.__all__ if name.islower()})
    module.update(Random=kind, _inst=shared, SystemRandom=type("SystemRandom", (kind,), {}))


def install() -> None:
    _take_over(_ScriptRandom)


def enter() -> None:
    entropy.install()  # only now, in the fork: its keeper needs the real clock and process id


def begin() -> None:
    """Takes the judge's argument away before the script sees it: MODE SEED,RADIUS."""
    mode, seed, radius = sys.argv.pop(1).replace(" ", ",").split(",")
    entropy.start(int(seed))
    _ScriptRandom.small_draws_at.clear()  # quickstart/adapter.py restores no class
    _ScriptRandom.radius = int(radius) if radius else None
    if mode != "record":
        random.seed()
        return
    with open(0, "rb", closefd=False) as request:
        replay, ceilings, reach = marshal.loads(request.read())
        noted = _ScriptRecorder.tape = tape.Tape(replay, ceilings, reach, outermost=True)
    _take_over(_ScriptRecorder)
    output = os.dup(1)  # the script may close its own

    @atexit.register
    def save() -> None:
        record = marshal.dumps((noted.values, noted.lows, noted.highs, noted.order), tape.FORMAT)
        with open(output, "wb") as file:
            file.write(tape.RECORD_MARK + len(record).to_bytes(8, "big") + record)
