"""Tests for the mistakes that no mutant makes.

A real mistake is seldom a mutant's, but often shows where a mutant that is hard to kill does, or
where the right solution does something rare. They come from the first rounds alone, whose effort
is counted, so that a seed gives the same ones however far a search gets.
"""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from judge.engine.problem_programs import spec
from judge.model.files import shown
from judge.model.problem import Test
from judge.workflows.author.strengthen import jobs
from judge.workflows.author.strengthen.inputs import Inputs, Round
from judge.workflows.author.strengthen.ledger import EASILY, Killer, Ledger, NewTest

_INPUTS, _RUNS = 4000, 80_000  # after either, no more are collected
_WANTED, _A_JOB = 12, 3  # killers of one mutant
_PACKED = 1500  # inputs whose cases are put into one


class Spares:
    def __init__(self, ledger: Ledger, seed: int) -> None:
        self._ledger, self._source = ledger, random.Random(seed)
        self._inputs = self._runs = 0
        self._kills: dict[tuple[Test, str | None], set[int]] = defaultdict(set)
        self._found = Counter[int]()
        self._novel: list[NewTest] = []
        self._packable: dict[str | None, list[bytes]] = defaultdict(list)

    @property
    def wants_more(self) -> bool:
        return self._inputs < _INPUTS and self._runs < _RUNS

    def collect(self, source: Inputs, found: Round, deadline: float) -> None:
        ledger, subtask = self._ledger, source.subtask
        hard = [
            at
            for at in ledger.mutants(range(len(ledger.wrong)))
            if at not in ledger.alive | ledger.unfit
            and ledger.times[at] < EASILY
            and self._found[at] < _WANTED
        ]
        for at, killers, _ in ledger.tried(hard, found.cheap, deadline, _A_JOB):
            self._found[at] += len(killers)
            for test in killers:
                self._kills[test, subtask].add(at)
        self._inputs += max(len(found.cheap), _INPUTS // 20)
        self._runs += len(found.cheap) * (len(hard) + len(ledger.alive))
        note = f"kills mistakes on a rare path through {shown(source.right.path)}"
        self._novel += (NewTest(test.read_input(), subtask, note) for test in found.novel)
        self._packable[subtask] += (test.read_input() for test in found.cheap)

    def in_order(self, kept: Sequence[Killer]) -> Iterator[NewTest]:
        """The most promising first."""
        yield from self._packed()
        novel = self._source.sample(self._novel, len(self._novel))
        for pair in itertools.zip_longest(novel, self._further_killers(kept)):
            yield from filter(None, pair)

    def _packed(self) -> Iterator[NewTest]:
        context, built = self._ledger.context, self._ledger.built
        if not (built.description and spec(built).has_cases and built.reference):
            return
        for subtask, inputs in self._packable.items():
            for start in range(0, len(inputs), _PACKED):
                some = inputs[start : start + _PACKED]
                if input := context.executor.call(jobs.packed, built, some, subtask):
                    yield NewTest(
                        input, subtask, "kills mistakes on rare small cases, by their number"
                    )

    def _further_killers(self, kept: Sequence[Killer]) -> Iterator[NewTest]:
        """Each is the one that does most for the mutants that are killed least."""
        times, left = self._ledger.times.copy(), dict(self._kills)
        times.update(at for killer in kept for at in killer.kills)

        def worth(place: tuple[Test, str | None]) -> float:
            return sum(4.0 ** -times[at] for at in left[place] if times[at] < _WANTED)

        while left and worth(best := max(left, key=worth)):
            times.update(kills := left.pop(best))
            test, subtask = best
            yield NewTest(test.read_input(), subtask, f"also kills {self._ledger.names(kills)}")
