"""One invocation of a command: its options, output, signals, errors and exit code."""

import contextlib
import errno
import io
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NoReturn

import click

from judge.cli import (
    BAD_USE,
    BROKEN,
    FAILED,
    INTERNAL,
    INTERRUPTED,
    PASSED,
    UNDECIDED,
    internal_fault,
    reproduce,
)
from judge.model import files
from judge.model.errors import ConfigError, JudgeError, ProblemError
from judge.model.outcome import Conclusion, Outcome
from judge.model.problem import Problem
from judge.model.text import printable
from judge.model.verdict import Verdict
from judge.report import outcome, report_files
from judge.report.screen import Screen, bad, badge
from judge.workflows.context import Context, open_context
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import resolve

_STATUS = {Outcome.PASSED: PASSED, Outcome.FAILED: FAILED, Outcome.UNDECIDED: UNDECIDED}
_PATHS = ("config", "tests", "generator", "reference", "interactor", "validator", "statement")


class Invocation:
    context: Context

    def __init__(self, given: dict[str, Any]) -> None:
        values = {name: given[name] for name in Options._fields if given.get(name) is not None}
        values |= {name: Path(values[name]) for name in _PATHS if name in values}
        self.options = Options(**values)
        self.json: bool = given.get("json", False)
        self.screen = Screen()
        self.status = PASSED
        self._given = given
        self._documented = False

    def problem(self, word: str | None) -> Problem:
        """The problem of that name, or with none the one that the options describe."""
        found = resolve(self.context, [word] if word else [], self.options)
        if word and not (found.named or found.inferred_from):
            raise ConfigError(f"{word} is not a problem; 'judge list' shows them")
        return found.problem

    def show(self, lines: Iterable[str]) -> None:
        """Text for people; nothing under --json."""
        if not self.json:
            with _closed_pipe_ignored():
                self.screen.show(lines)

    def write(self, data: bytes) -> None:
        self.screen.clear()
        with _closed_pipe_ignored():
            sys.stdout.buffer.write(data)
            sys.stdout.flush()

    def emit(self, document: Mapping[str, object]) -> None:
        """The one document of --json; nothing without it."""
        if self.json and not self._documented:
            import json

            self._documented = True
            self.write(json.dumps(document).encode() + b"\n")

    def emit_fields(self, problem: str | None, ok: bool = True, **fields: object) -> None:
        """A document of the fields that all have, and these."""
        from judge.report import documents

        self.emit(
            {**documents.document(problem, Conclusion.sure(ok), self.context.notes), **fields}
        )

    def write_reports(self, result: object) -> None:
        """Writes the files that --junit and --html ask for."""
        if path := self._given.get("junit"):
            from judge.report import junit

            report_files.write(Path(path), "junit", junit.render(result))
        if path := self._given.get("html"):
            from judge.report import html

            report_files.write(Path(path), "html", html.render(result))

    def conclude(self, conclusion: Conclusion, error: str = "", interrupted: bool = False) -> None:
        self.status = (
            INTERRUPTED if interrupted else BROKEN if error else _STATUS[conclusion.outcome]
        )

    def show_outcome(self, conclusion: Conclusion, detail: str = "") -> None:
        """The last lines, unless the problem is broken."""
        if self.status != BROKEN:
            self.show(outcome.lines(conclusion, detail))

    def fail(self, status: int, mark: str, message: str) -> None:
        from judge.report import documents

        self.status = status
        self.screen.aside(f"{mark} {printable(message)}")
        with contextlib.suppress(OSError):
            self.emit(documents.document(None, Conclusion.sure(False), error=message))


@contextlib.contextmanager
def _closed_pipe_ignored() -> Iterator[None]:
    """`judge run | head` still ends with the verdict's exit code."""
    try:
        yield
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            raise


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


@contextlib.contextmanager
def invocation(given: dict[str, Any]) -> Iterator[Invocation]:
    """Ends the process, with the invocation's status."""
    for fd in range(3):
        try:
            os.fstat(fd)
        except OSError:  # closed at start: fill it, or the next file opened would get its number
            os.open(os.devnull, os.O_RDWR)
    sys.stdout, sys.stderr = (s or open(os.devnull, "w") for s in (sys.stdout, sys.stderr))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    current = Invocation(given)
    try:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
                signal.signal(number, _interrupt)
        for option in filter(given.get, report_files.OPTIONS):
            report_files.require_replaceable(Path(given[option]), option)
        words = click.get_current_context().params.get("words", ())
        jobs, cluster = given.get("jobs"), given.get("cluster")
        with open_context(jobs, current.screen, cluster) as current.context:
            current.context.verbose = bool(given.get("verbose"))
            current.context.retyping = reproduce.retyping(sys.argv[1:], words, current.options)
            yield current
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        current.fail(INTERRUPTED, bad("judge:"), "interrupted")
    except ProblemError as error:
        current.fail(BROKEN, badge(Verdict.JE), str(error))
    except JudgeError as error:
        current.fail(BAD_USE, bad("error:"), str(error))
    except OSError as error:
        message = str(error.strerror or error)
        if isinstance(error.filename, (str, os.PathLike)):
            message = f"{files.shown(os.fsdecode(error.filename))}: {message}"
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            message += "; free some space"
        current.fail(BAD_USE, bad("error:"), message)
    except Exception:
        current.fail(INTERNAL, bad("error:"), internal_fault())
    current.screen.clear()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(current.status)  # all is closed, and taking the interpreter apart would only cost time
