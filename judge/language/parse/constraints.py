"""Parses the `constraints` section into rules, totals and structures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, product

from judge.language.algebra import TooComplex
from judge.language.expression import (
    Comparison,
    ComparisonChain,
    Expression,
    neighbours,
)
from judge.language.formulas import Arguments, plain_names
from judge.language.model import Model, Place
from judge.language.parse import comparisons, conditions, notation
from judge.language.parse.bars import Bars
from judge.language.parse.declarations import declare
from judge.language.parse.subscripts import relevant
from judge.language.parse.syntax import NAME, Parser, parse_formulas
from judge.language.structures import order
from judge.language.structures.registry import STRUCTURES
from judge.model.problem import Passage

_MOST_RULES = 600
_CALL = re.compile(rf"({NAME}) *\((.*)\)")
_ALL_INTEGERS = re.compile(
    r"(all|every|each)( (of|the|given|input|inputs|values?|numbers?|in|from|are|is|as|an))+"
    r" integers?\.?|all (the )?(input )?(values|numbers)[a-z ]* are integers\.?",
    re.I,
)
_INTEGERS = re.compile(r"(.+) (?:is an integer|are (?:all |both )?integers)\.?")


def add_constraints(model: Model, passages: tuple[Passage, ...]) -> None:
    places = [place for passage in passages for _, place in notation.lines(passage)]
    others, bars = [], Bars(model)
    for place in places:
        with _refusing("a set that is too large", place):
            if not declare(model, place):
                others.append(place)
    for place in others:
        with _refusing("a formula that is too complex", place):
            _add_line(model, place, bars)
        if len(model.rules) + len(model.totals) + len(model.structures) > _MOST_RULES:
            raise place.unsupported(f"more than {_MOST_RULES} comparisons")
    bars.require_clear()


@contextmanager
def _refusing(what: str, place: Place) -> Iterator[None]:
    try:
        yield
    except TooComplex:
        raise place.unsupported(what) from None


def _add_line(model: Model, place: Place, bars: Bars) -> None:
    if _ALL_INTEGERS.fullmatch(place.text):
        bars.all_integers = True
        return
    # A letter may be any sign, such as $ or ~, so it is taken from the line as it was written.
    call = _CALL.fullmatch(place.text)
    if call and call[1] in STRUCTURES and STRUCTURES[call[1]].takes_text:
        text, _, letter = call[2].partition(",")
        letter = re.sub(r"""^(["'`])(.)\1$""", r"\2", letter.strip())
        _add_structure(model, call[1], parse_formulas(text, place, model.names), place, letter)
        return
    text = notation.plain(place.text, place)
    if integers := _INTEGERS.fullmatch(text):
        bars.note(_integers(model, integers[1], place), place)
        return
    text, stated, letters = conditions.split(text, model.names, place)
    if (call := _CALL.fullmatch(text)) and call[1] in STRUCTURES:
        nodes = parse_formulas(call[2], place, model.names)
        lists = [node for node in nodes if node.args] or nodes[-1:]
        comparisons.require_each(model, lists, stated, place)
        _add_structure(model, call[1], nodes, place)
        return
    parser = Parser(notation.runs(text), place, model.names, letters)
    statements = parser.statements()
    _add_statements(model, statements, stated + parser.limits, place)
    bars.note_chains([chain for chains in statements for chain in chains], place)


def _integers(model: Model, text: str, place: Place) -> list[Expression]:
    """The subjects of "N, M and A_i (1 <= i <= N) are integers"."""
    text = re.sub(r",? and ", ", ", re.sub(r"\([^()]*<[^()]*\)", "", text))
    nodes = Parser(notation.runs(text), place, model.names).all_formulas()
    for name in plain_names(nodes, model.names, place):
        if any(use.kind not in ("integer", "form") for use in model.names[name]):
            raise place.error(f"{name} is not an integer by another line; remove one of the two")
    return nodes


def _add_structure(
    model: Model, name: str, nodes: list[Expression], place: Place, letter: str = ""
) -> None:
    for binding in comparisons.bindings(model, nodes, place, optional=False):
        STRUCTURES[name].parse(model, Arguments(name, nodes, letter, binding, place))


def _add_statements(
    model: Model, statements: list[list[ComparisonChain]], stated: list[Comparison], place: Place
) -> None:
    tiers = [tier for chains in statements for chain in chains for tier in chain.tiers]
    on_line = {letter for tier in tiers for node in tier for letter in node.letters()}

    def add(alternatives: list[list[Comparison]], optional: bool = False) -> None:
        nodes = [node for all_of in alternatives for node in comparisons.sides(all_of)]
        _require_own_index(model, alternatives[0], stated, place)
        comparisons.add(
            model, alternatives, relevant(stated, nodes, on_line, place), place, optional
        )

    for chains in statements:
        runs = [n for chain in chains for tier in chain.tiers for n in tier if n.run_order()]
        if len(chains) > 1:
            if runs:
                raise place.unsupported("a run with `or`")
            add([list(neighbours(chain)) for chain in chains])
            continue
        for run in runs:
            comparisons.require_each(model, [run], stated, place)
            _add_structure(model, order.NAMES[run.run_order()], [run], place)
        for comparison in neighbours(chains[0]):
            for part in _beside_runs(comparison):
                add([[part]])
        for comparison in _shortcuts(model, chains[0]):
            add([[comparison]], optional=True)


def _require_own_index(
    model: Model, stated: list[Comparison], ranges: list[Comparison], place: Place
) -> None:
    """Where the input has an i of its own, `a_i = 0` may be about one element or all of them."""
    for left, relation, right in stated:
        for letter in sorted((left.letters() | right.letters()) & model.names.keys()):
            single = all(use.level.kind in ("root", "cases") for use in model.names[letter])
            if single and relation in ("==", "!=") and not conditions.range_of(letter, ranges):
                raise place.error(
                    f"the subscript {letter} may be the input's {letter} or any index; "
                    f"leave it out for every element, or rename the input's {letter}"
                )


def _beside_runs(comparison: Comparison) -> Iterator[Comparison]:
    """In `0 = a_1 < ... < a_n <= 9`, the 0 is about the first element, the 9 about them all."""
    left, relation, right = comparison
    orders = [node.run_order() for node in (left, right) if node.run_order()]
    if not orders or (len(orders) == 1 and orders[0][0] == relation[0]):
        yield comparison
        return

    def end(node: Expression, which: int) -> Expression:
        return node._replace(args=(node.args[0].args[which],)) if node.run_order() else node

    yield end(left, 1), relation, end(right, 0)
    if relation == "==" and len(orders) == 1:
        yield left, orders[0][0] + "=", right


def _shortcuts(model: Model, chain: ComparisonChain) -> Iterator[Comparison]:
    """`l <= r <= n` must also bound the l of a form that has no r."""
    for first, last in combinations(range(len(chain.tiers)), 2):
        relations = chain.relations[first:last]
        if len(relations) > 1 and {relation[0] for relation in relations} in ({"<"}, {">"}):
            for a, b in product(chain.tiers[first], chain.tiers[last]):
                if any(len(model.names.get(name, ())) > 1 for name in a.names() + b.names()):
                    yield a, min(relations, key=len), b
