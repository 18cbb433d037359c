"""`judge stress`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command(
    "stress",
    cls=SectionedCommand,
    common="statement reference generator input constraints checker seconds count seed time_limit",
)
@options.words()
@click.option(
    "--for",
    "seconds",
    type=options.DURATION,
    help="Stop after this long (default 10s, unless -n is given).",
)
@click.option(
    "-n", "--count", type=click.IntRange(min=1), metavar="N", help="Stop after this many tests."
)
@click.option("-v", "--verbose", is_flag=True, help="Say why a program cannot be rerun in place.")
@options.shrink_for
@options.subtask
@options.statement
@options.shared()
@options.cluster
@options.diagnose
@options.junit
@options.html
def command(words: tuple[str, ...], **given: Any) -> None:
    """Search for an input that fails, then shrink it.

    Beside a.cpp, a_brute.* and a_gen.*, or else brute.* and gen.*, are the reference and the
    generator. The smallest failing input is saved under failures/, and later runs replay it first.
    """
    search_and_shrink(words, None, given)


def search_and_shrink(words: tuple[str, ...], path: str | None, given: dict[str, Any]) -> None:
    """With the `path` of a failing input there is no search: that is `judge shrink`."""
    from pathlib import Path

    from judge.cli import reproduce
    from judge.cli.invocation import invocation
    from judge.report import documents, terminal
    from judge.workflows.problem import target
    from judge.workflows.stress import search

    with invocation(given) as current:
        context, settings = current.context, current.options
        found = target.resolve(context, words, settings, helpers=True)
        if found.problem.objective:
            context.note("only invalid outputs and broken limits fail; 'judge run' compares scores")
        budget = search.Budget(
            given.get("seconds"), given.get("count"), given["shrink_for"], given["subtask"]
        )
        if path is None:
            result = search.stress(context, found, settings, budget)
        else:
            result = search.shrink(context, found, settings, budget, Path(path))
        current.conclude(result.conclusion, result.error, result.interrupted)
        repeated = reproduce.for_saved_input(settings, found)
        if result.failure and result.failure.shown_by == "checked build":
            repeated = repeated._replace(sanitize=True)
        again = reproduce.on_one_test(words, found, repeated)
        current.show(terminal.stress_lines(result, again, path))
        if given["diagnose"] and result.failure and not result.interrupted:
            from judge.workflows.explain import diagnosis

            # A document cannot be added to later, and nobody is waiting at a prompt for it.
            waits = current.json or bool(given.get("html") or given.get("junit"))
            result = diagnosis.of_stress(context, found, settings, result, waits)
            current.show(terminal.diagnoses([result.failure.diagnosis] if result.failure else []))
        current.show_outcome(result.conclusion, terminal.stress_outcome(result))
        current.write_reports(result)
        current.emit(documents.stress_document(result, context.notes))
