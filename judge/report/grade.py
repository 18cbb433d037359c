"""The result of `judge grade`, as lines of text and as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator

from judge.model.outcome import Doubt
from judge.model.text import printable
from judge.model.units import count
from judge.model.verdict import Verdict
from judge.report.screen import badge, bold, dim, doubtful, table
from judge.report.terminal import machines
from judge.workflows.grade.result import Cell, GradeResult, PersonRow

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[=+\-@].*|[\W\d]*\d(?:[\W\d]|e[-+]?\d|[ap]m$)*|true|false|"
    r"[\W\d]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\W\d]*",
    re.IGNORECASE,
)
_COMPILER_ERROR = re.compile(r"error\b.*:|Error: |undefined reference|multiple definition")


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def figure(points: float | None) -> str:
    return "-" if points is None else f"{round(points, 2):.15g}"


def total(row: PersonRow) -> str:
    return figure(row.total) + ("?" if row.doubts and row.total is not None else "")


def _label(cell: Cell) -> str:
    if cell.verdict and cell.label == cell.verdict:
        return badge(cell.verdict)
    return dim(cell.label) if cell.status == "missing" else doubtful(cell.label)


def _column(cells: list[Cell]) -> list[str]:
    """Verdicts at the left, and points lined up after them."""
    pairs = table([[_label(c), figure(c.points)] for c in cells if c.verdict], right=[1])
    return [pairs.pop(0) if cell.verdict else _label(cell) for cell in cells]


def lines(result: GradeResult) -> Iterator[str]:
    columns = [_column(list(cells)) for cells in zip(*(row.cells for row in result.rows))]
    rows = [[dim(_one_line(title)) for title in ("person", *result.problems, "total")]]
    for row, *cells in zip(result.rows, *columns):
        rows.append([_one_line(row.person), *cells, bold(total(row))])
    yield from table(rows, right=[len(columns) + 1])
    yield ""
    if remarks := list(_remarks(result)):
        yield from (*remarks, "")
    if result.scored:
        names = _one_line(", ".join(result.scored))
        yield dim(f"{names}: 100 points for the class's best score on every test")
    yield from machines(cell.solution for cell in result.cells if cell.solution)
    reused = f", {result.tests_reused:,} remembered" if result.tests_reused else ""
    yield dim(f"{count(result.tests_run, 'test')} run{reused}")


def _remarks(result: GradeResult) -> Iterator[str]:
    """The cells that someone should look at before the marks go out; those alike, together."""
    alike: dict[tuple[str, str], dict[str, list[str]]] = {}
    for row in result.rows:
        for cell in row.cells:
            if cell.message and cell.verdict in (None, Verdict.CE, Verdict.JE) and not cell.doubts:
                people = alike.setdefault((_label(cell), _gist(cell)), {})
                people.setdefault(row.person, []).append(cell.problem)
    for (label, gist), people in alike.items():
        yield f"{label} {_whose(people)}: {printable(gist)}"
    for row in result.rows:
        if row.unplaced:
            files = _one_line(", ".join(row.unplaced))
            yield f"{dim('not placed')} {bold(_one_line(row.person))}: {files}"
    doubted: dict[Doubt, dict[str, list[str]]] = {}
    for row in result.rows:
        for cell in row.cells:
            for doubt in cell.doubts:
                doubted.setdefault(doubt, {}).setdefault(row.person, []).append(cell.problem)
        if row.misgiving:
            doubted[row.misgiving] = {row.person: []}
    if result.misgiving:
        doubted[result.misgiving] = {}
    for doubt, people in doubted.items():
        heading = doubtful("undecided") + (f" {_whose(people)}" if people else "")
        yield f"{heading}: {printable(doubt.message)}"
        yield f"  {printable(doubt.remedy)}"


def _whose(people: dict[str, list[str]]) -> str:
    each = (f"{who} ({', '.join(names)})" if names else who for who, names in people.items())
    return bold(_one_line("; ".join(each)))


def _gist(cell: Cell) -> str:
    if cell.verdict != Verdict.CE:
        return cell.message
    said = cell.message.splitlines()
    errors = filter(_COMPILER_ERROR.search, said)
    return next(errors, said[0]).strip()[:200]


def _as_text(name: str) -> str:
    """A leading apostrophe is what makes a spreadsheet leave a value alone."""
    text = _one_line(name)
    return f"'{text}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", text).strip()) else text


def as_csv(result: GradeResult) -> bytes:
    def number(points: float | None) -> float | str:
        if points is None:
            return ""
        return int(points) if points == int(points) else points

    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    titles = (f"{name} {part}" for name in result.problems for part in ("verdict", "points"))
    has_doubts = any(row.doubts for row in result.rows)
    writer.writerow(["person", *map(_as_text, titles), "total", *["doubts"] * has_doubts])
    for row in result.rows:
        values = (value for cell in row.cells for value in (cell.label, number(cell.points)))
        doubts = _as_text(" | ".join(f"{one.message}; {one.remedy}" for one in row.doubts))
        writer.writerow([_as_text(row.person), *values, number(row.total), *[doubts] * has_doubts])
    return sheet.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding
