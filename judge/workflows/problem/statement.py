"""`--statement`: a problem from its statement."""

from __future__ import annotations

import re
import sys
import textwrap
from functools import partial
from pathlib import Path
from typing import Any

from judge.formats.yaml import caveats, editing
from judge.model import caps, files
from judge.model.errors import ConfigError
from judge.model.problem import (
    Comparison,
    Description,
    Limits,
    Passage,
    Problem,
    Test,
)
from judge.model.text import printable
from judge.model.units import count, show_size
from judge.statements.encoding import decoded
from judge.statements.reading import Reading, read_statement
from judge.workflows.context import Context

_NOTED = 3  # unread sentences
_STANDARD_INPUT = Path("-")
_OBSTACLE = re.compile(r"^(?:input|constraints):\d+: ")


def read(context: Context, path: Path, constraints: str = "") -> Reading:
    """`constraints` are the user's own, which add to the statement's."""
    name = "standard input" if path == _STANDARD_INPUT else files.shown(path)
    try:
        if path == _STANDARD_INPUT:
            data = sys.stdin.buffer.read(caps.STATEMENT_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                data = file.read(caps.STATEMENT_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > caps.STATEMENT_BYTES:
        limit = show_size(caps.STATEMENT_BYTES)
        raise ConfigError(f"{name} is over the limit of {limit}; give only the statement")
    if data.startswith(b"%PDF") or not data.strip():
        raise ConfigError(f"{name} holds no text; copy the statement's text into a file")
    try:
        reading = read_statement(decoded(data), constraints)
    except ConfigError as error:
        raise ConfigError(f"{name}: {error}") from None
    if reading.input and not reading.obstacle:
        bounds = _one_line(reading.constraints + constraints)
        context.note(printable(f"read as: {_one_line(reading.input)} | {bounds}"))
    for assumption in reading.assumptions:
        context.note(printable(f"assumed: {assumption}"))
    for sentence in reading.unread[:_NOTED]:
        context.note(printable(f"not understood: {sentence}"))
    if rest := reading.unread[_NOTED:]:
        context.note(f"not understood: {count(len(rest), 'more sentence')}")
    return reading


def amended(problem: Problem, reading: Reading, inputs_given: bool) -> Problem:
    """`inputs_given`: an option makes up for a format or a bound that the statement lacks."""
    if reading.obstacle and not inputs_given:
        raise ConfigError(_what_is_missing(reading))
    description = None
    if reading.input:
        constraints = Passage(reading.constraints, "the statement's constraints")
        description = Description(Passage(reading.input, "the statement's format"), (constraints,))
    sample = partial(Test, sample=True, vetted=not reading.fits_samples)
    samples = tuple(
        sample(f"sample-{number}", text.encode(), answer.encode() if answer else None)
        for number, (text, answer) in enumerate(reading.samples, 1)
    )
    comparison = _comparison(reading)
    return problem._replace(
        title=reading.title or problem.title,
        limits=_limits(reading, problem.limits),
        tests=samples + tuple(test for test in problem.tests if not (samples and test.sample)),
        input_file=reading.input_file or problem.input_file,
        output_file=reading.output_file or problem.output_file,
        description=description or problem.description,
        checkers=problem.checkers or ((comparison,) if comparison else ()),
        stated_caveats=reading.caveats,
        dialogues=(problem.dialogues or ()) if reading.interactive else problem.dialogues,
        is_assumed=bool(description) and not (reading.is_complete or inputs_given),
    )


def entry(reading: Reading, limits: Limits) -> str:
    """The problem's keys in problems.yaml."""
    fields: dict[str, Any] = {"title": reading.title} if reading.title else {}
    fields |= {
        "time_limit": f"{limits.time:g}s",
        "memory_limit": f"{limits.memory / caps.MIB:g}MiB",
    }
    text = editing.entry(fields)
    guessed = {guess.text for guess in reading.caveats.guesses}
    notes = (
        f"# assumed: {printable(note)}\n" for note in reading.assumptions if note not in guessed
    )
    constraints = caveats.comments(reading.caveats)
    if reading.obstacle:
        text += f"# To do: {printable(_OBSTACLE.sub('', reading.obstacle))}\n"
    if reading.input and reading.fits_samples:
        text += f"input: |\n{textwrap.indent(reading.input, '  ')}"
        constraints = reading.constraints + "".join(notes) + constraints
    else:
        text += editing.draft([sample for sample, _ in reading.samples])
    text += f"constraints: |\n{textwrap.indent(constraints, '  ')}" if constraints else ""
    fields = {}
    if comparison := _comparison(reading):
        fields["checker"] = {"float": reading.tolerance} if comparison.args else comparison.name
    fields |= caveats.keys(reading.caveats)
    if reading.samples:
        fields["samples"] = [
            {"input": sample, "output": answer} if answer else {"input": sample}
            for sample, answer in reading.samples
        ]
    return text + editing.entry(fields)


def limits_of(reading: Reading, time: float | None, memory: int | None) -> Limits:
    """Those that are given, or else the statement's."""
    stated = _limits(reading, Limits())
    return stated._replace(time=time or stated.time, memory=memory or stated.memory)


def _limits(reading: Reading, old: Limits) -> Limits:
    return old._replace(
        time=reading.time_limit or old.time, memory=reading.memory_limit or old.memory
    )


def _comparison(reading: Reading) -> Comparison | None:
    if reading.tolerance:
        return Comparison("float", (f"{reading.tolerance:g}",))
    if not reading.ignores_case:
        return None
    words = re.findall("[a-z]+", "".join(answer or "" for _, answer in reading.samples).lower())
    return Comparison("yesno" if set(words) <= {"yes", "no"} else "icpc")


def _one_line(text: str) -> str:
    return "; ".join(map(str.strip, text.splitlines())).replace(":; ", ": ")


def _what_is_missing(reading: Reading) -> str:
    lines = [f"the statement is not enough to make tests: {_OBSTACLE.sub('', reading.obstacle)}"]
    if reading.input:
        lines.append("  format: " + _one_line(reading.input))
        lines.append("  constraints: " + _one_line(reading.constraints))
    lines += (f"  not understood: {sentence}" for sentence in reading.unread[:8])
    remedy = "give --constraints" if reading.input else "give --input and --constraints"
    return "\n".join([*lines, f"{remedy}, or complete what 'judge new NAME --statement' writes"])
