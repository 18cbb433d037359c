"""What an `interact` function talks to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from judge.checking.reader import Int, Reader
from judge.model.results import Queries
from judge.model.text import quote


class Session(Reader):
    """One run of the solution: read its output as from any `Reader`, and `send` its input."""

    _limit: Int | None = None
    _used = _answered_at = 0
    _most: Queries | None = None

    def limit(self, queries: Int) -> None:
        """Allow so many queries from here on. A query is output that is answered with `send`."""
        self._limit, self._used, self._answered_at = queries, 0, self._at
        self._most = self._most or Queries(0, queries)

    def queries(
        self, limit: Int, count: Int = 1, low: Int | None = None, high: Int | None = None
    ) -> Iterator[Any]:
        """For `? a b` and `! answer`: the `count` integers of each query, until a `!` is read."""
        self.limit(limit)
        while (mark := self.token("? or !")) == "?":
            yield self.ints(count, low, high) if count > 1 else self.int(low, high)
        if mark != "!":
            self.reject(f"expected ? or !, found {quote(mark)}")
        self._limit = None  # a reply to the answer is no query

    def send(self, *values: object) -> None:
        """Send one line, with spaces between the values."""
        if self._limit is not None and self._at > self._answered_at:
            self._used, self._answered_at = self._used + 1, self._at
            if self._used > self._limit:
                self.reject(f"more than {self._limit:,} queries")
            self._most = Queries.most([self._most, Queries(self._used, self._limit)])
        self._write((" ".join(map(str, values)) + "\n").encode())

    def close_input(self) -> None:
        """Let the solution see the end of its input. Leaving the `with` block does so too."""
        raise NotImplementedError

    def _write(self, data: bytes) -> None:
        raise NotImplementedError


# `with launch() as session:` starts a fresh, isolated run of the solution.
Launch = Callable[[], AbstractContextManager[Session]]
