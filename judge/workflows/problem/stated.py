"""Joins a statement to a problem and to the options that come with it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from judge.model import files
from judge.model.errors import ConfigError
from judge.model.problem import Condition, Limits, Problem
from judge.statements.reading import Reading
from judge.workflows.context import Context
from judge.workflows.problem import statement
from judge.workflows.problem.options import Options

_PLAIN_RANGE = r"(?:[-\d\s^*e]+<=?)?[\w\s,|\[\]]+(?:[<>=]=?[-\d\s^*e]+)?"


def with_statement(
    context: Context, problem: Problem, options: Options, candidates: Sequence[Path] = ()
) -> Problem:
    """The one that the options name, or else the first of the `candidates` that is one."""
    own = options.constraints or ""
    if options.statement:
        given = statement.read(context, options.statement, own)
        return _with_reading(context, problem, given, options)
    if not (reading := _first_statement(context, candidates, own)):
        return problem
    if any(test.sample for test in problem.tests):  # which are exact, as a copy's may not be
        reading = reading._replace(samples=())
    return _with_reading(context, problem, reading, options)


def _first_statement(context: Context, paths: Sequence[Path], own: str) -> Reading | None:
    """a.txt may as well be an input, and a.md notes."""
    for path in paths:
        try:
            reading = statement.read(context, path, own)
        except ConfigError as error:
            context.note(f"no statement is used: {error}")
            continue
        if reading.input or reading.samples or reading.interactive:
            context.note(f"using {files.shown(path)} as the statement")
            return reading
        context.note(f"{files.shown(path)} is not used, as it has no input format and no sample")
    return None


def _with_reading(
    context: Context, problem: Problem, reading: Reading, options: Options
) -> Problem:
    described = bool(options.input or options.constraints)
    try:
        problem = statement.amended(problem, reading, described)
    except ConfigError as error:
        problem = statement.amended(problem, reading._replace(input=None), True)
        problem = problem._replace(obstacle=str(error))
    problem = _with_assumed_limits(context, problem, reading, options)._replace(has_statement=True)
    return _covered_by(context, problem, options) if described else problem


def _with_assumed_limits(
    context: Context, problem: Problem, reading: Reading, options: Options
) -> Problem:
    """The defaults are assumptions, unlike the limits that problems.yaml gives."""
    default = Limits()
    if not (reading.time_limit or options.time_limit) and problem.limits.time == default.time:
        context.note(f"the statement gives no time limit, so it is {default.time:g} s; -t sets it")
        problem = problem._replace(assumed_limits=("time",))
    given = reading.memory_limit or options.memory_limit
    if not given and problem.limits.memory == default.memory:
        problem = problem._replace(assumed_limits=(*problem.assumed_limits, "memory"))
    return problem


def _covered_by(context: Context, problem: Problem, options: Options) -> Problem:
    """Without the conditions that the user's own constraints speak of. A plain range may only be
    there to spare the brute force, so it answers an assumption and no sentence."""
    caveats, lines = problem.stated_caveats, re.split("[;\n]", options.constraints or "")
    if options.input:  # it replaces all that was read
        return problem._replace(stated_caveats=caveats._replace(unread=(), guesses=()))

    def is_open(condition: Condition, lines: list[str]) -> bool:
        for line in filter(str.strip, lines):
            if not condition.names or set(condition.names) & set(re.findall(r"[^\W\d]+", line)):
                context.note(f"'{line.strip()}' is taken to cover: {condition.text}")
                return False
        return True

    promises = [line for line in lines if not re.fullmatch(_PLAIN_RANGE, line)]
    unread = tuple(one for one in caveats.unread if is_open(one, promises))
    guesses = tuple(
        one for one in caveats.guesses if is_open(one, lines if one.names else promises)
    )
    return problem._replace(stated_caveats=caveats._replace(unread=unread, guesses=guesses))
