"""Finds the outlines that some inputs follow, by adding a part at a time to the simplest so far."""

import heapq
import math
from collections.abc import Iterator, Sequence

from judge.inputs.layout.outline import (
    CASE_COUNT,
    MOST_SINGLES,
    Case,
    Outline,
    OwnCount,
    Part,
    Row,
    StatedCount,
    multiples,
    widths,
)

_MOST_PARTS = 8
_MOST_GUESSES = 3000

# What each thing adds to an outline's cost. The cheaper outline is the likelier.
_PART, _NAME, _OWN_COUNT, _CASES = 100, 20, 100, 70
_ONE_FEWER, _OTHER_MULTIPLE, _REUSED_COUNT = 30, 90, 5


def outlines(
    inputs: Sequence[list[Row]],
    *,
    with_widths: bool = False,
    only_cases: bool = False,
    guesses: int = _MOST_GUESSES,
    most_reads: float = math.inf,
) -> Iterator[Outline]:
    """Those that all the inputs follow, the likeliest first.

    `with_widths`: every part has a width, so that each value can be given a name. Otherwise only
    the lines that hold counts have one, and the others may be as irregular as they like.
    The search ends after `guesses` outlines, or once it has read `most_reads` cases.
    """
    # Between equal costs, the choices that led to each decide.
    waiting: list[tuple[int, tuple[int, ...], Outline]] = []
    if not only_cases:
        waiting.append((0, (0,), Outline(())))
    if not with_widths or all(rows and len(rows[0]) == 1 for rows in inputs):
        counted = Outline((Part(width=1 if with_widths else None),), cases=True)
        waiting.append((_CASES, (1,), counted))
    for _ in range(guesses):
        if not waiting or most_reads <= 0:
            return
        cost, choices, outline = heapq.heappop(waiting)
        if (firsts := _first_cases(outline, inputs)) is None:
            continue
        if with_widths and outline.parts and outline.parts[-1].width is None:
            following = _with_last_width(outline, firsts)
        else:
            is_followed, reads = _tried(outline, inputs)
            most_reads -= reads
            if is_followed:
                yield outline
                continue
            following = _with_another_part(outline, firsts, with_widths)
        for choice, (more, longer) in enumerate(following):
            heapq.heappush(waiting, (cost + more, (*choices, choice), longer))


def _first_cases(outline: Outline, inputs: Sequence[list[Row]]) -> list[Case] | None:
    """None if the first case of some input leaves too few lines for its other cases."""
    start = 1 if outline.cases else 0
    least = sum(part.lines is None for part in outline.parts[start:])
    firsts = []
    for rows in inputs:
        read, times = outline.read_case(rows, start), outline.repeats(rows)
        if not rows or not read or times is None or read[1] + (times - 1) * least > len(rows):
            return None
        firsts.append(read[0])
    return firsts


def _tried(outline: Outline, inputs: Sequence[list[Row]]) -> tuple[bool, int]:
    """Whether all the inputs follow it, and how many cases were read to tell."""
    body, reads = outline.parts[outline.cases :], 0
    has_fixed_height = not any(part.lines for part in body)
    for rows in inputs:
        times = outline.repeats(rows) or 0
        if has_fixed_height and outline.cases + times * len(body) != len(rows):
            return False, reads
        cases, is_whole = outline.follow(rows)
        reads += len(cases)
        if not is_whole:
            return False, reads
    return bool(body), reads


def _with_another_part(
    outline: Outline, firsts: list[Case], with_widths: bool
) -> Iterator[tuple[int, Outline]]:
    """Each with what it adds to the cost."""
    if len(outline.parts) == _MOST_PARTS:
        return
    yield _PART, outline._replace(parts=(*outline.parts, Part()))
    for count in multiples(_counts(outline, firsts, len(outline.parts), with_widths)):
        # With no widths to tell them apart, n + 1 or 2n lines are the same as two parts.
        if with_widths or count.is_plain or count.plus < 0:
            parts = [*outline.parts, Part(count)]
            # A wrong guess then fails within a few cases, and not at the end of the input.
            parts[count.part] = Part(width=len(firsts[0][count.part][0]))
            yield _PART + _cost(count, outline), outline._replace(parts=tuple(parts))


def _with_last_width(outline: Outline, firsts: list[Case]) -> Iterator[tuple[int, Outline]]:
    *before, last = outline.parts
    counts = _counts(outline, firsts, len(before), with_widths=True)
    for width in widths(firsts, len(before), counts):
        if isinstance(width, StatedCount):
            if _is_chance(last.lines, width, firsts):
                continue
            cost = _NAME + _cost(width, outline)
        elif isinstance(width, OwnCount):
            cost = _NAME * (width.column + 2) + _OWN_COUNT
        elif 0 < width <= MOST_SINGLES:
            cost = _NAME * width
        else:
            continue
        yield cost, outline._replace(parts=(*before, Part(last.lines, width)))


def _is_chance(lines: StatedCount | None, width: StatedCount, firsts: list[Case]) -> bool:
    """Such as 2n lines of n - 1 values, seen for only one n."""
    if lines is None or lines.is_plain or width.is_plain:
        return False
    is_constant = len({width.value(case) for case in firsts}) == 1
    return is_constant and (lines.times, lines.plus) != (width.times, width.plus)


def _counts(
    outline: Outline, firsts: list[Case], before: int, with_widths: bool
) -> list[StatedCount]:
    """A format with names is one of independent cases, which the number of cases does not size."""
    counts = outline.counts(firsts, before)
    return [c for c in counts if not (with_widths and outline.cases and c == CASE_COUNT)]


def _cost(count: StatedCount, outline: Outline) -> int:
    used = [size for part in outline.parts for size in part if isinstance(size, StatedCount)]
    is_reused = any((size.part, size.column) == (count.part, count.column) for size in used)
    cost = _REUSED_COUNT if is_reused else 0
    if count.plus < 0:
        return cost + _ONE_FEWER
    return cost if count.is_plain else cost + _OTHER_MULTIPLE
