"""One program's reruns in a worker: its resident, renewed as needed, or why it has none."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.model.problem import Limits
from judge.model.results import Execution
from judge.process.command import Command
from judge.process.starters import KeeperLost
from judge.quickstart.resident import Resident, Unusual

if TYPE_CHECKING:
    from judge.process.host import Host

_AHEAD_SECONDS = 0.05
_FREE_RENEWALS = 20
_RUNS_A_RENEWAL = 10  # with fewer, starting a process for each run is as quick


class Reruns:
    def __init__(self, host: Host, command: Command) -> None:
        self._host, self._command = host, command
        self._resident: Resident | None = None
        self._runs = self._renewals = 0
        self._ahead: dict[tuple[tuple[str, ...], bytes], Execution] = {}
        self.refusal = ""  # why there will be no more

    def run_ahead(self, runs: Sequence[tuple[Sequence[str], bytes]], limits: Limits) -> None:
        """Only once it is resident, and only for as long as the runs are quick."""
        self._ahead.clear()
        deadline = time.monotonic() + _AHEAD_SECONDS
        for args, input in runs:
            if not self._resident or time.monotonic() > deadline:
                return
            if (execution := self.run(args, limits, input)) is None:
                return
            self._ahead[tuple(args), input] = execution

    def run(self, args: Sequence[str], limits: Limits, input: bytes) -> Execution | None:
        """None: it must be run in a process of its own."""
        if self._ahead and (execution := self._ahead.pop((tuple(args), input), None)):
            return execution
        if self.refusal:
            return None
        try:
            if self._resident and self._resident.expired:
                self.close()
            if self._resident is None:
                self._renewals += 1
                if self._renewals > _FREE_RENEWALS + self._runs // _RUNS_A_RENEWAL:
                    raise Unusual("its process too often cannot be used again")
                self._resident = Resident(self._host.slot(self._command, limits), args, limits)
            self._runs += 1
            execution = self._resident.run(args, limits, input)
        except (Unusual, KeeperLost) as reason:
            self.refusal = str(reason)
            self.close()
            return None
        if self._resident.ended:
            self.close()
        return execution

    def close(self) -> None:
        resident, self._resident = self._resident, None
        if resident:
            resident.close()
