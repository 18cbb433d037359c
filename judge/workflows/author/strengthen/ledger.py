"""Which wrong solutions are still alive, and which new inputs kill the others."""

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.validator import memberships
from judge.model.files import shown
from judge.model.problem import Test
from judge.model.verdict import TIMEOUTS
from judge.programs.executable import Executable
from judge.workflows.author.strengthen import jobs
from judge.workflows.author.strengthen.mutants import Mutant
from judge.workflows.context import Context

_TESTS_A_JOB, _MUTANTS_A_JOB = 128, 16


class Wrong(NamedTuple):
    """A listed solution that is yet to fail, or a mutant."""

    name: str
    code: Executable
    subtask: str | None = None  # where it has to fail; None: anywhere
    mutant: Mutant | None = None
    is_slow: bool = False  # it is listed as breaking a limit
    may_err: bool = False  # it is listed as failing in some other way

    @property
    def number(self) -> int:
        return self.mutant.number if self.mutant else 0

    def __str__(self) -> str:
        return f"{self.name} in {self.subtask}" if self.subtask else self.name


class Killer(NamedTuple):
    test: Test
    subtask: str | None  # that it was made for, unless that one's constraints claim it
    kills: set[int]  # places among the wrong solutions


class TrialResult(NamedTuple):
    at: int  # its place among the wrong solutions
    killers: list[Test]
    timed_out: bool  # on the last of them, so it met no more
    is_unfit: bool  # as in `Kills`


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
        self.unfit: set[int] = set()  # mutants of a program that their switches have broken
        self.untried = set(self.mutants(range(len(wrong))))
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
        for at, killers, _, is_unfit in self.tried(among, tests, deadline, only_alive=True):
            tried.add(at)
            if killers or (is_unfit and is_first):
                self.alive.discard(at)
            if is_unfit and is_first:
                self.unfit.add(at)
                path = shown(self.wrong[at].code.path)
                self.context.warn(f"{path} has no mutants, as it fails when they are built in")
        return not tests or tried.issuperset(among)

    def try_new(
        self, among: Sequence[int], tests: Sequence[Test], subtask: str | None, deadline: float
    ) -> list[Killer]:
        """Gives the tests that were the first to kill any of those."""
        found: dict[Test, Killer] = {}
        for one in self.tried(among, tests, deadline, only_alive=True, confirms=True):
            if one.killers and one.at in self.alive:
                found[one.killers[0]] = self.record(one.at, one.killers[0], subtask)
        return list(found.values())

    def record(self, at: int, test: Test, subtask: str | None) -> Killer:
        """A test that kills a listed solution does so in every subtask that it belongs to."""
        claims = (
            self.context.pool.call(memberships, self.built, test.read_input()) if subtask else ()
        )
        killer = Killer(test, None if subtask in claims else subtask, set())
        same = (one for one in self.killers if (one.test, one.subtask) == (test, killer.subtask))
        if known := next(same, None):
            killer = known
        else:
            self.killers.append(killer)
        itself = (other for other in self.alive if self.wrong[other].name == self.wrong[at].name)
        killer.kills.update([at], (one for one in itself if self.wrong[one].subtask in claims))
        self.alive -= killer.kills
        return killer

    def compare(self, new: Sequence[Killer], deadline: float) -> None:
        """Finds what else they kill, so that they may stand in for earlier ones."""
        killed = sorted({at for killer in self.killers for at in killer.kills})
        by_test = {killer.test: killer for killer in new}
        tests = list(by_test)
        for one in self.tried(self.mutants(killed), tests, deadline, len(tests)):
            for test in one.killers:
                by_test[test].kills.add(one.at)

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
    ) -> Iterator[TrialResult]:
        """Each wrong solution with its killers among some of the tests."""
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
                    self.untried.discard(at)
                    verdicts = by_number[self.wrong[at].number]
                    timed_out = not TIMEOUTS.isdisjoint(verdicts.values())
                    yield TrialResult(
                        at, [trial.tests[place] for place in verdicts], timed_out, is_unfit
                    )

    def _groups(self, among: Sequence[int]) -> Iterator[list[int]]:
        for _, group in itertools.groupby(among, key=lambda at: self.wrong[at].code.key):
            alike = list(group)
            parts = max(self.context.executor.jobs, -(-len(alike) // _MUTANTS_A_JOB))
            yield from filter(None, (alike[part::parts] for part in range(parts)))
