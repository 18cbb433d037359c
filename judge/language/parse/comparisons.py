"""Turns comparisons into rules, totals and relations between elements."""

from __future__ import annotations

import re
from functools import reduce

from judge.language import formulas
from judge.language.algebra import Atom, Poly, constant, either, variable
from judge.language.expression import SUMS, Comparison, Expression
from judge.language.formulas import Arguments, Binding, has_sum
from judge.language.model import Level, Model, Place, RowRule, Total, Variable
from judge.language.parse.subscripts import Subscripts, relevant
from judge.language.structures import order
from judge.language.structures.elements import Clauses, Related
from judge.language.structures.registry import STRUCTURES

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def bindings(model: Model, nodes: list[Expression], place: Place, optional: bool) -> list[Binding]:
    """Each use of a name in the input, with the nearest use of the other names."""
    names = list(dict.fromkeys(name for node in nodes for name in node.names()))
    if not names:
        return [] if optional else [{}]
    found: dict[tuple[Variable, ...], Binding] = {}
    for anchor in (use for name in names for use in model.names[name]):
        uses = tuple(_nearest(anchor, model.names[name]) for name in names)
        level = model.deepest(use.id for use in uses)
        if all(use.level in level.path for use in uses):
            found[uses] = dict(zip(names, uses))
    if not found and not optional:
        raise place.unsupported(f"{' and '.join(names)} belong to different lists")
    return list(found.values())


def _nearest(anchor: Variable, uses: list[Variable]) -> Variable:
    def distance(use: Variable) -> tuple[int, ...]:
        apart = use.level not in anchor.level.path and anchor.level not in use.level.path
        other_line, other_level = use.place != anchor.place, use.level is not anchor.level
        return apart, other_line, other_level, abs(use.id - anchor.id)

    return min(uses, key=distance)


def sides(comparisons: list[Comparison]) -> list[Expression]:
    return [node for left, _, right in comparisons for node in (left, right)]


def _clauses(comparison: Comparison, subscripts: Subscripts) -> Clauses:
    left, right = subscripts.resolve(sides([comparison]))
    return formulas.compared((left, comparison[1], right), subscripts.binding, subscripts.place)


def _exemptions(subscripts: Subscripts) -> Clauses:
    """What holds in the rows that the constraint is not about."""
    failures = [(a, _OPPOSITE[relation], b) for a, relation, b in subscripts.conditions]
    if subscripts.level is subscripts.model.root:
        failures = [
            (a, relation, b) for a, relation, b in failures if not a.letters() | b.letters()
        ]
    parts = [_clauses(failure, subscripts) for failure in failures]
    parts = [[tuple(subscripts.live(list(clause))) for clause in part] for part in parts]
    found = reduce(either, parts, [tuple(subscripts.live(subscripts.exempt))])
    return [()] if () in found else found


def require_each(
    model: Model, nodes: list[Expression], conditions: list[Comparison], place: Place
) -> None:
    """For what can only be said of whole lists: the ranges of its indexes must cover them."""
    on_line = {letter for node in nodes for letter in node.letters()}
    for node in nodes:
        own = relevant(conditions, [node], on_line, place)
        for binding in bindings(model, [node, *sides(own)], place, optional=False):
            subscripts = Subscripts(model, binding, own, place)
            subscripts.resolve([node])
            if _exemptions(subscripts) != [()]:
                raise place.unsupported("this is said of only some elements or inputs")


