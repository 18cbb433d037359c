"""`judge debug`."""

from typing import Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand


@click.command("debug", cls=SectionedCommand, common="test only_print flags")
@options.words()
@click.option("--test", "test", metavar="NAME", help="Debug on this test, even if it passes.")
@click.option("--print", "only_print", is_flag=True, help="Only print the debugger's command.")
@options.batch_size
@options.statement
@options.shared()
def command(words: tuple[str, ...], **given: Any) -> None:
    """Open gdb, lldb or pdb on a failing test.

    That is the newest saved failure that still fails, or else the first test that does. After a
    crash the debugger runs to it; otherwise it stops at the start.
    """
    import shlex
    import signal
    import subprocess

    from judge.cli.invocation import invocation
    from judge.cli.reproduce import pasteable
    from judge.model.errors import CompileError
    from judge.model.outcome import Conclusion
    from judge.report import terminal
    from judge.workflows.debug.debuggers import open_session
    from judge.workflows.problem import target

    with invocation(given) as current:
        context = current.context
        found = target.resolve(context, words, current.options)
        try:
            session = open_session(context, found, current.options, given["test"])
        except CompileError as error:
            current.conclude(Conclusion.sure(False))
            current.show(terminal.compile_error(found.solutions[0].name, str(error)))
            current.emit_fields(found.problem.name, False, verdict="CE", message=str(error))
            return
        result = session.failing.result
        outcome = f"{result.verdict} on {result.name}" if result.checked else f"on {result.name}"
        context.note(outcome + (f": {result.message}" if result.message else ""))
        if not found.problem.is_batch:
            context.note("its input is a recording of what the interactor sent to the last run")
        if current.json or given["only_print"]:
            current.show([pasteable(session.argv)])
            current.emit_fields(
                found.problem.name,
                debugger=session.debugger,
                command=shlex.join(session.argv),
                test=result.name,
                verdict=result.verdict.value,
                message=result.message,
                input=str(session.input),
            )
            return
        if not session.runs_on:
            context.note(f"{session.debugger} stops at the start: 'next' steps, 'continue' runs on")
        context.pool.close()
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the debugger
        current.conclude(Conclusion.sure(subprocess.run(session.argv).returncode == 0))
