"""`judge try`: one solution on an input that a person gives, or in a dialogue with them."""

import contextlib
import os
import threading
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.checking.decision import UNCHECKED
from judge.engine import verdict
from judge.engine.built_problem import BuiltProblem
from judge.engine.evaluate import evaluate
from judge.engine.jury import test_cache
from judge.engine.jury.admission import admit
from judge.engine.jury.reference import Allowance
from judge.formats import failures
from judge.formats.failures import SavedFailure
from judge.formats.loose.namings import paired
from judge.model import caps, files
from judge.model.errors import CompileError, ConfigError, MissingToolchain, ProblemError
from judge.model.outcome import Conclusion, Doubt
from judge.model.problem import Limits, Test
from judge.model.results import Evidence, Excerpt, TestResult, Usage
from judge.model.verdict import Verdict
from judge.process import pipes
from judge.process.host import Host, Slot
from judge.process.supervisor import Supervisor
from judge.workflows.context import Context
from judge.workflows.judging.checker_audit import reads_the_output
from judge.workflows.judging.second_look import with_second_look
from judge.workflows.problem import saved_failures
from judge.workflows.problem.builds import with_included_files
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import EVERYTHING, prepare
from judge.workflows.problem.target import Target
from judge.workflows.problem.time_limit import with_time_limit

_NAME = "try"


class Tried(NamedTuple):
    result: TestResult | None  # None: the input is not one that the interactor could be given
    test: Test | None = None
    validated: bool = False
    invalid: str | None = None
    reference_error: str = ""
    saved: Path | None = None
    doubts: tuple[Doubt, ...] = ()  # apart from the result's

    @property
    def error(self) -> str:
        """Why the problem is broken, if it is."""
        if self.result and self.result.verdict == Verdict.JE:
            return self.result.message
        return self.reference_error

    @property
    def conclusion(self) -> Conclusion:
        if self.invalid:
            message = "the input is invalid, so it says nothing about the solution"
            return Conclusion.of([Doubt("unchecked", message, "correct the input, and try again")])
        if self.result is None:
            return Conclusion.sure(False)
        failed = [] if self.result.verdict == Verdict.AC else [self.result.doubt]
        return Conclusion.of([*failed, *self.doubts])


def split_words(words: Sequence[str]) -> tuple[Sequence[str], str | None]:
    """[PROBLEM] SOLUTION, and the INPUT if there is one."""
    if len(words) > 3:
        raise ConfigError("name one solution and at most one input, as in: judge try a.cpp 1.in")
    first = Path(words[0])
    solution_first = first.is_file() and first.suffix.lower() not in (".zip", ".kpp")
    if len(words) == 3 or (len(words) == 2 and solution_first):
        return words[:-1], words[-1]
    return words, None


def file_test(path: Path) -> Test:
    """With the answer that lies beside it, if one does."""
    input, path = files.read(path), path.absolute()
    pairs = paired(path.parent, os.listdir(path.parent)) if path.is_file() else ()
    return Test(_NAME, input, next((test.answer for test in pairs if test.input == path), None))


