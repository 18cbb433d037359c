"""An output and its answer in a terminal, with the first difference marked."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from judge.model.results import Difference, Excerpt, Spot
from judge.model.text import printable
from judge.model.units import show_size
from judge.report.excerpts import is_small
from judge.report.screen import bad, bold, columns, dim, good, width

_PLAIN_LINES = 2  # with no more than these, a small text needs no numbers
_LEAST_ROOM = 30  # for one side


class _Row(NamedTuple):
    number: int
    left: str
    token: str = ""
    right: str = ""


class _Side(NamedTuple):
    title: str
    rows: list[_Row]
    line: int  # of the difference
    style: Callable[[str], str]
    cut: bool  # lines follow that are not shown

    @property
    def widest(self) -> int:
        return max((width(row.left + row.token + row.right) for row in self.rows), default=0)


def _text(data: bytes) -> str:
    return printable(data.removesuffix(b"\r")).replace("\t", " ")


def _side(title: str, excerpt: Excerpt, spot: Spot, style: Callable[[str], str]) -> _Side:
    above, left, right, below, cut = spot.above, spot.left, spot.right, spot.below, not spot.ends
    title = bold(title)
    if is_small(excerpt):
        *lines, left = excerpt.head[: spot.offset].split(b"\n")
        rest = excerpt.head[spot.offset + len(spot.token) :]
        right, *later = rest.removesuffix(b"\n").split(b"\n")
        above, below, cut = tuple(lines), tuple(later), False
    else:
        title += dim(f" ({show_size(excerpt.size)})")
    rows = [_Row(number, _text(line)) for number, line in enumerate(above, spot.line - len(above))]
    rows.append(_Row(spot.line, _text(left), _text(spot.token), _text(right)))
    rows += (_Row(number, _text(line)) for number, line in enumerate(below, spot.line + 1))
    return _Side(title, rows if excerpt.size else [], spot.line, style, cut)


def _cropped(row: _Row, room: int) -> _Row:
    """Within `room` columns, keeping the token in view."""
    left, right = row.left, row.right
    if width(left + row.token + right) <= room:
        return row
    spare = max(room - width(row.token), 8)
    left_room = max(spare // 2, spare - width(right))
    if width(left) > left_room:
        left = "..." + _within(left[::-1], left_room - 3)[::-1]
    if width(right) > spare - width(left):
        right = _within(right, spare - width(left) - 3) + "..."
    return row._replace(left=left, right=right)


def _within(text: str, room: int) -> str:
    text = text[: max(room, 0)]
    while text and width(text) > room:
        text = text[:-1]
    return text


def _cells(side: _Side, room: int | None, digits: int) -> list[str]:
    """With no `room`, lines are left whole."""
    cells = [dim(f"  {'':>{digits}}  (nothing)")] if not side.rows else []
    for row in side.rows:
        marked = row.number == side.line
        if room and marked:
            row = _cropped(row, room)
        elif room and width(row.left) > room:
            row = row._replace(left=_within(row.left, room - 3) + "...")
        token = (
            side.style(row.token)
            if row.token
            else dim(" (the end)")
            if marked and not row.right.strip()
            else ""
        )
        lead = bold(f"> {row.number:>{digits}}") if marked else dim(f"  {row.number:>{digits}}")
        cells.append(f"{lead}  {row.left}{token}{row.right}")
        if marked and row.token and (room or side.widest + digits + 4 < columns()):
            cells.append(" " * (digits + 4 + width(row.left)) + side.style("^" * width(row.token)))
        elif marked:
            cells.append("")
    if side.cut:
        cells.append(dim(f"  {'':>{digits}}  ..."))
    return cells


def difference_lines(output: Excerpt, answer: Excerpt, difference: Difference) -> Iterator[str]:
    sides = (
        _side("Output", output, difference.output, bad),
        _side("Answer", answer, difference.answer, good),
    )
    small = is_small(output) and is_small(answer)
    if small and all(len(side.rows) <= _PLAIN_LINES for side in sides):
        for side in sides:
            yield side.title
            texts = [
                row.left + (side.style(row.token) if row.token else "") + row.right
                for row in side.rows
            ]
            yield from (f"  {text}" for text in texts or [dim("(nothing)")])
        return
    digits = len(str(max(row.number for side in sides for row in side.rows)))
    margin = digits + 4 + len(" (the end)")
    room, widest = (columns() - 3) // 2 - margin, max(side.widest for side in sides)
    if widest <= room or (not small and room >= _LEAST_ROOM):
        left, right = ([side.title, *_cells(side, room, digits)] for side in sides)
        size = max(map(width, left)) + 3
        for a, b in zip_longest(left, right, fillvalue=""):
            if a or b:
                yield (a + " " * (size - width(a)) + b).rstrip()
        return
    for side in sides:
        yield side.title
        yield from filter(None, _cells(side, None if small else columns() - margin - 1, digits))
