"""The jobs of `judge verify`: which bounds a test reaches, and what a checker lets through."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judge.checking.decision import Decision
from judge.checking.reader import NUMBER, Reader
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.jury import reference, validator
from judge.engine.jury.generator import generate
from judge.engine.problem_programs import call, input_reader, run, spec
from judge.engine.referee.checker import check
from judge.engine.referee.live import LiveRuns
from judge.engine.referee.referee import referee
from judge.engine.referee.transcript import Speaker, Transcript
from judge.engine.workers import worker
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws.request import Request
from judge.model import files
from judge.model.errors import ProblemError, Reject
from judge.model.problem import Subtask, Test
from judge.programs.executable import Executable
from judge.programs.functions import Function

_ECHO = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"


def generate_unaided(built: BuiltProblem, request: Request) -> bytes:
    """A script runs as it would on its own, without the judge seeding it."""
    if built.generator and isinstance(built.generator.code, Executable):
        built = built._replace(generator=built.generator._replace(recordable=False))
    return generate(built, request).text


class _BoundsReader(Reader):
    """Notes, for each line of the validator that reads a bounded value, which ends it met."""

    def __init__(self, data: bytes, path: Path) -> None:
        super().__init__(data)
        self._path = path
        self.met: dict[str, bool] = defaultdict(bool)

    def _note(self, values: list[Any], low: object, high: object, name: str) -> None:
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != str(self._path):
            frame = frame.f_back
        for end, bound in (("least", low), ("greatest", high)):
            if bound is not None and values:
                self.met[f"the {end} of '{name}' at {self._path.name}:{frame.f_lineno}"] |= (
                    bound in values
                )

    def int(self, low: Any = None, high: Any = None, name: str = "an integer") -> Any:
        value = super().int(low, high, name)
        self._note([value], low, high, name)
        return value

    def ints(self, count: Any, low: Any = None, high: Any = None, name: str = "an integer") -> Any:
        values = super().ints(count, low, high, name)
        self._note(values, low, high, name)
        return values


def bounds_met(built: BuiltProblem, test: Test, subtask: Subtask | None) -> dict[str, bool]:
    """Each bound that the problem's description or validators know, and whether the test has it.
    A test that breaks the subtask's constraints has none of its bounds."""
    try:
        return _bounds_met(built, test, subtask)
    except Reject as reason:
        if subtask:
            return {}
        raise ProblemError(f"test {test.name} is not valid: {reason}") from None


def _bounds_met(built: BuiltProblem, test: Test, subtask: Subtask | None) -> dict[str, bool]:
    data, met = test.read_input(), {}
    # Where a subtask is restricted by other means, these bounds may be out of its reach.
    own = None if subtask is None or is_the_rest(built, subtask) else subtask
    if built.description and (not own or own.constraints):
        described = spec(built, subtask)
        reached = described.reached(data)
        met = {bound: bound in reached for bound in described.bounds}
    for program in built.validators:
        if own and not _knows_the_bounds(program, own):
            continue
        if isinstance(program.code, Function):
            reader = _BoundsReader(data, program.code.path)
            reader._values = input_reader(built, data)._values
            call(program, built.program_time, reader, **validator.arguments(program.code, subtask))
            met |= reader.met
        elif program.source.protocol not in ("icpc", "cms") and not program.source.calls:
            met |= _testlib_bounds(built, program, data, subtask)
    return met


def is_the_rest(built: BuiltProblem, subtask: Subtask) -> bool:
    """Whether it is a last one with "no further constraints"."""
    return subtask == built.subtasks[-1] and not subtask.args and not subtask.constraints


def _knows_the_bounds(program: Program, subtask: Subtask) -> bool:
    if subtask.constraints:
        return False
    if isinstance(program.code, Function):
        return bool(validator.arguments(program.code, subtask))
    path = program.source.path
    return path.is_file() and b"group" in files.read(path)


def _testlib_bounds(
    built: BuiltProblem, program: Program, data: bytes, subtask: Subtask | None
) -> dict[str, bool]:
    with worker.host().private_folder() as folder:
        log = Path(folder, "overview")
        group = ("--group", subtask.name) if subtask else ()
        run(
            built,
            program,
            [*program.source.args, *group, "--testOverviewLogFileName", str(log)],
            data,
        )
        text = log.read_text(errors="replace") if log.exists() else ""
    return {
        f"the {end} of '{name}'": f"{word}-value-hit" in hits
        for name, hits in re.findall(r'^"(.*)":(.*)$', text, re.M)
        for end, word in (("least", "min"), ("greatest", "max"))
    }


