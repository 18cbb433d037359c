"""Whether an input is known to meet a condition that the description does not keep."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Streams
from judge.model.errors import ConfigError, Reject
from judge.model.problem import Condition, Passage

if TYPE_CHECKING:
    from judge.language.spec import Spec


def first_open(built: BuiltProblem, input: bytes) -> Condition | None:
    """The first that an input made from the description may break."""
    if built.uncertainty.has_own_inputs or not built.description:
        return None
    conditions = built.uncertainty.conditions
    return next((one for one in conditions if not _holds(built, one, input)), None)


def _holds(built: BuiltProblem, condition: Condition, input: bytes) -> bool:
    """By the constraints that keep it, or by being like a sample in all that it can be about."""
    try:
        if condition.keeps:
            spec(keeping(built, [condition])).validate(input)
            return True
    except (Reject, ConfigError):
        pass
    language, names = spec(built), condition.names
    known = _sample_values(language, built.samples, names)
    return input in built.samples or all(
        case is not None and case in known for case in _values(language, input, names)
    )


def keeping(built: BuiltProblem, conditions: list[Condition]) -> BuiltProblem:
    """With the constraints under which these are met."""
    assert built.description
    more = tuple(
        Passage(one.keeps, "a reading of the statement") for one in conditions if one.keeps
    )
    constraints = built.description.constraints + more
    return built._replace(description=built.description._replace(constraints=constraints))


def _cases(language: Spec, input: bytes) -> list[bytes]:
    return language.cases(input) or [input]


def _values(language: Spec, input: bytes, names: tuple[str, ...]) -> list[Any]:
    """For each case, those of these names, or of all if there are none. None if it has not."""
    try:
        cases = [language.values(case) for case in _cases(language, input)]
        return [[case[name] for name in names or case] for case in cases]
    except (Reject, KeyError):
        return [None]


@functools.lru_cache(maxsize=64)
def _sample_values(language: Spec, samples: tuple[bytes, ...], names: tuple[str, ...]) -> list[Any]:
    return [case for sample in samples for case in _values(language, sample, names)]


def sample_streams(built: BuiltProblem, names: set[str]) -> list[Streams]:
    """For each case of a sample, the choices that give these variables its values."""
    language = spec(built)
    streams = language.streams_of(names)
    cases = (case for sample in built.samples for case in _cases(language, sample))
    records = (generated.record for generated in map(language.record, cases) if generated)
    return [{name: record.values[name] for name in streams} for record in records if record]
