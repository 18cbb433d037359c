"""The values of an input that has been read, as a checker is given them."""

from __future__ import annotations

from typing import Any

from judge.language.model import Table, Variable


def _nested(table: Table, v: Variable) -> Any:
    rows = table.written(v)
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


def named_values(table: Table) -> dict[str, Any]:
    """The forms of one line share a name's list; its use on a later line is `name#2`."""
    result: dict[str, Any] = {}
    for name, uses in table.format.names.items():
        lines = list(dict.fromkeys(use.place for use in uses))
        for use in uses:
            nth = lines.index(use.place)
            key = f"{name}#{nth + 1}" if nth else name
            result[key] = _merged(result.get(key), _nested(table, use))
    return result
