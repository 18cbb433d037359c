"""What the `input` section describes: levels, variables and lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from judge.language.algebra import Poly, constant
from judge.language.model.place import Place

VariableKind = Literal["integer", "real", "places", "word", "string", "letter", "form", "index"]


@dataclass(eq=False)
class Level:
    kind: Literal["root", "cases", "list", "form", "letters"]
    place: Place
    count: Poly = field(default_factory=lambda: constant(1))  # of rows, for each row of the parent
    above: tuple[Level, ...] = ()  # from the root down
    index: Variable | None = None

    @property
    def parent(self) -> Level:
        return self.above[-1]

    @property
    def path(self) -> tuple[Level, ...]:
        return (*self.above, self)

    @property
    def repeat(self) -> Level:
        """The list that its rows are in: a form's rows are some of its parent's lines."""
        return self.parent if self.kind == "form" else self


@dataclass(eq=False)
class Variable:
    """A string's own variable holds its length; a word's or form's, its position in `words`."""

    id: int
    name: str
    stream: str  # names its recorded values; unlike `name`, it is unique
    kind: VariableKind
    level: Level
    place: Place
    words: tuple[str, ...] = ()  # or the alphabet, for letters
    members: tuple[int, ...] = ()  # the only integers allowed, if they were listed
    places: int = 0  # a real's column holds it times 10 ** places
    detail: Variable | None = None  # a string's letters; how many places a real is written with
    digits: int = 0  # an integer is padded with zeros to this many
    in_array: bool = False  # it was read as `a[n]`
    alone: bool = False  # it has a line to itself

    @property
    def title(self) -> str:
        return f"len({self.name})" if self.kind == "string" else self.name

    @cached_property
    def alphabet(self) -> bytes:
        """For `bytes.translate`, from the column of a string's letters to its text."""
        return "".join(self.words).encode().ljust(256)

    def show(self, value: int, places: int = 0) -> str:
        """A value as it is written. A decimal keeps trailing zeros up to `places`."""
        if self.kind != "real":
            return self.words[value] if self.words else str(value).zfill(self.digits)
        whole, part = divmod(abs(value), 10**self.places)
        decimals = str(part).zfill(self.places).rstrip("0").ljust(places, "0")
        return f"{'-' if value < 0 else ''}{whole}{'.' if decimals else ''}{decimals}"


class InputLine(NamedTuple):
    level: Level
    place: Place
    items: tuple[Variable | str, ...] = ()  # a str is literal text
    array: Variable | None = None
    selector: Variable | None = None
    forms: tuple[InputLine, ...] = ()
    joints: tuple[str, ...] = ()  # what follows each item but the last, if not all are spaces
    tail: InputLine | None = None  # what follows the array


class Block(NamedTuple):
    level: Level
    place: Place
    body: tuple[InputLine | Block, ...]
    flat: bool  # it holds no other block, so each row is one line for each part of its body
    unwritten: Variable | None = None  # its count, if the input does not give it
    sentinel: str = ""  # the line that then follows its rows, unless the input ends there


@dataclass(eq=False)
class InputFormat:
    root: Level
    body: tuple[InputLine | Block, ...] = ()
    variables: list[Variable] = field(default_factory=list)
    levels: list[Level] = field(default_factory=list)
    names: dict[str, list[Variable]] = field(default_factory=dict)

    def add_variable(self, name: str, kind: VariableKind, level: Level, place: Place) -> Variable:
        uses = len(self.names.get(name, ()))
        stream = f"{name}#{uses + 1}" if uses else name
        self.variables.append(Variable(len(self.variables), name, stream, kind, level, place))
        return self.variables[-1]

    def index(self, level: Level) -> Variable:
        """The number of each row among those of its parent, from 1."""
        if level.index is None:
            level.index = self.add_variable("i", "index", level, level.place)
        return level.index

    def width(self, level: Level) -> int:
        """How many values a row of the level counts as, toward the size of an input."""
        return max(1, sum(v.level is level and v.kind != "index" for v in self.variables))

    def deepest(self, ids: Iterable[int]) -> Level:
        levels = (self.variables[x].level for x in ids)
        return max(levels, key=lambda level: len(level.above), default=self.root)
