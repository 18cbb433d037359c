"""The results of `run`, `stress` and `shrink` as lines of text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from judge.engine.doubts import how_to_settle
from judge.formats.failures import original_name
from judge.model.files import shown
from judge.model.problem import Limits
from judge.model.results import (
    AnswerSpread,
    Excerpt,
    Failure,
    Queries,
    RunResult,
    SolutionResult,
    StressResult,
    TestResult,
)
from judge.model.text import printable
from judge.model.units import count, show_score, show_size, show_time
from judge.model.verdict import Verdict
from judge.report import basis
from judge.report.evidence import details
from judge.report.excerpts import block
from judge.report.screen import bad, badge, bold, dim, doubtful, table
from judge.workflows.events import Judged

# The command that judges a solution on one test again.
Reproduce = Callable[[str, str], str]

_SUBTASK_COLUMNS = 12
_LISTED_FAILURES = 8
_LISTED_MACHINES = 8
_MOST_RANGES = 12


def heading(problem: str, limits: Limits, more: str = "") -> str:
    return bold(printable(problem)) + dim(f"  {limits.time:g} s, {show_size(limits.memory)}{more}")


def judged_lines(event: Judged, reproduce: Reproduce) -> Iterator[str]:
    """One test, as soon as it is known."""
    test, name = event.result, bold(printable(event.solution))
    verdict = badge(test.verdict, test.doubt) if test.checked else doubtful("not checked")
    case = test.evidence.case if test.evidence else None
    place = printable(test.name) + (f", case {case.number}" if case and case.among > 1 else "")
    place += _machine(test)
    if test.verdict == Verdict.AC:
        score = "" if test.score is None else f", score {show_score(test.score)}"
        yield f"{name}: {verdict} on {place}{score}" + dim(
            f"  {show_time(test.cpu)}, {show_size(test.memory)}"
        )
    else:
        yield f"{name}: {verdict} on {place}: {printable(test.message)}"
    if test.evidence:
        shown = test.evidence._replace(answer=None) if test.passed else test.evidence
        yield from details(shown, 8, event.verbose)
    if event.first_failure:
        yield f"{bold('Reproduce')}  {printable(reproduce(event.solution, test.name))}"
    yield ""


def _machine(test: TestResult) -> str:
    return dim(f" (run on {printable(test.machine)})") if test.machine else ""


def machines(solutions: Iterable[SolutionResult]) -> Iterator[str]:
    runs = Counter(test.machine for one in solutions for test in one.tests if test.machine)
    shares = [f"{printable(name)} ({times:,})" for name, times in sorted(runs.items())]
    if len(shares) > _LISTED_MACHINES:
        yield dim(f"Run on {len(shares)} machines")
    elif shares:
        yield dim(f"Run on {', '.join(shares)}")


def run_lines(result: RunResult) -> Iterator[str]:
    """The summary. Each solution's first failure has been shown by `judged_lines`."""
    if not result.test_names:
        yield f"{badge(Verdict.JE)} {printable(result.error)}"
        return
    tests = count(len(result.test_names), "test") + (" so far" if result.interrupted else "")
    yield heading(result.problem, result.limits, f", {tests}")
    yield from _grid(result)
    yield from machines(result.solutions)
    for solution in result.solutions:
        if solution.verdict is None:
            yield f"skipped {printable(solution.path)}: {printable(solution.message)}"
    for solution in result.solutions:
        if not solution.ok:
            yield from _explained(solution, alone=len(result.solutions) == 1)
    if result.scoreboard:
        from judge.report import scores

        yield from scores.lines(result)


def run_outcome(result: RunResult) -> str:
    """The words that follow the outcome."""
    judged = [solution for solution in result.solutions if solution.verdict]
    wrong = [solution for solution in judged if not solution.ok]
    unchecked = max((solution.unchecked for solution in judged), default=0)
    but = f", but {count(unchecked, 'answer')} could not be checked" if unchecked else ""
    if len(judged) > 1 and wrong:
        return f"{len(wrong)} of {len(judged)} solutions did not get the expected verdict"
    if len(judged) > 1:
        return f"All {len(judged)} solutions got the expected verdict{but}"
    if not judged:
        return ""
    failure = wrong[0].first_failure if wrong else None
    if failure:
        return f"{failure.verdict} on {failure.name}"
    (only,) = judged
    if only.verdict != Verdict.AC or wrong:
        return f"{only.verdict}, " + (
            f"where {only.expected} is expected" if wrong else "as expected"
        )
    return f"{count(len(only.tests), 'test')}{but}"


