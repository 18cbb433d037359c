"""The arguments and options that several commands take."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Callback = TypeVar("Callback", bound=Callable[..., Any])


class Amount(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """A time or size, read by the function of that name in `judge.model.units`."""

    def __init__(self, name: str, parser: str) -> None:
        self.name, self.parser = name, parser

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from judge.model import units

        try:
            return getattr(units, self.parser)(str(value))
        except ValueError as error:
            self.fail(str(error), param, ctx)


DURATION = Amount("time", "parse_duration")
FILE = click.Path(readable=False)


def _complete(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    """Problem names first, then files."""
    from pathlib import Path

    from click.shell_completion import CompletionItem

    from judge.model.errors import JudgeError
    from judge.workflows.problem.target import workspaces

    names: list[str] = []
    if not ctx.params.get(param.name or ""):  # only the first word can be a problem
        config = ctx.params.get("config")
        with contextlib.suppress(JudgeError):
            for workspace in workspaces(Path(config) if config else None):
                names += (name for name in workspace.entries if name.startswith(incomplete))
    if not names:
        return [CompletionItem(incomplete, type="file")]
    # Shells take either plain words or a request to complete files, not both.
    files = sorted(f for f in os.listdir() if f.startswith(incomplete) and not f.startswith("."))
    return [CompletionItem(word) for word in [*dict.fromkeys(names), *files]]


def problem(required: bool = True) -> Callable[[Callback], Callback]:
    return click.argument("problem", required=required, shell_complete=_complete)


def words(usage: str = "[PROBLEM] SOLUTION") -> Callable[[Callback], Callback]:
    return click.argument("words", nargs=-1, required=True, metavar=usage, shell_complete=_complete)


def _file(*flags: str, help: str) -> Callable[[Callback], Callback]:
    return click.option(*flags, type=FILE, metavar="FILE", help=help)


def _switch_off(name: str, help: str) -> Callable[[Callback], Callback]:
    return click.option(
        f"--no-{name}", name, is_flag=True, flag_value=False, default=True, help=help
    )


batch_size = click.option(
    "-n",
    "--count",
    "batch_size",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many random tests to generate (default 20, or the plan's).",
)
cluster = click.option(
    "--cluster",
    metavar="ADDRESS",
    help="Run the tests on this Dask scheduler's workers; 'local' starts one to try it.",
)
diagnose = _switch_off("diagnose", help="Do not look for the failing line.")
html = _file("--html", help="Also write a report as one web page.")
junit = _file("--junit", help="Also write a JUnit XML report.")
shrink_for = click.option(
    "--shrink-for", type=DURATION, default="8s", show_default=True, help="How long to shrink."
)
statement = _file("--statement", help="Take the problem from its statement; - is standard input.")
subtask = click.option("--subtask", metavar="NAME", help="Keep to this subtask's inputs.")

_ALL = {
    "config": _file("--config", help="Use this problems.yaml, not the nearest one."),
    "time_limit": click.option(
        "-t",
        "--time-limit",
        type=Amount("time", "parse_time_limit"),
        help="CPU time for each run, such as 2s or 500ms.",
    ),
    "memory_limit": click.option(
        "-m",
        "--memory-limit",
        type=Amount("size", "parse_size"),
        help="Peak memory, such as 256MiB.",
    ),
    "tests": click.option(
        "--tests",
        type=FILE,
        metavar="DIR_OR_ZIP",
        help="Use these tests in place of the problem's.",
    ),
    "generator": _file("--generator", help="Makes random tests."),
    "input": click.option(
        "--input", metavar="TEXT", help="The input format, with ';' between lines: 'n; a[n]'."
    ),
    "constraints": click.option(
        "--constraints", metavar="TEXT", help="Its constraints: '1 <= n <= 10^5; |a| <= 10^9'."
    ),
    "reference": _file(
        "--reference", "--brute", help="A trusted solution that writes the answers."
    ),
    "checker": click.option(
        "--checker",
        metavar="NAME_OR_FILE",
        help="tokens, lines, exact, yesno, unordered, float:1e-6, a testlib name, or a program.",
    ),
    "interactor": _file("--interactor", help="Talks to the solution."),
    "objective": click.option(
        "--objective",
        type=click.Choice(["max", "min"]),
        help="A scored problem: the checker's number is the test's score.",
    ),
    "validator": _file("--validator", help="Accepts valid inputs."),
    "filter": click.option(
        "--filter",
        metavar="FILE",
        help="Drop the inputs that it rejects; 'reference' means the reference's assertions.",
    ),
    "protocol": click.option(
        "--protocol",
        type=click.Choice(["testlib", "icpc", "boj", "atcoder", "cms"]),
        help="How a checker, interactor or validator is called (default testlib); boj and cms "
        "are input answer output, and atcoder is for its vis and tester.",
    ),
    "language": click.option(
        "-l", "--language", metavar="NAME", help="The solutions' language, such as pypy."
    ),
    "flags": click.option(
        "--flags", metavar="TEXT", help="More compiler flags for the solutions: '-DLOCAL -Wall'."
    ),
    "seed": click.option(
        "--seed", type=click.IntRange(min=0), metavar="N", help="Chooses the random tests."
    ),
    "sanitize": click.option(
        "--sanitize", is_flag=True, help="Build C, C++ and Rust solutions with run-time checks."
    ),
    "confine": _switch_off("confine", help="Let solutions read and write any file."),
    "jobs": click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Tests at a time (default: the usable cores, or a cluster's).",
    ),
    "json": click.option("--json", "json", is_flag=True, help="Print one JSON document instead."),
}
_FOR_SOLUTIONS = ("language", "flags", "sanitize", "confine")


def shared(*only: str, solutions: bool = True) -> Callable[[Callback], Callback]:
    """Adds the named shared options, or all; `solutions=False` leaves out those about solutions."""
    names = [name for name in only or _ALL if solutions or name not in _FOR_SOLUTIONS]

    def decorate(function: Callback) -> Callback:
        for name in reversed(names):
            function = _ALL[name](function)
        return function

    return decorate
