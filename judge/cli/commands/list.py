"""`judge list`."""

from typing import Any

import click

from judge.cli import options


@click.command("list")
@options.shared("config", "json")
def command(**given: Any) -> None:
    """List the problems that can be judged from here."""
    from judge.cli.invocation import invocation
    from judge.report import problem_list
    from judge.workflows.problem.target import workspaces

    with invocation(given) as current:
        rows = problem_list.rows(workspaces(current.options.config), current.context.cache)
        current.show(problem_list.lines(rows))
        current.emit_fields(None, problems=rows)
