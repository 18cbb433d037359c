"""`judge verify`."""

import sys
from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("verify", cls=SectionedCommand, common="config seed json")
@options.problem(required=False)
@options.shared()
def command(problem: str | None, **given: Any) -> None:
    """Audit a problem's tests, programs and expected verdicts.

    With no PROBLEM, audit every problem in problems.yaml.
    """
    from judge.cli.invocation import invocation
    from judge.model.errors import ConfigError
    from judge.model.outcome import Conclusion
    from judge.report import checklists, documents
    from judge.workflows.author.verify.checks import verify
    from judge.workflows.problem.target import workspaces

    with invocation(given) as current:
        own = [] if problem else workspaces(current.options.config, bundled=False)
        names = [problem] if problem else [name for space in own for name in space.entries]
        if not names:
            raise ConfigError(
                "there is no problems.yaml with problems here; name one, as in: judge verify astral"
            )
        checks: list[dict[str, Any]] = []
        for name in names:
            found = current.problem(name)
            results = verify(current.context, found, current.options)
            current.show(checklists.verify_lines(found.name, results, wraps=sys.stdout.isatty()))
            checks += (checklists.check_fields(found.name, check) for check in results)
        failed = [None for check in checks if check["ok"] is False]
        conclusion = Conclusion.of([*failed, *current.context.doubts])
        current.conclude(conclusion)
        if conclusion.doubts:
            current.show_outcome(conclusion)
        named = found.name if problem else None
        current.emit(
            {**documents.document(named, conclusion, current.context.notes), "checks": checks}
        )
