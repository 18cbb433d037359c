"""`judge drop`."""

from __future__ import annotations

from typing import Any

import click

from judge.cli import options
from judge.cli.commands.confirm import settle


@click.command("drop")
@options.words("FAILURE... | [PROBLEM] SOLUTION")
@options.shared("config", "json")
def command(words: tuple[str, ...], **given: Any) -> None:
    """Delete a saved failure that is no real one.

    FAILURE is a saved input under failures/. With a solution or a problem, its undecided failures
    are deleted, and the sure ones stay.
    """
    settle(words, given, "dropped")
