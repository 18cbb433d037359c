"""`judge shrink`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.commands.stress import search_and_shrink
from judge.cli.sections import SectionedCommand


@click.command(
    "shrink",
    cls=SectionedCommand,
    common="reference input constraints validator checker shrink_for",
)
@options.words()
@click.argument("path", type=options.FILE, metavar="INPUT")
@options.shrink_for
@options.subtask
@options.statement
@options.shared()
@options.diagnose
@options.html
def command(words: tuple[str, ...], path: str, **given: Any) -> None:
    """Shrink a failing input that you already have."""
    search_and_shrink(words, path, given)