def _verdict_cell(verdict: Verdict | None, checked: bool, otherwise: str) -> str:
    if verdict == Verdict.AC and not checked:
        return doubtful("AC?")
    return badge(verdict) if verdict else dim(otherwise)


def _grid(result: RunResult) -> list[str]:
    parents = {subtask.parent for subtask in result.subtasks}
    names = [subtask.name for subtask in result.subtasks if subtask.name not in parents]
    names = names if len(names) <= _SUBTASK_COLUMNS else []
    scored = ["score"] if any(solution.score is not None for solution in result.solutions) else []
    titles = [printable(s.title or s.name) for s in result.subtasks if s.name in names]
    header = ("solution", "verdict", *titles, *scored, "passed", "time", "memory", "")
    rows = [[dim(title) if title else "" for title in header]]
    for solution in result.solutions:
        parts = {s.name: _verdict_cell(s.verdict, s.checked, "-") for s in solution.subtasks}
        cells = [parts.get(name, dim("-")) for name in names]
        if scored:
            cells.append("-" if solution.score is None else f"{solution.score:g}")
        tests, figures = solution.tests, ["-"] * 3
        if tests:
            slowest, peak = max(test.cpu for test in tests), max(test.memory for test in tests)
            figures = [
                f"{solution.passed}/{len(tests) - solution.unchecked}",
                show_time(slowest),
                show_size(peak),
            ]
        verdict_cell = _verdict_cell(solution.verdict, not solution.unchecked, "skipped")
        if solution.verdict and solution.doubt:
            verdict_cell = badge(solution.verdict, solution.doubt)
        rows.append([printable(solution.path), verdict_cell, *cells, *figures, _remark(solution)])
    return table(rows, right=range(2 + len(names), len(rows[0]) - 1))


def _remark(solution: SolutionResult) -> str:
    remarks = []
    ran = solution.verdict not in (Verdict.CE, Verdict.JE)
    if ran and not solution.ok and not solution.must_pass:
        remarks.append(bad(printable(solution.message)))
    elif solution.ok and solution.verdict not in (Verdict.AC, None):
        remarks.append(dim("as expected"))
    if solution.skipped_tests and solution.verdict != Verdict.JE:
        remarks.append(dim(f"{solution.skipped_tests} not run"))
    if queries := Queries.most(test.queries for test in solution.tests):
        remarks.append(dim(f"at most {queries}"))
    if solution.unchecked:
        remarks.append(doubtful(f"{count(solution.unchecked, 'answer')} not checked"))
    return dim(", ").join(remarks)


def _explained(solution: SolutionResult, alone: bool) -> Iterator[str]:
    name = bold(printable(solution.path))
    failed = [
        f"{t.name} ({t.verdict}{'?' if t.doubt else ''})"
        for t in solution.tests
        if t.verdict != Verdict.AC
    ]
    assert solution.verdict
    if solution.verdict == Verdict.CE:
        yield ""
        yield from compile_error(solution.path, solution.message)
    elif solution.verdict == Verdict.JE:
        yield from ("", f"{badge(Verdict.JE)} {printable(solution.message)}")
    elif not failed:
        yield from ("", f"{name}: {badge(solution.verdict)}, but {printable(solution.message)}")
    elif len(failed) > 1:
        if len(failed) > _LISTED_FAILURES:
            failed[_LISTED_FAILURES:] = [f"and {len(failed) - _LISTED_FAILURES} more"]
        subject = "Fails" if alone else f"{solution.path} fails"
        yield dim(printable(f"{subject} {', '.join(failed)}"))


def compile_error(solution: str, message: str) -> Iterator[str]:
    yield f"{bold(printable(solution))}: {badge(Verdict.CE)}"
    lines = printable(message).split("\n")
    yield from (f"  {line[:300]}" for line in lines[:40])
    if len(lines) > 40:
        yield dim(f"  ... and {len(lines) - 40} more lines")


def diagnoses(texts: Iterable[str]) -> list[str]:
    return [f"{bold('Diagnosis')}  {printable(text)}" for text in texts if text]


