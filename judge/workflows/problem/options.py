"""The options that commands share, and how they change a problem."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from judge.checking import compare
from judge.formats import loose
from judge.model.errors import ConfigError, suggest
from judge.model.problem import (
    OBJECTIVES,
    PROTOCOLS,
    Comparison,
    Description,
    Passage,
    Problem,
    Source,
)
from judge.workflows.context import Context

_PATH_FLAGS = ("-I", "-L", "-isystem", "-iquote", "-include")
_DOTS = r'(?m)^[^#"\n]*(?:\.\.|[…⋯⋮]|dots\b)|(?:^|;) *\$?:\$? *(?:$|;)'  # AtCoder's notation


class Options(NamedTuple):
    """The shared options. Each one that is set overrides the problem."""

    config: Path | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    tests: Path | None = None
    generator: Path | None = None
    reference: Path | None = None
    checker: str | None = None
    interactor: Path | None = None
    validator: Path | None = None
    filter: str | None = None
    protocol: str | None = None
    input: str | None = None
    constraints: str | None = None
    statement: Path | None = None
    language: str | None = None
    seed: int | None = None
    sanitize: bool = False
    confine: bool = True
    flags: str | None = None
    objective: str | None = None
    batch_size: int | None = None  # the --count of `run`, `debug` and `gen`

    def seed_or_random(self) -> int:
        return int.from_bytes(os.urandom(4)) % 999_999 + 1 if self.seed is None else self.seed


def overridden(context: Context, problem: Problem, options: Options) -> Problem:
    def source(path: str | Path) -> Source:
        protocol: Any = options.protocol or "testlib"
        if protocol not in PROTOCOLS:
            raise ConfigError(f"'{protocol}' is not a protocol; {suggest(protocol, PROTOCOLS)}")
        return Source(existing(path), protocol=protocol)

    changes: dict[str, Any] = {
        role: source(path)
        for role in ("generator", "reference", "interactor")
        if (path := getattr(options, role))
    }
    if options.validator:
        changes["validators"] = (source(options.validator),)
    if options.filter:
        changes["filter"] = "reference" if options.filter == "reference" else source(options.filter)
    if options.generator:  # the plan's arguments were meant for another one
        changes["plan"] = None
        if any(subtask.args or subtask.constraints for subtask in problem.subtasks):
            changes["subtasks"] = ()
            context.note("with another generator, the problem's subtasks are left out")
    if options.checker:
        built_in = None if os.path.isfile(options.checker) else _comparison(options.checker)
        changes["checkers"] = (built_in or source(options.checker),)
    if options.time_limit:
        changes |= {"limits": problem.limits._replace(time=options.time_limit), "inference": None}
    if options.memory_limit:
        changes["limits"] = changes.get("limits", problem.limits)._replace(
            memory=options.memory_limit
        )
    if options.input or options.constraints:
        changes["description"] = _description(problem, options)
    if options.objective:
        if options.objective not in OBJECTIVES:
            raise ConfigError(f"'{options.objective}' is not an objective; choose max or min")
        changes["objective"] = options.objective
    problem = problem._replace(**changes, batch_size=options.batch_size)
    if problem.objective and problem.subtasks:
        context.note("with an objective, the problem's subtasks are left out")
        plan = problem.plan and tuple(batch._replace(subtask=None) for batch in problem.plan)
        problem = problem._replace(subtasks=(), plan=plan)
    if problem.description and re.search(_DOTS, problem.description.input.text):
        from judge.statements.drawn_input import translated

        problem = problem._replace(description=translated(problem.description))
    if options.tests:
        found = loose.read(Path(os.path.abspath(options.tests)), context.cache)
        problem = found.amend(problem._replace(tests=found.tests, plan=(), subtasks=()))
    return problem


def _comparison(text: str) -> Comparison | None:
    if name := compare.standard_name(text):
        return Comparison(name)
    from judge.formats.yaml.schema import float_comparison

    try:
        if comparison := float_comparison(text):
            return comparison
    except ValueError as error:
        raise ConfigError(f"--checker: {error}") from None
    if not Path(text).suffix and not os.path.exists(text):
        raise ConfigError(
            f"--checker: '{text}' is no file or built-in comparison; {suggest(text, compare.NAMES)}"
        )
    return None


def _description(problem: Problem, options: Options) -> Description:
    old = problem.description
    if options.input:
        old = Description(Passage(options.input, "--input"), old.constraints if old else ())
    if old is None:
        raise ConfigError("--constraints needs --input, the format that they constrain")
    if not options.constraints:
        return old
    # A statement's own stay, so that one more line is enough for a sentence that was not read.
    kept = old.constraints if problem.has_statement and not options.input else ()
    return old._replace(constraints=(*kept, Passage(options.constraints, "--constraints")))


def compiler_flags(text: str) -> tuple[str, ...]:
    """With their paths made absolute, since compilers do not run in the current folder."""
    import shlex

    try:
        words = shlex.split(text)
    except ValueError as error:
        raise ConfigError(f"--flags: {str(error).lower()}; quote them as in a shell") from None
    flags: list[str] = []
    for word in words:
        if flags and flags[-1] in _PATH_FLAGS and os.path.exists(os.path.expanduser(word)):
            word = os.path.abspath(os.path.expanduser(word))
        elif word.startswith(("-I", "-L")) and word not in _PATH_FLAGS:
            word = word[:2] + os.path.abspath(os.path.expanduser(word[2:]))
        elif os.path.splitext(word)[1] and os.path.isfile(os.path.expanduser(word)):
            word = os.path.abspath(os.path.expanduser(word))  # another source, or a library
        flags.append(word)
    return tuple(flags)


def existing(word: str | Path) -> Path:
    if not os.path.exists(word):
        raise ConfigError(f"{word}: no such file")
    return Path(os.path.abspath(word))
