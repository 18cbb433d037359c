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

    Each solution is FOLDER/PERSON/PROBLEM.cpp, in any language; FOLDER may also be a zip, or a
    course site's download. The problems are all those in problems.yaml, or the ones that you name.
    A later run judges only what has changed.
    """
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.model.outcome import Conclusion

    with invocation(given) as current:
        from judge.report import documents, grade, report_files
        from judge.workflows.grade import table

        reports = [Path(given[option]) for option in ("csv", "html") if given[option]]
        result = table.grade(
            current.context, folder, problems, current.options, given["rejudge"], reports
        )
        current.conclude(Conclusion.of(result.doubts), result.error)
        current.show(grade.lines(result))
        if given["csv"]:
            report_files.write(Path(given["csv"]), "csv", grade.as_csv(result))
        current.write_reports(result)
        if current.json:
            current.emit(documents.grade_document(result, current.context.notes))
