"""Lists a problem's tests before any is made: saved failures, stored tests, then generated ones."""

import fnmatch
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.test_cache import PlannedTest
from judge.engine.problem_programs import spec
from judge.formats import loose
from judge.inputs.draws.request import Request, test_seed
from judge.model import caps
from judge.model.errors import ConfigError, suggest
from judge.model.problem import DEFAULT_BATCH, Batch, Problem, Test
from judge.workflows.problem.prepare import Prepared

Job = tuple[BuiltProblem, PlannedTest]
_DEFAULT_SIZES = (0, 1, 2, 3, 3, 4, 5, 5, 6, 7, 8, 10, 15, 30, 100, 300, 1000, None, None, None)
KEEP_THE_DEFAULT = "the plan's batches replace the default tests; add 'default: true' to keep those"


def leaves_out_the_default(problem: Problem) -> bool:
    """Whether named batches stand where the problem could have its default tests too."""
    plan = problem.plan or ()
    named = any(batch.repeat and not batch.like for batch in plan)
    has_them = any(batch.default or batch.edges for batch in plan)
    return named and not has_them and bool(problem.generator or problem.description)


def _default_plan(problem: Problem, tests: int) -> list[Batch]:
    if not problem.generator and not problem.description:
        return []
    names = [subtask.name for subtask in problem.subtasks if not subtask.patterns]
    batches = [Batch(f"subtask-{name}", tests, subtask=name, edges=True) for name in names]
    return batches or [Batch("random", tests, edges=True)]


def _plan(problem: Problem) -> Sequence[Batch]:
    plan: list[Batch] = []
    for batch in (DEFAULT_BATCH,) if problem.plan is None else problem.plan:
        plan += _default_plan(problem, batch.repeat) if batch.default else [batch]
    if problem.batch_size is None:
        return plan
    seeded = sum(batch.command is None for batch in plan)
    if not seeded:
        raise ConfigError(
            "--count is the number of random tests, and this run has none: give --generator or "
            "--input, and no --tests"
        )
    if seeded * problem.batch_size > caps.GENERATED_TESTS:
        raise ConfigError(
            f"--count is over the limit of {caps.GENERATED_TESTS:,} tests in all; give "
            f"{caps.GENERATED_TESTS // seeded:,} at most"
        )
    return [batch._replace(repeat=problem.batch_size) for batch in plan]


def _size(number: int, tests: int) -> int | None:
    """For one of a batch's tests: they spread over the default sizes, and end with the largest."""
    if number == 1 and tests > 2:
        return 0
    return _DEFAULT_SIZES[math.ceil(number * len(_DEFAULT_SIZES) / tests) - 1]


def planned_tests(problem: Problem, prepared: Prepared, seed: int) -> Iterator[Job]:
    seeds = (test_seed(seed, index) for index in itertools.count())
    for batch in _plan(problem):
        built = prepared.built
        if batch.generator:
            built = built._replace(generator=prepared.generators[batch.generator])
        subtask = built.subtask(batch.subtask)
        like = batch.like or Test(batch.name, b"", subtasks=(subtask.name,) if subtask else ())
        like = like._replace(made_up=built.generator is None)
        if batch.command is not None:
            yield built, PlannedTest(like, command=batch.command, takes=batch.takes)
            continue
        args = tuple((dict(subtask.args if subtask else ()) | dict(batch.args)).items())
        for number in range(1, batch.repeat + 1):
            suffix = f"-{number:0{len(str(batch.repeat))}}" if batch.repeat > 1 else ""
            size = _size(number, batch.repeat)
            if problem.objective:  # as in a contest, and the same test however many follow it
                suffix, size = f"-{number}", None
            request = Request(next(seeds), size, args, batch.subtask)
            yield built, PlannedTest(like._replace(name=batch.name + suffix), request)
        if built.generator is None and batch.edges and not problem.objective:
            for goal, title in enumerate(spec(built, subtask).goals):
                name = f"{batch.name if subtask else 'edge'}-{title}"
                request = Request(next(seeds), None, args, batch.subtask, goal=goal)
                yield built, PlannedTest(like._replace(name=name), request)


def all_tests(
    problem: Problem,
    prepared: Prepared,
    seed: int,
    saved: Iterable[tuple[BuiltProblem, Test]],
    names: Sequence[str],
) -> list[Job]:
    """In the order of the report. `names`, if there are any, pick some."""
    stored = [(built, PlannedTest(test)) for built, test in saved]
    stored += [(prepared.built, PlannedTest(test)) for test in problem.tests]
    jobs = [*stored, *planned_tests(problem, prepared, seed)]
    if not jobs:
        raise ConfigError(
            f"there are no tests for {problem.name}: put 1.in and 1.out beside the solution, or "
            "give --tests, --generator or --input"
        )
    renamed = loose.merged([[planned.test for _, planned in jobs]])
    jobs = [
        (built, planned._replace(test=_matched(problem, test)))
        for (built, planned), test in zip(jobs, renamed)
    ]
    jobs.sort(key=lambda job: (not job[1].test.saved, job[1].test.position))
    picked = _picked(names, [planned.test.name for _, planned in jobs])
    return [job for job in jobs if not names or job[1].test.name in picked]


def _matched(problem: Problem, test: Test) -> Test:
    more = (
        s.name
        for s in problem.subtasks
        if any(fnmatch.fnmatchcase(test.name, p) for p in s.patterns)
    )
    # A package's groups are gone if problems.yaml gives other subtasks.
    own = (name for name in test.subtasks if any(s.name == name for s in problem.subtasks))
    return test._replace(subtasks=tuple(dict.fromkeys((*own, *more))))


def _picked(patterns: Sequence[str], names: list[str]) -> set[str]:
    picked = set()
    for pattern in patterns:
        found = [name for name in names if name == pattern] or [
            name
            for name in names
            if any(
                fnmatch.fnmatchcase(name, form)
                for form in (pattern, f"*/{pattern}", f"{pattern}/*")
            )
        ]
        if not found:
            raise ConfigError(f"there is no test '{pattern}'; {suggest(pattern, names)}")
        picked.update(found)
    return picked
