"""Formats that the samples settle: with the statement's names, or with none."""

import re
from collections.abc import Iterator, Sequence

from judge.statements import tex
from judge.statements.input_format import Field, InputFormat
from judge.statements.names import Names
from judge.statements.shapes import Shape, ShapeSearch

_NOT_NAMES = ("i", "j", "min", "max")
_MOST_NAMES = 60
_MOST_SHAPES = 200


def draft_input(samples: Sequence[str]) -> str | None:
    """The likeliest `input` for these samples, if any fits."""
    for shape in ShapeSearch(samples).shapes()[:1]:
        return Names(shape.format(_named(shape, []))).input()
    return None


def inferred_formats(sentences: Sequence[str], samples: Sequence[str]) -> Iterator[InputFormat]:
    """The shapes that take the names of the formulas in their order, the closest fit first."""
    mentions = _mentions(sentences)[:_MOST_NAMES]

    def misfit(shape: Shape) -> int:
        lists = shape.lists
        wrong = sum(listed and not is_list for (_, listed), is_list in zip(mentions, lists))
        return 2 * wrong + abs(len(lists) - len(mentions))

    shapes = ShapeSearch(samples).shapes()[:_MOST_SHAPES] if mentions else []
    for shape in sorted(shapes, key=misfit):
        if misfit(shape) <= 1:
            yield shape.format(_named(shape, [field for field, _ in mentions]))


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


def _named(shape: Shape, given: list[Field]) -> list[Field]:
    fields = given[: len(shape.lists)]
    for at, is_list in list(enumerate(shape.lists))[len(fields) :]:
        letters = "t" if shape.cases and at == 0 else "abcdefgh" if is_list else "nmkqxyzw"
        spare = (letter + suffix for suffix in ("", *"abcdefgh") for letter in letters)
        fields.append(Field(next(n for n in spare if n not in {f.base for f in fields})))
    return fields
