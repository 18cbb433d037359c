"""Runs a generator of any kind."""

import marshal
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.engine import runner
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.jury.admission import origin_of
from judge.engine.problem_programs import call, failure, spec
from judge.engine.runner import Call, RunSpec
from judge.engine.workers import worker
from judge.inputs.draws import tape
from judge.inputs.draws.request import Ceilings, GeneratedInput, Record, Request, Streams
from judge.model import caps
from judge.model.errors import JudgeError, ProblemError, Reject
from judge.model.results import Execution
from judge.model.text import tidy_input
from judge.model.units import show_size
from judge.programs import clock
from judge.programs.executable import Executable
from judge.programs.functions import Function

_HOOK = str(Path(tape.__file__).with_name("hook.py"))
_SEEDS_FOR_AN_OUTPUT = 12

_prints: dict[str, bool] = {}  # by a generator's key


def generate(built: BuiltProblem, request: Request) -> GeneratedInput:
    program = built.generator
    if program is None:
        return spec(built, built.subtask(request.subtask)).generate(request)
    if isinstance(program.code, Function):
        return _by_function(built, program, request)
    (made,) = _by_program(built, program, [request])
    if isinstance(made, ProblemError):
        raise made
    return made


def generate_many(
    built: BuiltProblem, requests: Sequence[Request]
) -> Iterator[GeneratedInput | ProblemError]:
    """What `generate` gives or raises for each."""
    if built.generator and isinstance(built.generator.code, Executable):
        yield from _by_program(built, built.generator, requests)
        return
    for request in requests:
        try:
            yield generate(built, request)
        except ProblemError as error:
            yield error


def _for_tape(request: Request) -> tuple[Streams | None, Ceilings | None, float] | None:
    """None if the draws need not go through a tape."""
    ceilings = request.ceilings if request.small_draws else None
    is_needed = request.record or request.replay is not None or ceilings
    return (request.replay, ceilings, request.reach) if is_needed else None


def _by_function(built: BuiltProblem, program: Program, request: Request) -> GeneratedInput:
    from judge.inputs.draws.rng import make_rng

    taped = _for_tape(request)
    recording = tape.Tape(*taped) if taped else None
    random.seed(request.seed)  # in case it uses the module's functions too
    try:
        text = call(program, built.program_time, make_rng(request, recording), **dict(request.args))
    except Reject as reason:
        raise ProblemError(f"{program} raised Reject: {reason}") from None
    if not isinstance(text, (str, bytes)):
        raise ProblemError(f"{program} must return the input's text, not {type(text).__name__}")
    if len(text) > caps.TEST_BYTES:
        raise ProblemError(f"{program} made a test over the limit of {show_size(caps.TEST_BYTES)}")
    data = tidy_input(text.encode(errors="replace") if isinstance(text, str) else text)
    if recording is None:
        return GeneratedInput(data)
    return GeneratedInput(
        data, Record(recording.values, recording.lows, recording.highs, recording.order)
    )


def _arguments(program: Program, request: Request) -> list[str]:
    """The seed comes first, unless `args` give it a place."""
    own = program.source.args if program.source.places_seed else ("{seed}", *program.source.args)
    named = (f"--{name}={value}" for name, value in request.args)
    return [*(word.replace("{seed}", str(request.seed)) for word in own), *named]


def _call(program: Program, request: Request) -> Call:
    args = _arguments(program, request)
    if not program.recordable:
        return args, b""
    radius = request.size if request.small_draws and request.size is not None else ""
    if taped := _for_tape(request):
        return [f"record {request.seed},{radius}", *args], marshal.dumps(taped, tape.FORMAT)
    return [f"plain {request.seed},{radius}", *args], b""


def _run_spec(built: BuiltProblem, program: Program, hook: str = "") -> RunSpec:
    code = program.code
    assert isinstance(code, Executable)
    own_clock = () if program.recordable else clock.seeded(code.language.family, worker.cache())
    cold = code.key in built.distrusted
    return RunSpec(code, built.program_limits, None, hook, cold, clock=own_clock, or_file=True)


def _by_program(
    built: BuiltProblem, program: Program, requests: Sequence[Request]
) -> Iterator[GeneratedInput | ProblemError]:
    spec = _run_spec(built, program, _HOOK if program.recordable else "")
    calls = [_call(program, request) for request in requests]
    if built.screening:
        executions = runner.run_many(spec, calls)
    else:
        executions = (runner.run_once(spec, one) for one in calls)
    for request, one, execution in zip(requests, calls, executions):
        # Nobody is blamed for failing on edited draws, so that needs no confirming.
        if _failed(execution) and built.screening and origin_of(request) == "generated":
            execution = runner.run_cold(spec, one)
            if not _failed(execution):
                runner.distrust(spec.code)
        if _failed(execution):
            yield failure(built, program, execution.usage)
            continue
        text, record = split_record(execution.output) if one[1] else (execution.output, None)
        if text or _ever_prints(spec, program):
            yield GeneratedInput(tidy_input(text), record)
        else:
            yield ProblemError(
                f"{program} printed nothing; it must print the input, or write it to one file in "
                "its working folder"
            )


def _ever_prints(spec: RunSpec, program: Program) -> bool:
    """An empty input may be a valid one, among others."""
    if spec.code.key not in _prints:
        calls = (_call(program, Request(seed)) for seed in range(1, _SEEDS_FOR_AN_OUTPUT + 1))
        _prints[spec.code.key] = any(runner.run_once(spec, one).output for one in calls)
    return _prints[spec.code.key]


def _failed(execution: Execution) -> bool:
    return bool(execution.usage.status or execution.usage.stopped)


def split_record(output: bytes) -> tuple[bytes, Record | None]:
    """What a script had not flushed comes after its record."""
    before, mark, rest = output.partition(tape.RECORD_MARK)
    if not mark:
        return output, None
    end = 8 + int.from_bytes(rest[:8])
    return before + rest[end:], Record(*marshal.loads(rest[8:end]))


def generate_exactly(built: BuiltProblem, args: tuple[str, ...], takes: str | None) -> bytes:
    """With these arguments in place of a seed. `takes` names the file that it writes."""
    program, limits = built.generator, built.program_limits
    assert program
    with runner.slot(_run_spec(built, program)) as slot:
        usage, output = slot.run(args, limits)
        if usage.status or usage.stopped:
            raise failure(built, program, usage)
        if takes is None:
            return output.join(program.source.frame)
        # Numbered files may have their names padded with zeros.
        for name in [takes, f"0{takes}", f"00{takes}"] if takes.isdigit() else [takes]:
            if written := slot.written(name, usage, limits):
                return written.output
    raise ProblemError(f"{program} did not write the file {takes}")


def regenerate(built: BuiltProblem, request: Request) -> GeneratedInput | None:
    """From edited choices, which the generator may not cope with: then None."""
    try:
        return generate(built, request)
    except JudgeError:
        return None
