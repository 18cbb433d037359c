"""What `judge listen` says of each problem."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from judge.formats.yaml.location import WORKSPACE_FILE
from judge.model.files import shown
from judge.model.text import printable
from judge.model.units import count
from judge.report.screen import bold, dim
from judge.workflows.listen.contest_folders import Received


def row(one: Received) -> dict[str, object]:
    return {
        "name": one.name,
        "title": one.offer.title,
        "added": one.added,
        "config": str(one.workspace),
        "solution": str(one.solution) if one.solution else None,
    }


def heading(one: Received) -> str:
    """Where a contest went, and what to type."""
    assert one.solution
    folder, words = one.workspace.parent, ["judge", "run", one.solution.name]
    if one.workspace.name != WORKSPACE_FILE:
        words += ["--config", one.workspace.name]
    command = shlex.join(words)
    if folder != Path.cwd():
        command = f"cd {shlex.quote(shown(folder))} && {command}"
    contest = bold(printable(one.offer.contest or "Problems"))
    where = f"{dim('goes to')}   {printable(shown(one.workspace))}"
    paste = (
        f"{dim('to stress')} paste each statement into its file, such as {printable(one.name)}.md"
    )
    return f"\n{contest}\n{where}\n{dim('to run')}    {printable(command)}\n{paste}"


def lines(one: Received) -> Iterator[str]:
    name = bold(printable(one.name))
    if not one.solution:
        yield f"{name} is in {printable(shown(one.workspace))} already, and is left as it is"
        return
    samples = count(len(one.offer.samples or one.offer.fields.get("dialogues", ())), "sample")
    solution = printable(one.solution.name) + ("" if one.written else " is kept")
    yield f"{name} added: {printable(one.offer.title)}  {dim(f'{samples},')} {solution}"
    yield from (f"  {note}" for note in one.offer.notes)
