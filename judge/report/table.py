"""The result of `table` as lines of text, and as JSON."""

from collections.abc import Iterator

from judge.model.text import printable
from judge.report.screen import badge, columns, dim, table, width
from judge.workflows.table.tabulate import Row, Tabulation

_LONGEST = 200  # characters of an output


def lines(result: Tabulation) -> Iterator[str]:
    yield from _grid(result) or _list(result)
    if result.stopped:
        advice = "; --for gives more" if result.stopped == "the time ran out" else ""
        yield dim(f"stopped, as {result.stopped}{advice}")


def _one_line(text: bytes) -> str:
    line = printable(b" / ".join(part.strip() for part in text.strip().splitlines()))
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST]}..."


def _failure(row: Row) -> str:
    assert row.verdict
    return f"{badge(row.verdict)}: {_one_line(row.message.encode())}"


def _list(result: Tabulation) -> list[str]:
    names = (
        result.names if all(len(r.case.split()) == len(result.names) for r in result.rows) else ()
    )
    rows = [[*map(dim, names or ["input"]), dim("output")]]
    for row in result.rows:
        cells = list(map(printable, row.case.split())) if names else [_one_line(row.case)]
        rows.append([*cells, _failure(row) if row.verdict else _one_line(row.output)])
    return table(rows, right=range(len(names)))


def _grid(result: Tabulation) -> list[str]:
    """Nothing unless each input is two integers, and the outputs fit the screen."""
    cells = {}
    for row in result.rows:
        try:
            first, second = map(int, row.case.split())
        except ValueError:
            return []
        cells[first, second] = badge(row.verdict) if row.verdict else _one_line(row.output)
    firsts, seconds = (sorted({pair[at] for pair in cells}) for at in (0, 1))
    if min(len(firsts), len(seconds)) < 2 or 5 * len(cells) < len(firsts) * len(seconds):
        return []
    rows = [[dim("\\".join(result.names)), *(dim(str(second)) for second in seconds)]]
    rows += ([dim(str(a)), *(cells.get((a, b), "") for b in seconds)] for a in firsts)
    grid = table(rows, right=range(len(seconds) + 1))
    if max(map(width, grid)) > columns():
        return []
    failures = {row.verdict: row for row in reversed(result.rows) if row.verdict}
    return grid + [f"{_one_line(row.case)}: {_failure(row)}" for row in failures.values()]


def fields(result: Tabulation) -> dict[str, object]:
    def text(data: bytes) -> str:
        return data.decode("utf-8", "backslashreplace")

    return {
        "variables": list(result.names),
        "rows": [
            {
                "input": text(row.input),
                "case": text(row.case),
                "output": text(row.output),
                "verdict": row.verdict and row.verdict.value,
                "message": row.message,
            }
            for row in result.rows
        ],
        "stopped": result.stopped or None,
        "interrupted": result.interrupted,
    }
