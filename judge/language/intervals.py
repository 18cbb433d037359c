"""What a polynomial can be, given a range for each variable."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from judge.language.algebra import FUNCTIONS, HUGE, Atom, Factor, Poly, linear_parts, mentions

Range = tuple[int, int]
Box = list[Range]  # by variable

ANY = (-HUGE, HUGE)


def _times(a: Range, b: Range) -> Range:
    products = (a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1])
    return min(products), max(products)


def _factor(factor: Factor, box: Box) -> Range:
    if isinstance(factor, int):
        return box[factor]
    name, function = factor.name, FUNCTIONS[factor.name]
    args = [_rough(arg, box) for arg in factor.args]
    lows, highs = zip(*args)
    if name in ("min", "max") or lows == highs:
        return function(*lows), function(*highs)
    low, high = args[0]
    if name == "abs":
        return max(low, -high, 0), max(high, -low)
    if name == "zero":
        return (0, 1) if low <= 0 <= high else (0, 0)
    if name == "gap":
        return min(max(low - member, member - high, 0) for member in lows[1:]), HUGE
    if name == "mod" and lows[1] > 0:
        if lows[1] == highs[1] and low // lows[1] == high // lows[1]:
            return low % lows[1], high % lows[1]
        return 0, highs[1] - 1
    if (name == "div" and lows[1] > 0) or (name == "pow" and low > 0):
        corners = [function(a, b) for a in args[0] for b in args[1]]
        return min(corners), max(corners)
    return ANY


def _rough(poly: Poly, box: Box) -> Range:
    low = high = 0
    for monomial, c in poly.terms:
        if len(monomial) == 2 and monomial[0] == monomial[1]:
            a, b = _factor(monomial[0], box)
            term = _times((c, c), (max(a, -b, 0) ** 2, max(b, -a) ** 2))
        else:
            term = (c, c)
            for factor in monomial:
                term = _times(term, _factor(factor, box))
        low, high = low + term[0], high + term[1]
    return low, high


def _factor_slope(factor: Factor, x: int, box: Box) -> Range:
    if not isinstance(factor, Atom):
        return 1, 1
    slopes = [_slope(arg, x, box) for arg in factor.args]
    if factor.name in ("min", "max"):
        return min(slopes[0][0], slopes[1][0]), max(slopes[0][1], slopes[1][1])
    low, high = _rough(factor.args[0], box)
    if factor.name == "abs":
        return _times(slopes[0], (1 if low >= 0 else -1, -1 if high <= 0 else 1))
    if factor.name == "div" and _rough(factor.args[1], box)[0] > 0:
        if slopes[1] == (0, 0):
            return _times(slopes[0], (0, 1))
        if slopes[0] == (0, 0) and low >= 0:
            return _times(slopes[1], (-HUGE, 0))
    if factor.name == "pow" and low > 0 and slopes[0] == (0, 0):
        return _times(slopes[1], (0, HUGE))
    return ANY


def _slope(poly: Poly, x: int, box: Box) -> Range:
    low = high = 0
    for monomial, c in poly.terms:
        for at, factor in enumerate(monomial):
            if mentions(factor, x):
                term = _times((c, c), _factor_slope(factor, x, box))
                for other in monomial[:at] + monomial[at + 1 :]:
                    term = _times(term, _factor(other, box))
                low, high = low + term[0], high + term[1]
    return low, high


def trend(poly: Poly, x: int, box: Box) -> int:
    """1 if it never falls as x grows, -1 if it never rises, 0 if neither is known."""
    low, high = _slope(poly, x, box)
    return 1 if low >= 0 else -1 if high <= 0 else 0


@lru_cache(maxsize=4096)
def _repeated(poly: Poly) -> list[int]:
    uses = Counter(x for m, _ in poly.terms for x in poly.variables for f in m if mentions(f, x))
    return sorted(x for x, times in uses.items() if times > 1)


def span(poly: Poly, box: Box) -> Range:
    """A range that holds all its values."""
    repeated = _repeated(poly)
    if not repeated:
        return _rough(poly, box)
    # Taken term by term, n*n - n would use two different n. So fix n at each end of its range.
    least, most = list(box), list(box)
    for x in repeated:
        if direction := trend(poly, x, box):
            bottom, top = box[x] if direction > 0 else reversed(box[x])
            least[x], most[x] = (bottom, bottom), (top, top)
    return _rough(poly, least)[0], _rough(poly, most)[1]


def narrowed(poly: Poly, x: int, box: Box) -> Range:
    """The part of x's range in which `poly >= 0` may hold; its ends cross if there is none."""
    low, high = box[x]
    if parts := linear_parts(poly, x):
        slopes, rest = span(parts[0], box), span(parts[1], box)[1]
        if slopes[0] > 0:
            return max(low, min(-(rest // slope) for slope in slopes)), high
        if slopes[1] < 0:
            return low, min(high, max(rest // -slope for slope in slopes))
    trial = list(box)

    def possible(a: int, b: int) -> bool:
        trial[x] = (min(a, b), max(a, b))
        return span(poly, trial)[1] >= 0

    def shaved(end: int, far: int) -> int:
        if possible(end, end):
            return end
        out = end
        while abs(far - out) > 1:
            middle = (out + far) // 2
            out, far = (out, middle) if possible(end, middle) else (middle, far)
        return far

    return (shaved(low, high), shaved(high, low)) if possible(low, high) else (1, 0)
