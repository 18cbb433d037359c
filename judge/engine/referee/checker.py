"""Asks a problem's checkers about an output."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable

from judge.checking import compare, protocols
from judge.checking.decision import (
    ACCEPT,
    Decision,
    from_reject,
    rejected,
)
from judge.checking.reader import Reader, jury_reader
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.problem_programs import call, failure, input_reader, returned, run
from judge.model.errors import ProblemError, Reject
from judge.model.problem import Comparison, Test
from judge.model.results import Execution
from judge.programs.functions import Function

NONSENSE = b"this is no answer\n"
_seen_to_reject: set[object] = set()  # the keys of checkers whose exit code has rejected an output


class SharedFiles:
    """A test's files, written only if some program calls for them. Use it as a context manager."""

    def __init__(self, built: BuiltProblem, input: bytes, answer: bytes | None) -> None:
        self._built, self._texts = built, (input, answer)
        self._files: protocols.Files | None = None

    def __call__(self) -> protocols.Files:
        if self._files is None:
            with contextlib.ExitStack() as stack:
                folder = stack.enter_context(self._built.runner.private_folder())
                self._files = protocols.Files(folder, *self._texts)
                self._cleanup = stack.pop_all()
        return self._files

    def __enter__(self) -> SharedFiles:
        return self

    def __exit__(self, *_: object) -> None:
        if self._files:
            self._cleanup.close()


def check(
    built: BuiltProblem,
    test: Test,
    input: bytes,
    output: bytes,
    answer: bytes | None,
    files: Callable[[], protocols.Files] | None = None,
) -> Decision:
    decision, score = ACCEPT, None
    for checker in built.checkers:
        if isinstance(checker, Comparison):
            if answer is None:
                continue
            args = (*checker.args, *test.checker_args)
            try:
                found = compare.mismatch(checker.name, args, output, answer)
            except ValueError as error:
                raise ProblemError(str(error)) from None
            if found:
                decision = rejected(found.message)._replace(offsets=found.offsets)
        elif isinstance(checker.code, Function):
            decision = check_by_function(built, checker, input, Reader(output), answer)
        elif files:
            decision = _check_by_program(built, checker, test, output, files())
        else:
            with SharedFiles(built, input, answer) as own:
                decision = _check_by_program(built, checker, test, output, own())
        if not decision.accepted:
            return decision
        if decision.score is not None:
            score = decision.score
    return decision if score is None else decision._replace(score=score)


def require_score(built: BuiltProblem, decision: Decision) -> None:
    """For the last word on a test: with an objective, an output that is accepted has a score."""
    if not (built.objective and decision.accepted and decision.checked and decision.score is None):
        return
    program = built.custom_checker or built.interactor
    if not program:
        raise ProblemError("nothing gives this output a score: name a checker (--checker FILE)")
    remedy = "return it"
    if not isinstance(program.code, Function):
        remedy = "print a line such as 'Score = 123'"
        if program.source.protocol != "atcoder":
            remedy += "; one of AtCoder's tools needs --protocol atcoder, or 'protocol: atcoder'"
    said = f"\n{decision.message}" if decision.message else ""
    raise ProblemError(f"{program} accepted an output but gave it no score: {remedy}{said}")


def claimed(stderr: bytes) -> Decision:
    """With an objective and nothing else to give a score, the solution's own word is taken."""
    try:
        score = protocols.stated_score(stderr)
    except protocols.Broken as error:
        return rejected(str(error))
    if score is None:
        raise ProblemError(
            "nothing gives a score: name a checker (--checker FILE) or an interactor, or have the "
            "solution print a line such as 'Score = 123' on standard error"
        )
    return Decision(True, "the score is its own claim", checked=False, score=score)


def check_by_function(
    built: BuiltProblem, program: Program, input: bytes, reader: Reader, answer: bytes | None
) -> Decision:
    assert isinstance(program.code, Function)
    label = "answer" if answer is not None else "answer (the test has none: name a reference)"
    readers = (input_reader(built, input), reader, jury_reader(answer or b"", label))
    try:
        if program.of_one_case:
            from judge.engine.referee import case_by_case

            decision = case_by_case.check(built, program, input, *readers[1:])
        else:
            taken = readers[: max(2, len(program.code.parameters))]
            decision = returned(built, program, call(program, built.program_time, *taken))
        if decision.share:
            reader.end()
    except Reject as reason:
        return from_reject(reason)
    return decision


def _check_by_program(
    built: BuiltProblem, program: Program, test: Test, output: bytes, files: protocols.Files
) -> Decision:
    decision = decide(built, program, _run(built, program, test, output, files), files, test)
    if decision.unclear and not test.vetted and program.key not in _seen_to_reject:
        _require_exit_code(built, program, test, output, files, decision.message)
    return decision


def with_other_numbers(output: bytes) -> list[bytes]:
    """Outputs of the same form, which a checker can read and is unlikely to accept."""
    changed = re.sub(rb"\d+", rb"\g<0>7", output), re.sub(rb"\d+", b"0", output)
    return [other for other in changed if other != output]


def _require_exit_code(
    built: BuiltProblem,
    program: Program,
    test: Test,
    output: bytes,
    files: protocols.Files,
    said: str,
) -> None:
    """Unknown words beside exit code 0 are a remark only from a checker that has other codes."""
    for wrong in (b"", NONSENSE, *with_other_numbers(output)):
        with contextlib.suppress(ProblemError):
            execution = _run(built, program, test, wrong, files)
            if (
                execution.usage.status
                and not decide(built, program, execution, files, test).accepted
            ):
                _seen_to_reject.add(program.key)
                return
    raise ProblemError(
        f"{program} prints a verdict that cannot be read, and its exit code rejects nothing: have "
        f"it exit with 1 to reject, or print OK, WA or a share from 0 to 1\n{said}"
    )


def _run(
    built: BuiltProblem, program: Program, test: Test, output: bytes, files: protocols.Files
) -> Execution:
    icpc = program.source.protocol == "icpc"
    if not icpc:
        files.output.write_bytes(output)
    return run(
        built, program, files.arguments(program.source, test.checker_args), output if icpc else b""
    )


def decide(
    built: BuiltProblem, program: Program, execution: Execution, files: protocols.Files, test: Test
) -> Decision:
    if execution.usage.stopped:
        raise failure(built, program, execution.usage)
    try:
        if built.objective:
            return protocols.decide_with_score(
                program.source, execution.usage, execution.output, files
            )
        return protocols.decide(
            program.source, execution.usage, execution.output, files, test.points
        )
    except protocols.Broken as error:
        raise failure(built, program, execution.usage, str(error)) from None
