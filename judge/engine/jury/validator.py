"""Whether an input is valid, and which subtasks it belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from judge.checking import protocols
from judge.checking.decision import brief
from judge.checking.reader import Reader
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.problem_programs import call, failure, input_reader, run, spec
from judge.model.errors import Reject
from judge.model.problem import Subtask, Test
from judge.programs.functions import Function


def invalid(
    built: BuiltProblem, data: bytes, subtask: Subtask | None = None, test: Test | None = None
) -> str | None:
    """Why the input is not valid, if it is not."""
    try:
        if built.description:
            spec(built, subtask).validate(data)
    except Reject as reason:
        return brief(str(reason))
    reasons = (rejection(built, validator, data, subtask, test) for validator in built.validators)
    return next(filter(None, reasons), None)


def rejection(
    built: BuiltProblem,
    program: Program,
    data: bytes,
    subtask: Subtask | None = None,
    test: Test | None = None,
) -> str | None:
    """Why one validator, or the filter, rejects the input."""
    try:
        if isinstance(program.code, Function):
            _by_function(built, program, data, subtask)
        elif program.source.calls:
            _by_calls(built, program, data, subtask, test)
        else:
            _by_program(built, program, data, subtask, test)
    except Reject as reason:
        return brief(str(reason)) or f"the {program.role} gave no reason"
    return None


def arguments(function: Function, subtask: Subtask | None) -> dict[str, object]:
    """Those of the subtask's that a validator takes."""
    return {k: v for k, v in (subtask.args if subtask else ()) if k in function.parameters}


def _by_function(
    built: BuiltProblem, program: Program, data: bytes, subtask: Subtask | None
) -> None:
    assert isinstance(program.code, Function)
    args = arguments(program.code, subtask)
    reader = Reader(data)
    if built.description:
        reader._values = input_reader(built, data)._values
    if call(program, built.program_time, reader, **args) is False:
        raise Reject(f"{program} returned False")
    # A description has already checked the layout, and a filter reads only what it needs.
    if not built.description and program.role != "filter":
        reader.end()


def _by_calls(
    built: BuiltProblem, program: Program, data: bytes, subtask: Subtask | None, test: Test | None
) -> None:
    """An input of no known subtask must suit one of them, if the validator knows them all."""
    calls, names = program.source.calls, (subtask.name,) if subtask else test and test.subtasks

    def reason(wanted: Sequence[str]) -> str | None:
        for args, name in {args: name for name, args in calls if name in ("", *wanted)}.items():
            source = program.source._replace(args=args, calls=())
            if found := rejection(built, program._replace(source=source), data):
                return f"{found} (subtask {name})" if name else found
        return None

    every = [one.name for one in reversed(built.subtasks)]
    if names or not every or not dict(calls).keys() >= set(every):
        found = reason(names or ())
    elif (found := reason(every[:1])) and not all(reason([name]) for name in every[1:]):
        return
    if found:
        raise Reject(found)


def _by_program(
    built: BuiltProblem, program: Program, data: bytes, subtask: Subtask | None, test: Test | None
) -> None:
    source = program.source
    args = list(source.args)
    for name, words in test.validator_args if test else ():
        args += words if name in ("", source.path.name, source.path.stem) else ()
    if source.protocol == "icpc" and test:
        args += test.args
    if source.protocol not in ("icpc", "cms") and subtask:
        args += ["--group", subtask.name]
    if source.protocol == "cms":
        with built.runner.private_folder() as folder:
            (file := Path(folder, "input.txt")).write_bytes(data)
            usage, output = run(built, program, [str(file), *args], data)
    else:
        usage, output = run(built, program, args, data, test.files if test else None)
    if usage.status == (42 if source.protocol == "icpc" else 0):
        return
    # A failed `assert` is how short validators reject, in any language.
    crashed = usage.status < 0 or protocols.crashed(usage.stderr)
    if crashed and source.protocol != "icpc" and b"assert" not in usage.stderr.lower():
        raise failure(built, program, usage)
    lines = (usage.stderr.strip() or output.strip()).splitlines()
    raise Reject(brief(lines[-1]) if lines else f"{program} exited with {usage.status}")


def memberships(built: BuiltProblem, data: bytes) -> tuple[str, ...]:
    """The subtasks that a valid input is known to fit. Those that list their tests are left out."""
    known = {
        name
        for validator in built.validators
        if isinstance(validator.code, Function)
        for name in validator.code.parameters
    }
    return tuple(
        subtask.name
        for subtask in built.subtasks
        if not subtask.patterns
        and not subtask.closed
        and known.issuperset(name for name, _ in subtask.args)
        and _fits(built, data, subtask)
    )


def _fits(built: BuiltProblem, data: bytes, subtask: Subtask) -> bool:
    if subtask.args or subtask.constraints:
        return invalid(built, data, subtask) is None
    return subtask == built.subtasks[-1]  # "no further constraints"
