"""Shares a search's tests among their sizes, by what each has cost and brought so far.

Tests are planned a round at a time, from the inputs of the earlier rounds and not from their times,
so that a seed gives the same tests for any number of workers.
"""

from __future__ import annotations

import functools
import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import FIRST_LARGEST, Request
from judge.workflows.stress.batch import TestSummary
from judge.workflows.stress.holding import Holding

# The largest test begins the second round: by then it is known how long the reference may take.
_FIRST_ROUND, _SHORT_ROUND, _LONGEST_ROUND = FIRST_LARGEST, 512, 16_384
_LEAST, _TINY, _SMALL, _MIDDLING = 3, 12, 40, 200  # sizes
_REMEMBERED = 5000
_COSTLY = 2000  # bytes of input, from which making and reading it takes most of a test's time
# The bytes that a costly kind may use: at first, and then for each test of the search.
_GRANT, _RATE = 300_000, 100
_GRANT_OF_LARGEST, _RATE_OF_LARGEST = 1_500_000, 700


class _Kind(NamedTuple):
    size: int | None
    small_draws: bool


@functools.cache
def _kind(size: int | None, small_draws: bool) -> _Kind:
    if size is not None and size < _MIDDLING:
        size = next(most for most in (_LEAST, _TINY, _SMALL, _MIDDLING) if size <= most)
    return _Kind(size, small_draws)


def _is_large(request: Request) -> bool:
    return request.size is None or request.size >= _MIDDLING


class _Account:
    """What one kind of test has come to."""

    def __init__(self) -> None:
        self.tests = self.bytes = 0
        self.credit: float | None = None  # in bytes
        self.recent = self.recent_checked = 0  # in the last round that had any
        self.recent_new = 0
        self.inputs: set[int] = set()  # the fingerprints of its first ones
        self.stale = False  # those are from an earlier round

    def quota(self, round_length: int, largest: bool, has_reference: bool) -> float:
        """How many tests of the next round it may have."""
        self.stale, mean = True, self.bytes / self.tests
        if mean < _COSTLY:
            repeating = self.recent >= 12 and self.recent_new < self.recent / 2
            return round_length / 32 if repeating else math.inf
        grant, rate = (_GRANT_OF_LARGEST, _RATE_OF_LARGEST) if largest else (_GRANT, _RATE)
        if has_reference and not self.recent_checked:  # only the limits are being tested
            rate //= 8
        if self.credit is None:
            self.credit = max(grant, mean) if largest else grant
        self.credit += rate * round_length
        return self.credit // mean


class Schedule:
    def __init__(self, request: Callable[[int], Request]) -> None:
        """`request` gives each test as it would be if nothing were known."""
        self._request = request
        self._accounts: dict[_Kind, _Account] = defaultdict(_Account)
        self._first, self._round = 0, list[Request]()
        self._largest_planned = 0

    def add(self, test: TestSummary) -> None:
        account, length = (
            self._accounts[_kind(test.size, test.small_draws)],
            test.reference.size.length,
        )
        if account.stale:
            account.stale = False
            account.recent = account.recent_checked = account.recent_new = 0
        account.tests += 1
        account.bytes += length
        account.recent += 1
        account.recent_checked += test.checked
        account.recent_new += test.reference.fingerprint not in account.inputs
        if len(account.inputs) < _REMEMBERED:
            account.inputs.add(test.reference.fingerprint)
        if account.credit is not None:
            account.credit -= length

    def rest_of_round(
        self, built: BuiltProblem, index: int, holding: Holding | None = None
    ) -> list[Request]:
        """From test `index` on. All tests before it must have been added."""
        if index >= self._first + len(self._round):
            length = min(max(index // 4, _SHORT_ROUND), _LONGEST_ROUND) if index else _FIRST_ROUND
            wanted = list(map(self._request, range(index, index + length)))
            self._first = index
            self._round = self._within_quotas(built, wanted) if built.takes_size else wanted
            if holding:
                self._round = holding.applied(self._round)
            if index and built.takes_size:  # the long ones first, so that workers finish together
                self._round.sort(key=lambda one: (one.size is not None, not _is_large(one)))
        return self._round[index - self._first :]

    def round_begins_at(self, index: int) -> bool:
        return index == self._first

    def _largest(self, built: BuiltProblem, request: Request) -> Request:
        """There are few, so some are the description's edge cases: every value at its bound."""
        self._largest_planned += 1
        goals = spec(built, built.subtask(request.subtask)).largest_goals
        turn, is_edge = divmod(self._largest_planned - 1, 2)
        return request._replace(goal=goals[turn]) if is_edge and turn < len(goals) else request

    def _within_quotas(self, built: BuiltProblem, wanted: list[Request]) -> list[Request]:
        quotas: dict[_Kind, float] = defaultdict(lambda: math.inf)
        # Until its cost is known, a large kind is tried once.
        quotas.update((_kind(one.size, one.small_draws), 1) for one in wanted if _is_large(one))
        if built.description and not built.generator:
            quotas[_Kind(None, False)] = 2  # a random one, and one with every size at its bound
        for kind, account in self._accounts.items():
            quotas[kind] = account.quota(len(wanted), kind.size is None, bool(built.reference))
        choices = (True, False) if built.generator else (False,)
        cheap = [_Kind(size, small_draws) for size in (_TINY, _SMALL) for small_draws in choices]

        def cost(kind: _Kind) -> float:
            account = self._accounts.get(kind)
            return account.bytes / account.tests if account else 0

        # Where even the largest inputs are short, more of the tests can be of a middling size.
        are_short = 0 < cost(_Kind(None, False)) < _COSTLY
        planned = []
        for number, request in enumerate(wanted):
            if are_short and number % 12 == 1 and not _is_large(request):
                request = request._replace(
                    size=_SMALL + 1 + request.seed % (_MIDDLING - _SMALL - 1)
                )
            kind = _kind(request.size, request.small_draws)
            if quotas[kind] < 1:
                kind = next((one for one in cheap if quotas[one] >= 1), None) or min(
                    cheap, key=cost
                )
                least, most = (_LEAST + 1, _TINY) if kind.size == _TINY else (_TINY + 1, _SMALL)
                size = least + request.seed % (most - least + 1)
                request = request._replace(size=size, small_draws=kind.small_draws)
            if request.size is None and built.description and not built.generator:
                request = self._largest(built, request)
            quotas[kind] -= 1
            planned.append(request)
        return planned
