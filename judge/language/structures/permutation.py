"""`permutation(p)`: distinct values that number the elements."""

from __future__ import annotations

from judge.inputs.draws.shapes import ranks
from judge.language.columns import listed
from judge.language.formulas import Arguments
from judge.language.intervals import Box
from judge.language.model import Draft, Model, RowRule, Variable
from judge.language.structures.distinct import Distinct


class Permutation(Distinct):
    priority = 1

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        for column in call.columns():
            model.structures.append(cls((column,), call.integer_group((column,)), call.place))

    def implied_rules(self, rules: list[RowRule], stated: Box) -> list[RowRule]:
        self.first, bounds = self.numbering(self.level.count, stated)
        return bounds

    def draw(self, draft: Draft) -> list[list[int]]:
        table = draft.table
        if (keys := draft.replayed(self.columns[0])) is not None:
            return [[p for a, b in self.lists(table) for p in ranks(keys[a:b], self.first)]]
        lists = draft.shapes.many(draft.shapes.permutation, list(zip(table.counts[self.level])))
        return [[p + self.first for each in lists for p in each]]

    def mend(self, draft: Draft, v: Variable) -> None:
        """Makes room for elements that a rule fixes, such as `p_1 = 1`. If another constraint
        has broken what `draw` gave, the attempt is retried."""
        table = draft.table
        if table.columns[v.id] == draft.drawn.get(self, [table.columns[v.id]])[0]:
            return
        values = list(table.columns[v.id])
        lows, highs = (listed(end, len(values)) for end in draft.ends[v.id])
        for start, end in self.lists(table):
            free = [row for row in range(start, end) if lows[row] < highs[row]]
            fixed = {values[row] for row in range(start, end) if lows[row] == highs[row]}
            unused = [p for p in range(self.first, self.first + end - start) if p not in fixed]
            for row, p in zip(sorted(free, key=values.__getitem__), unused):
                values[row] = p
        table.put(v, values)
