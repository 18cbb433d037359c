"""The `rng` that a `generate` function receives."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable

from judge.inputs.draws import graphs
from judge.inputs.draws.request import Request
from judge.inputs.draws.shapes import Shapes, ranks
from judge.inputs.draws.tape import Recorder, SmallRandom, Tape, all_different, held_range, reaching


class Rng(random.Random):
    """A `random.Random` with more. Bounds are inclusive, and vertices are numbered from 1."""

    _request: Request
    _tape: Tape | None = None
    _plain: SmallRandom

    @functools.cached_property
    def _shapes(self) -> Shapes:
        return Shapes(self._request.seed + (1 << 64), self._request.size, self._request.exact)

    def size(self, low: int, high: int) -> int:
        """A count: small in the first tests, and `high` in the largest."""
        self._plain.radius = None  # this generator says for itself what is a size
        return self._draw(1, low, high, lambda: [self._shapes.count(low, high)])[0]

    def integer(self, low: int, high: int) -> int:
        """Like `randint`, but often a bound, a power of two or near zero."""
        return self._draw(1, low, high, lambda: self._shapes.values(1, low, high))[0]

    def array(self, n: int, low: int, high: int, *, distinct: bool = False) -> list[int]:
        """Uniform, or with many ties, extreme, sorted, periodic and so on."""
        if distinct and n > high - low + 1:
            raise ValueError(f"there are not {n} different values in {low}..{high}")
        mend = (lambda values: all_different(values, low, high)) if distinct else None
        return self._draw(n, low, high, lambda: self._shapes.values(n, low, high), mend)

    def permutation(self, n: int) -> list[int]:
        """Of 1..n: uniform, or sorted, reversed, rotated, unimodal or zigzag."""
        if n < 1:
            return []
        return self._draw(n, 1, n, lambda: self._shapes.permutation(n), ranks, clamp=False)

    def string(self, n: int, alphabet: str = "abcdefghijklmnopqrstuvwxyz") -> str:
        """Uniform, or of few letters, periodic, a palindrome, or made against hashes."""
        letters = self._draw(n, 0, len(alphabet) - 1, lambda: self._shapes.text(n, len(alphabet)))
        return "".join(map(alphabet.__getitem__, letters))

    def tree(self, n: int) -> list[tuple[int, int]]:
        """The edges of a random tree, a path, a star, a caterpillar or a binary tree."""
        return self.graph(n, n - 1, connected=True)

    def graph(
        self, n: int, m: int, *, connected: bool = False, acyclic: bool = False
    ) -> list[tuple[int, int]]:
        """m edges with no loop or repeat. `acyclic` makes them a DAG."""
        if not (n - 1 if connected else 0) <= m <= n * (n - 1) // 2:
            raise ValueError(f"no such graph has {n} vertices and {m} edges")
        kind, tape = graphs.GraphKind(connected, acyclic), self._tape
        site = tape.site([__file__]) if tape else ""
        us, vs = (tape.upcoming(site + end, m, endless=True) if tape else None for end in "uv")
        if us is None or vs is None:
            us, vs = graphs.draw(self._shapes, kind, n, m)
        else:
            us, vs = graphs.mend(kind, n, ([u - 1 for u in us], [v - 1 for v in vs]))
        us, vs = [u + 1 for u in us], [v + 1 for v in vs]
        if tape:
            tape.note(site + "u", us, 1, n)
            tape.note(site + "v", vs, 1, n)
        return list(zip(us, vs))

    def _draw(
        self,
        count: int,
        low: int,
        high: int,
        fresh: Callable[[], list[int]],
        mend: Callable[[list[int]], list[int]] | None = None,
        clamp: bool = True,
    ) -> list[int]:
        if low > high:
            raise ValueError(f"the range {low}..{high} is empty")
        tape = self._tape
        site = tape.site([__file__]) if tape else ""
        values = tape.upcoming(site, count) if tape else None
        if values is None:
            values = fresh()
            if tape and clamp and site in tape.ceilings:
                values = self._held(tape, site, values, low, high)
        elif clamp:
            values = [low if value < low else high if value > high else value for value in values]
        values = mend(values) if mend else values
        if tape:
            tape.note(site, values, low, high)
        return values

    def _held(self, tape: Tape, site: str, values: list[int], low: int, high: int) -> list[int]:
        low, high = held_range(low, high, tape.ceilings[site])
        if tape.reach and len(values) == 1:
            return [reaching(low, high, tape.reach)]
        if tape.reach:
            return self._shapes.uniform(len(values), low, high)
        return [low + (value - low) % (high - low + 1) for value in values]


class _PlainRng(Rng, SmallRandom):
    pass


class _RecordingRng(Rng, Recorder):
    def __init__(self, seed: int) -> None:
        self.source, self.gauss_next = SmallRandom(seed), None


def make_rng(request: Request, tape: Tape | None) -> Rng:
    rng: Rng
    if tape:
        rng = _RecordingRng(request.seed)
        rng.tape = rng._tape = tape
        assert isinstance(rng.source, SmallRandom)
        rng._plain = rng.source
    else:
        rng = _PlainRng(request.seed)
        rng._plain = rng
    rng._plain.radius = request.size if request.small_draws else None
    rng._request = request
    return rng
