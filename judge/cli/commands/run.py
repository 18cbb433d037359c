"""`judge run`."""

from typing import TYPE_CHECKING, Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand

if TYPE_CHECKING:
    from judge.cli.invocation import Invocation
    from judge.model.results import RunResult


@click.command(
    "run",
    cls=SectionedCommand,
    common="watch test verbose time_limit memory_limit checker tests language flags sanitize",
)
@options.words("[PROBLEM] [SOLUTION]...")
@click.option(
    "--test", "test", multiple=True, metavar="NAME", help="Run only this test; * matches any text."
)
@click.option("--subtask", multiple=True, metavar="NAME", help="Run only this subtask's tests.")
@click.option("--all", "every_test", is_flag=True, help="Run every test, even after time-outs.")
@click.option("-w", "--watch", is_flag=True, help="Run again on every save, last failure first.")
@click.option("-v", "--verbose", is_flag=True, help="Show every test's output and standard error.")
@options.batch_size
@options.statement
@options.shared()
@options.cluster
@options.diagnose
@options.junit
@options.html
def command(words: tuple[str, ...], **given: Any) -> None:
    """Judge solutions on a problem's tests.

    PROBLEM is a name in problems.yaml, a bundled problem, or the path of a package. With no
    SOLUTION, each listed one is judged against its expected verdict. With no PROBLEM, a.cpp is
    judged on problem a if there is one, and on the .in and .out or .ans files beside it.
    On a scored problem (--objective), several solutions are compared on -n seeds.
    """
    from judge.cli.invocation import invocation

    with invocation(given) as current:
        if given["watch"]:
            _watch(current, words, given)
        else:
            _run_once(current, words, given, [])


def _watch(current: "Invocation", words: tuple[str, ...], given: dict[str, Any]) -> None:
    import time

    from judge.model.errors import ConfigError, JudgeError
    from judge.model.text import printable
    from judge.report.screen import bad, dim
    from judge.workflows.run import watch

    if current.json:
        raise ConfigError("--json is one document, and --watch would print many; use one of them")
    failed: list[str] = []
    for changed in watch.saves(current.context, words, current.options):
        if changed:
            current.show(["", dim(f"--- {time.strftime('%H:%M:%S')} {printable(changed)} changed")])
        try:
            with watch.until_saved(current.context, words):
                _run_once(current, words, given, failed)
        except JudgeError as error:
            current.screen.aside(f"{bad('error:')} {printable(str(error))}")
        current.show([dim("watching for changes; Ctrl-C stops")])


def _run_once(
    current: "Invocation", words: tuple[str, ...], given: dict[str, Any], failed: list[str]
) -> None:
    """`failed` holds the test that failed last time, if one did, and is brought up to date."""
    from judge.cli import reproduce
    from judge.report import terminal
    from judge.workflows.problem import target
    from judge.workflows.run import on_tests

    context, settings = current.context, current.options
    found = target.resolve(context, words, settings)
    first = failed[0] if failed else None
    selection = on_tests.Selection(
        given["test"], given["subtask"], given["every_test"], first, given["verbose"]
    )
    again = reproduce.on_one_test(words, found, settings)
    try:
        result = on_tests.run(
            context,
            found,
            settings,
            selection,
            lambda test: current.show(terminal.judged_lines(test, again)),
        )
    except on_tests.Interrupted as stop:
        _write(current, stop.so_far)
        current.show(terminal.run_lines(stop.so_far))
        current.show_outcome(stop.so_far.conclusion, terminal.run_outcome(stop.so_far))
        raise
    except on_tests.CutShort as stop:
        current.write_reports(stop.so_far)
        current.show(terminal.run_lines(stop.so_far))
        raise
    current.conclude(result.conclusion, result.error)
    failures = [s.first_failure.name for s in result.solutions if s.first_failure and not s.ok]
    # After a CE, the test that failed before it is still the one to try.
    if failures or all(one.ok for one in result.solutions):
        failed[:] = failures[:1]
    current.show(terminal.run_lines(result))
    if given["diagnose"] and any(solution.first_failure for solution in result.solutions):
        from judge.workflows.explain import diagnosis

        result = diagnosis.of_run(context, found, settings, result)
        current.show(terminal.diagnoses(solution.diagnosis for solution in result.solutions))
    current.show_outcome(result.conclusion, terminal.run_outcome(result))
    _write(current, result)


def _write(current: "Invocation", result: "RunResult") -> None:
    current.write_reports(result)
    if current.json:
        from judge.report import documents

        current.emit(documents.run_document(result, current.context.notes))
