"""What a stress test has covered so far, in constant memory."""

from judge.workflows.stress.batch import TestSummary

_EXACT = 1 << 14


class Tally:
    def __init__(self) -> None:
        self.tests = self.unchecked = self.smallest = self.largest = self.memory = 0
        self.cpu = 0.0
        self.plain = 0  # tests whose draws were left as the generator made them
        self._plain_inputs: set[int] = set()  # two are enough to show that they vary
        # Past a point only one fingerprint in 2^level is kept, which stands for that many.
        self._seen: set[int] = set()
        self._level = 0

    @property
    def distinct(self) -> int:
        return min(len(self._seen) << self._level, self.tests)

    @property
    def estimated(self) -> bool:
        return self._level > 0

    @property
    def varied(self) -> bool:
        return len(self._plain_inputs) > 1

    def add(self, test: TestSummary) -> None:
        fingerprint, length = test.reference.fingerprint, test.reference.size.length
        self.smallest = min(self.smallest, length) if self.tests else length
        self.largest = max(self.largest, length)
        self.cpu, self.memory = max(self.cpu, test.cpu), max(self.memory, test.memory)
        self.tests += 1
        self.unchecked += not test.checked
        if not test.small_draws:
            self.plain += 1
            if not self.varied:
                self._plain_inputs.add(fingerprint)
        if not fingerprint % (1 << self._level):
            self._seen.add(fingerprint)
            if len(self._seen) > _EXACT:
                self._level += 1
                self._seen = {kept for kept in self._seen if not kept % (1 << self._level)}
