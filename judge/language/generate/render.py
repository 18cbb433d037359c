"""Compiles an input format into templates: of the text, and of the order of its values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from judge.language.model import Block, InputFormat, InputLine, Level, Table, Variable

Cells = Callable[[Table], Sequence[object]]  # one for each row of a level


class _Template(NamedTuple):
    """How a row is written: a format for `%`, and the cells that fill each `%s`."""

    text: str = ""
    cells: tuple[Cells, ...] = ()


def compile_text(input_format: InputFormat) -> Callable[[Table], bytes]:
    template = _text_of(input_format.body)
    return lambda table: _filled_once(template, table).encode()


def compile_order(input_format: InputFormat) -> Callable[[Table], list[str]]:
    """The stream of each value, in reading order: each is written as the character of its id."""
    template = _order_of(input_format.body)
    streams = {chr(v.id): v.stream for v in input_format.variables}
    return lambda table: [streams[mark] for mark in _filled_once(template, table)]


def _text_of(body: Sequence[InputLine | Block]) -> _Template:
    parts = []
    for part in body:
        if isinstance(part, Block):
            parts.append(_repeated(_text_of(part.body), part.level))
        else:
            parts += [_line_text(part), _literal("\n")]
    return _joined(parts)


def _line_text(line: InputLine) -> _Template:
    if line.selector:
        return _chosen(line, line.selector, [_line_text(form) for form in line.forms])
    parts = []
    for at, item in enumerate(line.items):
        if at:
            parts.append(_literal(line.joints[at - 1] if line.joints else " "))
        parts.append(_literal(item) if isinstance(item, str) else _value(item))
    template = _joined(parts)
    if line.array:
        array = _repeated(_value(line.array), line.array.level, between=" ")
        template = _spaced(template, array, line.level) if line.items else array
    return _spaced(template, _line_text(line.tail), line.level) if line.tail else template


def _value(v: Variable) -> _Template:
    if v.kind == "integer" and not v.digits:
        return _slot(lambda table: table.columns[v.id])
    return _slot(lambda table: table.written(v))


def _order_of(body: Sequence[InputLine | Block]) -> _Template:
    parts = []
    for part in body:
        if isinstance(part, InputLine):
            parts.append(_line_order(part))
            continue
        if part.unwritten:
            parts.append(_marks(part.unwritten))
        parts.append(_repeated(_order_of(part.body), part.level))
    return _joined(parts)


def _line_order(line: InputLine) -> _Template:
    if line.selector:
        forms = [_line_order(form) for form in line.forms]
        return _joined([_marks(line.selector), _chosen(line, line.selector, forms)])
    parts = [_marks(item) for item in line.items if not isinstance(item, str)]
    if line.array:
        parts.append(_repeated(_marks(line.array), line.array.level))
    if line.tail:
        parts.append(_line_order(line.tail))
    return _joined(parts)


def _marks(v: Variable) -> _Template:
    own = _literal(chr(v.id))
    if v.detail is None:
        return own
    detail = _literal(chr(v.detail.id))
    return _joined([own, _repeated(detail, v.detail.level) if v.kind == "string" else detail])


def _literal(text: str) -> _Template:
    return _Template(text.replace("%", "%%"))


def _slot(cells: Cells) -> _Template:
    return _Template("%s", (cells,))


def _joined(parts: list[_Template]) -> _Template:
    text = "".join(part.text for part in parts)
    return _Template(text, tuple(cells for part in parts for cells in part.cells))


def _repeated(template: _Template, level: Level, between: str = "") -> _Template:
    """For a row of the level's parent: all its rows of the level."""
    first, later, width = template.text, between + template.text, len(template.cells)
    in_order = _interleaved(template.cells)

    def rows(table: Table) -> list[str]:
        values = tuple(in_order(table))
        texts, start = [], 0
        for count in table.counts[level]:
            end = start + count * width
            texts.append((first + later * (count - 1)) % values[start:end] if count else "")
            start = end
        return texts

    return _slot(rows)


def _interleaved(columns: tuple[Cells, ...]) -> Callable[[Table], Iterable[object]]:
    """The cells of the first row, then those of the second, and so on."""
    if len(columns) == 1:
        return columns[0]
    return lambda table: chain.from_iterable(zip(*[cells(table) for cells in columns]))


def _spaced(first: _Template, second: _Template, level: Level) -> _Template:
    """With a space between them only if both have text, as an array may be empty."""

    def rows(table: Table) -> list[str]:
        pairs = zip(_filled(first, level, table), _filled(second, level, table))
        return [f"{a} {b}" if a and b else a + b for a, b in pairs]

    return _slot(rows)


def _chosen(line: InputLine, selector: Variable, templates: list[_Template]) -> _Template:
    """In each row, the template of the form that the line takes."""
    forms = [(template, form.level) for template, form in zip(templates, line.forms)]

    def rows(table: Table) -> list[str]:
        texts = [iter(_filled(template, level, table)) for template, level in forms]
        return [next(texts[form]) for form in table.columns[selector.id]]

    return _slot(rows)


def _filled(template: _Template, level: Level, table: Table) -> list[str]:
    text = template.text
    if not template.cells:
        return [text % ()] * table.rows[level]
    return [text % row for row in zip(*[cells(table) for cells in template.cells])]


def _filled_once(template: _Template, table: Table) -> str:
    """For the root, which has one row."""
    return template.text % tuple([cells(table)[0] for cells in template.cells])
