"""`--html`: a result as one page, with no script and nothing to fetch."""

import functools
import os
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from judge.model.files import shown
from judge.model.results import Excerpt, RunResult, SolutionResult, StressResult, TestResult
from judge.model.text import printable
from judge.model.units import count, show_score, show_size, show_time
from judge.model.verdict import Verdict
from judge.report import basis, diff, score_plots, scores
from judge.report.evidence import hints
from judge.report.profile import curve, summary
from judge.report.terminal import coverage, spread
from judge.workflows.grade.result import GradeResult
from judge.workflows.profile.result import ProfileResult

_SHOWN = 1 << 14  # bytes of each text
_FAILURES = 150  # with their texts on one page; the rest have only their message in the grid
_ALL_TEXTS = 1 << 20  # bytes for the texts of all failures together


class _TestRow(NamedTuple):
    name: str
    results: list[TestResult | None]  # by solution
    failed: bool


def _plain(value: object) -> object:
    """Every value passes through here, so that control characters show as escapes."""
    if isinstance(value, (str, bytes)) and not isinstance(value, Markup):
        return printable(value)
    return value


@functools.cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("judge.report"),
        autoescape=True,
        finalize=_plain,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(time=show_time, size=show_size, count=count, shown=shown)
    environment.globals.update(diff=diff.rows, excerpt=Excerpt.of, percent=_percent, strip=_strip)
    environment.globals.update(far_diff=diff.far_rows, hints=hints, css_class=_css_class)
    environment.filters.update(score=show_score, share=scores.percent)
    return environment


def _percent(used: float, limit: float) -> int:
    return min(100, round(100 * used / limit)) if limit else 0


def _css_class(result: TestResult | None) -> str:
    if result is None:
        return ""
    if result.doubt:
        return "undecided"
    return result.verdict.value if result.checked else "unchecked"


def _strip(rows: list[_TestRow], column: int) -> list[tuple[str, int, int]]:
    """One solution's stretches of equal verdicts, as (verdict, start, length), failures last."""
    runs, start = [], 0
    results = (row.results[column] for row in rows)
    for verdict, run in groupby(map(_css_class, results)):
        length = len(list(run))
        runs.append((verdict, start, length))
        start += length
    return sorted((run for run in runs if run[0]), key=lambda run: run[0] != Verdict.AC)


def _page(name: str, **values: object) -> bytes:
    return _templates().get_template(name).render(values).encode()


def _explained(solutions: Sequence[SolutionResult]) -> list[list[TestResult]]:
    """The failures whose texts are shown, by solution. Each makes the page much larger."""
    failures = [
        [test for test in solution.tests if test.evidence and test.verdict != Verdict.AC]
        for solution in solutions
    ]
    most = max(map(len, failures), default=0)
    while most > 1 and sum(min(len(tests), most) for tests in failures) > _FAILURES:
        most -= 1
    return [tests[:most] for tests in failures]


def _short(paths: list[str]) -> list[str]:
    names = [os.path.basename(path.rstrip(os.sep)) for path in paths]
    return names if len(set(names)) == len(names) else paths


@functools.singledispatch
def render(result: object) -> bytes:
    raise TypeError(f"a {type(result).__name__} has no web page")


@render.register
def of_run(result: RunResult) -> bytes:
    by_name = [{test.name: test for test in solution.tests} for solution in result.solutions]
    rows = []
    for name in result.test_names:
        results = [tests.get(name) for tests in by_name]
        rows.append(_TestRow(name, results, any(r and not r.passed for r in results)))
    explained = _explained(result.solutions)
    return _page(
        "run.html",
        result=result,
        rows=rows,
        scores=scores,
        plots=score_plots.plots(result),
        anchors={
            (column, test.name): f"f{column}-{number}"
            for column, tests in enumerate(explained)
            for number, test in enumerate(tests)
        },
        explained=explained,
        order=sorted(range(len(explained)), key=lambda column: result.solutions[column].ok),
        names=_short([solution.path for solution in result.solutions]),
        keep=max(300, min(_SHOWN, _ALL_TEXTS // (4 * sum(map(len, explained)) or 1))),
    )


@render.register
def of_stress(result: StressResult) -> bytes:
    return _page(
        "stress.html",
        result=result,
        keep=4 * _SHOWN,
        basis=basis.in_words,
        coverage=coverage,
        spread=spread,
    )


@render.register
def of_grade(result: GradeResult) -> bytes:
    keep = max(300, _ALL_TEXTS // (4 * len(result.cells)))
    return _page("grade.html", result=result, keep=keep, entrant=scores.Entrant)


@render.register
def of_profile(result: ProfileResult) -> bytes:
    curves = {"Time": curve.of_time(result), "Memory": curve.of_memory(result)}
    return _page(
        "profile.html",
        result=result,
        findings=summary.findings(result),
        conclusion=summary.conclusion(result),
        curves={title: drawn for title, drawn in curves.items() if drawn},
        keep=_SHOWN,
    )
