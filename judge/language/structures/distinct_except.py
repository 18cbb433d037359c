"""`distinct_except(a, -1)`: no value of a list repeats, apart from one that marks a gap."""

from __future__ import annotations

from collections.abc import Iterator

from judge.language.formulas import Arguments
from judge.language.model import Draft, Model, Table, Variable, Violation
from judge.language.structures.named import NamedStructure


class DistinctExcept(NamedStructure):
    gap = 0

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        if len(call.formulas) != 2 or (gap := call.value(1).floor()).variables:
            raise call.place.error(
                "distinct_except takes a list and a number; write `distinct_except(a, -1)`"
            )
        columns = call._replace(formulas=call.formulas[:1]).columns()
        found = cls(columns, call.integer_group(columns), call.place)
        found.gap = gap.offset
        model.structures.append(found)

    def _repeats(self, table: Table) -> Iterator[tuple[int, int]]:
        """Each row that repeats a value, and the number of the element that had it first."""
        values = table.columns[self.columns[0].id]
        for start, end in self.lists(table):
            first: dict[int, int] = {}
            for row in range(start, end):
                if values[row] != self.gap and first.setdefault(values[row], row) != row:
                    yield row, first[values[row]] - start + 1

    def check(self, table: Table) -> Iterator[Violation]:
        for row, earlier in self._repeats(table):
            yield self.violation(row, f"the same as element {earlier}")
            return

    def mend(self, draft: Draft, v: Variable) -> None:
        values = list(draft.table.columns[v.id])
        for row, _ in self._repeats(draft.table):
            values[row] = self.gap
        draft.table.put(v, values)
