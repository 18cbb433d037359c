"""Tests for the mistakes that no mutant makes.

Two inputs that kill the same mutants tend to show the same real mistakes. So the spare tests are
those that differ most in what they kill.
"""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from judge.engine.problem_programs import spec
from judge.workflows.author.strengthen import jobs
from judge.workflows.author.strengthen.inputs import Round
from judge.workflows.author.strengthen.ledger import Ledger, NewTest

_SURVEYED, _FIRST_STEP, _STEP = 1500, 32, 128  # inputs
_MOST_MUTANTS = 100  # after the first step
_NEARLY_ALL = 0.85  # of the inputs; a mutant that so many kill tells none apart
_PACKED = 1500  # inputs whose cases are put into one
NOTE = "a spare test"
_VARIED, _MANY_CASES = f"{NOTE}, chosen to be unlike the others", f"{NOTE} of many small cases"


class Spares:
    def __init__(self, ledger: Ledger, seed: int) -> None:
        self._ledger, self._source = ledger, random.Random(seed)
        self._rounds: Sequence[Round] = ()
        self._inputs: list[NewTest] = []
        self._kills: list[frozenset[int]] = []  # of as many of the inputs as there was time for

    def survey(self, rounds: Sequence[Round], deadline: float) -> None:
        """Finds which mutants each input kills. Those on a new path go first."""
        ledger, source, self._rounds = self._ledger, self._source, rounds
        subtasks = {test: found.subtask for found in rounds for test in found.cheap}
        novel = {test for found in rounds for test in found.novel}
        tests = source.sample(list(subtasks), len(subtasks))
        tests = sorted(tests, key=lambda test: test not in novel)[:_SURVEYED]
        self._inputs = [NewTest(test.read_input(), subtasks[test], _VARIED) for test in tests]
        killed = set(range(len(ledger.wrong))) - ledger.alive - ledger.unfit
        among = ledger.mutants(sorted(killed))
        while among and (done := len(self._kills)) < len(tests):
            some = tests[done : done + (_STEP if done else _FIRST_STEP)]
            tried = list(ledger.tried(among, some, deadline, len(some)))
            if done and len(tried) < len(among):
                return
            killers = {one.at: set(one.killers) for one in tried if not one.timed_out}
            if not done:
                telling = [at for at in killers if len(killers[at]) < _NEARLY_ALL * len(some)]
                chosen = source.sample(telling, min(len(telling), _MOST_MUTANTS))
                killers = {at: killers[at] for at in chosen}
            among = sorted(killers)
            self._kills += (frozenset(at for at in among if test in killers[at]) for test in some)

    def in_order(self) -> Iterator[NewTest]:
        """The most promising first."""
        yield from self._packed()
        alike: dict[frozenset[int], list[NewTest]] = defaultdict(list)
        for input, kills in zip(self._inputs, self._kills):
            alike[kills].append(input)
        groups = []
        for kills in farthest_first(Counter(self._kills)):
            groups.append(self._source.sample(alike[kills], len(alike[kills])))
            yield groups[-1].pop()
        for turn in itertools.zip_longest(*groups):
            yield from filter(None, turn)
        yield from self._inputs[len(self._kills) :]
        costly = (
            NewTest(test.read_input(), found.subtask, _VARIED)
            for found in self._rounds
            for test in found.costly
        )
        yield from sorted(costly, key=lambda test: len(test.input))

    def _packed(self) -> Iterator[NewTest]:
        context, built = self._ledger.context, self._ledger.built
        if not (built.description and spec(built).has_cases and built.reference):
            return
        by_subtask: dict[str | None, list[bytes]] = defaultdict(list)
        for found in self._rounds:
            by_subtask[found.subtask] += (test.read_input() for test in found.cheap)
        for subtask, inputs in by_subtask.items():
            for start in range(0, len(inputs), _PACKED):
                some = inputs[start : start + _PACKED]
                if input := context.executor.call(jobs.packed, built, some, subtask):
                    yield NewTest(input, subtask, _MANY_CASES)


def farthest_first(counts: Mapping[frozenset[int], int]) -> Iterator[frozenset[int]]:
    """Sets of mutants, given with the number of inputs that kill just those. Each is the least like
    the usual set and any before it. A difference counts for more the rarer it is."""
    total = sum(counts.values())
    killers = Counter[int]()
    for kills, inputs in counts.items():
        killers.update(dict.fromkeys(kills, inputs))
    weights = {at: max(1, min(n, total - n)) ** -0.5 for at, n in killers.items()}

    def distance(one: frozenset[int], other: frozenset[int]) -> float:
        return sum(weights[at] for at in sorted(one ^ other))

    usual = frozenset(at for at, inputs in killers.items() if inputs > total / 2)
    left = {kills: distance(kills, usual) for kills in counts}
    while left:
        chosen = max(left, key=lambda kills: left[kills])
        yield chosen
        del left[chosen]
        left = {kills: min(far, distance(kills, chosen)) for kills, far in left.items()}
