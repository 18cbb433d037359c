"""The format of an input, as the statement names it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Field(NamedTuple):
    """A value, or a list of values, under the statement's name."""

    base: str
    sub: str = ""  # a subscript that is part of the name, as in x_1 and S_x
    size: str = ""  # how many there are on the line
    length: str = ""  # of a string that is spelled out letter by letter
    starts: tuple[str, ...] = ()  # the first value of each index, the outermost first
    text: bool = False  # it is said to be a string
    sentence: int = 0  # the one that brings it in
    joint: str = " "  # what follows it on its line

    @property
    def spelled(self) -> Field:
        """A list, read as the letters of one string."""
        return self._replace(size="", length=self.size, text=True) if self.size else self


class FieldLine(NamedTuple):
    items: tuple[Field | str, ...]  # a str stands for itself


class Forms(NamedTuple):
    lines: tuple[FieldLine, ...]


class Repeat(NamedTuple):
    times: str
    body: InputFormat
    cases: bool = False


class Choice(NamedTuple):
    """Ways to read one passage, the likeliest first."""

    options: tuple[InputFormat, ...]


Part = FieldLine | Forms | Repeat | Choice
InputFormat = tuple[Part, ...]


class Use(NamedTuple):
    field: Field
    around: tuple[Repeat, ...]

    @property
    def counts(self) -> list[str]:
        """The lengths of the lists that it is in, within one case; the outermost first."""
        repeats = [repeat.times for repeat in self.around if not repeat.cases]
        return [*repeats, self.field.size] if self.field.size else repeats


def readings(format: InputFormat) -> Iterator[InputFormat]:
    """The formats with every choice made."""
    if not format:
        yield ()
        return
    for rest in readings(format[1:]):
        first = format[0]
        if isinstance(first, Choice):
            yield from ((*head, *rest) for option in first.options for head in readings(option))
        elif isinstance(first, Repeat):
            yield from ((first._replace(body=body), *rest) for body in readings(first.body))
        else:
            yield (first, *rest)


def uses(format: InputFormat, around: tuple[Repeat, ...] = ()) -> Iterator[Use]:
    """Each field in order; of a choice, those of its first option."""
    for part in format:
        if isinstance(part, FieldLine):
            yield from (Use(item, around) for item in part.items if isinstance(item, Field))
        elif isinstance(part, Forms):
            yield from uses(part.lines, around)
        elif isinstance(part, Repeat):
            yield from uses(part.body, (*around, part))
        else:
            yield from uses(part.options[0], around)


def spaced_out(format: InputFormat) -> InputFormat:
    """With an empty line before each case."""
    return tuple(
        part._replace(body=(FieldLine(("",)), *part.body))
        if isinstance(part, Repeat) and part.cases
        else part
        for part in format
    )


def with_clocks(format: InputFormat, clocks: Sequence[Field]) -> InputFormat:
    """With each of these fields as hours and minutes."""

    def items(item: Field | str) -> tuple[Field | str, ...]:
        if isinstance(item, str) or item not in clocks:
            return (item,)
        clock = Field("hh", str(clocks.index(item) or ""), sentence=item.sentence)
        return clock._replace(joint=":"), clock._replace(base="mm")

    def part(old: Part) -> Part:
        if isinstance(old, Repeat):
            return old._replace(body=with_clocks(old.body, clocks))
        if isinstance(old, FieldLine):
            return FieldLine(tuple(new for item in old.items for new in items(item)))
        return old

    return tuple(map(part, format))
