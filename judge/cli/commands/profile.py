"""`judge profile`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command(
    "profile",
    cls=SectionedCommand,
    common="statement input constraints generator seconds time_limit memory_limit html",
)
@options.words()
@click.option(
    "--for",
    "seconds",
    type=options.DURATION,
    default="20s",
    show_default=True,
    help="How long to take.",
)
@options.subtask
@options.statement
@options.shared()
@options.diagnose
@options.html
def command(words: tuple[str, ...], **given: Any) -> None:
    """Measure growth, and search for the slowest input.

    Times the solution on random inputs of rising size, names how its time and memory grow, and
    predicts them at the largest size. The rest of the time goes to finding a slower input of that
    size. Exits with 1 if a limit is or would be broken. Answers are not checked.
    """
    from pathlib import Path

    from judge.cli import reproduce
    from judge.cli.invocation import invocation
    from judge.formats.failures import test_name
    from judge.model.files import shown
    from judge.report import terminal
    from judge.report.profile import summary
    from judge.workflows.problem import target
    from judge.workflows.profile import measure

    with invocation(given) as current:
        context, settings = current.context, current.options
        found = target.resolve(context, words, settings, helpers=True)
        result = measure.profile(context, found, settings, given["seconds"], given["subtask"])
        current.conclude(result.conclusion, interrupted=result.interrupted)
        replay = ""
        if result.worst and (path := result.worst.path):
            kept = reproduce.for_saved_input(settings, found)._replace(reference=None)
            if result.worst.result.verdict == "AC":
                test, kept = path.stem, kept._replace(tests=Path(shown(path.parent)))
                if found.inferred_from:  # --tests can keep a file's name from telling the problem
                    words = (found.problem.name, *words)
                    kept = kept._replace(config=Path(shown(found.inferred_from)))
            else:
                test = test_name(path)
            replay = reproduce.retyped(["judge", "run", *words, "--test", test], kept)
        current.show(summary.lines(result, replay))
        if given["diagnose"] and not result.interrupted:
            result = measure.diagnosed(context, found, settings, result)
            current.show(terminal.diagnoses([result.worst.diagnosis] if result.worst else []))
        current.show_outcome(result.conclusion)
        current.write_reports(result)
        unread = found.problem.stated_caveats.sentences
        current.emit({**summary.profile_document(result, context.notes), "unread": unread})
