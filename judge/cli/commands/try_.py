"""`judge try`."""

from typing import TYPE_CHECKING, Any

import click

from judge.cli import options
from judge.cli.sections import SectionedCommand

if TYPE_CHECKING:
    from judge.cli.invocation import Invocation
    from judge.model.problem import Test
    from judge.workflows.run.by_hand import PreparedTrial, Tried

_TERMINAL_LINE = 4095  # bytes; Linux drops the rest of a longer line


@click.command(
    "try",
    cls=SectionedCommand,
    common="save interactive time_limit memory_limit language flags sanitize",
)
@options.words("[PROBLEM] SOLUTION [INPUT]")
@click.option("--save", is_flag=True, help="Keep the input as a test for later runs.")
@click.option(
    "--interactive", is_flag=True, help="Play the interactor, even if the problem names none."
)
@options.statement
@options.shared()
@options.diagnose
def command(words: tuple[str, ...], **given: Any) -> None:
    """Run a solution on an input of your own.

    The input is the file INPUT, or what you type, paste or pipe. With an interactive problem and
    no INPUT, you play the interactor.
    """
    from pathlib import Path

    from judge.cli.invocation import invocation
    from judge.engine.verdict import of_error
    from judge.model.errors import CompileError, ConfigError
    from judge.report import by_hand as report
    from judge.report import documents, terminal
    from judge.workflows.explain import diagnosis
    from judge.workflows.problem import target
    from judge.workflows.run import by_hand

    with invocation(given) as current:
        context, settings = current.context, current.options
        names, path = by_hand.split_words(words)
        test = by_hand.file_test(Path(path)) if path not in (None, "-") else None
        found = target.resolve(context, names, settings, helpers=True)
        solution = found.only_solution("try")
        played = path is None and (given["interactive"] or found.problem.is_interactive)
        if played and given["save"]:
            raise ConfigError("a dialogue cannot be saved as a test; give the interactor's INPUT")
        try:
            ready = by_hand.PreparedTrial(context, found, settings, played)
        except CompileError as error:
            tried = by_hand.Tried(of_error(solution.name, error))
        else:
            tried = _play(current, ready) if played else ready.on_input(test or _typed(current))
            tried = ready.save(tried) if given["save"] else tried
        current.conclude(tried.conclusion, tried.error)
        current.show(report.lines(solution.name, tried, played))
        finding = ""
        if given["diagnose"] and tried.test and tried.result and not tried.invalid:
            limits = ready.built.limits
            finding = diagnosis.of_test(context, found, settings, limits, tried.test, tried.result)
            current.show(terminal.diagnoses([finding]))
        if tried.conclusion.doubts:  # otherwise the verdict is the last line
            current.show_outcome(tried.conclusion)
        name = found.problem.name
        document = documents.document(name, tried.conclusion, context.notes, tried.error)
        current.emit({**document, **report.fields(tried, finding)})


def _typed(current: "Invocation") -> "Test":
    import os

    from judge.model import caps
    from judge.model.errors import ConfigError
    from judge.model.problem import Test
    from judge.model.units import show_size

    if os.isatty(0):
        current.context.note(f"type or paste the input, and end it with {_end_key()}")
    with open(0, "rb", closefd=False) as stdin:
        data = stdin.read(caps.TEST_BYTES + 1)
    if len(data) > caps.TEST_BYTES:
        raise ConfigError(f"the input is over the limit of {show_size(caps.TEST_BYTES)}")
    if os.isatty(0) and any(len(line) == _TERMINAL_LINE for line in data.split(b"\n")):
        raise ConfigError("the terminal cut a long line short; give the input as a file or a pipe")
    return Test("try", data)


def _play(current: "Invocation", ready: "PreparedTrial") -> "Tried":
    import os

    from judge.report.by_hand import SolutionVoice

    voice = SolutionVoice()

    def heard(data: bytes) -> None:
        if not current.json:
            current.write(voice.marked(data))

    if os.isatty(0):
        current.context.note(f"you are the interactor: type its lines; {_end_key()} ends the input")
        current.context.note("the solution's lines show once it flushes them")
    tried = ready.play(0, heard)
    if voice.mid_line:
        heard(b"\n")
    return tried


def _end_key() -> str:
    import sys

    return "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
