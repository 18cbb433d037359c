"""What a structure provides, of which only `check` is required, and what it may ask for."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol

from judge.inputs.draws.shapes import Shapes
from judge.language.algebra import Poly, variable
from judge.language.columns import Ends
from judge.language.intervals import Box
from judge.language.model.input_format import Level, Variable
from judge.language.model.place import Place
from judge.language.model.rules import RowRule, Total, Violation
from judge.language.model.table import Table


class Structure(ABC):
    """Holds among the rows that `columns` have in each row of `group`: in each list."""

    priority = 0  # above 0 if it has `draw`; the highest draws a column, and before other columns
    mending_turn = 0  # among the structures on the same column, the lowest goes first
    reaches_bounds = True  # whether its columns reach their bounds in the largest input
    sizes: frozenset[int] = frozenset()  # the variables, besides its length, that make it larger
    reserved: tuple[int, ...] = ()  # letters that only `mend` places

    def __init__(self, columns: tuple[Variable, ...], group: Level, place: Place) -> None:
        self.columns, self.level, self.group, self.place = columns, columns[0].level, group, place

    @abstractmethod
    def check(self, table: Table) -> Iterable[Violation]:
        """Where it is first broken, if anywhere. Its implied rules already hold."""

    def implied_rules(self, rules: list[RowRule], stated: Box) -> Iterable[RowRule]:
        """The bounds that it adds. Asked once, with the rules so far and the stated ranges."""
        return ()

    def room_rules(self, widths: Callable[[Variable], list[Poly]]) -> Iterable[RowRule]:
        """Bounds on its length, given `widths`: bounds on how many values a column can take."""
        return ()

    def largest_cases(self, box: Box) -> dict[str, dict[int, int]]:
        """More edge cases, by name: each is the largest input with some sizes lowered."""
        return {}

    def draw(self, draft: Draft) -> list[list[int]]:
        """Valid values for all its columns, made from their replayed values if there are any."""
        raise NotImplementedError

    def mend(self, draft: Draft, v: Variable) -> None:  # noqa: B027
        """Makes it hold once `v`, its last column, is filled, or raises Unmet. Shrinking replays
        edited values through this, so values that are valid must stay as they are."""

    def spans(self, level: Level) -> bool:
        """Whether it ties different rows of the level together."""
        return level in self.level.path and level not in self.group.path

    def lists(self, table: Table) -> list[tuple[int, int]]:
        """Where each list starts and ends in the columns."""
        return table.groups(self.level, self.group)

    def violation(self, row: int, note: str) -> Violation:
        return Violation(self.level, row, list(self.columns), self.place, note)

    def numbering(self, count: Poly, stated: Box) -> tuple[int, list[RowRule]]:
        """For columns that number `count` things: the first number, 0 or 1, and their bounds."""
        first = 0 if min(stated[column.id][0] for column in self.columns) == 0 else 1
        values = [variable(column.id) for column in self.columns]
        bounds = [bound for x in values for bound in (x - first, count - x + (first - 1))]
        return first, [RowRule((bound,), self.place, "out of range") for bound in bounds]


class Aim(NamedTuple):
    """What an edge case asks for: each variable as near its target as the constraints allow."""

    targets: dict[int, int]
    focus: Variable | None = None  # one row must reach its target, at the others' cost


class Step(Protocol):
    """The constraints that must hold once a variable is drawn."""

    @property
    def range(self) -> tuple[int, int]: ...

    @property
    def rules(self) -> list[RowRule]: ...

    @property
    def holes(self) -> list[RowRule]: ...

    @property
    def totals(self) -> list[tuple[Total, int]]: ...

    @property
    def structures(self) -> list[Structure]: ...


class Draft(Protocol):
    """An input that is being generated."""

    table: Table
    aim: Aim
    steps: Mapping[int, Step]  # by variable
    ends: dict[int, Ends]  # of each variable that has been drawn
    drawn: dict[Structure, list[list[int]]]  # valid columns, as `draw` gave them

    @property
    def shapes(self) -> Shapes: ...

    def replayed(self, v: Variable) -> list[int] | None:
        """The values to replay, padded with zeros; None if they are to be drawn afresh."""

    def fresh_shapes(self, v: Variable) -> Shapes | None:
        """None for a replayed variable, which must be mended without chance."""
