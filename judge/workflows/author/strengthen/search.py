"""Shares the time of `strengthen` among the ways to kill what is alive."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.model.problem import Subtask, Test
from judge.model.results import TestResult
from judge.model.units import count
from judge.programs.executable import Executable
from judge.workflows.author.strengthen.inputs import Inputs, is_costly
from judge.workflows.author.strengthen.ledger import Ledger, NewTest
from judge.workflows.author.strengthen.spares import Spares
from judge.workflows.problem.instrumented import InstrumentedBuilds

# Each of the time that is left when its step begins.
_FOR_EXISTING_TESTS, _FOR_SLOW_INPUTS, _FOR_CHEAP_INPUTS = 0.35, 0.5, 0.75
_LEAST_SHARE = 0.5  # of the whole time, which the search has however long the existing tests took
_MOST_FOR_A_SLOW_INPUT = 60.0  # seconds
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
            sources = [
                Inputs(self.context, built, right, subtask, self.seed, samples, builds)
                for subtask in subtasks
            ]
            self._seek_slow_inputs(sources)
            self._allow_at_least(_LEAST_SHARE / 2)
            self._seek_wrong_answers(sources)

    def _allow_at_least(self, part: float) -> None:
        self.deadline = max(self.deadline, time.time() + self.effort.seconds * part)

    def _share(self, part: float) -> float:
        """The deadline of a step that has this part of the time that is left."""
        return time.time() + (self.deadline - time.time()) * part

    def _show_progress(self, label: str) -> None:
        ledger, most = self.ledger, self.effort.inputs
        detail = f"{len(ledger.alive)} of {len(ledger.wrong)} alive, {ledger.inputs:,} inputs"
        done = ledger.inputs if most else time.time() - self.began
        self.context.progress(label, done, most or self.deadline - self.began, detail)

    def _try_existing(self, passed: Mapping[Test, TestResult]) -> None:
        quickest = min((result.cpu for result in passed.values()), default=0)
        costly = [t for t, one in passed.items() if is_costly(one.input_size, one.cpu, quickest)]
        self._show_progress("Trying the tests")
        self.ledger.try_existing([t for t in passed if t not in costly], self.deadline, True)
        # Those that an earlier search added are known to kill.
        costly.sort(key=lambda test: (not test.note, -passed[test].input_size))
        deadline = self._share(_FOR_EXISTING_TESTS)
        for done, test in enumerate(costly):
            self._show_progress("Trying the tests")
            if not self.ledger.try_existing([test], self.deadline if test.note else deadline):
                left = count(len(costly) - done, "large test")
                self.context.note(
                    f"there was no time to try every mutant on {left}, which may kill some of "
                    "the survivors; --for gives more"
                )
                break

    def _seek_slow_inputs(self, sources: Sequence[Inputs]) -> None:
        ledger, deadline = self.ledger, self._share(_FOR_SLOW_INPUTS)
        by_subtask = {source.subtask: source for source in sources}
        slow = [at for at in sorted(ledger.alive) if ledger.wrong[at].is_slow]
        for done, at in enumerate(slow):
            wrong = ledger.wrong[at]
            source = by_subtask.get(wrong.subtask) if wrong.subtask else sources[-1]
            seconds = min((deadline - time.time()) / (len(slow) - done), _MOST_FOR_A_SLOW_INPUT)
            if source and (test := source.slow_for(wrong.code, time.time() + seconds)):
                ledger.add(test, source.subtask).kills.add(at)
                ledger.alive.remove(at)

    def _seek_wrong_answers(self, sources: Sequence[Inputs]) -> None:
        """Mutants are many, so costly inputs wait for those that cheap ones leave alive."""
        ledger, halt = self.ledger, self._share(_FOR_CHEAP_INPUTS)
        waiting, room = list[tuple[Test, str | None]](), _COSTLY_KEPT
        for source in self._turns(sources):
            if waiting and time.time() > halt:
                self._try_costly(waiting)
                waiting = []
                continue
            deadline, subtask = halt if waiting else self.deadline, source.subtask
            found, among = source.round(deadline), ledger.alive_in(subtask)
            ledger.compare(ledger.try_new(among, found.cheap, subtask, deadline), deadline)
            listed = [at for at in among if not ledger.wrong[at].mutant]
            ledger.try_new(listed, found.costly, subtask, deadline)
            ledger.inputs += len(found.cheap) + len(found.costly)
            if self.spares and self.spares.wants_more:
                self.spares.collect(source, found, deadline)
            for test in found.costly:
                room -= len(test.read_input())
                waiting += [(test, subtask)] if room > 0 else []
            if found.fails_right:
                note = "fails a solution that is listed as right"
                self.fails_right.append(NewTest(found.fails_right.read_input(), subtask, note))
                return
        self._try_costly(waiting)

    def _turns(self, sources: Sequence[Inputs]) -> Iterator[Inputs]:
        def is_useful(source: Inputs) -> bool:
            is_wanted = self.ledger.alive_in(source.subtask) or (
                self.spares and self.spares.wants_more
            )
            return bool(is_wanted) and not source.is_exhausted

        for source in itertools.cycle(sources):
            has_enough = self.effort.inputs and self.ledger.inputs >= self.effort.inputs
            if time.time() > self.deadline or has_enough or not any(map(is_useful, sources)):
                return
            if is_useful(source):
                self._show_progress("Searching")
                yield source

    def _try_costly(self, waiting: Sequence[tuple[Test, str | None]]) -> None:
        ledger = self.ledger
        for test, subtask in waiting:
            self._show_progress("Searching")
            ledger.try_new(ledger.mutants(ledger.alive_in(subtask)), [test], subtask, self.deadline)
