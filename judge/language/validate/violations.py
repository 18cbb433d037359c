"""Finds the first row that breaks each rule or total."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from judge.language.columns import failing
from judge.language.model import InputFormat, RowRule, Table, Total, Variable, Violation


def _subjects(table: Table, ids: frozenset[int]) -> list[Variable]:
    found = [table.format.variables[x] for x in ids]
    return sorted(found, key=lambda v: (v.kind == "index", -len(v.level.above), -v.id))


class RuleCheck:
    def __init__(self, input_format: InputFormat, rule: RowRule) -> None:
        self.rule, self.level = rule, input_format.deepest(rule.variables)

    def broken_rows(self, table: Table) -> list[int]:
        return failing(self.rule.options, table.view(self.level), table.rows[self.level])


def rule_violations(table: Table, rules: list[RowRule]) -> Iterator[Violation]:
    for rule in rules:
        check = RuleCheck(table.format, rule)
        if rows := check.broken_rows(table):
            subjects = _subjects(table, rule.variables)
            yield Violation(check.level, rows[0], subjects, rule.place, rule.note)


def total_violations(table: Table, totals: list[Total]) -> Iterator[Violation]:
    for total in totals:
        running = [0, *accumulate(table.values(total.term, total.level))]
        limits = table.values(total.limit, total.group)
        for group, (start, end) in enumerate(table.groups(total.level, total.group)):
            amount, limit = running[end] - running[start], limits[group]
            if amount <= limit:
                continue
            level, row, ids = total.level, end - 1, total.term.variables
            if start == end:  # there is no row to point at, so point at the count
                ids = level.path[len(total.group.path)].count.variables
                level, row = total.group, group
            elif total.sign > 0 and limit >= 0:
                row = next(r for r in range(start, end) if running[r + 1] - running[start] > limit)
            subjects = _subjects(table, ids | total.limit.variables)
            note = f"{total.title} = {amount * total.sign}" if total.title else ""
            yield Violation(level, row, subjects, total.place, note)
            break
