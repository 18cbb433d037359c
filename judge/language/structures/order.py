"""`sorted(a)` and `reversed(a)`, and the strict `increasing(a)` and `decreasing(a)`."""

from __future__ import annotations

from collections.abc import Iterator

from judge.language.formulas import Arguments
from judge.language.model import Draft, Model, Table, Variable, Violation
from judge.language.structures.distinct import ONLY_DISTINCT, Distinct
from judge.language.structures.named import NamedStructure

# By the relation between an element and the next.
NAMES = {"<=": "sorted", "<": "increasing", ">=": "reversed", ">": "decreasing"}


class Sorted(NamedStructure):
    mending_turn = 2
    falling = False

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        for column in call.columns():
            order = cls((column,), call.group((column,)), call.place)
            order.falling = call.name in ("reversed", "decreasing")
            if column.kind not in ("integer", "real"):
                raise call.place.unsupported(ONLY_DISTINCT)
            if call.name in ("increasing", "decreasing"):
                model.structures.append(Distinct(order.columns, order.group, call.place))
            model.structures.append(order)

    def mend(self, draft: Draft, v: Variable) -> None:
        table, values = draft.table, []
        for start, end in self.lists(table):
            values += sorted(table.columns[v.id][start:end], reverse=self.falling)
        table.put(v, values)

    def check(self, table: Table) -> Iterator[Violation]:
        values, sign = table.columns[self.columns[0].id], -1 if self.falling else 1
        for a, b in self.lists(table):
            if values[a:b] != sorted(values[a:b], reverse=self.falling):
                row = next(r for r in range(a + 1, b) if (values[r] - values[r - 1]) * sign < 0)
                yield self.violation(row, f"it follows {self.columns[0].show(values[row - 1])}")
                return
