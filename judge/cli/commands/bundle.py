"""`judge bundle`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("bundle", cls=SectionedCommand, common="flags language json")
@options.words()
@options.statement
@options.shared(
    *("config", "time_limit", "memory_limit", "tests", "checker", "interactor", "protocol"),
    *("input", "constraints", "language", "flags", "confine", "jobs", "json"),
)
def command(words: tuple[str, ...], **given: Any) -> None:
    """Print one file to submit, with your own headers or modules in it.

    The file is built alone and judged on the samples. All else goes to standard error, as in:
    judge bundle a.cpp > submit.cpp
    """
    from judge.cli import reproduce
    from judge.cli.invocation import invocation
    from judge.report import bundle as report
    from judge.report import terminal
    from judge.workflows.bundle import bundling
    from judge.workflows.events import Judged
    from judge.workflows.problem import target

    with invocation(given) as current:
        context, settings = current.context, current.options
        found = target.resolve(context, words, settings)
        judged: list[Judged] = []
        made, result = bundling.bundle(context, found, settings, judged.append)
        current.conclude(result.conclusion, result.error)
        if current.json:
            current.emit(report.document(made, result, context.notes))
            return
        if made:
            current.write(made.text)
        again = reproduce.on_one_test(words, found, settings)
        failures = (one._replace(verbose=False) for one in judged if one.first_failure)
        lines = [line for one in failures for line in terminal.judged_lines(one, again)]
        current.screen.aside("\n".join([*lines, *report.lines(made, result)]))
