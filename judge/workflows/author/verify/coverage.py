"""Audits of the tests, for the whole problem and for each subtask."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import validator
from judge.model.problem import Subtask, Test
from judge.model.text import quote
from judge.programs.functions import Function
from judge.workflows.author.verify import jobs
from judge.workflows.context import Context

# Past this share, tests have too few different answers.
_USUAL_SHARE, _ENOUGH_ANSWERS, _ENOUGH_IF_ALL = 0.75, 8, 3


def members(subtask: Subtask, tests: Sequence[Test]) -> list[Test]:
    return [test for test in tests if subtask.name in test.subtasks]


def _has_own_rules(built: BuiltProblem, subtask: Subtask) -> bool:
    """Whether validating an input for it may differ from validating it for the whole problem."""
    return bool(subtask.constraints) or any(
        bool(validator.arguments(program.code, subtask))
        if isinstance(program.code, Function)
        else program.source.protocol != "icpc"
        for program in built.validators
    )


def unchecked_subtasks(built: BuiltProblem) -> list[str]:
    """Those that hold tests by name, and restrict them in a way that no validator knows."""
    return [
        s.name for s in built.subtasks if s.patterns and s.args and not _has_own_rules(built, s)
    ]


def misplaced(context: Context, built: BuiltProblem, tests: Sequence[Test]) -> Iterator[str]:
    """The tests that a subtask holds by name, and that break its constraints."""
    listing = [s for s in built.subtasks if s.patterns or (s.closed and (s.constraints or s.args))]
    pairs = [(s, test) for s in listing if _has_own_rules(built, s) for test in members(s, tests)]
    arguments = ((built, test.read_input(), subtask, test) for subtask, test in pairs)
    for (subtask, test), reason in zip(pairs, context.pool.map(validator.invalid, arguments)):
        if reason:
            why = ", whose 'tests' match it" if subtask.patterns else ""
            yield f"{test.name} is not valid for subtask {subtask.name}{why}: {reason}"


def bounds_met(
    context: Context, built: BuiltProblem, tests: Sequence[Test], subtask: Subtask | None = None
) -> dict[str, bool]:
    """Each known bound, and whether one of the tests reaches it."""
    met: dict[str, bool] = {}
    for found in context.pool.map(jobs.bounds_met, [(built, test, subtask) for test in tests]):
        met |= {bound: reached or met.get(bound, False) for bound, reached in found.items()}
    return met


def bounds_met_by_subtask(
    context: Context, built: BuiltProblem, tests: Sequence[Test]
) -> dict[str, dict[str, bool]]:
    """For those that are worth something. One with no rules of its own has the problem's bounds,
    but may be meant for any kind of test, unless it is the last."""
    found = {}
    for subtask in built.subtasks:
        own = members(subtask, tests)
        is_rest = jobs.is_the_rest(built, subtask)
        differs = len(own) < len(tests) if is_rest else _has_own_rules(built, subtask)
        if subtask.points != 0 and differs:
            found[subtask.name] = bounds_met(context, built, own, subtask)
    return {name: met for name, met in found.items() if met}


def usual_answers(subtasks: Sequence[Subtask], tests: Sequence[Test]) -> Iterator[str]:
    """A warning for the problem, or else for each subtask, whose answers are nearly all one."""
    # A long answer is known by its start and its length.
    answers = {
        test.name: (answer.strip()[:100], len(answer.strip()))
        for test in tests
        if (answer := test.read_answer())
    }

    def usual(own: Sequence[Test]) -> tuple[str, str] | None:
        seen = Counter(answers[test.name] for test in own if test.name in answers)
        for (answer, _), times in seen.most_common(1):
            enough = _ENOUGH_IF_ALL if len(seen) == 1 else _ENOUGH_ANSWERS
            if seen.total() >= enough and times >= _USUAL_SHARE * seen.total():
                return f"{times} of {seen.total()} answers", quote(answer)
        return None

    advice = "so the tests say little about other answers; have the generator aim for those"
    if whole := usual(tests):
        yield f"{whole[0]} are {whole[1]}, {advice}"
    for subtask in subtasks:
        found = usual(members(subtask, tests)) if subtask.points != 0 else None
        if found and not (whole and whole[1] == found[1]):
            yield f"{found[0]} in subtask {subtask.name} are {found[1]}, {advice}"
