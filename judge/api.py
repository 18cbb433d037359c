"""`judge.run` and `judge.stress`: the commands as functions that return what `--json` prints."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from judge.model import units
from judge.model.errors import ConfigError, suggest
from judge.report.documents import RunDocument, StressDocument, run_document, stress_document
from judge.workflows.context import open_context
from judge.workflows.explain import diagnosis
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.run import on_tests as running
from judge.workflows.stress import search as stressing

StrPath = str | os.PathLike[str]


class SharedOptions(TypedDict, total=False):
    """The command line's shared options, under the same names."""

    config: StrPath
    time_limit: float | str
    memory_limit: int | str
    tests: StrPath
    generator: StrPath
    reference: StrPath
    checker: StrPath
    interactor: StrPath
    validator: StrPath
    filter: StrPath
    protocol: str
    objective: str
    input: str
    constraints: str
    statement: StrPath
    language: str
    flags: str
    seed: int
    sanitize: bool
    confine: bool


class RunOptions(SharedOptions, total=False):
    count: int


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("config", "tests", "generator", "reference", "interactor", "validator"), Path),
    "statement": Path,
    "time_limit": lambda value: units.parse_time_limit(str(value)),
    "memory_limit": lambda value: units.parse_size(str(value)),
    **dict.fromkeys(("checker", "filter"), os.fspath),
    "seconds": lambda value: units.parse_duration(str(value)),
}


def _converted(name: str, value: Any) -> Any:
    try:
        return _CONVERSIONS[name](value) if name in _CONVERSIONS and value is not None else value
    except ValueError as error:
        raise ConfigError(f"{name}: {error}") from None


def _options(given: SharedOptions, **counts: int | None) -> Options:
    """`counts` are only checked: each must be positive, if it is given."""
    known = SharedOptions.__annotations__
    for name in given:
        if name not in known:
            raise TypeError(f"unknown option '{name}'; {suggest(name, known)}")
    for name, value in counts.items():
        if value is not None and value < 1:
            raise ConfigError(f"{name} must be 1 or more")
    return Options(**{name: _converted(name, value) for name, value in given.items()})


def run(
    problem: StrPath,
    *solutions: StrPath,
    test: Sequence[str] | str = (),
    subtask: Sequence[str] | str = (),
    diagnose: bool = True,
    jobs: int | None = None,
    **options: Unpack[RunOptions],
) -> RunDocument:
    """`judge run`. Raises `ConfigError` where the command would exit with 2."""
    count = options.pop("count", None)
    settings = _options(options, jobs=jobs, count=count)._replace(batch_size=count)
    tests, subtasks = ([names] if isinstance(names, str) else names for names in (test, subtask))
    with open_context(jobs) as context:
        found = target.resolve(
            context, [os.fspath(word) for word in (problem, *solutions)], settings
        )
        result = running.run(context, found, settings, running.Selection(tests, subtasks))
        if diagnose:
            result = diagnosis.of_run(context, found, settings, result)
        return run_document(result, context.notes)


def stress(
    problem: StrPath,
    solution: StrPath | None = None,
    *,
    seconds: float | str | None = None,
    count: int | None = None,
    subtask: str | None = None,
    diagnose: bool = True,
    jobs: int | None = None,
    **options: Unpack[SharedOptions],
) -> StressDocument:
    """`judge stress`; `seconds` is its `--for`. Raises `ConfigError` where it would exit with 2."""
    settings = _options(options, jobs=jobs, count=count)
    budget = stressing.Budget(_converted("seconds", seconds), count, subtask=subtask)
    words = [os.fspath(word) for word in (problem, solution) if word is not None]
    with open_context(jobs) as context:
        found = target.resolve(context, words, settings, helpers=True)
        result = stressing.stress(context, found, settings, budget)
        if result.interrupted:
            raise KeyboardInterrupt
        if diagnose:
            result = diagnosis.of_stress(context, found, settings, result)
        return stress_document(result, context.notes)
