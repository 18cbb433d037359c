"""What the samples show: each name's values, and the properties that they all have."""

import re
from collections.abc import Iterable, Sequence

from judge.statements import graphs
from judge.statements.input_format import Field
from judge.statements.sample_fit import SampleTrial

_ORDERS = ("increasing", "decreasing", "sorted", "reversed")
_MOST_FIELDS = 6


class SampleEvidence:
    def __init__(self, trial: SampleTrial, lines: Sequence[str]) -> None:
        """`lines` are the constraints so far, and may grow."""
        self.trial, self.names, self.lines = trial, trial.names, lines

    @property
    def edges(self) -> list[graphs.Edges]:
        return graphs.edge_lists(self.names, self.lines)

    def places(self, name: str) -> int:
        """The most digits after the point; 0 unless the values are decimals."""
        found = [
            re.fullmatch(r"-?(?:0|[1-9]\d*)(?:\.(\d+))?", t)
            for t in self.trial.tokens.get(name, ())
        ]
        return max((len(f[1] or "") for f in found if f), default=0) if all(found) else 0

    def term(self, field: Field) -> str:
        """The number that bounds are about."""
        name = self.names.of[field]
        return f"len({name})" if field in self.names.strings else name

    def range(self, field: Field) -> tuple[str, str] | None:
        tokens = self.trial.tokens.get(self.names.of[field], [])
        if field in self.names.strings:
            tokens = [str(len(token)) for token in tokens]
        if not tokens or not all(re.fullmatch(r"-?\d{1,100}(?:\.\d+)?", t) for t in tokens):
            return None
        return min(tokens, key=float), max(tokens, key=float)

    def within(self, fields: Iterable[Field]) -> list[str]:
        """Constraints that keep them to the ranges of the samples."""
        ranges = ((self.term(field), self.range(field)) for field in fields)
        return [f"{ends[0]} <= {term} <= {ends[1]}" for term, ends in ranges if ends]

    def first_true(self, *options: str) -> list[str]:
        """The first of these constraints that the samples meet, if any does."""
        declared = [line for line in self.lines if re.match(r"\w+ in |real\(|fixed\(|padded", line)]
        return next(([line] for line in options if self.trial.accepts([*declared, line])), [])

    def keeping(self, kind: str, fields: Sequence[Field]) -> list[str] | None:
        """Constraints that give the property to each of the fields that has it in the samples.

        None if no field has it, and empty if the language cannot say it."""
        names = self.names
        lists = [field for field in fields if names.is_list(field)][:_MOST_FIELDS]
        if kind in ("tree", "connected", "simple", "acyclic"):
            return self._of_graph(kind, lists)
        if kind == "distinct" and not lists:
            cases = {r.times for use in names.uses.values() for r in use.around if r.cases}
            values = [names.of[f] for f in fields if f not in names.strings and f.base not in cases]
            return self.first_true(f"distinct({', '.join(values)})") or None if values[1:] else None
        if kind == "distinct":
            is_grid = any(len(names.uses[field].counts) > 1 for field in lists)
            return ([] if is_grid else lines) if (lines := self._distinct(lists)) else None
        if kind in ("shape", "layout"):  # one list of numbers is no figure and no graph
            depth = sum(len(names.uses[field].counts) + (field in names.strings) for field in lists)
            return [] if depth > (kind == "layout") else None
        strings = [field for field in fields if field in names.strings]
        numbers = [field for field in fields if field not in strings][:_MOST_FIELDS]
        chosen, templates = {
            "permutation": (lists, ["permutation(#)"]),
            "order": (lists, [f"{order}(#)" for order in _ORDERS]),
            "prime": (numbers, ["prime(#)"]),
            "even": (numbers, ["# % 2 == 0"]),
            "odd": (numbers, ["# % 2 == 1"]),
            "balanced": (strings, ["balanced(#)"]),
            "palindrome": (strings, ["#_i = #_{len(#)+1-i}"]),
        }[kind]
        options = ([t.replace("#", names.of[field]) for t in templates] for field in chosen)
        return [line for lines in options for line in self.first_true(*lines)] or None

    def _distinct(self, lists: Sequence[Field]) -> list[str]:
        rows: dict[object, list[str]] = {}
        for field in lists:
            row = field if field.size else self.names.uses[field].around
            rows.setdefault(row, []).append(self.names.of[field])
        found = []
        for columns in rows.values():
            each = [line for name in columns for line in self.first_true(f"distinct({name})")]
            found += each or self.first_true(
                *(f"distinct({', '.join(columns[:n])})" for n in (2, 9))
            )
        for edges in self.edges if found else ():
            found += self.first_true(edges.call("graph"), edges.call("digraph"))
        return found

    def _of_graph(self, kind: str, lists: Sequence[Field]) -> list[str] | None:
        if edges := self.edges:
            calls = {"simple": ("graph", "digraph"), "acyclic": ("tree", "dag")}.get(kind, (kind,))
            found = [line for e in edges for line in self.first_true(*map(e.call, calls))]
            return found or None
        for field in lists if kind == "tree" else ():
            name, (count, *inner) = self.names.of[field], self.names.uses[field].counts
            size = self.names.count(count)
            is_free = re.compile(rf"[-\d]+ <= (?:\w+, )*{name}(?:, \w+)* <= [\d*^()]{{3,}}")
            if inner or field in self.names.strings or any(map(is_free.fullmatch, self.lines)):
                continue
            if size.endswith("-1") and self.first_true(f"1 <= {name} <= {size[:-2]}"):
                return [f"{name} <= i"]  # the parents of vertices 2 to n
            if self.first_true(f"-1 <= {name} <= {size}"):
                return []
        return None
