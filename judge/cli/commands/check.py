"""`judge check`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("check", cls=SectionedCommand, common="input constraints validator checker subtask")
@options.problem()
@click.argument(
    "paths", nargs=-1, required=True, type=options.FILE, metavar="INPUT [OUTPUT [ANSWER]]"
)
@click.option("--subtask", metavar="NAME", help="Also check this subtask's constraints.")
@options.shared(solutions=False)
def command(problem: str, paths: tuple[str, ...], **given: Any) -> None:
    """Validate an input; with an output, run the checker on it."""
    if len(paths) > 3:
        raise click.UsageError("give at most an input, an output and an answer")
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.model.outcome import Conclusion
    from judge.model.verdict import Verdict
    from judge.report import checklists
    from judge.workflows.author.check import check

    input = Path(paths[0])
    output = Path(paths[1]) if len(paths) > 1 else None
    answer = Path(paths[2]) if len(paths) > 2 else None
    with invocation(given) as current:
        found, subtask = current.problem(problem), given["subtask"]
        done = check(current.context, found, current.options, subtask, input, output, answer)
        verdict, message, score = None, "", None
        if done.invalid or done.validated:
            current.show([checklists.input_line(paths[0], done.invalid)])
        if done.decision:
            verdict = Verdict.AC if done.decision.accepted else Verdict.WA
            message, score = done.decision.message, done.decision.score
            current.show([checklists.output_line(paths[1], verdict, message, score)])
        ok = not done.invalid and verdict != Verdict.WA
        valid = not done.invalid if done.validated else None
        current.conclude(Conclusion.sure(ok))
        message = done.invalid or message
        current.emit_fields(
            found.name, ok, valid=valid, verdict=verdict, message=message, score=score
        )
