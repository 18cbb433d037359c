"""Notices a `|S|` that would be read as an absolute value only because S has no alphabet."""

from __future__ import annotations

import re

from judge.language.expression import ComparisonChain, Expression, neighbours
from judge.language.model import Model, Place

_STRING_NAME = re.compile(r"(s|t|str|string|text|word|name|pattern)_?[0-9]*", re.I)
_NUMBER_NAME = re.compile(r"[xyz]_?[0-9]*", re.I)


class Bars:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.all_integers = False
        self.barred: dict[str, Place] = {}
        self.numbers: set[str] = set()  # used outside bars
        self.bounded_below: set[str] = set()  # as a length is, and an absolute value seldom

    def note(self, nodes: list[Expression], place: Place) -> None:
        for node in nodes:
            if name := _between_bars(node):
                self.barred.setdefault(name, place)
            elif node.op == "name":
                self.numbers.add(node.text)
            else:
                self.note(list(node.args), place)

    def note_chains(self, chains: list[ComparisonChain], place: Place) -> None:
        for left, relation, right in (pair for chain in chains for pair in neighbours(chain)):
            is_order = relation[0] in "<>"  # strings, too, may be equal or differ
            self.note([side for side in (left, right) if is_order or side.op != "name"], place)
            if relation[0] in "<=" and left != Expression("number", text="0"):
                self.bounded_below.add(_between_bars(right))
            if relation[0] in ">=" and right != Expression("number", text="0"):
                self.bounded_below.add(_between_bars(left))

    def require_clear(self) -> None:
        for name, place in self.barred.items():
            use = self.model.names[name][0]
            if name in self.numbers or use.kind != "integer" or use.members:
                continue
            if use.in_array and name.lower() != "s":  # strings seldom share a line
                continue
            like_length = name in self.bounded_below and not self.all_integers
            if _STRING_NAME.fullmatch(name) or (like_length and not _NUMBER_NAME.fullmatch(name)):
                raise place.error(
                    f"|{name}| may be a length or an absolute value; for a string add its "
                    f"alphabet, as in `{name} in [a-z]`, and for a number write abs({name})"
                )


def _between_bars(node: Expression) -> str:
    is_barred = node.op == "abs" and node.text == "|" and node.args[0].op == "name"
    return node.args[0].text if is_barred else ""
