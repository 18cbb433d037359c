"""Tries every input of a description that has few, one after another."""

from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.generator import regenerate
from judge.engine.problem_programs import spec
from judge.inputs.draws import odometer
from judge.inputs.draws.odometer import Cursor
from judge.inputs.draws.request import GeneratedInput, Request, Streams
from judge.workflows.stress.batch import BatchJudge, BatchResult, BatchSetting

_SMALL_SPACE_BITS = 20
_LONGEST = 200  # values; an input that must be longer is not a small one
_CROSS_CHECKS = 30
_GROUP = 64  # inputs that are judged together


class Enumeration(NamedTuple):
    cursor: Cursor | None  # None: it is over
    complete: bool = False  # every valid input has been made


def beginning(built: BuiltProblem, request: Request) -> Enumeration:
    """With a generator there is none, as that may keep promises that the description lacks."""
    if built.generator or not built.description:
        return Enumeration(None)
    is_small = spec(built, built.subtask(request.subtask)).space_bits <= _SMALL_SPACE_BITS
    return Enumeration(() if is_small else None)


def go_on(
    setting: BatchSetting, request: Request, cursor: Cursor | None, count: int
) -> tuple[BatchResult, Enumeration]:
    built, batch = setting.built, BatchJudge(setting)
    group: dict[bytes, Request] = {}
    streams: Streams = {name: [] for name in spec(built, built.subtask(request.subtask)).streams}
    failed, complete = None, False

    def make(replay: Streams) -> GeneratedInput | None:
        return regenerate(built, request._replace(replay=replay))

    for _ in range(count):
        if cursor is None or failed or batch.is_late:
            break
        generated, streams = odometer.settled(cursor, make, streams)
        if not generated or not generated.record or len(generated.record.order) > _LONGEST:
            cursor = None
            break
        # Otherwise it was mended into another input, which has its own turn.
        if generated.record.values == streams:
            group[generated.text] = request._replace(replay=streams)
        if len(group) == _GROUP:
            failed, group = batch.judge_varied(group)[0], {}
        cursor = odometer.advanced(cursor, generated.record)
        if cursor is None:
            # As the filter, a reference drops the inputs that it is too slow for.
            sure = not built.filter or built.filter != built.reference
            complete = sure and _replays_its_inputs(built, request)
        else:
            streams = odometer.streams_at(cursor, generated.record)
    failed = failed or batch.judge_varied(group)[0]
    return batch.result(failed), Enumeration(cursor, complete and not batch.is_late)


def _replays_its_inputs(built: BuiltProblem, request: Request) -> bool:
    """The odometer misses a valid input if replaying its own values gives another."""
    language = spec(built, built.subtask(request.subtask))
    requests = (request._replace(seed=seed, size=None) for seed in range(_CROSS_CHECKS))
    inputs = (regenerate(built, one) for one in requests)
    return all(generated and language.record(generated.text) for generated in inputs)
