"""The trees that formulas and chains of comparisons are parsed into."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from judge.language.algebra import Poly

SUMS = ("sum", "total", "count")


class Expression(NamedTuple):
    """`op` is an operator, a function or a relation, or else one of these.

    name     its `args` are its subscripts
    index    a letter such as the i of a_i
    run      the subscript of `a_1 < ... < a_n`: both ends, with the relation as `text`
    number, quoted, tuple
    formula  one that already has its meaning, in `poly`
    """

    op: str
    args: tuple[Expression, ...] = ()
    text: str = ""
    poly: Poly = Poly()

    def walk(self) -> Iterator[Expression]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def names(self) -> list[str]:
        return list(dict.fromkeys(node.text for node in self.walk() if node.op == "name"))

    def letters(self) -> set[str]:
        return {node.text for node in self.walk() if node.op == "index"}

    def references(self) -> list[Expression]:
        return [node for node in self.walk() if node.op == "name" and node.args]

    def means_each(self) -> bool:
        """Whether a name's subscripts, if it has any, are different letters and no more."""
        return all(a.op == "index" for a in self.args) and len(self.letters()) == len(self.args)

    def run_order(self) -> str:
        """The relation within a run such as `a_1 < ... < a_n`, if this is one."""
        is_run = self.op == "name" and self.args and self.args[-1].op == "run"
        return self.args[-1].text if is_run else ""

    def renamed(self, old: Expression, new: Expression) -> Expression:
        if self == old:
            return new
        return self._replace(args=tuple(arg.renamed(old, new) for arg in self.args))


Comparison = tuple[Expression, str, Expression]


class ComparisonChain(NamedTuple):
    """Such as `1 <= l, r <= n`: each operand of a tier against each of the next."""

    tiers: list[list[Expression]]
    relations: list[str]


def neighbours(chain: ComparisonChain) -> Iterator[Comparison]:
    for left, relation, right in zip(chain.tiers, chain.relations, chain.tiers[1:]):
        yield from ((a, relation, b) for a, b in product(left, right))
