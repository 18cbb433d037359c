"""`judge grade`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("grade", cls=SectionedCommand, common="csv html rejudge")
@click.argument("folder", type=options.FILE)
@click.argument("problems", nargs=-1, metavar="[PROBLEM]...")
@click.option("--csv", type=options.FILE, metavar="FILE", help="Also write the table as CSV.")
@options.html
@click.option("--rejudge", is_flag=True, help="Run every test again, even if nothing has changed.")
@options.shared("config", "time_limit", "memory_limit", "seed", "confine", "jobs", "json")
@options.cluster
def command(folder: str, problems: tuple[str, ...], **given: Any) -> None:
    """Judge a class: a table of people by problems.

    Each solution is FOLDER/PERSON/PROBLEM.cpp, in any language and any case. The problems are
    all those in problems.yaml, or the ones that you name. A later run judges only what has changed.
    """
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.model.outcome import Conclusion

    with invocation(given) as current:
        from judge.model import files
        from judge.report import documents, grade
        from judge.workflows.grade import table

        result = table.grade(current.context, folder, problems, current.options, given["rejudge"])
        current.conclude(Conclusion.sure(True), result.error)
        current.show(grade.lines(result))
        if given["csv"]:
            files.write(Path(given["csv"]), grade.as_csv(result))
        current.write_reports(result)
        if current.json:
            current.emit(documents.grade_document(result, current.context.notes))