def add(
    model: Model,
    alternatives: list[list[Comparison]],
    conditions: list[Comparison],
    place: Place,
    optional: bool = False,
) -> None:
    """States that, where the conditions hold, so do all the comparisons of some alternative."""
    stated = [comparison for all_of in alternatives for comparison in all_of]
    if len(stated) == 1 and _add_pairwise(model, stated[0], conditions, place):
        return
    if len(stated) == len(alternatives) > 1 and all(c[1] == "!=" for c in stated):
        left, right = (Expression("tuple", tuple(sides(stated)[at::2])) for at in (0, 1))
        if _add_pairwise(model, (left, "!=", right), conditions, place):
            return
    nodes = sides(stated)
    uses = bindings(model, nodes + sides(conditions), place, optional)
    for binding in uses:
        _require_plain_numbers(nodes, binding, place)
        subscripts = Subscripts(model, binding, conditions, place)
        subscripts.resolve(nodes)
        parts = [
            [c for each in all_of for c in _clauses(each, subscripts)] for all_of in alternatives
        ]
        exemptions = _exemptions(subscripts)
        found = either(reduce(either, parts), exemptions)
        found = [c for c in found if not any(o.offset >= 0 and not o.variables for o in c)]
        if any(has_sum(option) for clause in found for option in clause):
            if exemptions != [()] or subscripts.elements:
                raise place.unsupported("a sum of only some elements, or under a condition,")
            if any(len(clause) > 1 for clause in found) or len(uses) > 1:
                raise place.unsupported("a sum with `!=`, `or` or a name that is read twice")
            for (option,) in found:
                _add_total(subscripts, subscripts.final(option), nodes)
        elif not subscripts.elements:
            model.rules += [RowRule(tuple(map(subscripts.final, c)), place) for c in found]
        elif not _add_order(subscripts, found):
            _add_related(subscripts, found)


def _require_plain_numbers(nodes: list[Expression], binding: Binding, place: Place) -> None:
    if all(named.kind != "real" for named in binding.values()):
        for node in (inner for outer in nodes for inner in outer.walk()):
            if node.op == "number" and re.fullmatch(r"[1-9][0-9]{0,2}\.000", node.text):
                raise place.error(f"{node.text} may be a decimal or thousands; leave out the point")


def _add_related(subscripts: Subscripts, found: Clauses) -> None:
    model, final = subscripts.model, subscripts.final
    elements = {
        x: element._replace(positions={level: final(at) for level, at in element.positions.items()})
        for x, element in subscripts.elements.items()
    }
    clauses = [tuple(map(final, clause)) for clause in found]
    model.structures.append(Related(model, clauses, elements, subscripts.place))


def _add_order(subscripts: Subscripts, found: Clauses) -> bool:
    """Takes `a_i < a_{i+1}` as `increasing(a)`, which is drawn at any size, and says if it did.
    After `l <= r`, `r_i < l_{i+1}` implies `increasing(l)`, which leaves room for each r."""
    model = subscripts.model
    if len(found) != 1 or len(found[0]) != 1 or len(subscripts.elements) != 1:
        return False
    ((x, (other, positions)),), ((poly,),) = subscripts.elements.items(), found
    *outer, ahead = (at - variable(subscripts.indexes[level]) for level, at in positions.items())
    own = [model.variables[y] for y in poly.variables if y >= 0]
    if len(own) != 1 or any(gap.terms for gap in outer) or ahead not in (constant(1), constant(-1)):
        return False
    named = own[0]
    if named.kind not in ("integer", "real") or named.level is not other.level:
        return False
    rise = (variable(x) - variable(named.id)) * ahead.offset
    earlier, later = (named, other) if ahead.offset > 0 else (other, named)
    width, stated = variable(earlier.id) - variable(later.id), {r.options for r in model.rules}
    for relation, gap in {"<=": rise, "<": rise - 1, ">=": -rise, ">": -rise - 1}.items():
        is_interval = relation[0] == "<" and not stated.isdisjoint([(width,), (width - 1,)])
        if poly == gap and (named is other or is_interval):
            _add_structure(model, order.NAMES[relation], [later], subscripts.place)
            return named is other
    return False


def _add_structure(model: Model, name: str, columns: list[Variable], place: Place) -> None:
    nodes = [Expression("name", text=column.name) for column in columns]
    binding = {column.name: column for column in columns}
    STRUCTURES[name].parse(model, Arguments(name, nodes, "", binding, place))


