"""`judge gen`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


def _size(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value not in (None, "max") and not (value and value.isascii() and value.isdigit()):
        raise click.BadParameter("write a whole number or 'max'")
    return value


@click.command(
    "gen", cls=SectionedCommand, common="size seed out statement input constraints generator"
)
@options.problem(required=False)
@options.subtask
@options.statement
@click.option(
    "--size",
    metavar="N|max",
    callback=_size,
    help="How large counts may be (default: by the seed).",
)
@click.option(
    "--out", type=options.FILE, metavar="DIR", help="Write the whole test set here, with answers."
)
@options.batch_size
@options.shared(solutions=False)
def command(problem: str | None, **given: Any) -> None:
    """Print one random valid input."""
    if given["out"] and given["size"]:
        raise click.UsageError("--out writes tests of every size; leave out --size")
    if given["batch_size"] and not given["out"]:
        raise click.UsageError("several tests need a folder; give --out DIR")
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.model.text import printable
    from judge.model.units import count
    from judge.workflows.author import gen

    with invocation(given) as current:
        context, found, subtask = current.context, current.problem(problem), given["subtask"]
        unread = found.stated_caveats.sentences
        if out := given["out"]:
            written = gen.write_tests(context, found, current.options, subtask, Path(out))
            current.show([f"wrote {count(len(written), 'test')} to {printable(out)}"])
            current.emit_fields(found.name, tests=list(map(str, written)), unread=unread)
            return
        text = gen.generate_one(context, found, current.options, subtask, given["size"])
        if current.json:
            current.emit_fields(found.name, input=text.decode(errors="replace"), unread=unread)
        else:
            current.write(text)
