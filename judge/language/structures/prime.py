"""`prime(p)`: a single value, or each element of a list, is prime."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from judge.inputs.primes import is_prime
from judge.language.algebra import variable
from judge.language.columns import listed
from judge.language.formulas import Arguments
from judge.language.model import Draft, Model, RowRule, Table, Unmet, Variable, Violation
from judge.language.structures.distinct import Distinct
from judge.language.structures.named import NamedStructure


class Prime(NamedStructure):
    mending_turn = 1
    reaches_bounds = False

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        for column in call.columns():
            if column.kind != "integer":
                raise call.place.error(f"{column.name} is not an integer, so it cannot be prime")
            model.rules.append(RowRule((variable(column.id) - 2,), call.place))
            model.structures.append(cls((column,), column.level, call.place))

    def check(self, table: Table) -> Iterator[Violation]:
        for row, value in enumerate(table.columns[self.columns[0].id]):
            if not is_prime(value):
                yield self.violation(row, "")
                return

    def mend(self, draft: Draft, v: Variable) -> None:
        """Moves each value down to a prime, or up if there is none, keeping distinct ones apart."""
        table, others = draft.table, draft.steps[v.id].structures
        values = list(table.columns[v.id])
        lows, highs = (listed(end, len(values)) for end in draft.ends[v.id])
        distinct = next((s for s in others if isinstance(s, Distinct) and s.columns == (v,)), None)
        for start, end in distinct.lists(table) if distinct else [(0, len(values))]:
            rows = sorted(range(start, end), key=values.__getitem__, reverse=True)
            for at, row in enumerate(rows):
                top = min(values[row], values[rows[at - 1]] - 1) if distinct and at else values[row]
                values[row] = _first_prime(top, lows[row] - 1, -1)
            rows.reverse()
            for at, row in enumerate(rows):
                floor = values[rows[at - 1]] + 1 if distinct and at else 0
                values[row] = _first_prime(max(values[row], lows[row], floor), highs[row] + 1, 1)
                if values[row] > highs[row]:
                    raise Unmet(self.place)
        table.put(v, values)


@lru_cache(maxsize=1024)
def _first_prime(start: int, stop: int, step: int) -> int:
    """The first in that range, or else `stop`."""
    return next(filter(is_prime, range(start, stop, step)), stop)
