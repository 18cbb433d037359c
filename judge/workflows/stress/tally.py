"""What a stress test has covered so far, in constant memory."""

from __future__ import annotations

from judge.model.results import Queries
from judge.workflows.stress.answers import Spread
from judge.workflows.stress.batch import TestSummary

_EXACT = 1 << 14


class _DistinctCount:
    """Past a point only one fingerprint in 2^level is kept, which stands for that many."""

    def __init__(self) -> None:
        self.added = self.level = 0
        self._seen: set[int] = set()

    def add(self, fingerprint: int) -> None:
        self.added += 1
        if not fingerprint % (1 << self.level):
            self._seen.add(fingerprint)
            if len(self._seen) > _EXACT:
                self.level += 1
                self._seen = {kept for kept in self._seen if not kept % (1 << self.level)}

    @property
    def count(self) -> int:
        return min(len(self._seen) << self.level, self.added)


class Tally:
    def __init__(self) -> None:
        self.tests = self.smallest = self.largest = self.largest_checked = self.memory = 0
        self.cpu = 0.0
        self.plain = 0  # tests whose draws were left as the generator made them
        self._plain_inputs: set[int] = set()  # two are enough to show that they vary
        self._checked, self._unchecked = _DistinctCount(), _DistinctCount()
        self.answers = Spread()
        self.queries: Queries | None = None

    @property
    def unchecked(self) -> int:
        return self._unchecked.added

    @property
    def distinct_checked(self) -> int:
        return self._checked.count

    @property
    def distinct(self) -> int:
        return self._checked.count + self._unchecked.count

    @property
    def estimated(self) -> bool:
        return self._checked.level + self._unchecked.level > 0

    @property
    def varied(self) -> bool:
        return len(self._plain_inputs) > 1

    def add(self, test: TestSummary) -> None:
        fingerprint, length = test.reference.fingerprint, test.reference.size.length
        self.smallest = min(self.smallest, length) if self.tests else length
        self.largest = max(self.largest, length)
        self.cpu, self.memory = max(self.cpu, test.cpu), max(self.memory, test.memory)
        self.tests += 1
        if test.queries:
            self.queries = Queries.most([self.queries, test.queries])
        if test.checked:
            self._checked.add(fingerprint)
            self.answers.add(fingerprint, test.answers)
            self.largest_checked = max(self.largest_checked, length)
        else:
            self._unchecked.add(fingerprint)
        if not test.small_draws:
            self.plain += 1
            if not self.varied:
                self._plain_inputs.add(fingerprint)
