"""`judge confirm`."""

from __future__ import annotations

from typing import Any

import click

from judge.cli import options


@click.command("confirm")
@options.words("FAILURE... | [PROBLEM] SOLUTION")
@options.shared("config", "json")
def command(words: tuple[str, ...], **given: Any) -> None:
    """Say that an undecided failure is a real one.

    FAILURE is a saved input under failures/. With a solution or a problem, all its undecided
    failures are confirmed. From then on they fail it like any other test.
    """
    settle(words, given, "confirmed")


def settle(words: tuple[str, ...], given: dict[str, Any], how: str) -> None:
    from judge.cli.invocation import invocation
    from judge.formats import failures
    from judge.model.files import shown
    from judge.model.text import printable
    from judge.workflows.problem import settling

    with invocation(given) as current:
        paths = settling.meant_by(current.context, words, current.options)
        for path in paths:
            (settling.confirm if how == "confirmed" else failures.remove)(path)
            current.show([f"{how} {printable(shown(path))}"])
        current.emit_fields(None, paths=list(map(str, paths)))