def corruptions(output: bytes, scored: bool) -> Iterator[tuple[str, bytes]]:
    tokens = list(re.finditer(rb"\S+", output))
    if scored:  # a list of moves is often as valid with more or fewer of them
        yield "a line of nonsense", b"?! nonsense\n" + output
    else:
        yield "an extra token", output.rstrip() + b" 1\n"
        if tokens:
            yield "empty output", b""
        if len(tokens) > 1:
            yield "output that is cut short", output[: tokens[-1].start()].rstrip() + b"\n"
    numbers = [token for token in tokens if NUMBER.fullmatch(token[0])]
    junk = [
        ("a word for a number", b"oops"),
        ("nan", b"nan"),
        ("bytes that are not text", b"\xff\x00"),
    ]
    junk += [
        ("a huge value", b"9" * 30),
        ("a huge negative value", b"-" + b"9" * 30),
        ("10,000 digits", b"7" * 10_000),
    ]
    for token in dict.fromkeys(numbers[:1] + numbers[-1:]):
        for name, text in junk:
            yield name, output[: token.start()] + text + output[token.end() :]


class _Recording(Transcript):
    def __init__(self) -> None:
        super().__init__()
        self.outputs: dict[int, bytes] = defaultdict(bytes)

    def add(self, run: int, speaker: Speaker, data: bytes) -> None:
        if speaker == "solution":
            self.outputs[run] += data


class _Tampered(LiveRuns):
    """In one chosen run, a stand-in speaks for the solution."""

    stand_in: tuple[int, Executable]

    def executable(self) -> Executable:
        run, stand_in = self.stand_in
        return stand_in if self.count + 1 == run else self.solution


class Corruptions(NamedTuple):
    tried: int
    faults: list[str]  # what became of those that were not rejected
    output: bytes = b""  # the right one


def corrupt(built: BuiltProblem, solution: Executable | None, test: Test) -> Corruptions:
    input, answer = test.read_input(), test.read_answer()
    outputs = {1: answer or b""}
    if solution:
        built = built._replace(hidden=None)
        runs = LiveRuns(built, solution, test)
        recording = runs.transcript = _Recording()
        if not _accepts(runs):
            return Corruptions(0, [])
        outputs = {number: recording.outputs[number] for number in range(1, runs.count + 1)}
    tried, faults = 0, []
    # The first and last runs are where a protocol starts and where it is decided.
    for number in {min(outputs), max(outputs)}:
        for name, text in corruptions(outputs[number], scored=bool(built.objective)):
            tried += 1
            place = f"{name} in run {number}" if len(outputs) > 1 else name
            try:
                with working_on(f"corrupted output for test {test.name}"):
                    if solution and not built.is_batch:
                        accepted = _replayed(_Tampered(built, solution, test), number, text)
                    else:
                        accepted = check(built, test, input, text, answer).accepted
                if accepted:
                    faults.append(f"accepts {place} (test {test.name})")
            except ProblemError as error:
                faults.append(
                    f"fails on {place} (test {test.name}): {error.reason.splitlines()[0]}"
                )
    return Corruptions(tried, faults, outputs[1])


def try_plausible(built: BuiltProblem, outputs: list[tuple[Test, bytes]]) -> dict[str, bool]:
    """Given tests with a right output each: which well-formed other outputs are accepted."""
    accepted = {}
    for test, output in outputs:
        others = {f"the output for {other.name}": theirs for other, theirs in outputs}
        integers = list(re.finditer(rb"(?<!\S)-?[0-9]{1,18}(?!\S)", output))
        for place, found in zip(("first", "last"), dict.fromkeys(integers[:1] + integers[-1:])):
            for word, step in (("more", 1), ("less", -1)):
                changed = output[: found.start()] + b"%d" % (int(found[0]) + step)
                others[f"the {place} value one {word}"] = changed + output[found.end() :]
        for name, text in others.items():
            if text.split() != output.split():
                with working_on(f"{name} on test {test.name}"):
                    decision = check(built, test, test.read_input(), text, test.read_answer())
                accepted[f"{name} (test {test.name})"] = decision.accepted
    return accepted


def _accepts(runs: LiveRuns) -> bool:
    ruling = referee(runs, runs.test.read_input(), runs.test.read_answer())
    return isinstance(ruling, Decision) and ruling.accepted


def _replayed(runs: _Tampered, run: int, text: bytes) -> bool:
    with worker.host().private_folder() as folder:
        (path := Path(folder, "text")).write_bytes(text)
        echo = Executable.of_command(sys.executable, "-I", "-S", "-c", _ECHO, str(path))
        runs.stand_in = run, echo
        return _accepts(runs)


def sample_fault(built: BuiltProblem, test: Test) -> str | None:
    input, answer = test.read_input(), test.read_answer()
    output = reference.answer(built, test)
    if output is None:
        return f"{built.reference} is too slow for {test.name}"
    if not built.is_batch:
        return None  # its runs were judged as they went
    if not (decision := check(built, test, input, output, answer)).accepted:
        return f"{built.reference} gets WA on {test.name}: {decision.message}"
    if not test.answer_is_output:
        return None
    if not (decision := check(built, test, input, answer or b"", answer)).accepted:
        return f"the checker rejects the output of {test.name}: {decision.message}"
    return None
