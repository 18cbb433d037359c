"""Finds the columns that are a graph's edges, and words its properties as constraints."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from judge.statements import tex
from judge.statements.input_format import FieldLine, Repeat
from judge.statements.names import Names

_DIRECTED = re.compile(r"(?i)\b(?:directed|one-way|unidirectional|oriented)\b")
_UNDIRECTED = re.compile(
    r"(?i)\b(?:(?:un|non-?|not )(?:directed|oriented)|bi-?directional\w*|two-way|both directions)\b"
)
_ONE_FOR_A_PAIR = re.compile(r"(?i)unordered pair|between (?:any|each|every|a) (?:pair|two)")
_REPEATS_ALLOWED = re.compile(
    r"(?i)\b(?:may|can|might|possibly) (?:also )?(?:be|contain|have|exist)\b[^.]{0,30}"
    r"(?:multi|parallel|more than one)|not necessarily simple"
)


class Edges(NamedTuple):
    vertices: str
    ends: tuple[str, str]
    size: str
    sentence: int

    @property
    def one_fewer(self) -> bool:
        """Whether there are as many as in a tree."""
        return self.size == tex.shifted(self.vertices, -1)

    def call(self, name: str) -> str:
        return f"{name}({self.vertices}, {', '.join(self.ends)})"


def edge_lists(names: Names, lines: Sequence[str]) -> list[Edges]:
    """Repeated lines with two columns that one size bounds, or with one row fewer than a size."""
    found = []
    repeats = (use.around[-1] for use in names.uses.values() if use.around)
    for repeat in dict.fromkeys(r for r in repeats if not r.cases and len(r.body) == 1):
        if edges := _edges(names, repeat, lines):
            found.append(edges)
    return found


def _edges(names: Names, repeat: Repeat, lines: Sequence[str]) -> Edges | None:
    fields = [use.field for use in names.columns(repeat) if not use.field.size]
    columns, count = [names.of[field] for field in fields], names.count(repeat.times)
    if len(columns) < 2 or not isinstance(repeat.body[0], FieldLine):
        return None
    by_size: dict[str, list[str]] = {}
    for column in columns:
        for line in lines:
            bound = re.fullmatch(rf"(\d) <=? .*\b{column}\b.*?(<=?) ([^<=,]*[A-Za-z][^<=,]*)", line)
            if bound:
                size = tex.shifted(bound[3], 1) if bound.group(1, 2) == ("0", "<=") else bound[3]
                by_size.setdefault(size, []).append(column)
                break
    if count.endswith("-1"):
        by_size.setdefault(count[:-2], columns[:2])
    for size, ends in by_size.items():
        if len(ends) > 1:
            return Edges(size, (ends[0], ends[1]), count, fields[0].sentence)
    return None


def graph_lines(kind: str, edges: Edges, kinds: Collection[str], text: str) -> list[list[str]]:
    """The ways to say that the graph is of this kind, best first. `kinds` are all that it is."""
    directed = bool(_DIRECTED.search(text)) and not _UNDIRECTED.search(text)
    loose = [edges.call("multigraph")]
    if kind == "tree":
        return [[edges.call("tree")]] if edges.one_fewer or not edges.size.endswith("-1") else []
    if kind == "simple":
        both_ways = directed and not _ONE_FOR_A_PAIR.search(text)
        return [[edges.call("digraph" if both_ways else "graph")], [edges.call("digraph")]]
    if (kind == "connected") == directed:  # reaching along arrows, or a forest
        return []
    line = edges.call("connected" if kind == "connected" else "dag")
    if "simple" in kinds:
        return [[line]]
    return [[*loose, line]] if _REPEATS_ALLOWED.search(text) else [[line], [*loose, line]]