def _add_pairwise(
    model: Model, comparison: Comparison, conditions: list[Comparison], place: Place
) -> bool:
    """Takes `a_i != a_j (i != j)` as `distinct(a)`, and `a_i < a_j (i < j)` as `increasing(a)`."""
    left, relation, right = comparison
    lefts, rights = (node.args if node.op == "tuple" else (node,) for node in (left, right))
    if not all(node.op == "name" and len(node.args) == 1 for node in lefts + rights):
        return False
    letters = [{node.args[0] for node in nodes} for nodes in (lefts, rights)]
    if left.names() != right.names() or list(map(len, letters)) != [1, 1]:
        return False
    i, j = (each.pop() for each in letters)
    if i == j or i.op != "index" or j.op != "index":
        return False
    links = [c for c in conditions if {c[0], c[2]} == {i, j}]
    orders = {link if a == i else _MIRRORED[link] for a, link, _ in links}
    if relation == "!=" and orders <= {"!=", "<", ">"}:
        name = "distinct"
    elif relation in order.NAMES and len(lefts) == 1 and orders in ({"<"}, {">"}):
        name = order.NAMES[relation if orders == {"<"} else _MIRRORED[relation]]
    else:
        return False
    ranges = [
        (a.renamed(j, i), r, b.renamed(j, i)) for a, r, b in conditions if (a, r, b) not in links
    ]
    require_each(model, list(lefts), ranges, place)
    for binding in bindings(model, list(lefts), place, optional=False):
        subscripts = Subscripts(model, binding, [], place)
        nodes = subscripts.resolve(list(lefts))
        _add_structure(model, name, [subscripts.binding[node.text] for node in nodes], place)
    return True


def _add_total(subscripts: Subscripts, poly: Poly, nodes: list[Expression]) -> None:
    model, place = subscripts.model, subscripts.place
    alone = [(monomial[0], c) for monomial, c in poly.terms if len(monomial) == 1]
    sums = [(atom, c) for atom, c in alone if isinstance(atom, Atom) and atom.name in SUMS]
    if len(sums) < sum(atom.name in SUMS for atom in poly.atoms()):
        raise place.unsupported("a sum inside a product or a function")
    if not sums:
        model.rules.append(RowRule((poly,), place))
        return
    limit = poly - Poly(((atom,), c) for atom, c in sums)
    term = reduce(Poly.__sub__, (atom.args[0] * c for atom, c in sums), Poly())
    scopes = {(atom.name, model.deepest(atom.args[0].variables)) for atom, _ in sums}
    if len(scopes) > 1:
        raise place.unsupported("sums over different lists")
    name, level = scopes.pop()
    written = [inner for node in nodes for inner in node.walk() if inner.op in SUMS]
    for index in (index for node in written for index in node.args[1:]):
        if subscripts.lists.get(index.text, level) not in (level, level.repeat):
            raise place.unsupported("a sum along an outer list")
    if level is model.root:
        if any(node.args[1:] for node in written):
            raise place.unsupported("a sum of something that is not in a list")
        model.rules.append(RowRule((limit - term,), place))
        return
    group = _group(name, level, model)
    if model.deepest(limit.variables) not in group.path:
        raise place.unsupported("a sum is compared with something that varies within it")
    title = next((node.text for node in nodes if node.op in SUMS), "")
    whole = name == "count" or all(model.variables[x].kind != "real" for x in term.variables)
    plain = whole and len(sums) == 1 and abs(sums[0][1]) == 1
    sign = -1 if sums[0][1] > 0 else 1
    tests = tuple(test for atom, _ in sums for test in atom.args[1:])
    model.totals.append(
        Total(term, level, group, limit, place, title if plain else "", sign, tests)
    )


def _group(name: str, level: Level, model: Model) -> Level:
    """The level in each row of which a sum starts afresh."""
    if name == "count":
        return [outer for outer in level.above if outer.kind in ("root", "cases")][-1]
    return model.root if name == "total" or not level.repeat.above else level.repeat.parent