def stress_lines(result: StressResult, reproduce: Reproduce, given: str | None) -> Iterator[str]:
    """`given` is the input of `judge shrink`."""
    if result.failure:
        yield from _counterexample(result, result.failure, reproduce)
        return
    name = bold(printable(result.solution))
    if given and not result.interrupted:
        unchecked = ", but the answer was not checked" if result.unchecked else ""
        outcome = f"{badge(Verdict.AC)} on {printable(given)}{unchecked}"
        yield f"{name}: {outcome}, so there is nothing to shrink"
        return
    state = "stopped, with no failure in" if result.interrupted else "no failure in"
    yield f"{name}: {state} {coverage(result)}"
    if result.tests_run:
        rate = result.tests_run / max(result.seconds, 1e-3)
        effort = f"{result.seconds:.1f} s, {rate:,.0f}/s, seed {result.seed}"
        sizes = f"{show_size(result.smallest)} to {show_size(result.largest)}"
        yield f"  {count(result.tests_run, 'test')} in all, of {sizes} ({effort})"
        yield f"  slowest {show_time(result.cpu)}, peak memory {show_size(result.memory)}"
    if result.queries:
        yield f"  at most {result.queries}"
    if result.answers.is_skewed:
        yield f"  answers: {printable(spread(result.answers))}"
    if result.unreached:
        yield f"  no traced test reached {_line_numbers(result.unreached)}"
    elif result.unreached is not None:
        yield "  every line was reached"
    if 0 < result.unchecked < result.tests_run:
        yield f"  answers were not checked on {count(result.unchecked, 'test')}"


def spread(answers: AnswerSpread) -> str:
    shares = [(f"'{text}'", times) for text, times in answers.commonest]
    if others := answers.total - sum(times for _, times in shares):
        shares.append(("others", others))
    if len(shares) == 1:
        return f"all {answers.total:,} are {shares[0][0]}"
    return ", ".join(f"{name} {times:,} ({times / answers.total:.1%})" for name, times in shares)


def coverage(result: StressResult) -> str:
    """What a search that found nothing has shown."""
    about = "about " if result.estimated else ""
    everything = "; there are no others" if result.exhaustive else ""
    if not result.distinct_checked:
        inputs = count(result.distinct, "different input")
        return f"{about}{inputs}{everything}; answers were not checked"
    inputs = count(result.distinct_checked, "different input")
    checked = f"{about}{inputs} with checked answers, of up to {show_size(result.largest_checked)}"
    return checked if result.unchecked else checked + everything


def stress_outcome(result: StressResult) -> str:
    """The words that follow the outcome."""
    if result.failure:
        return f"{result.solution} gets {result.failure.result.verdict}"
    return "" if result.distinct_checked else "answers were not checked"


def _line_numbers(numbers: Sequence[int]) -> str:
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    ranges = [str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts)]
    more = ", and more" if len(ranges) > _MOST_RANGES else ""
    return f"{'line' if len(numbers) == 1 else 'lines'} {', '.join(ranges[:_MOST_RANGES])}{more}"


def _counterexample(result: StressResult, failure: Failure, reproduce: Reproduce) -> Iterator[str]:
    verdict, message = failure.result.verdict, printable(failure.result.message)
    name = bold(printable(result.solution))
    if verdict == Verdict.CE:
        yield from compile_error(result.solution, failure.result.message)
        return
    if verdict == Verdict.JE:
        yield f"{badge(verdict)} {message}"
        if failure.input:
            yield from block("Input", Excerpt.of(failure.input), 8)
        return
    case = failure.result.evidence.case if failure.result.evidence else None
    place = f" on case {case.number}" if case and case.among > 1 else ""
    yield f"{name}: {badge(verdict, failure.doubt)}{place}{_machine(failure.result)}: {message}"
    story = f"from {printable(failure.origin)}"
    if failure.shown_by:
        story = f"found with --seed {result.seed}"
    if failure.generated:
        story = f"found on test {result.tests_run:,} of --seed {result.seed}"
    if failure.doubt and (failure.generated or failure.shown_by):
        story = f"no surer one in {count(result.tests_run, 'test')} of --seed {result.seed}"
    if len(failure.input) < failure.found_size:
        story += f", shrunk from {show_size(failure.found_size)} to {show_size(len(failure.input))}"
    yield dim(story + ("; interrupted" if result.interrupted else ""))
    if words := basis.in_words(failure):
        yield dim(words)
    if failure.flaky:
        advice = "look for unset memory, chance, or a time near the limit"
        yield f"{bad('flaky')}: {failure.flaky}; {advice}"
    if failure.result.evidence:
        yield from details(failure.result.evidence, 24, unsaved=failure.path is None)
    if failure.path:
        yield f"{bold('Saved')}      {printable(shown(failure.path))}"
    if failure.test and failure.shown_by != "itself":
        yield f"{bold('Reproduce')}  {printable(reproduce(result.solution, failure.test))}"
    if failure.path and failure.doubt and "judge confirm" not in failure.doubt.remedy:
        yield f"{bold('Settle')}     {printable(how_to_settle(shown(failure.path)))}"
    if (original := failure.original) and original.path:
        command = reproduce(result.solution, original_name(original.path))
        yield f"{bold('Unedited')}   {printable(command)}"
    elif original:
        yield from block("Unedited input", Excerpt.of(original.input, len(original.input)), None)
