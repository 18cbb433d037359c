"""`judge import`."""

from typing import Any

import click

from judge.cli import options


@click.command("import")
@click.argument("path", type=options.FILE)
@click.option("--name", metavar="NAME", help="The problem's name (default: that of PATH).")
@options.shared("config", "time_limit", "memory_limit", "jobs", "json")
def command(path: str, **given: Any) -> None:
    """Add a package or a folder of tests to problems.yaml.

    PATH is an ICPC or Polygon package, or loose tests, as a folder or zip. What the problem needs
    is copied to imported/NAME/.
    """
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.model import shell
    from judge.model.files import shown
    from judge.model.text import printable
    from judge.model.units import count
    from judge.workflows.author import importing

    with invocation(given) as current:
        done = importing.add(current.context, Path(path), given["name"], current.options)
        words = ["judge", "run", done.name, *(() if done.solutions else ("SOLUTION",))]
        words += ["--config", given["config"]] if given["config"] else []
        lines = [
            f"added {done.name} to {shown(done.workspace)}, with {count(done.tests, 'test')} and "
            f"{count(done.solutions, 'solution')} in {shown(done.folder)}",
            f"next: {shell.command(*words)}",
        ]
        current.show(map(printable, lines))
        current.emit_fields(
            done.name,
            file=str(done.workspace),
            folder=str(done.folder),
            tests=done.tests,
            solutions=done.solutions,
            package=done.as_package,
        )
