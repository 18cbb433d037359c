"""`judge strengthen`."""

import math
from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand

_SECONDS = 60.0


@click.command("strengthen", cls=SectionedCommand, common="seconds keep seed")
@options.problem()
@click.option(
    "--for",
    "seconds",
    type=options.DURATION,
    help="Stop after this long (default 60s, unless -n is given).",
)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop after the round that brings this many inputs.",
)
@click.option(
    "--keep",
    type=click.IntRange(min=1),
    default=50,
    show_default=True,
    metavar="N",
    help="Add at most this many tests.",
)
@options.shared("config", "time_limit", "memory_limit", "seed", "confine", "jobs", "json")
@options.cluster
def command(problem: str, **given: Any) -> None:
    """Add tests that kill wrong solutions and mutants.

    It searches for inputs that fail each listed solution that should fail and does not, and each
    mutant of the right ones. They are kept under strengthened/, and are the problem's own tests
    from then on.
    """
    from judge.cli.invocation import invocation
    from judge.report import strengthen as report
    from judge.workflows.author.strengthen.search import Effort
    from judge.workflows.author.strengthen.steps import strengthen

    with invocation(given) as current:
        seconds = given["seconds"] or (math.inf if given["count"] else _SECONDS)
        effort = Effort(seconds, given["count"], given["keep"])
        result = strengthen(current.context, current.problem(problem), current.options, effort)
        current.conclude(result.conclusion, interrupted=result.run is None)
        current.show(report.lines(result))
        current.show_outcome(result.conclusion, report.outcome(result))
        current.emit(report.document(result, current.context.notes))
