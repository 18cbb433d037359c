"""The result of `strengthen` as lines of text, and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence

from judge.model.files import shown
from judge.model.text import printable
from judge.model.units import count
from judge.report import documents, terminal
from judge.report.screen import bold, columns, dim, table
from judge.workflows.author.strengthen import spares
from judge.workflows.author.strengthen.mutants import Mutant
from judge.workflows.author.strengthen.steps import StrengthenResult
from judge.workflows.events import Note


def lines(result: StrengthenResult) -> Iterator[str]:
    added = count(len(result.added), "test") if result.added else "no test"
    yield f"{bold(f'Added {added}')} {dim(f'of {result.inputs:,} tried, with seed {result.seed}')}"
    needed = [test for test in result.added if not test.note.startswith(spares.NOTE)]
    for test in needed:
        path, note = printable(shown(str(test.input))), printable(test.note)
        room = max(40, columns() - len(path) - 4)
        yield f"  {path}  {textwrap.shorten(note, room, placeholder=' ...')}"
    if spare := len(result.added) - len(needed):
        yield f"  {count(spare, 'spare test')}, for the mistakes that no mutant makes"
    if not result.run:  # after Ctrl-C, a mutant may be alive for want of a try
        return
    yield from terminal.run_lines(result.run)
    if result.survivors:
        survived = bold(f"{len(result.survivors)} of {count(result.mutants, 'mutant')} survived")
        yield f"{survived} {dim('(a change may leave the program right)')}"
        yield from (f"  {line}" for line in table(list(map(_survivor, result.survivors))))


def _survivor(mutant: Mutant) -> list[str]:
    return [f"{printable(mutant.path)}:{mutant.line}", dim(mutant.kind), printable(mutant.changed)]


def outcome(result: StrengthenResult) -> str:
    killed = f"{result.mutants - len(result.survivors)} of {count(result.mutants, 'mutant')} killed"
    parts = [
        terminal.run_outcome(result.run) if result.run else "",
        killed if result.mutants else "",
    ]
    return "; ".join(filter(None, parts))


def document(result: StrengthenResult, notes: Sequence[Note]) -> dict[str, object]:
    run = documents.run_document(result.run, ()) if result.run else None
    return {
        **documents.document(result.problem, result.conclusion, notes),
        "seed": result.seed,
        "inputs": result.inputs,
        "added": [
            {"name": test.name, "path": str(test.input), "note": test.note} for test in result.added
        ],
        "solutions": run["solutions"] if run else [],
        "mutants": result.mutants,
        "survivors": [
            {
                "path": one.path,
                "line": one.line,
                "kind": one.kind,
                "original": one.original,
                "changed": one.changed,
            }
            for one in result.survivors
        ],
    }
