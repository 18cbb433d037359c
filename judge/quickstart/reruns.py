"""One program's reruns in a worker: its resident, renewed as needed, or why it has none."""

import time
from collections.abc import Sequence

from judge.model.problem import Limits
from judge.model.results import Execution
from judge.process.command import Command
from judge.process.host import Host
from judge.process.starters import KeeperLost
from judge.quickstart.resident import Call, Resident, Unusual

# Runs of one program in a row are much quicker, as the processor's caches stay its own. But what
# has been asked for cannot be taken back, so only this much is asked for at once.
_WINDOW_SECONDS, _LARGEST_WINDOW = 0.02, 128
_FREE_RENEWALS = 20
_RUNS_A_RENEWAL = 10  # with fewer, starting a process for each run is as quick


class Reruns:
    def __init__(self, host: Host, command: Command, renews_freely: bool = False) -> None:
        """`command` starts a program with its adapter."""
        self._host, self._command, self._renews_freely = host, command, renews_freely
        self._resident: Resident | None = None
        self._runs = self._renewals = 0
        self.window = 1  # how many calls to give `run` at once
        self.refusal = ""  # why there will be no more

    def run(self, calls: Sequence[Call], limits: Limits) -> list[Execution]:
        """The first of them, one at least; or none, if each needs a process of its own."""
        if self.refusal:
            return []
        try:
            resident = self._ready_resident(calls[0][0], limits)
            began = time.monotonic()
            executions = resident.run(calls, limits)
        except (Unusual, KeeperLost) as reason:
            self.refusal = str(reason)
            self.close()
            return []
        self._runs += len(executions)
        fitting = int(_WINDOW_SECONDS * len(executions) / max(time.monotonic() - began, 1e-6))
        self.window = max(1, min(fitting, 4 * self.window, _LARGEST_WINDOW))
        if resident.ended:
            self.close()
        return executions

    def _ready_resident(self, args: Sequence[str], limits: Limits) -> Resident:
        if self._resident and self._resident.expired:
            self.close()
        if self._resident is None:
            self._renewals += not self._renews_freely
            if self._renewals > _FREE_RENEWALS + self._runs // _RUNS_A_RENEWAL:
                raise Unusual("its process too often cannot be used again")
            self._resident = Resident(self._host.slot(self._command, limits), args, limits)
        return self._resident

    def close(self) -> None:
        resident, self._resident = self._resident, None
        if resident:
            resident.close()
