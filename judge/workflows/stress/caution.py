"""After a doubtful failure: how to search so that what is found can be sure."""

from __future__ import annotations

from collections.abc import Callable

from judge.engine import conditions
from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.inputs.draws.request import Request, Streams
from judge.model.errors import ConfigError
from judge.model.results import TestResult
from judge.model.verdict import TIMEOUTS
from judge.workflows.stress.random_tests import small

Requests = Callable[[int], Request]


def cautious(
    built: BuiltProblem, requests: Requests, doubtful: TestResult
) -> tuple[BuiltProblem, Requests] | None:
    """None if no input could be vouched for."""
    if doubtful.doubt and doubtful.doubt.kind == "toolchain" and doubtful.verdict not in TIMEOUTS:
        return None
    pinned: list[Streams] = []
    if built.description and built.vouches_for_edits:
        open_ones = [one for one in built.uncertainty.conditions if not one.keeps]
        if names := {name for one in open_ones for name in one.names}:
            pinned = conditions.sample_streams(built, names)
        if open_ones and not (pinned and all(one.names for one in open_ones)):
            return None
        built = conditions.keeping(built, list(built.uncertainty.conditions))
        try:
            spec(built)
        except ConfigError:
            return None

    def request(number: int) -> Request:
        wanted = requests(number)
        if doubtful.verdict in TIMEOUTS:  # a large input would only take as long again
            wanted = small(wanted)
        if pinned:
            return wanted._replace(replay=pinned[number % len(pinned)])
        return wanted if built.vouches_for_edits else wanted._replace(small_draws=False)

    return built._replace(sure_only=True), request
