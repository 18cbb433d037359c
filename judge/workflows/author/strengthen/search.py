"""Shares the time of `strengthen` among the ways to kill what is alive."""

import contextlib
import functools
import itertools
import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.model.problem import Subtask, Test
from judge.model.results import TestResult
from judge.model.units import count
from judge.programs.executable import Executable
from judge.workflows.author.strengthen.inputs import Inputs, Round, is_costly
from judge.workflows.author.strengthen.ledger import Ledger, NewTest
from judge.workflows.author.strengthen.spares import Spares
from judge.workflows.problem.instrumented import InstrumentedBuilds

# Each of the time that is left when its step begins.
_FOR_EXISTING_TESTS, _FOR_LISTED_SOLUTIONS = 0.3, 0.6
_FOR_FIRST_ROUNDS, _FOR_NOVEL_INPUTS, _FOR_SPARES, _FOR_CHEAP_INPUTS = 0.2, 0.25, 0.5, 0.7
_FOR_A_SLOW_REFERENCE = 0.8  # if the first rounds gave fewer inputs than may be kept
_LEAST_SHARE = 0.5  # of the whole time, which the search has however long the existing tests took
_FIRST_INPUTS = 4000  # from which the spare tests come
_FOR_A_SLOW_INPUT = 20.0  # seconds, where the search has no limit of time
_COSTLY_KEPT = 100_000_000  # bytes


class Effort(NamedTuple):
    seconds: float
    inputs: int | None
    tests: int  # that may be added


