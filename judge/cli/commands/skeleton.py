"""`judge skeleton`."""

from __future__ import annotations

from typing import Any

import click

from judge.cli import options


@click.command("skeleton")
@click.argument("function", type=click.Choice(["solve", "valid", "check", "interact"]))
@options.words("[PROBLEM] SOLUTION")
@options.statement
@options.shared("config", "input", "constraints", "json")
def command(function: str, words: tuple[str, ...], **given: Any) -> None:
    """Start a function of one case, with this problem's names in it.

    solve is the brute force, valid a promise about the input, check the checker and interact the
    interactor. It goes in a file beside the solution, where the other commands find it.
    """
    from judge.cli.invocation import invocation
    from judge.model.files import shown
    from judge.model.text import printable
    from judge.workflows.author import skeleton
    from judge.workflows.problem import target

    with invocation(given) as current:
        found = target.resolve(current.context, words, current.options, helpers=True)
        path, text = skeleton.write(found, function)
        lines = [f"  {printable(line)}" for line in text.splitlines()]
        current.show([f"fill in {printable(shown(path))}:", *lines])
        current.emit_fields(found.problem.name, path=str(path))
