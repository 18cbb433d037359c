"""`judge export`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("export", cls=SectionedCommand, common="out format scoring")
@options.problem()
@click.option(
    "-o",
    "--out",
    type=options.FILE,
    metavar="DIR_OR_ZIP",
    help="Where to write (default: export/NAME).",
)
@click.option(
    "--format",
    type=click.Choice(["2025-09", "legacy"]),
    default="2025-09",
    help="2025-09 for BAPCtools (default), or legacy for problemtools.",
)
@click.option(
    "--scoring/--no-scoring",
    default=None,
    help="Whether subtasks earn points (default: in the legacy format).",
)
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
        legacy, scoring = given["format"] == "legacy", given["scoring"]
        done = exporting.export(current.context, found, current.options, out, legacy, scoring)
        current.show([printable(f"wrote {done.path}, with {count(done.tests, 'test')}")])
        current.emit_fields(found.name, path=str(done.path), tests=done.tests)
