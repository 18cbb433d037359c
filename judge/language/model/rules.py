"""Constraints on rows and on their sums, and the ways in which one is broken."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from judge.language.algebra import Poly
from judge.language.columns import View, failing
from judge.language.model.input_format import Level, Variable
from judge.language.model.place import Place


class RowRule(NamedTuple):
    """In every row, at least one of the options is >= 0."""

    options: tuple[Poly, ...]
    place: Place
    note: str = ""  # the reason, where the line implies the rule without stating it

    @property
    def variables(self) -> frozenset[int]:
        return frozenset().union(*(option.variables for option in self.options))


class ListElement(NamedTuple):
    """A variable in another row, such as a_{i+1}: its number, from 1, in each list around it."""

    variable: Variable
    positions: dict[Level, Poly]


class Total(NamedTuple):
    """For each row of `group`, `term` summed over its rows of `level` is at most `limit`."""

    term: Poly
    level: Level
    group: Level
    limit: Poly
    place: Place
    title: str = ""  # how the user wrote it, such as sum(n)
    sign: int = 1  # -1 for a lower bound, which is stored with `term` and `limit` negated
    tests: tuple[Poly, ...] = ()  # for a count: what it compares with 0 in each row


class Violation(NamedTuple):
    level: Level
    row: int
    subjects: list[Variable]  # the one to point at comes first
    place: Place
    note: str = ""
    offset: int = 0  # of the letter to point at, in a string


@dataclass(eq=False)
class Unmet(Exception):
    """The values drawn so far leave no way to meet the constraint at `place`."""

    place: Place


def breaking(rules: list[RowRule], view: View, rows: int) -> set[int]:
    return {row for rule in rules for row in failing(rule.options, view, rows)}
