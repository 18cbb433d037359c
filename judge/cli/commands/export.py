"""`judge export`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("export", cls=SectionedCommand, common="out scoring")
@options.problem()
@click.option(
    "-o",
    "--out",
    type=options.FILE,
    metavar="DIR_OR_ZIP",
    help="Where to write (default: export/NAME).",
)
@click.option("--scoring", is_flag=True, help="Keep subtasks, as scored groups.")
@options.shared(solutions=False)
def command(problem: str, **given: Any) -> None:
    """Write a problem as an ICPC package that needs no judge."""
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.model.text import printable
    from judge.model.units import count
    from judge.workflows.author import exporting

    with invocation(given) as current:
        found, out = current.problem(problem), Path(given["out"]) if given["out"] else None
        done = exporting.export(current.context, found, current.options, out, given["scoring"])
        current.show([printable(f"wrote {done.path}, with {count(done.tests, 'test')}")])
        current.emit_fields(found.name, path=str(done.path), tests=done.tests)
