"""Formats that the samples settle: with the statement's names, or with none."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, islice, takewhile

from judge.inputs.layout.outline import Outline, OwnCount, Part, StatedCount, rows_of
from judge.inputs.layout.search import outlines
from judge.statements import tex
from judge.statements.input_format import Field, FieldLine, InputFormat, Repeat
from judge.statements.names import Names

_NOT_NAMES = ("i", "j", "min", "max", "gcd", "and", "or")
_MOST_NAMES = 60
_MOST_OUTLINES = 200
_GUESSES = 1000


def draft_input(samples: Sequence[str]) -> str | None:
    """The likeliest `input` for these samples, if any fits."""
    outline = next(_outlines(samples), None)
    return Names(_format(outline, [])).input() if outline else None


def inferred_formats(sentences: Sequence[str], samples: Sequence[str]) -> Iterator[InputFormat]:
    """They take the names of the formulas in their order, the closest fit first."""
    mentions = _mentions(sentences)[:_MOST_NAMES]

    def misfit(outline: Outline) -> int:
        lists = [is_list for part in outline.parts for is_list in _lists(part)]
        wrong = sum(listed and not is_list for (_, listed), is_list in zip(mentions, lists))
        return 2 * wrong + abs(len(lists) - len(mentions))

    found = list(islice(_outlines(samples), _MOST_OUTLINES))
    close = [outline for outline in sorted(found, key=misfit) if mentions and misfit(outline) <= 1]
    yield from (_format(outline, [field for field, _ in mentions]) for outline in close)
    for outline in found[:1]:  # the names are trusted as far as they agree with it
        lists = [is_list for part in outline.parts for is_list in _lists(part)]
        agreeing = takewhile(lambda pair: pair[0][1] == pair[1], zip(mentions, lists))
        yield _format(outline, [field for (field, _), _ in agreeing], {f.base for f, _ in mentions})


def shape_of(sample: str) -> InputFormat:
    """A format with just the lines of this one input."""
    names = (Field(f"{letter}{suffix}") for suffix in ("", *"xyz") for letter in "abcdefghklmnpqrs")
    parts: list[FieldLine | Repeat] = []
    rows = [line.split() for line in sample.splitlines()]
    runs = groupby(enumerate(rows), lambda row: (row[0] == 0, len(row[1])))
    for (_, width), run in runs:
        fields = tuple(islice(names, width if width < 6 else 1))
        line = FieldLine(
            fields if width < 6 else tuple(f._replace(size=str(width)) for f in fields)
        )
        line, count = line if line.items else FieldLine(("",)), len(list(run))
        parts.append(Repeat(str(count), (line,)) if count > 1 else line)
    return tuple(parts)


def _outlines(samples: Sequence[str]) -> Iterator[Outline]:
    if samples:
        inputs = [rows_of(sample.encode(errors="replace")) for sample in samples]
        yield from outlines(inputs, with_widths=True, guesses=_GUESSES)


def _mentions(sentences: Sequence[str]) -> list[tuple[Field, bool]]:
    """Each name, in the order of its first use, with whether it has an index."""
    subscripts: dict[str, list[str]] = {}
    order: dict[tuple[str, str], int] = {}
    for at, sentence in enumerate(sentences):
        for formula in re.findall(r"\$([^$]+)\$", sentence):
            for base, sub in re.findall(tex.NAME, re.sub(r"\\[A-Za-z]+|`[^`]*`", "", formula)):
                if base not in _NOT_NAMES:
                    subscripts.setdefault(base, []).append("i" if "..." in formula and sub else sub)
                    order.setdefault((base, sub), at)
    found: dict[tuple[str, str], tuple[Field, bool]] = {}
    for (base, sub), at in order.items():
        listed = any(re.match("[ijk]", other) for other in subscripts[base])
        sub = "" if listed else sub
        found.setdefault((base, sub), (Field(base, sub, sentence=at), listed))
    return list(found.values())


def _lists(part: Part) -> list[bool]:
    """For each name that the part needs, whether that is a list."""
    is_repeated = part.lines is not None
    if isinstance(part.width, int):
        return [is_repeated] * part.width
    singles = part.width.column + 1 if isinstance(part.width, OwnCount) else 0
    return [is_repeated] * singles + [True]


def _named(outline: Outline, given: list[Field], taken: Collection[str]) -> list[list[Field]]:
    """The fields of each part: the given ones in order, and then made-up ones."""
    lists = [is_list for part in outline.parts for is_list in _lists(part)]
    fields = given[: len(lists)]
    for at in range(len(fields), len(lists)):
        letters = "t" if outline.cases and at == 0 else "abcdefgh" if lists[at] else "nmkqxyzw"
        spare = (letter + suffix for suffix in ("", *"abcdefgh") for letter in letters)
        fields.append(Field(next(n for n in spare if n not in {*taken, *(f.base for f in fields)})))
    waiting = iter(fields)
    return [[next(waiting) for _ in _lists(part)] for part in outline.parts]


def _format(outline: Outline, given: list[Field], taken: Collection[str] = ()) -> InputFormat:
    """A made-up name is none of those that are `taken`, whose constraints it would get."""
    named = _named(outline, given, taken)

    def formula(count: StatedCount) -> str:
        field = named[count.part][count.column]
        name = f"{field.base}_{{{field.sub}}}" if field.sub else field.base
        return tex.shifted(f"{count.times}{name}" if count.times > 1 else name, count.plus)

    parts: list[FieldLine | Repeat] = []
    for (lines, width), (*singles, last) in zip(outline.parts, named):
        if isinstance(width, StatedCount):
            last = last._replace(size=formula(width))
        elif isinstance(width, OwnCount):
            last = last._replace(size=singles[-1].base)
        line = FieldLine((*singles, last))
        parts.append(Repeat(formula(lines), (line,)) if lines else line)
    if outline.cases:
        return parts[0], Repeat(named[0][0].base, tuple(parts[1:]), cases=True)
    return tuple(parts)