class PreparedTrial:
    """It builds first, so that nobody types an input for a program that does not compile."""

    def __init__(self, context: Context, target: Target, options: Options, played: bool) -> None:
        self.context, self.solution = context, target.only_solution("try")
        self.problem = target.problem._replace(plan=(), dialogues=None)
        roles = frozenset() if played else EVERYTHING - {"generator"}
        problem = self.problem
        if problem.filter != "reference":  # then the reference can wait until an answer is needed
            problem = problem._replace(reference=None)
        self.built, (compiled,), *_ = prepare(context, problem, [self.solution], options, roles)
        if isinstance(compiled, (CompileError, MissingToolchain)):
            raise compiled
        self.built = with_time_limit(context, self.problem, self.built, self.problem.tests)
        self.executable, self.options = compiled, options

    def on_input(self, test: Test) -> Tried:
        context, built, error = self.context, self.built, ""
        (test,) = with_included_files(self.problem, self.solution, [test])
        invalid = None
        if built.can_validate or built.filter:
            invalid = context.pool.call(admit, built, test.read_input(), "given").complaint
        if invalid and not built.is_batch:
            return Tried(None, test, True, invalid)
        if not invalid:
            try:
                built, test = self._answered(test)
            except ProblemError as broken:
                error = str(broken)
        if invalid or error:
            test = test._replace(answer=None)
            if built.is_batch:
                built = built._replace(checkers=(), objective=None)
        result = context.executor.call(
            evaluate, built, self.executable, test, caps.TEST_BYTES, True
        )
        if built.is_batch and not built.checkers and result.verdict == Verdict.AC:
            result = result._replace(checked=False)
        if built.is_batch and result.passed:
            try:
                if reads_the_output(context, built, test) is False:
                    result = verdict.unchecked(result)
            except ProblemError as broken:
                result, error = verdict.unchecked(result), str(broken)
        result = with_second_look(context, self.problem, built, self.executable, test, result)
        return Tried(result, test, built.can_validate, invalid, error, doubts=tuple(context.doubts))

    def _answered(self, test: Test) -> tuple[BuiltProblem, Test]:
        """By the input's own answer, by the sample that it is, or by the reference."""
        context, built = self.context, self.built
        for sample in self.problem.tests:
            if test.answer is None and sample.sample and sample.read_input() == test.read_input():
                test = test._replace(answer=sample.answer)
        if test.answer is not None or not self.problem.reference or not built.checkers:
            return built, test
        reference = prepare(context, self.problem, (), self.options, {"reference"}).built.reference
        built = built._replace(reference=reference)
        context.progress("Asking the reference")
        test, _ = context.pool.call(test_cache.answer, built, test, Allowance(built.program_time))
        if test.answer is None:
            context.warn(f"{reference} is too slow for this input, so there is no answer")
        return built, test

    def save(self, tried: Tried) -> Tried:
        """Among the saved failures, which every later run replays, whatever the problem is."""
        assert tried.test
        if tried.invalid:
            self.context.warn("the input is not saved, as it is not valid")
            return tried
        input, answer = tried.test.read_input(), tried.test.read_answer()
        path = failures.failures_folder(self.problem) / f"{_NAME}-{zlib.crc32(input):08x}.in"
        provenance = saved_failures.provenance(self.problem, self.solution.source.path)
        reference = provenance.programs.get("reference")
        saved = SavedFailure(tried.test, path, provenance=provenance)
        failures.write_record(saved._replace(answered_by=reference.checksum if reference else ""))
        failures.write_answer(path, answer)
        files.write(path, input)
        return tried._replace(saved=path)

    def play(self, keyboard: int, heard: Callable[[bytes], None]) -> Tried:
        """What is read from `keyboard` goes to the solution, and what that writes is `heard`."""
        machine, executable = self.context.machine, self.executable
        limits = executable.limits(self.built.limits)
        command = executable.command(limits.memory, hidden=self.built.hidden)
        with (
            contextlib.closing(Host(machine.root, machine.setup)) as host,
            host.slot(command, limits) as slot,
        ):
            usage, typed, output = _converse(slot, limits, keyboard, heard)
        ruling = verdict.fault(usage, limits, executable.language.out_of_memory) or UNCHECKED
        evidence = Evidence(_whole(typed), _whole(output), None, usage.stderr)
        result = verdict.of_test(_NAME, ruling, [usage], len(typed))
        return Tried(result._replace(evidence=evidence))


def _whole(data: bytes) -> Excerpt:
    return Excerpt.of(data, len(data))


def _converse(
    slot: Slot, limits: Limits, keyboard: int, heard: Callable[[bytes], None]
) -> tuple[Usage, bytes, bytes]:
    typed, output = bytearray(), bytearray()
    stdin, to_solution = os.pipe()
    stdout, from_solution = pipes.from_program()

    def forward() -> None:
        # Unlike `os.read`, a file knows Windows's console: its letters, and Ctrl-Z.
        keys = open(keyboard, "rb", buffering=0, closefd=False)  # noqa: SIM115
        with contextlib.suppress(OSError), open(to_solution, "wb") as pipe:
            while data := keys.read(1 << 16):
                data = data.replace(b"\r\n", b"\n")
                typed.extend(data)
                pipe.write(data)
                pipe.flush()

    def receive() -> bytes | None:
        data = from_solution.read(1 << 16)
        if data and len(output) <= limits.output:
            output.extend(data)
            heard(data)
        return data

    try:
        child = slot.start((), limits, stdin, stdout)
    finally:
        os.close(stdin)
        os.close(stdout)
    typist = threading.Thread(target=forward, daemon=True)
    typist.start()
    supervisor, closed = Supervisor(child), False
    with from_solution:
        while child.usage is None:
            if from_solution.fileno() in supervisor.wait([] if closed else [from_solution]):
                closed = receive() == b""
            if len(output) > limits.output:
                child.stop("output")
            if supervisor.elapsed and typist.is_alive():
                child.look()  # every limit but idleness, since a person takes time to think
            elif supervisor.elapsed:
                supervisor.enforce()
        while receive():
            pass
    return child.usage, bytes(typed), bytes(output)
