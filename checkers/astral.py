"""Astral Detector: any permutation with exactly the given window minima is right."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from judge import Reader, Reject


def difference(p: list[int], lines: Iterable[list[int]]) -> str | None:
    """The first length and value at which the minima of p differ from the lines."""
    minima = p
    for length, line in enumerate(lines, 1):
        if sorted(minima) != sorted(line):
            found, wanted = Counter(minima), Counter(line)
            value = min(v for v in found + wanted if found[v] != wanted[v])
            return (
                f"{value} should be the minimum of {wanted[value]} windows of length "
                f"{length}, not {found[value]}"
            )
        minima = [a if a < b else b for a, b in pairwise(minima)]
    return None


def check(input: Reader, output: Reader) -> None:
    n = input.int()
    p = output.ints(n, 1, n, "a value")
    if missing := set(range(1, n + 1)) - set(p):
        raise Reject(f"not a permutation: {min(missing)} is missing")
    if reason := difference(p, (input.ints(n - i) for i in range(n))):
        raise Reject(reason)


def validate(input: Reader, max_n: int = 800, distinct: bool = False) -> None:
    (n,) = input.row(1, 2, max_n, "n")
    lines = []
    for i in range(n):
        lines.append(input.row(n - i, 1, n, "a value"))
        if distinct and len(set(lines[-1])) < n - i:
            input.reject("this line holds a value twice")
    p = rebuild(n, lines)
    if p is None or difference(p, lines):
        raise Reject("no permutation has these minima")


def rebuild(n: int, lines: list[list[int]]) -> list[int] | None:
    """The minimum of a segment, a-th from its end, is that of a * (size + 1 - a) windows."""
    windows, size = Counter(), {}
    for length, line in enumerate(lines, 1):
        windows.update(line)
        size.update(dict.fromkeys(line, length))
    p, free = [0] * n, {n: [0]}
    for value in range(1, n + 1):
        s = size.get(value, 0)
        a = next((a for a in range(1, s + 1) if a * (s + 1 - a) == windows[value]), None)
        if a is None or not free.get(s):
            return None
        start = free[s].pop()
        p[start + a - 1] = value
        free.setdefault(a - 1, []).append(start)
        free.setdefault(s - a, []).append(start + a)
    return p
