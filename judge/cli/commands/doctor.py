"""`judge doctor`."""

from typing import Any

import click

from judge.cli import options


@click.command("doctor")
@options.shared("config", "json")
def command(**given: Any) -> None:
    """Try this machine's toolchains, limits and protections."""
    from judge.cli.invocation import invocation
    from judge.model.text import printable
    from judge.report.checklists import doctor_lines
    from judge.report.screen import bold
    from judge.workflows.doctor.checks import examine
    from judge.workflows.problem.target import user_defaults, workspaces

    with invocation(given) as current:
        own = next(iter(workspaces(current.options.config, bundled=False)), None) or user_defaults()
        health = examine(current.context, own.languages if own else ())
        cache, cores = str(current.context.cache.root.parent), current.context.pool.jobs
        current.show(doctor_lines("Toolchains", health.toolchains))
        current.show(doctor_lines("Limits", health.limits, f"{health.method}: {health.how}"))
        current.show(doctor_lines("Protections", health.protections))
        current.show([f"{bold('Cache')}  {printable(cache)}", f"{bold('Cores')}  {cores}"])
        current.emit_fields(
            None,
            method=health.method,
            toolchains=[finding._asdict() for finding in health.toolchains],
            limits=[finding._asdict() for finding in health.limits],
            protections=[finding._asdict() for finding in health.protections],
            cache=cache,
            cores=cores,
        )
