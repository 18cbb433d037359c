"""The validator in an exported package: the judge's own referee, under the ICPC protocol.

It runs where the judge is not installed, with copies of the modules that it imports.
`settings.json` in its folder describes the problem.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from judge.checking.decision import Decision
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.jury.validator import invalid
from judge.engine.referee.referee import referee
from judge.formats.icpc.export.replay import NextPass, ReplayedRuns
from judge.model.problem import (
    Comparison,
    Description,
    Limits,
    Passage,
    Passes,
    Source,
    Subtask,
    Test,
)
from judge.model.results import Execution, Usage
from judge.programs.executable import Executable
from judge.programs.functions import Function

_ACCEPTED, _REJECTED = 42, 43


class _PlainRunner:
    """The contest system sets the limits."""

    def run(
        self,
        code: Executable,
        args: Sequence[str],
        input: bytes,
        limits: Limits,
        files: Path | None = None,
    ) -> Execution:
        done = subprocess.run([*code.argv, *args], input=input, capture_output=True, cwd=files)
        return Execution(Usage(status=done.returncode, stderr=done.stderr), done.stdout)

    def private_folder(self) -> AbstractContextManager[str]:
        return tempfile.TemporaryDirectory()


def _problem(folder: Path, settings: dict[str, Any]) -> BuiltProblem:
    def program(role: str, fields: dict[str, Any]) -> Program:
        path = folder / fields["file"]
        if "function" in fields:
            parameters = tuple(fields["parameters"])
            unused = frozenset(fields["unused"])
            function = Function(path, fields["function"], parameters, unused, "exported")
            function = function._replace(of_one_case=fields["of_one_case"])
            return Program(role, Source(path, args=tuple(fields["args"])), function)
        argv = [sys.executable, str(path)] if fields["python"] else [str(path)]
        source = Source(
            path, protocol=fields["protocol"], args=tuple(fields["args"]), points=fields["points"]
        )
        return Program(role, source, Executable.of_command(*argv))

    passages = [Passage(text, "input") for text in settings["description"]]
    interactor = settings.get("interactor")
    return BuiltProblem(
        _PlainRunner(),
        checkers=tuple(
            Comparison(c["comparison"], c["args"]) if "comparison" in c else program("checker", c)
            for c in settings.get("checkers", ())
        ),
        interactor=interactor and program("interactor", interactor),
        passes=Passes(interactor.get("passes", 1), interactor.get("runs"))
        if interactor
        else Passes(),
        is_batch=not interactor,
        validators=tuple(program("validator", v) for v in settings.get("validators", ())),
        description=Description(passages[0], tuple(passages[1:])) if passages else None,
    )


def _validate_input(
    built: BuiltProblem, fields: dict[str, Any] | None, promise: Path | None
) -> int:
    """`fields` are those of the test's subtask. The `promise` prints 1 or 0 for each case."""
    subtask = None
    if fields:
        constraints = Passage(fields["constraints"], "subtask") if fields["constraints"] else None
        subtask = Subtask(
            fields["name"], args=tuple(fields["args"].items()), constraints=constraints
        )
    data = sys.stdin.buffer.read()
    reason = invalid(built, data, subtask)
    if promise and not reason:
        environment = {**os.environ, "PYTHONPATH": sys.argv[0]}  # it may import the judge
        said = subprocess.check_output([sys.executable, promise], input=data, env=environment)
        if b"0" in (verdicts := said.split()):
            reason = f"case {verdicts.index(b'0') + 1} is not valid"
    if reason:
        print(reason, file=sys.stderr)
        return _REJECTED
    return _ACCEPTED


def _validate_output(built: BuiltProblem, args: list[str]) -> int:
    """After the usual three arguments a scored group gives a test's worth, with `partial` if a
    part of that can be earned, and with `score` if the legacy format's score.txt is due."""
    input, answer, feedback = map(Path, args[:3])
    words = args[3:]
    worth = next((float(word) for word in words if word[:1].isdigit()), None)
    runs = ReplayedRuns(built, Test(input.stem, input, points=worth), input.read_bytes())
    try:
        decision = referee(runs, runs.input, answer.read_bytes())
    except NextPass:
        (feedback / "nextpass.in").write_bytes(runs.saved())
        return _ACCEPTED
    assert isinstance(decision, Decision)  # faults are the contest system's to find
    if decision.message:
        (feedback / "judgemessage.txt").write_bytes(decision.message.encode() + b"\n")
    is_partial = "partial" in words and 0 < decision.share < 1
    if not decision.accepted and not is_partial:
        return _REJECTED
    share = decision.share if is_partial else 1
    if "score" in words:
        (feedback / "score.txt").write_text(f"{share * (worth or 0):.12f}\n")
    elif is_partial:
        (feedback / "score_multiplier.txt").write_text(f"{share:.12f}\n")
    return _ACCEPTED


def main() -> None:
    folder, args = Path(sys.argv[1]).absolute(), sys.argv[2:]
    settings = json.loads((folder / "settings.json").read_bytes())
    built = _problem(folder, settings)
    sys.stdout = sys.stderr  # a checker's own prints must not reach the solution
    if settings["role"] == "input":
        fields = settings["subtasks"].get(args[0] if args else None)
        sys.exit(
            _validate_input(built, fields, settings["promise"] and folder / settings["promise"])
        )
    sys.exit(_validate_output(built, args))
