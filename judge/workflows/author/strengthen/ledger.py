"""Which wrong solutions are still alive, and which new inputs kill the others."""

import contextlib
import itertools
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.model.files import shown
from judge.model.problem import Test
from judge.programs.executable import Executable
from judge.workflows.author.strengthen import jobs
from judge.workflows.author.strengthen.mutants import Mutant
from judge.workflows.context import Context

_TESTS_A_JOB, _MUTANTS_A_JOB = 128, 16
EASILY = 4  # tests that kill a mutant, from which more are of no use


class Wrong(NamedTuple):
    """A listed solution that is yet to fail, or a mutant."""

    name: str
    code: Executable
    subtask: str | None = None  # where it has to fail; None: anywhere
    mutant: Mutant | None = None
    is_slow: bool = False  # it is listed as breaking a limit

    @property
    def number(self) -> int:
        return self.mutant.number if self.mutant else 0

    def __str__(self) -> str:
        return f"{self.name} in {self.subtask}" if self.subtask else self.name


class Killer(NamedTuple):
    test: Test
    subtask: str | None  # that it was made for
    kills: set[int]  # places among the wrong solutions


class NewTest(NamedTuple):
    input: bytes
    subtask: str | None
    note: str


class Ledger:
    """Results count in the order of the inputs, so they do not depend on the number of workers."""

    def __init__(self, context: Context, built: BuiltProblem, wrong: Sequence[Wrong]) -> None:
        self.context, self.built, self.wrong = context, built, wrong
        self.alive = set(range(len(wrong)))
        self.killers: list[Killer] = []
        self.times = Counter[int]()  # that the existing tests kill each mutant, up to `EASILY`
        self.unfit: set[int] = set()  # mutants of a program that their switches have broken
        self.inputs = 0  # new ones that have been tried

    def alive_in(self, subtask: str | None) -> list[int]:
        return [at for at in sorted(self.alive) if self.wrong[at].subtask in (None, subtask)]

    def names(self, among: Iterable[int]) -> str:
        return "; ".join(dict.fromkeys(str(self.wrong[at]) for at in sorted(among)))

    def mutants(self, among: Sequence[int]) -> list[int]:
        return [at for at in among if self.wrong[at].mutant]

    def try_existing(self, tests: Sequence[Test], deadline: float, is_first: bool = False) -> bool:
        """Whether there was time for all the mutants."""
        among, tried = self.mutants(sorted(self.alive)), set()
        for at, killers, is_unfit in self.tried(among, tests, deadline, EASILY, only_alive=True):
            tried.add(at)
            self.times[at] += len(killers)
            if killers or (is_unfit and is_first):
                self.alive.discard(at)
            if is_unfit and is_first:
                self.unfit.add(at)
                path = shown(self.wrong[at].code.path)
                self.context.warn(f"{path} has no mutants, as it fails when they are built in")
        return tried.issuperset(among)

    def try_new(
        self, among: Sequence[int], tests: Sequence[Test], subtask: str | None, deadline: float
    ) -> list[Killer]:
        """Gives the tests that were the first to kill any of those."""
        found: dict[bytes, Killer] = {}
        for at, killers, _ in self.tried(among, tests, deadline, only_alive=True, confirms=True):
            if killers and at in self.alive:
                input = killers[0].read_input()
                if input not in found:
                    found[input] = self.add(killers[0], subtask)
                found[input].kills.add(at)
                self.alive.remove(at)
        return list(found.values())

    def add(self, test: Test, subtask: str | None) -> Killer:
        same = (one for one in self.killers if (one.test, one.subtask) == (test, subtask))
        if (killer := next(same, None)) is None:
            self.killers.append(killer := Killer(test, subtask, set()))
        return killer

    def compare(self, new: Sequence[Killer], deadline: float) -> None:
        """Finds what else they kill, so that they may stand in for earlier ones."""
        killed = sorted({at for killer in self.killers for at in killer.kills})
        by_test = {killer.test: killer for killer in new}
        tests = list(by_test)
        for at, killers, _ in self.tried(self.mutants(killed), tests, deadline, len(tests)):
            for test in killers:
                by_test[test].kills.add(at)

    def cover(self, most: int) -> list[Killer]:
        """Few killers that together kill all, each with what the earlier ones leave to it."""
        left = {at for killer in self.killers for at in killer.kills}
        chosen: list[Killer] = []

        def worth(killer: Killer) -> tuple[int, int]:
            own = killer.kills & left
            return sum(not self.wrong[at].mutant for at in own), len(own)

        while left and len(chosen) < most:
            best = max(self.killers, key=worth)
            chosen.append(best._replace(kills=best.kills & left))
            left -= best.kills
        self.alive |= left
        return chosen

    def tried(
        self,
        among: Sequence[int],
        tests: Sequence[Test],
        deadline: float,
        most: int = 1,
        only_alive: bool = False,
        confirms: bool = False,
    ) -> Iterator[tuple[int, list[Test], bool]]:
        """Each wrong solution with its killers among some of the tests, and `Kills.is_unfit`."""
        sent = deque[tuple[jobs.Trial, list[int]]]()

        def trials() -> Iterator[tuple[jobs.Trial]]:
            for start in range(0, len(tests), _TESTS_A_JOB):
                some = tests[start : start + _TESTS_A_JOB]
                for group in self._groups(
                    [at for at in among if at in self.alive or not only_alive]
                ):
                    if time.time() > deadline:
                        return
                    code, numbers = self.wrong[group[0]].code, [self.wrong[n].number for n in group]
                    trial = jobs.Trial(self.built, code, numbers, some, deadline, most, confirms)
                    sent.append((trial, group))
                    yield (trial,)

        with contextlib.closing(self.context.executor.map(jobs.kills, trials())) as results:
            for by_number, is_unfit in results:
                trial, group = sent.popleft()
                for at in (at for at in group if self.wrong[at].number in by_number):
                    yield at, [trial.tests[n] for n in by_number[self.wrong[at].number]], is_unfit

    def _groups(self, among: Sequence[int]) -> Iterator[list[int]]:
        for _, group in itertools.groupby(among, key=lambda at: self.wrong[at].code.key):
            alike = list(group)
            parts = max(self.context.executor.jobs, -(-len(alike) // _MUTANTS_A_JOB))
            yield from filter(None, (alike[part::parts] for part in range(parts)))
