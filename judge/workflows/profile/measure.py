"""`judge profile`: how a solution's cost grows, and the input that it is slowest on."""

import time
from pathlib import Path

from judge.engine import doubts, verdict
from judge.formats import failures
from judge.formats.failures import Provenance
from judge.inputs.draws.request import Request, test_seed
from judge.model import files
from judge.model.errors import CompileError, ConfigError, MissingToolchain
from judge.model.problem import Problem, Test
from judge.model.results import Failure, TestResult
from judge.model.verdict import Verdict
from judge.workflows.context import Context
from judge.workflows.explain import diagnosis
from judge.workflows.judging.second_look import with_second_look
from judge.workflows.problem import own_inputs, saved_failures
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare
from judge.workflows.problem.target import Target, require_generator
from judge.workflows.problem.time_limit import with_time_limit
from judge.workflows.profile import growth, jobs, scaling
from judge.workflows.profile.result import ProfileResult, Worst
from judge.workflows.profile.sizes import SizeSeries, Subject
from judge.workflows.profile.worst_case import Search

_LADDER_SHARE = 0.45
_LEARNING_SHARE = 0.05


def profile(
    context: Context, target: Target, options: Options, seconds: float, subtask: str | None
) -> ProfileResult:
    problem, seed = target.problem._replace(plan=()), options.seed_or_random()
    result = ProfileResult(problem.name, target.only_solution("profile").name, problem.limits, seed)
    require_generator(problem)
    # Answers are not checked, but a checker may be what asks for a second run.
    roles = {"generator", "validator", "interactor"}
    if problem.passes.most > 1:
        roles.add("checker")
    provenance = saved_failures.provenance(problem, target.solutions[0].source.path)
    prepared = prepare(context, problem, target.solutions, options, roles)
    (solution,) = prepared.solutions
    if isinstance(solution, MissingToolchain):
        raise solution
    if isinstance(solution, CompileError):
        doubt = verdict.of_error("", solution).doubt
        return result._replace(compile_error=str(solution), doubts=(doubt,) if doubt else ())
    built = with_time_limit(context, problem, prepared.built, problem.tests)
    chosen = built.subtask(subtask)
    base = Request(test_seed(seed, 0), None, chosen.args if chosen else (), subtask)
    own = None
    if own_inputs.are_needed(built):
        own = own_inputs.collect(
            context,
            built,
            lambda number: base._replace(seed=test_seed(seed, number)),
            seconds * _LEARNING_SHARE,
        )
        built = built._replace(layout=own.layout)

    began = time.monotonic()
    context.progress("Finding the largest size")
    scale = context.pool.call(scaling.discover, built, base)
    if scale.by == "seed":
        context.warn(
            f"{built.generator} has no size that the judge can set, so n is the length of its "
            "inputs in bytes, and nothing larger is tried; describe the input, or use rng.size"
        )
    subject = Subject(context, built, solution, scale, seed)
    series, search = SizeSeries(subject, seconds * _LADDER_SHARE), None
    try:
        series.measure(began + seconds)
        if not series.failure and not series.stopped:
            search = Search(subject, series)
            search.run(began + seconds)
    except KeyboardInterrupt:
        result = result._replace(interrupted=True)
    worst = series.failure or (search or Search(subject, series)).worst
    if own and worst and worst.basis == "edited":
        worst = worst._replace(unusual=own.unusual(worst.input))
    if worst and worst.result.verdict != Verdict.AC:
        worst = worst._replace(result=_with_doubt(subject, problem, worst))
    result = result._replace(
        doubts=tuple(context.doubts),
        limits=solution.limits(built.limits),
        largest=series.largest,
        by_bytes=scale.by == "seed",
        rungs=series.rungs,
        time=series.growth(growth.TIME),
        memory=series.growth(growth.MEMORY),
        forecast=series.forecast(),
        worst=worst and _saved(subject, problem, worst, provenance),
        tried=search.tried if search else 0,
        seconds=time.monotonic() - began,
    )
    if result.verdict == Verdict.AC and not result.forecast and not result.interrupted:
        raise ConfigError(
            f"{seconds:g} s is too short to measure or predict n = {series.largest:,}; raise --for"
        )
    return result


def _with_doubt(subject: Subject, problem: Problem, worst: Worst) -> TestResult:
    context, built, solution, _, _ = subject
    doubt = doubts.about_input(built, worst.input)
    if worst.basis == "edited":
        doubt = doubts.about_edited(built, worst.unusual)
    test = Test("profile", worst.input, verbatim=True)
    result = worst.result._replace(doubt=doubt)
    return with_second_look(context, problem, built, solution, test, result)


def _saved(subject: Subject, problem: Problem, worst: Worst, provenance: Provenance) -> Worst:
    context, built, solution, _, _ = subject
    try:
        if worst.result.verdict != Verdict.AC:
            failure = Failure(worst.result, worst.input, basis=worst.basis)
            return worst._replace(
                path=saved_failures.save(problem, built, failure, provenance).path
            )
        # In a folder of its own: among the failures, every later stress would start with it.
        name = files.safe_name(solution.path.name)
        path = failures.failures_folder(problem) / "slowest" / f"{name}.in"
        answer = None
        if built.is_batch:
            answer = context.pool.call(jobs.output, built, solution, worst.input)
        _write_answer(path.with_suffix(".ans"), answer)
        files.write(path, worst.input)
    except ConfigError as error:
        context.warn(f"the input is not saved: {error}")
        return worst
    return worst._replace(path=path)


def _write_answer(path: Path, answer: bytes | None) -> None:
    """The solution's own output, since the reference is rarely quick enough at this size."""
    if answer is None:
        path.unlink(missing_ok=True)
    else:
        files.write(path, answer)


def diagnosed(
    context: Context, target: Target, options: Options, result: ProfileResult
) -> ProfileResult:
    if not (worst := result.worst):
        return result
    test = Test("profile", worst.input, verbatim=True)
    text = diagnosis.of_test(context, target, options, result.limits, test, worst.result)
    return result._replace(worst=worst._replace(diagnosis=text))
