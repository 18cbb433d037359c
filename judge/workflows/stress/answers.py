"""The answer to each case of a test, and how often each answer has come."""

from __future__ import annotations

import re
from collections import Counter

from judge.model.results import AnswerSpread

Answers = tuple[bytes, ...]

LONG = b"\0"  # stands for any answer that is too long to be a common one
_LONGEST, _MOST_CASES = 16, 50
_LABEL = re.compile(rb"(?im)^case *#?\d+:? *")
_MOST_KINDS, _REMEMBERED, _SHOWN = 500, 20_000, 5
_ENOUGH = 30  # answers, to speak of most of them
_NEARLY_ALL = (0.75, 0.9, 0.95)  # the share of the commonest one, two or three
_COMMON = 0.1


def by_case(input: bytes, answer: bytes | None, has_cases: bool | None) -> Answers:
    """Nothing if the cases' answers cannot be told apart. `has_cases` is None if unknown."""
    if answer is None:
        return ()
    if answer.startswith((b"Case", b"case")):
        answer = _LABEL.sub(b"", answer)
    answer = answer.strip()
    if has_cases is not False and b"\n" in answer:
        first = input[:20].split(None, 1)[:1]
        if first == [b"%d" % (answer.count(b"\n") + 1)]:
            lines = map(bytes.strip, answer.split(b"\n", _MOST_CASES)[:_MOST_CASES])
            return tuple([line if len(line) <= _LONGEST else LONG for line in lines])
        if has_cases and first != [b"1"]:
            return ()
    return (answer if len(answer) <= _LONGEST and b"\n" not in answer else LONG,)


class Spread:
    """An input that comes again is not counted again."""

    def __init__(self) -> None:
        self.total = 0
        self._counts = Counter[bytes]()
        self._inputs: set[int] = set()

    def add(self, fingerprint: int, answers: Answers) -> bool:
        """Whether the input is new."""
        inputs, counts = self._inputs, self._counts
        if fingerprint in inputs:
            return False
        if len(inputs) < _REMEMBERED:  # those that repeat are small, and come early
            inputs.add(fingerprint)
        self.total += len(answers)
        for answer in answers:
            if answer in counts or len(counts) < _MOST_KINDS:
                counts[answer] += 1
        return True

    def _commonest(self, most: int) -> list[tuple[bytes, int]]:
        return [pair for pair in self._counts.most_common(most + 1) if pair[0] != LONG][:most]

    @property
    def common(self) -> frozenset[bytes]:
        """The few that nearly all answers are, if there are such."""
        commonest = self._commonest(len(_NEARLY_ALL)) if self.total >= _ENOUGH else []
        for number, share in enumerate(_NEARLY_ALL[: len(commonest)], 1):
            answers, counts = zip(*commonest[:number])
            if sum(counts) >= share * self.total and counts[-1] >= _COMMON * self.total:
                return frozenset(answers)
        return frozenset()

    def summary(self, is_skewed: bool) -> AnswerSpread:
        shown = [(text.decode(errors="replace"), n) for text, n in self._commonest(_SHOWN)]
        return AnswerSpread(self.total, tuple(shown), is_skewed)
