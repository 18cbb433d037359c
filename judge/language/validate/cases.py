"""Splits an input of several test cases into inputs of one."""

from __future__ import annotations

from judge.language.algebra import variable
from judge.language.columns import failing, given
from judge.language.model import Block, InputLine, Level, Model, Table
from judge.language.validate.reader import read


def split(model: Model, text: bytes) -> list[bytes] | None:
    """None unless the input is some single lines and then cases that are each valid alone."""
    *head, block = model.body
    if not isinstance(block, Block) or block.level.kind != "cases":
        return None
    counts = [
        (number, at, item.id)
        for number, line in enumerate(head)
        if isinstance(line, InputLine)
        for at, item in enumerate(line.items)
        if not isinstance(item, str) and variable(item.id) == block.level.count
    ]
    if not counts or not all(isinstance(line, InputLine) for line in head):
        return None
    table, (number, at, count) = read(model, text), counts[0]
    if not _independent(model, table, block.level, count):
        return None
    lines = text.splitlines(keepends=True)
    words = lines[number].split()
    lines[number] = b" ".join([*words[:at], b"1", *words[at + 1 :]]) + b"\n"
    start, starts = b"".join(lines[: len(head)]), table.first_lines[block.level]
    return [start + b"".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], len(lines)])]


def _independent(model: Model, table: Table, cases: Level, count: int) -> bool:
    ones = dict.fromkeys([count, cases.index.id] if cases.index else [count], 1)
    formulas = [level.count for level in model.levels if level is not cases]
    formulas += [poly for total in model.totals for poly in (total.term, total.limit)]
    if any(not poly.variables.isdisjoint(ones) for poly in formulas):
        return False
    if any(s.spans(cases) or not s.sizes.isdisjoint(ones) for s in model.structures):
        return False
    for total in model.totals:
        if total.group is model.root and cases in total.level.path:
            terms, (limit,) = (
                table.values(total.term, total.level),
                table.values(total.limit, model.root),
            )
            if any(sum(terms[a:b]) > limit for a, b in table.groups(total.level, cases)):
                return False
    for rule in model.rules:
        level = model.deepest(rule.variables)
        view = given(table.view(level), ones)
        if not rule.variables.isdisjoint(ones) and failing(rule.options, view, table.rows[level]):
            return False
    return True
