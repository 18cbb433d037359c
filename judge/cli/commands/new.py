"""`judge new`."""

from typing import Any

import click

from judge.cli import options


@click.command("new")
@click.argument("name")
@click.option(
    "--checker", "kind", flag_value="checker", help="With a checker, for several right answers."
)
@click.option("--interactive", "kind", flag_value="interactive", help="With an interactor.")
@click.option(
    "--run-twice", "kind", flag_value="run-twice", help="With an interactor that chains two runs."
)
@click.option("--from", "bundled", metavar="PROBLEM", help="As a copy of a bundled problem.")
@options.statement
@options.shared("config", "time_limit", "memory_limit", "json")
def command(name: str, **given: Any) -> None:
    """Add a problem to problems.yaml that runs as it stands."""
    if given["kind"] and given["bundled"]:
        raise click.UsageError("--from copies a problem as it is; leave out the other option")
    if given["statement"] and (given["kind"] or given["bundled"]):
        raise click.UsageError("--statement gives the whole problem; leave out the other option")
    from judge.cli.invocation import invocation
    from judge.cli.reproduce import retyped
    from judge.model.files import shown
    from judge.model.text import printable
    from judge.report.screen import bold
    from judge.workflows.author.new import new

    with invocation(given) as current:
        added = new(current.context, current.options, name, given["kind"], given["bundled"])
        config = current.options._replace(time_limit=None, memory_limit=None, statement=None)
        done = f"filled in {bold(name)} in" if added.was_there else f"added {bold(name)} to"
        lines = [f"{done} {printable(shown(added.workspace))}"]
        lines += (f"  {printable(shown(path))}" for path in added.files)
        lines += (f"  not understood: {printable(sentence)}" for sentence in added.unread)
        if added.unread:
            lines.append("  each is an '# unread:' comment there, to delete once it is dealt with")
        words = ["stress", name, "SOLUTION"] if given["statement"] else ["run", name]
        current.show([*lines, f"try it: {printable(retyped(['judge', *words], config))}"])
        files, unread = list(map(str, added.files)), list(added.unread)
        current.emit_fields(name, config=str(added.workspace), files=files, unread=unread)
