"""Tries the smallest inputs of a description one after another, and all if there are few."""

import time
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import regenerate
from judge.engine.jury.programs import spec
from judge.engine.jury.reference import Allowance
from judge.inputs.draws import odometer
from judge.inputs.draws.odometer import Cursor
from judge.inputs.draws.request import GeneratedInput, Request, Streams
from judge.programs.executable import Executable
from judge.workflows.stress.jobs import BatchJudge, BatchResult

_SMALL_SPACE_BITS = 20
_SMALLEST_INPUTS = 500  # that are tried in a larger space
_LONGEST = 200  # values; an input that must be longer is not a small one
_CROSS_CHECKS = 30
_GROUP = 32  # inputs that are judged together


class Enumeration(NamedTuple):
    cursor: Cursor | None  # None: it is over
    made: int = 0
    complete: bool = False  # every valid input has been made


def beginning(built: BuiltProblem, request: Request) -> Enumeration:
    """With a generator there is none, as that may keep promises that the description lacks."""
    if built.generator or not built.description:
        return Enumeration(None)
    return Enumeration(Cursor(1 << _SMALL_SPACE_BITS if is_small(built, request) else 1))


def is_small(built: BuiltProblem, request: Request) -> bool:
    return spec(built, built.subtask(request.subtask)).space_bits <= _SMALL_SPACE_BITS


def go_on(
    built: BuiltProblem,
    solution: Executable,
    allowance: Allowance,
    deadline: float,
    search: bytes,
    request: Request,
    progress: Enumeration,
    count: int,
) -> tuple[BatchResult, Enumeration]:
    batch = BatchJudge(built, solution, allowance, deadline, search)
    group: dict[bytes, Request] = {}
    cursor, made, complete = progress
    small, failed = is_small(built, request), None
    streams: Streams = {name: [] for name in spec(built, built.subtask(request.subtask)).streams}
    while cursor and not failed and made < progress.made + count and time.time() < deadline:
        made += 1
        generated, streams = _at(cursor, built, request, streams)
        if not generated or not generated.record or len(generated.record.order) > _LONGEST:
            cursor = None
            break
        # Otherwise it was mended into another input, which has its own turn.
        if generated.record.values == streams:
            group[generated.text] = request._replace(replay=streams)
        if len(group) == _GROUP:
            failed, group = batch.judge_varied(group), {}
        if odometer.is_clipped(generated.record, cursor.radius):
            cursor = cursor._replace(whole=False)
        following = odometer.advanced(cursor, generated.record)
        if following is None and cursor.whole:
            # As the filter, a reference drops the inputs that it is too slow for.
            sure = not built.filter or built.filter != built.reference
            complete = sure and _replays_its_inputs(built, request)
        elif following is None:
            following = Cursor(cursor.radius + 1)
        if following:
            streams = odometer.streams_at(following, generated.record)
        cursor = following if small or made < _SMALLEST_INPUTS else None
    failed = failed or batch.judge_varied(group)
    complete = complete and time.time() < deadline  # or some were left out
    return batch.result(failed), Enumeration(cursor, made, complete)


def _at(
    cursor: Cursor, built: BuiltProblem, request: Request, guess: Streams
) -> tuple[GeneratedInput | None, Streams]:
    """The ranges are known only once the input is made, so it is made until they stop changing."""
    for _ in range(len(guess) + 2):
        generated = regenerate(built, request._replace(replay=guess))
        if not generated or not generated.record:
            break
        wanted = odometer.streams_at(cursor, generated.record)
        if wanted == guess:
            return generated, wanted
        guess = wanted
    return None, guess


def _replays_its_inputs(built: BuiltProblem, request: Request) -> bool:
    """The odometer misses a valid input if replaying its own values gives another."""
    language = spec(built, built.subtask(request.subtask))
    requests = (request._replace(seed=seed, size=None) for seed in range(_CROSS_CHECKS))
    inputs = (regenerate(built, one) for one in requests)
    return all(generated and language.record(generated.text) for generated in inputs)
