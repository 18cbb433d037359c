"""The results of `check`, `verify` and `doctor` as lines of text, and `verify`'s as JSON."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

from judge.model.text import printable
from judge.model.units import show_score
from judge.model.verdict import Verdict
from judge.report.documents import milliseconds
from judge.report.screen import bad, badge, bold, columns, dim, doubtful, good, table

if TYPE_CHECKING:
    from judge.workflows.author.verify.checks import Check
    from judge.workflows.author.verify.timing import SlowestRun

_Item = tuple[str, bool | None, str]  # its name, whether it is well (None: not tried), details


def input_line(path: str, fault: str | None) -> str:
    state = f"{bad('invalid')}: {fault}" if fault else good("valid")
    return f"{printable(path)}: {state}"


def output_line(path: str, verdict: Verdict, message: str, score: float | None) -> str:
    line = f"{printable(path)}: {badge(verdict)}"
    if score is not None:
        line += f", score {show_score(score)}"
    return f"{line}: {message}" if message else line


def verify_lines(problem: str, checks: Iterable[Check], wraps: bool) -> list[str]:
    """If it `wraps`, long messages stay in their column."""
    marks, rows = {True: good("ok"), False: bad("FAIL"), None: dim("-")}, []
    for name, ok, message, warned, _ in checks:
        lines = printable(message).split("\n")
        first, *rest = (part for line in lines for part in (_wrapped(line) if wraps else [line]))
        mark = doubtful("warn") if ok and warned else marks[ok]
        rows += [[mark, name, first], *(["", "", line] for line in rest)]
    return [bold(printable(problem)), *(f"  {line}" for line in table(rows))]


def _wrapped(line: str) -> list[str]:
    room = columns() - len("  FAIL  solutions  ")
    return textwrap.wrap(line, room, subsequent_indent="  ", break_on_hyphens=False) or [""]


def check_fields(problem: str, check: Check) -> dict[str, object]:
    fields = {"problem": problem, "name": check.name, "ok": check.ok, "message": check.message}
    if (timing := check.timing) is None:
        return {**fields, "timing": None}
    return {
        **fields,
        "timing": {
            "time_limit_ms": milliseconds(timing.limit),
            "suggested_ms": timing.suggested and milliseconds(timing.suggested),
            "slowest": timing.slowest and _run_fields(timing.slowest, timing.limit),
            "fastest": timing.fastest and _run_fields(timing.fastest, timing.limit),
        },
    }


def _run_fields(run: SlowestRun, limit: float) -> dict[str, object]:
    return {
        "path": run.solution,
        "subtask": run.subtask,
        "test": run.test,
        "cpu_ms": milliseconds(run.cpu),
        "at_least": run.at_least,
        "time_factor": run.factor,
        "share_of_limit": round(run.needs / limit, 4),
    }


def doctor_lines(title: str, findings: Iterable[_Item], remark: str = "") -> list[str]:
    rows = [
        [good("yes") if ok else bad("no"), printable(name), printable(detail)]
        for name, ok, detail in findings
    ]
    heading = bold(title) + (dim(f"  {remark}") if remark else "")
    return [heading, *(f"  {line}" for line in table(rows))]
