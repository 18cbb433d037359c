"""Turns a table into text, into the order of its values in that text, or into Python values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from judge.language.model import Block, InputLine, Level, Table, Variable


class _RowWriter:
    """Gives one string for each row of a level."""

    def __init__(self, table: Table, cells: Callable[[Variable], Sequence[object]], text: bool):
        self.table, self.cells, self.text = table, cells, text
        self.space, self.end = (" ", "\n") if text else ("", "")

    def body(self, body: Sequence[InputLine | Block]) -> list[str]:
        parts = [
            self.line(part) if isinstance(part, InputLine) else self.block(part) for part in body
        ]
        return parts[0] if len(parts) == 1 else list(map("".join, zip(*parts)))

    def block(self, block: Block) -> list[str]:
        rows = self.joined(self.body(block.body), block.level, "")
        if block.unwritten and not self.text:
            return [chr(block.unwritten.id) + row for row in rows]
        return rows

    def joined(self, rows: list[str], level: Level, between: str) -> list[str]:
        return [between.join(rows[a:b]) for a, b in self.table.groups(level, level.parent)]

    def line(self, line: InputLine) -> list[str]:
        if line.selector:
            forms = [iter(self.line(form)) for form in line.forms]
            mark = "" if self.text else chr(line.selector.id)
            return [mark + next(forms[form]) for form in self.table.columns[line.selector.id]]
        items = [item for item in line.items if self.text or not isinstance(item, str)]
        slots = [item.replace("%", "%%") if isinstance(item, str) else "%s" for item in items]
        cells = [self.cells(item) for item in items if not isinstance(item, str)]
        template = self.space.join(slots)
        if line.joints and self.text:
            joints = (joint.replace("%", "%%") for joint in (*line.joints, ""))
            template = "".join(map(str.__add__, slots, joints))
        if line.array:
            words = list(map(str, self.cells(line.array)))
            arrays = self.joined(words, line.array.level, self.space)
            cells.append([self.space + a if a else "" for a in arrays] if items else arrays)
            template += "%s"
        if line.tail:
            pairs = zip((template % row for row in zip(*cells)), self.line(line.tail))
            return [a + self.space + b if a and b != self.end else a + b for a, b in pairs]
        template += self.end
        if not cells:
            return [template % ()] * self.table.rows[line.level]
        return [template % row for row in zip(*cells)]


def _cells(table: Table, v: Variable) -> list[Any]:
    """Each value of a column as it is written, except that integers stay integers."""
    values = table.columns[v.id]
    if v.detail is None:
        if v.digits:
            return list(map(v.show, values))
        return [v.words[value] for value in values] if v.words else values
    if v.kind == "string":
        return table.strings(v.detail)
    return list(map(v.show, values, table.columns[v.detail.id]))


def text(table: Table) -> bytes:
    writer = _RowWriter(table, lambda v: _cells(table, v), text=True)
    return writer.body(table.format.body)[0].encode()


def order(table: Table) -> list[str]:
    """The stream of each value, in reading order: each is rendered as the character of its id."""

    def cells(v: Variable) -> list[str]:
        mark, detail = chr(v.id), chr(v.detail.id) if v.detail else ""
        if v.kind == "string":
            return [mark + detail * length for length in table.columns[v.id]]
        return [mark + detail] * table.rows[v.level]

    streams = {chr(v.id): v.stream for v in table.format.variables}
    marks = _RowWriter(table, cells, text=False).body(table.format.body)[0]
    return [streams[mark] for mark in marks]


def _nested(table: Table, v: Variable) -> Any:
    rows = _cells(table, v)
    if v.kind == "real":
        rows = list(map(float, rows))
    elif v.digits or (v.kind == "form" and all(tag.isdigit() for tag in v.words)):
        rows = list(map(int, rows))
    for inner in reversed(v.level.path[1:]):
        rows = [rows[a:b] for a, b in table.groups(inner, inner.parent)]
        if inner.kind == "form":
            rows = [row[0] if row else None for row in rows]
    return rows[0]


def _merged(first: Any, second: Any) -> Any:
    if first is None or second is None:
        return second if first is None else first
    return [_merged(a, b) for a, b in zip(first, second)]


def values(table: Table) -> dict[str, Any]:
    """The forms of one line share a name's list; its use on a later line is `name#2`."""
    result: dict[str, Any] = {}
    for name, uses in table.format.names.items():
        lines = list(dict.fromkeys(use.place for use in uses))
        for use in uses:
            nth = lines.index(use.place)
            key = f"{name}#{nth + 1}" if nth else name
            result[key] = _merged(result.get(key), _nested(table, use))
    return result
