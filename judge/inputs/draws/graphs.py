"""Kinds of graph: draw one, mend edited edges into one, or say why edges are not one.

Vertices are 0 .. n - 1. Mending leaves a valid graph as it is.
"""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from typing import NamedTuple

from judge.inputs.draws.shapes import Edges, Shapes


class GraphKind(NamedTuple):
    connected: bool = False
    acyclic: bool = False  # as a directed graph
    directed: bool = False  # u v and v u are different edges
    multi: bool = False  # loops and repeated edges are allowed

    @property
    def both_ways(self) -> bool:
        """Whether a graph with no repeated edge may have both u v and v u."""
        return self.directed and not self.acyclic


def draw(shapes: Shapes, kind: GraphKind, n: int, m: int) -> Edges:
    if not m:
        return [], []
    edges = shapes.tree(n) if kind.connected and m == n - 1 else shapes.graph(n, m, kind.connected)
    us, vs = shapes.disguised(n, edges, flip=not kind.acyclic)
    if (kind.multi or kind.directed) and m > n - 1 and shapes.chance(0.5):
        for index in shapes.uniform(m // 3 + 1, 0, m - 1):
            other = shapes.between(0, m - 1)
            us[index], vs[index] = vs[other], us[other] if shapes.chance(0.7) else vs[other]
    elif 2 * m <= n * (n - 1):
        return us, vs
    return mend(kind, n, (us, vs))


def mend(kind: GraphKind, n: int, edges: Edges) -> Edges:
    """The number of edges must suit the kind."""
    us, vs = ([0 if e < 0 else e if e < n else n - 1 for e in ends] for ends in edges)
    if kind.connected and not kind.acyclic and len(us) == n - 1 and not _forest(n, us, vs)[0]:
        return us, vs
    if not kind.multi:
        _make_simple(kind, n, us, vs)
    if kind.connected:
        spare, roots = _forest(n, us, vs)
        # An edge that closes a cycle can join two components instead.
        for index, root in zip(spare, roots[1:]):
            us[index], vs[index] = roots[0], root
    if kind.acyclic and _has_cycle(us, vs):
        us, vs = list(map(min, us, vs)), list(map(max, us, vs))
        # A loop becomes an edge to the next vertex or, at the last one, from the one before.
        vs = [v + 1 if u == v < n - 1 else v for u, v in zip(us, vs)]
        us = [u - 1 if u == v else u for u, v in zip(us, vs)]
    return us, vs


def _codes(kind: GraphKind, n: int, us: list[int], vs: list[int]) -> list[int]:
    if kind.both_ways:
        return [u * n + v for u, v in zip(us, vs)]
    return [u * n + v if u < v else v * n + u for u, v in zip(us, vs)]


def _make_simple(kind: GraphKind, n: int, us: list[int], vs: list[int]) -> None:
    codes = _codes(kind, n, us, vs)
    taken, seen = set(codes), set()
    pairs = ((u, v) for v in range(n) for u in range(v))
    if kind.both_ways:
        pairs = (edge for u, v in pairs for edge in ((u, v), (v, u)))
    unused = ((u, v) for u, v in pairs if u * n + v not in taken)
    for index, code in enumerate(codes):
        if code in seen or us[index] == vs[index]:
            us[index], vs[index] = next(unused)
        seen.add(code)


def _forest(n: int, us: list[int], vs: list[int]) -> tuple[list[int], list[int]]:
    """The edges that close a cycle, and one vertex of each component."""
    leader, spare = array("i", range(n)), []
    for index, (u, v) in enumerate(zip(us, vs)):
        while (up := leader[u]) != u:
            leader[u] = leader[up]
            u = leader[u]
        while (up := leader[v]) != v:
            leader[v] = leader[up]
            v = leader[v]
        if u == v:
            spare.append(index)
        elif u < v:
            leader[v] = u
        else:
            leader[u] = v
    return spare, [v for v, up in enumerate(leader) if v == up]


def _has_cycle(us: list[int], vs: list[int]) -> bool:
    following: dict[int, list[int]] = defaultdict(list)
    waiting = Counter(vs)
    for u, v in zip(us, vs):
        following[u].append(v)
    free = [u for u in following if u not in waiting]
    for u in free:
        for v in following.get(u, ()):
            waiting[v] -= 1
            if not waiting[v]:
                free.append(v)
    return any(waiting.values())


def bad_edge(kind: GraphKind, n: int, us: list[int], vs: list[int]) -> tuple[int, str] | None:
    """The index of an edge and what is wrong there; None for a valid graph."""
    # n - 1 edges that connect everything can hold no loop or repeat.
    tree = kind.connected and len(us) == n - 1
    codes = [] if kind.multi or tree else _codes(kind, n, us, vs)
    if codes and (len(set(codes)) < len(codes) or any(map(int.__eq__, us, vs))):
        first: dict[int, int] = {}
        for index, code in enumerate(codes):
            if us[index] == vs[index]:
                return index, "this edge is a loop"
            if first.setdefault(code, index) != index:
                return index, "an earlier edge joins the same vertices"
    if kind.connected:
        spare, roots = _forest(n, us, vs)
        if len(roots) > 1 and tree:
            return spare[0], "this edge closes a cycle"
        if len(roots) > 1:
            return 0, "the graph is not connected"
    if kind.acyclic and _has_cycle(us, vs):
        return 0, "the edges form a cycle"
    return None
