"""Runs a generator of any kind."""

import marshal
import random
from pathlib import Path

from judge.engine import screen
from judge.engine.built_problem import BuiltProblem, Program
from judge.engine.jury.programs import call, failure, spec
from judge.engine.jury.validator import invalid
from judge.engine.runner import trusted_slot
from judge.engine.workers import worker
from judge.engine.workers.watchdog import working_on
from judge.inputs.draws import tape
from judge.inputs.draws.request import GeneratedInput, Record, Request
from judge.model import caps
from judge.model.errors import JudgeError, ProblemError, Reject
from judge.model.results import Execution
from judge.model.text import tidy_input
from judge.model.units import show_size
from judge.process.command import Start
from judge.programs.executable import Executable
from judge.programs.functions import Function

_HOOK = str(Path(tape.__file__).with_name("hook.py"))


def generate(built: BuiltProblem, request: Request) -> GeneratedInput:
    program = built.generator
    if program is None:
        return spec(built, built.subtask(request.subtask)).generate(request)
    if isinstance(program.code, Function):
        return _by_function(built, program, request)
    return _by_program(built, program, request)


def _by_function(built: BuiltProblem, program: Program, request: Request) -> GeneratedInput:
    from judge.inputs.draws.rng import make_rng

    recording = tape.Tape(request.replay) if request.record or request.replay is not None else None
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


def _by_program(built: BuiltProblem, program: Program, request: Request) -> GeneratedInput:
    code, limits, args = program.code, built.program_limits, _arguments(program, request)
    assert isinstance(code, Executable)
    hook = _HOOK if program.recordable else ""
    recording = bool(hook) and (request.record or request.replay is not None)
    if hook:
        radius = request.size if request.small_draws and request.size is not None else ""
        args.insert(0, f"{'record' if recording else 'plain'} {request.seed},{radius}")
    replay = marshal.dumps(request.replay, tape.FORMAT) if recording else b""
    is_edited = request.small_draws or request.replay is not None
    is_small = len(replay) <= screen.SMALL_INPUT
    if built.start == Start.RERUN and is_small:
        usage, text = _screened(built, code, hook, args, replay, may_fail=is_edited)
    else:
        with trusted_slot(code, limits, hook) as slot:
            usage, text = slot.run(args, limits, replay)
    if usage.status or usage.stopped:
        raise failure(built, program, usage)
    text, record = split_record(text) if recording else (text, None)
    return GeneratedInput(tidy_input(text), record)


def split_record(output: bytes) -> tuple[bytes, Record | None]:
    """What a script had not flushed comes after its record."""
    before, mark, rest = output.partition(tape.RECORD_MARK)
    if not mark:
        return output, None
    end = 8 + int.from_bytes(rest[:8])
    return before + rest[end:], Record(*marshal.loads(rest[8:end]))


def _screened(
    built: BuiltProblem, code: Executable, hook: str, args: list[str], input: bytes, may_fail: bool
) -> Execution:
    """If it `may_fail`, nobody is blamed for that, so it needs no confirming."""
    limits = built.program_limits

    def attempt(start: Start) -> screen.Observed[Execution]:
        command = code.command(limits.memory, start > Start.COLD)._replace(hook=hook)
        execution = (
            screen.rerun(code, command, args, limits, input) if start == Start.RERUN else None
        )
        if execution is None:
            with worker.host().slot(command, limits) as slot:
                execution = slot.run(args, limits, input)
        usage = execution.usage
        gist = None if usage.stopped else (usage.status, execution.output)
        return screen.Observed(execution, may_fail or not (usage.status or usage.stopped), gist)

    return screen.screened("generator", code, screen.quickest(built, code), attempt).value


def generate_exactly(built: BuiltProblem, args: tuple[str, ...], takes: str | None) -> bytes:
    """With these arguments in place of a seed. `takes` names the file that it writes."""
    program, limits = built.generator, built.program_limits
    assert program and isinstance(program.code, Executable)
    with trusted_slot(program.code, limits) as slot:
        usage, output = slot.run(args, limits)
        if usage.status or usage.stopped:
            raise failure(built, program, usage)
        if takes is None:
            return output
        # Numbered files may have their names padded with zeros.
        for name in [takes, f"0{takes}", f"00{takes}"] if takes.isdigit() else [takes]:
            if written := slot.written(name, usage, limits):
                return written.output
    raise ProblemError(f"{program} did not write the file {takes}")


def generate_valid(built: BuiltProblem, request: Request) -> bytes:
    with working_on(request.origin):
        input = generate(built, request).text
        ensure_valid(built, request, input)
    return input


def ensure_valid(built: BuiltProblem, request: Request, input: bytes) -> None:
    if reason := invalid(built, input, built.subtask(request.subtask)):
        maker = built.generator or "the problem's 'input'"
        raise ProblemError(f"{maker} made an invalid test", reason).during(request.origin)


def regenerate(built: BuiltProblem, request: Request) -> GeneratedInput | None:
    """From edited choices, which the generator may not cope with: then None."""
    try:
        return generate(built, request)
    except JudgeError:
        return None


def misshapen(built: BuiltProblem, input: bytes) -> bool:
    """Whether an edited input breaks the layout that all the generator's own have."""
    return built.layout is not None and not built.layout.fits(input)
