"""Rules between elements in different rows: `a_i != a_{i+1}`, `A_{i,j} = A_{j,i}`, `a_1 < a_n`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from math import prod
from typing import NamedTuple

from judge.language.algebra import FUNCTIONS, Factor, Poly, variable
from judge.language.columns import failing, given, listed, only
from judge.language.model import (
    Draft,
    Level,
    ListElement,
    Model,
    Place,
    Structure,
    Table,
    Unmet,
    Variable,
    Violation,
)

Formula = Callable[[int], int]  # from a row to its value there
Clauses = list[tuple[Poly, ...]]

_STEPS = [sign * distance for distance in range(1, 30) for sign in (-1, 1)]


class Instance(NamedTuple):
    """A clause in one row."""

    options: list[Formula]
    at: int  # what to call them with
    rows: tuple[int, ...]  # that it reads of the column being mended


class Related(Structure):
    """In each row of `level` whose `elements` exist, every clause has an option that is >= 0."""

    mending_turn = 3
    reaches_bounds = False

    def __init__(
        self, model: Model, clauses: Clauses, elements: dict[int, ListElement], place: Place
    ) -> None:
        self.clauses, self.elements = clauses, dict(elements)
        formulas = [option for clause in clauses for option in clause]
        formulas += [at for element in elements.values() for at in element.positions.values()]
        self.ids = sorted({x for poly in formulas for x in poly.variables} - elements.keys())
        used = [*(e.variable for e in elements.values()), *(model.variables[x] for x in self.ids)]
        columns = [v for v in dict.fromkeys(used) if v.kind != "index"]
        columns.sort(key=lambda v: -len(v.level.above))
        super().__init__(tuple(columns), columns[0].level, place)
        if model.deepest(v.id for v in used) is not self.level:
            raise place.unsupported("every pair of elements is compared")

    def spans(self, level: Level) -> bool:
        positions = [e.positions[level] for e in self.elements.values() if level in e.positions]
        own = variable(level.index.id) if level.index else None
        # Its clauses may also use the number of the row, or how many rows there are.
        counted = level.count.variables | (own.variables if own else frozenset())
        numbered = any(o.variables & counted for clause in self.clauses for o in clause)
        return numbered or any(position != own for position in positions)

    def check(self, table: Table) -> Iterator[Violation]:
        rows, found = self._rows(table)
        values = {
            x: list(map(table.columns[element.variable.id].__getitem__, found[x]))
            for x, element in self.elements.items()
        }
        view = given(only(table.view(self.level), rows), values)
        broken = [at for clause in self.clauses for at in failing(clause, view, len(rows))[:1]]
        if rows and broken:
            at, notes = min(broken), []
            for x, (v, positions) in self.elements.items():
                numbers = [
                    str(table.values(position, self.level)[rows[at]])
                    for level, position in positions.items()
                    if level.kind != "cases" or level is v.level
                ]
                notes.append(f"element {','.join(numbers)} of {v.title} is {v.show(values[x][at])}")
            yield self.violation(rows[at], "; ".join(notes))

    def _rows(self, table: Table) -> tuple[list[int], dict[int, list[int]]]:
        """The rows whose elements all exist, and the row of each element for each of them."""
        count, found = table.rows[self.level], {}
        for x, element in self.elements.items():
            rows = [0] * count
            for level, position in element.positions.items():
                starts, sizes = table.offsets(level, level.parent), table.counts[level]
                rows = [
                    starts[row] + at - 1 if row >= 0 and 1 <= at <= sizes[row] else -1
                    for row, at in zip(rows, table.values(position, self.level))
                ]
            found[x] = rows
        whole = [row for row, each in enumerate(zip(*found.values())) if -1 not in each]
        return whole, {x: [rows[row] for row in whole] for x, rows in found.items()}

    def mend(self, draft: Draft, v: Variable) -> None:
        """Goes through the column in order, moving each value to suit those before it."""
        table, step = draft.table, draft.steps[v.id]
        if v not in self.columns or not any(self.check(table)):
            return
        values = list(table.columns[v.id])
        lows, highs = (listed(end, len(values)) for end in draft.ends[v.id])
        own = {x: table.values(variable(x), v.level) for r in step.holes for x in r.variables}
        readers = {x: column.__getitem__ for x, column in {**own, v.id: values}.items()}
        holes = [[_compiled(option, readers) for option in rule.options] for rule in step.holes]
        instances = [Instance(hole, row, (row,)) for hole in holes for row in range(len(values))]
        for structure in step.structures:
            if isinstance(structure, Related):
                instances += structure.instances(table, v, values)
        # Each is the duty of the last value that it reads.
        duties: dict[int, list[Instance]] = {}
        for instance in instances:
            duties.setdefault(max(instance.rows), []).append(instance)

        def moved(row: int, gaps: list[int], kept: list[Instance]) -> bool:
            start, low, high = values[row], lows[row], highs[row]
            for move in (*gaps, *(-gap for gap in gaps), *_STEPS, low - start, high - start):
                values[row] = start + move
                if low <= start + move <= high and not _shortfalls(kept):
                    return True
            values[row] = start
            return False

        for row in sorted(duties):
            due = duties[row]
            if (gaps := _shortfalls(due)) and not moved(row, gaps, due):
                # An earlier value may give way, as in `a_1 < a_n`; the check that follows tells.
                earlier = {other for instance in due for other in instance.rows} - {row}
                if not any(moved(at, gaps, due + duties.get(at, [])) for at in sorted(earlier)):
                    raise Unmet(self.place)
        table.put(v, values)

    def instances(self, table: Table, v: Variable, values: list[int]) -> Iterator[Instance]:
        """Its clauses, in the rows where they depend on `v`, reading that from `values`."""
        rows, found = self._rows(table)
        sources = {x: (table.values(variable(x), self.level), rows) for x in self.ids}
        sources.update(
            (x, (table.columns[e.variable.id], found[x])) for x, e in self.elements.items()
        )
        moving = [x for x, e in self.elements.items() if e.variable is v]
        moving += [v.id] if v.id in sources else []
        sources.update((x, (values, sources[x][1])) for x in moving)
        readers = {x: _reader(column, where) for x, (column, where) in sources.items()}
        reads = list(zip(*(sources[x][1] for x in moving)))
        for clause in self.clauses:
            settled = tuple(o for o in clause if o.variables.isdisjoint((*self.elements, v.id)))
            if options := [_compiled(o, readers) for o in clause if o not in settled]:
                for at in failing(settled, only(table.view(self.level), rows), len(rows)):
                    yield Instance(options, at, reads[at])


def _shortfalls(instances: list[Instance]) -> list[int]:
    """The options of the first that is broken."""
    for options, at, _ in instances:
        gaps = [option(at) for option in options]
        if max(gaps) < 0:
            return gaps
    return []


def _reader(column: list[int], rows: list[int]) -> Formula:
    return lambda at: column[rows[at]]


def _compiled(poly: Poly, readers: Mapping[int, Formula]) -> Formula:
    """A formula for one row at a time, as each value here depends on the one before it."""

    def factor(part: Factor) -> Formula:
        if isinstance(part, int):
            return readers[part]
        function, args = FUNCTIONS[part.name], [_compiled(arg, readers) for arg in part.args]
        return lambda at: function(*[arg(at) for arg in args])

    def term(parts: list[Formula]) -> Formula:
        return parts[0] if len(parts) == 1 else lambda at: prod(part(at) for part in parts)

    terms = [(term(list(map(factor, monomial))), c) for monomial, c in poly.terms if monomial]
    offset = poly.offset

    def value(at: int) -> int:
        total = offset
        for read, c in terms:
            total += c * read(at)
        return total

    return value