class KillerSearch:
    def __init__(
        self, ledger: Ledger, spares: Spares | None, effort: Effort, seed: int, began: float
    ) -> None:
        self.ledger, self.spares, self.effort, self.seed = ledger, spares, effort, seed
        self.context, self.began, self.deadline = ledger.context, began, began + effort.seconds
        self.fails_right: list[NewTest] = []
        self._drawn = 0  # inputs for the right solution
        self._waiting: list[tuple[Test, str | None]] = []  # costly ones that no mutant has met

    def run(
        self,
        right: Executable,
        passed: Mapping[Test, TestResult],
        subtasks: Sequence[Subtask | None],
    ) -> None:
        """`passed` are the existing tests, with the results of the `right` solution."""
        self._allow_at_least(_LEAST_SHARE)
        self._try_existing(passed)
        built = self.ledger.built._replace(screening=True, sure_only=False)
        samples = [test.read_input() for test in passed if test.sample]
        with contextlib.closing(InstrumentedBuilds(self.context)) as builds:
            inputs_for = functools.partial(Inputs, self.context, built, self.seed, samples, builds)
            self._kill_listed(inputs_for, subtasks)
            self._allow_at_least(_LEAST_SHARE / 2)
            sources = [inputs_for(right, subtask) for subtask in subtasks]
            first = self._first_rounds(sources)
            if self.spares:
                self._show_progress("Choosing spare tests")
                self.spares.survey(first, self._share(_FOR_SPARES if self.ledger.alive else 1))
            self._kill_the_rest(first, sources)

    def _allow_at_least(self, part: float) -> None:
        self.deadline = max(self.deadline, time.time() + self.effort.seconds * part)

    def _share(self, part: float) -> float:
        """The deadline of a step that has this part of the time that is left."""
        return time.time() + (self.deadline - time.time()) * part

    def _show_progress(self, label: str) -> None:
        ledger, most = self.ledger, self.effort.inputs
        detail = f"{len(ledger.alive)} of {len(ledger.wrong)} alive, {ledger.inputs:,} inputs"
        done = self._drawn if most else time.time() - self.began
        self.context.progress(label, done, most or self.deadline - self.began, detail)

    def _try_existing(self, passed: Mapping[Test, TestResult]) -> None:
        quickest = min((result.cpu for result in passed.values()), default=0)
        costly = [t for t, one in passed.items() if is_costly(one.input_size, one.cpu, quickest)]
        cheap = [test for test in passed if test not in costly]
        # Those that an earlier search added are known to kill, so they may have all the time.
        costly.sort(key=lambda test: (not test.note, -passed[test].input_size))
        share, left = self._share(_FOR_EXISTING_TESTS), len(passed)
        for tests in [cheap, *([test] for test in costly)]:
            self._show_progress("Trying the tests")
            deadline = self.deadline if any(test.note for test in tests) else share
            if not self.ledger.try_existing(tests, deadline, is_first=tests is cheap):
                self.context.note(
                    f"there was no time to try every mutant on {count(left, 'test')}, which may "
                    "kill some of the survivors; --for gives more"
                )
                break
            left -= len(tests)

    def _kill_listed(
        self,
        inputs_for: Callable[[Executable, Subtask | None], Inputs],
        subtasks: Sequence[Subtask | None],
    ) -> None:
        """Each has its own search, which follows its own feedback."""
        ledger, deadline = self.ledger, self._share(_FOR_LISTED_SOLUTIONS)
        by_name = {None: subtasks[-1]} | {one.name: one for one in subtasks if one}
        listed = [at for at in sorted(ledger.alive) if ledger.wrong[at].subtask in by_name]
        searches = [(at, self._seek_wrong_answer) for at in listed if ledger.wrong[at].may_err]
        searches += [(at, self._seek_slow_input) for at in listed if ledger.wrong[at].is_slow]
        while searches:
            seconds = (deadline - time.time()) / len(searches)
            at, seek = searches.pop(0)
            seek(at, inputs_for(ledger.wrong[at].code, by_name[ledger.wrong[at].subtask]), seconds)
            searches = [search for search in searches if search[0] in ledger.alive]

    def _seek_wrong_answer(self, at: int, source: Inputs, seconds: float) -> None:
        ledger, deadline = self.ledger, time.time() + seconds
        enough = ledger.inputs + (self.effort.inputs or math.inf)
        while time.time() < deadline and ledger.inputs < enough and not source.is_exhausted:
            self._show_progress(f"Searching for {ledger.wrong[at]}")
            found = source.round(deadline)
            ledger.inputs += len(found.cheap) + len(found.costly) + bool(found.failing)
            if found.failing:
                among = ledger.alive_in(source.subtask)
                ledger.try_new(among, [found.failing], source.subtask, math.inf)
            if at not in ledger.alive:
                return

    def _seek_slow_input(self, at: int, source: Inputs, seconds: float) -> None:
        seconds = seconds if math.isfinite(seconds) else _FOR_A_SLOW_INPUT
        if test := source.slow(time.time() + seconds):
            self.ledger.record(at, test, source.subtask)
            self._waiting.append((test, source.subtask))

    def _first_rounds(self, sources: Sequence[Inputs]) -> list[Round]:
        """They are drawn before the mutants take the time. Inputs on a new path kill the most."""
        rounds = []
        steps = (_FOR_FIRST_ROUNDS, _FIRST_INPUTS), (_FOR_A_SLOW_REFERENCE, self.effort.tests)
        for share, enough in steps:
            coming = self._rounds(sources, self._share(share), bool(self.spares))
            while self._drawn < enough and (found := next(coming, None)):
                rounds.append(found)
        deadline = self._share(_FOR_NOVEL_INPUTS)
        for found in rounds:
            self._try_cheap(found.novel, found.subtask, deadline)
        return rounds

    def _kill_the_rest(self, first: Sequence[Round], sources: Sequence[Inputs]) -> None:
        """Mutants are many, so costly inputs wait for those that cheap ones leave alive."""
        ledger, halt, room = self.ledger, self._share(_FOR_CHEAP_INPUTS), _COSTLY_KEPT
        self._try_waiting()
        for found in itertools.chain(first, self._rounds(sources, self.deadline)):
            for test in found.costly:
                room -= len(test.read_input())
                self._waiting += [(test, found.subtask)] if room > 0 else []
            deadline = halt if self._waiting and time.time() < halt else self.deadline
            self._try_cheap(found.cheap, found.subtask, deadline)
            listed = [at for at in ledger.alive_in(found.subtask) if not ledger.wrong[at].mutant]
            ledger.try_new(listed, found.costly, found.subtask, deadline)
            if time.time() > halt:
                self._try_waiting()
        self._try_waiting()

    def _rounds(
        self, sources: Sequence[Inputs], deadline: float, for_spares: bool = False
    ) -> Iterator[Round]:
        """The subtasks take turns."""

        def is_useful(source: Inputs) -> bool:
            is_wanted = for_spares or bool(self.ledger.alive_in(source.subtask))
            return is_wanted and not source.is_exhausted

        for source in itertools.cycle(sources):
            is_over = self.fails_right or self._drawn >= (self.effort.inputs or math.inf)
            if is_over or time.time() > deadline or not any(map(is_useful, sources)):
                return
            if is_useful(source):
                self._show_progress("Searching")
                found = source.round(deadline)
                self._drawn += len(found.cheap) + len(found.costly)
                self.ledger.inputs += len(found.cheap) + len(found.costly)
                if found.failing:
                    note = "fails a solution that is listed as right"
                    self.fails_right.append(
                        NewTest(found.failing.read_input(), found.subtask, note)
                    )
                yield found

    def _try_cheap(self, tests: Sequence[Test], subtask: str | None, deadline: float) -> None:
        ledger = self.ledger
        self._show_progress("Searching")
        ledger.compare(ledger.try_new(ledger.alive_in(subtask), tests, subtask, deadline), deadline)

    def _try_waiting(self) -> None:
        ledger = self.ledger
        for test, subtask in self._waiting:
            self._show_progress("Searching")
            ledger.try_new(ledger.mutants(ledger.alive_in(subtask)), [test], subtask, self.deadline)
        self._waiting = []
