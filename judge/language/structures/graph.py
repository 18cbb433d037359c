"""`tree(n, u, v)` and the other graphs. Constraints on the same two columns make one graph."""

from __future__ import annotations

from collections.abc import Iterator
from math import isqrt

from judge.inputs.draws import graphs
from judge.inputs.draws.shapes import Edges
from judge.language.algebra import Poly, variable
from judge.language.formulas import Arguments, has_sum
from judge.language.intervals import Box, span
from judge.language.model import Draft, Model, RowRule, Table, Variable, Violation
from judge.language.structures.named import NamedStructure

NAMES = ("graph", "tree", "connected", "dag", "digraph", "multigraph")


class Graph(NamedStructure):
    priority = 2
    reaches_bounds = False

    def __init__(self, call: Arguments, columns: tuple[Variable, ...], vertices: Poly) -> None:
        super().__init__(columns, call.integer_group(columns), call.place)
        self.vertices, self.sizes, self.names = vertices, vertices.variables, {call.name}

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        place, remedy = call.place, f"write `{call.name}(n, u, v)`"
        if len(call.formulas) != 3:
            raise place.error(f"{call.name} takes a vertex count and two columns; {remedy}")
        columns, vertices = call.columns(skip=1), call.value(0).floor()
        graph = cls(call, columns, vertices)
        if model.deepest(vertices.variables) not in graph.group.path or has_sum(vertices):
            raise place.error(f"the vertex count must be one value; {remedy}")
        if call.name == "tree":
            room = vertices - 1 - graph.level.count
            model.rules.append(RowRule((room,), place, "a tree has one edge fewer than vertices"))
        for other in model.structures:
            if isinstance(other, Graph) and not set(columns).isdisjoint(other.columns):
                if (other.columns, other.vertices) != (columns, vertices):
                    raise place.unsupported("a column belongs to two different graphs")
                other.names.add(call.name)
                other.place = other.place._replace(text=f"{other.place.text}; {place.text}")
                return
        model.structures.append(graph)

    def implied_rules(self, rules: list[RowRule], stated: Box) -> Iterator[RowRule]:
        n, m, place, names = self.vertices, self.level.count, self.place, self.names
        kind = self.kind = graphs.GraphKind(
            connected="tree" in names or "connected" in names,
            acyclic="dag" in names,
            directed="dag" in names or ("digraph" in names and "graph" not in names),
            multi="multigraph" in names and names.isdisjoint(("graph", "digraph")),
        )
        u, v = (variable(column.id) for column in self.columns)
        known = {rule.options for rule in rules}
        self.lower_first = (v - u,) in known or (v - u - 1,) in known
        self.ordered = self.lower_first or (u - v,) in known or (u - v - 1,) in known
        if kind.connected:
            yield RowRule((m - n + 1,), place, "there are too few edges to connect the vertices")
            yield RowRule((n - 1,), place, "there must be a vertex")
        if not kind.multi:
            room = n * (n - 1) - (m if kind.both_ways and not self.ordered else m * 2)
            yield RowRule((room,), place, "there are more edges than pairs of vertices")
            yield RowRule((n,), place)
        elif kind.acyclic:
            yield RowRule((u - v - 1, v - u - 1), place, "this edge is a loop")
        self.first, bounds = self.numbering(n, stated)
        yield from bounds

    def largest_cases(self, box: Box) -> dict[str, dict[int, int]]:
        if not self.sizes.isdisjoint(self.level.count.variables):
            return {}
        edges = max(span(self.level.count, box)[1], 0)
        return {"max-dense": dict.fromkeys(self.sizes, isqrt(2 * edges) + 1)}

    def draw(self, draft: Draft) -> list[list[int]]:
        table, first, aim = draft.table, self.first, draft.aim
        kind = self.kind._replace(directed=False) if self.ordered else self.kind
        sizes = list(zip(table.values(self.vertices, self.group), table.counts[self.level]))
        replayed = [draft.replayed(column) for column in self.columns]
        found: list[Edges] = []
        if None in replayed:
            shapes = draft.shapes
            found = shapes.many(lambda n, m: graphs.draw(shapes, kind, n, m), sizes)
        n, m = sizes[0]
        if aim.focus and aim.focus in self.columns and not any(replayed) and n > 1 and m:
            pair = [n - 1, n - 2] if aim.targets[aim.focus.id] - first >= n / 2 else [0, 1]
            found[0] = _starting_with(found[0], pair, self.columns.index(aim.focus))
        us, vs = ([end + first for edges in found for end in edges[at]] for at in (0, 1))
        if any(replayed):
            us, vs = replayed[0] or us, replayed[1] or vs
            us, vs = [u - first for u in us], [v - first for v in vs]
            lists = zip(sizes, self.lists(table))
            found = [graphs.mend(kind, n, (us[a:b], vs[a:b])) for (n, m), (a, b) in lists if m]
            us, vs = ([end + first for edges in found for end in edges[at]] for at in (0, 1))
        if not self.ordered:
            return [us, vs]
        lower, higher = list(map(min, us, vs)), list(map(max, us, vs))
        return [lower, higher] if self.lower_first else [higher, lower]

    def check(self, table: Table) -> Iterator[Violation]:
        first = self.first
        us, vs = ([end - first for end in table.columns[column.id]] for column in self.columns)
        for n, (a, b) in zip(table.values(self.vertices, self.group), self.lists(table)):
            if a < b and (found := graphs.bad_edge(self.kind, n, us[a:b], vs[a:b])):
                yield self.violation(a + found[0], found[1])
                return


def _starting_with(edges: Edges, pair: list[int], side: int) -> Edges:
    """The same graph, renumbered so that its first edge is `pair`, with pair[0] at `side`."""
    pair, is_loop = pair[::-1] if side else pair, edges[0][0] == edges[1][0]
    for at, wanted in enumerate(pair[:1] if is_loop else pair):
        swap = {edges[at][0]: wanted, wanted: edges[at][0]}
        edges = [swap.get(u, u) for u in edges[0]], [swap.get(v, v) for v in edges[1]]
    return edges
