"""`judge table`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command(
    "table", cls=SectionedCommand, common="statement input constraints generator filter count"
)
@options.words()
@click.option(
    "-n",
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many inputs (default: up to 50, or 150 in a grid).",
)
@click.option("--for", "seconds", type=options.DURATION, help="Stop after this long (default 10s).")
@options.subtask
@options.statement
@options.shared()
def command(words: tuple[str, ...], **given: Any) -> None:
    """Print the smallest inputs with their outputs.

    It shows the pattern in a brute force's answers. Two variables make a grid, and with several
    cases in a file each row is one case.
    """
    from judge.cli.invocation import invocation
    from judge.model.outcome import Conclusion
    from judge.report import table
    from judge.workflows.table.tabulate import tabulate

    with invocation(given) as current:
        context, settings = current.context, current.options
        result = tabulate(
            context, words, settings, given["count"], given["seconds"], given["subtask"]
        )
        current.conclude(Conclusion.sure(True), interrupted=result.interrupted)
        current.show(table.lines(result))
        current.emit_fields(result.problem, True, **table.fields(result))
