"""Runs a program to see what it does inside. Nothing that happens here is a verdict.

A traced program ends its standard error with 64-bit words: its features; pairs of numbers or
letters that it compared, each after its site; the number of each of those; how many events it
counted; and the word "trace". A feature is a site in the program, times 256, plus a detail: below
32 how often it ran, from there how near the two sides of a comparison came, and from 160 a letter
that both sides were.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.engine import runner
from judge.engine.built_problem import BuiltProblem
from judge.engine.runner import RunSpec
from judge.model.results import Usage
from judge.programs import tracing
from judge.programs.executable import Executable

_HOOK = str(Path(tracing.__file__).with_name("hook.py"))
_END = b"trace\0\0\0"
_SECONDS = 1.0
_FIRST_DISTANCE, _FIRST_LETTER = 32, 160
_EVENTS_A_TEST = {
    "python": 3000,
    "native": 60_000,
    "jvm": 30_000,
}  # take about as long as one small test


class Trace(NamedTuple):
    features: list[int]
    comparisons: list[tuple[int, int, int]]  # a site, and its two sides
    effort: float  # in small tests; it is counted, so it is the same on every machine

    @property
    def letter_sites(self) -> set[int]:
        return {site_of(feature) for feature in self.features if feature % 256 >= _FIRST_LETTER}

    def with_sides(self) -> list[int]:
        """Its features, and those of the letters that it was looking for."""
        sites = self.letter_sites
        sought = (sides(*one) for one in self.comparisons if one[0] in sites) if sites else ()
        return [*self.features, *(feature for both in sought for feature in both)]


def site_of(feature: int) -> int:
    return feature >> 8


def equality(site: int) -> int:
    """The feature of a comparison whose sides were equal."""
    return (site << 8) + _FIRST_DISTANCE


def sides(site: int, a: int, b: int) -> tuple[int, int]:
    """The features of having had these letters on the left and on the right."""
    return (site + (1 + a % 96 << 40)) << 8, (site + (1 + b % 96 << 47)) << 8


def traces(
    built: BuiltProblem, code: Executable, inputs: Sequence[bytes], confined: bool
) -> Iterator[Trace | None]:
    """`code` is Python, or a traced build. None for a run that did not come to its end."""
    spec = RunSpec(
        code._replace(key=f"{code.key} traced"),
        built.limits._replace(time=_SECONDS, memory=2 * built.limits.memory),
        built.hidden if confined else None,
        _HOOK if code.runtime == "python" else "",
    )
    calls = [(code.request.source.args, input) for input in inputs]
    return (_trace(code, one.usage) for one in runner.run_many(spec, calls, audited=False))


def _trace(code: Executable, usage: Usage) -> Trace | None:
    stderr = usage.stderr
    end = stderr.rfind(_END)
    if end < 0 or usage.stopped or usage.status:
        return None
    words = memoryview(stderr[end % 8 : end]).cast("q")
    features, pairs, events = words[-3:] if len(words) >= 3 else (-1, 0, 0)
    first = len(words) - 3 - 3 * pairs - features
    if min(first, features, pairs) < 0:
        return None
    compared = words[first + features : -3].tolist()
    return Trace(
        words[first : first + features].tolist(),
        list(zip(compared[::3], compared[1::3], compared[2::3])),
        events / _EVENTS_A_TEST.get(code.runtime, 1),
    )
