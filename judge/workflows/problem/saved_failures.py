"""Decides which saved failures still count, and how. People overwrite their solution, generator
and brute force for the next problem, and they also mend them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.checking import leeway
from judge.engine import doubts
from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import test_cache
from judge.engine.jury.reference import Allowance
from judge.formats import failures, loose
from judge.formats.failures import Provenance, Ruling, SavedFailure
from judge.model import shell
from judge.model.errors import ConfigError, JudgeError
from judge.model.files import shown
from judge.model.outcome import Doubt, DoubtKind
from judge.model.problem import Problem, Source, Test
from judge.model.results import Failure
from judge.workflows.context import Context
from judge.workflows.problem.case_functions import are_used
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare

_JURY = ("reference", "checker", "interactor")
# Those that judging the input again would not raise again.
_RUN_DOUBTS = ("undefined_behaviour", "inconsistent", "limit", "reference")
_KEPT_DOUBTS = ("unread", "assumption", "edited", *_RUN_DOUBTS)
_MOST_SAMPLES, _LARGEST = 10, 1 << 16


def provenance(problem: Problem, solution: Path) -> Provenance:
    return Provenance(failures.stamps(problem, solution), _tests_beside(problem, solution))


def loose_samples(solution: Path) -> list[Test]:
    """The tests beside a solution that could be a statement's: a few small ones with answers."""
    tests = loose.beside(solution) if solution.is_file() else ()
    small = [
        test
        for test in tests
        if test.answer and isinstance(test.input, Path) and test.input.stat().st_size <= _LARGEST
    ]
    return small[:_MOST_SAMPLES]


def _tests_beside(problem: Problem, solution: Path) -> tuple[str, ...]:
    """Only with no problem, when they are all that tells one from the next."""
    if not problem.failures_path:
        return ()
    inputs = [test.input for test in loose_samples(solution)]
    return tuple(failures.checksum(path) for path in inputs if isinstance(path, Path))


def changes(problem: Problem, saved: SavedFailure) -> dict[str, str]:
    """The names of the programs that are not what they were, by role."""
    if saved.provenance is None:
        return {}
    in_use, changed, gone = failures.stamps(problem, None), {}, {}
    for role, stamp in saved.provenance.programs.items():
        if role in in_use and in_use[role].checksum == stamp.checksum:
            continue
        # Naming another generator takes nothing from what the old one made.
        path = problem.home / (stamp if role == "generator" else in_use.get(role, stamp)).path
        now = failures.checksum(path)
        if not now:
            gone[role] = shown(path)
        elif now != stamp.checksum:
            changed[role] = shown(path)
    # Tidying a folder is no sign of another problem, unless the solution has changed as well.
    return changed | gone if "solution" in changed else changed


def _why_foreign(problem: Problem, built: BuiltProblem, saved: SavedFailure) -> str:
    """Why it is taken for another problem's, if nothing says that it is this one's."""
    then = saved.provenance
    if then is None or built.can_validate:
        return ""
    changed = changes(problem, saved)
    made_by = then.programs.get("generator")
    in_use = failures.checksum(problem.generator.path) if problem.generator else None
    if "solution" not in changed or (made_by and made_by.checksum == in_use):
        return ""
    if jury := [changed[role] for role in _JURY if role in changed]:
        return f"{changed['solution']} and {jury[0]} have changed"
    tests = _tests_beside(problem, problem.home / then.programs["solution"].path)
    if then.tests and tests and set(tests).isdisjoint(then.tests):
        return f"{changed['solution']} and the tests beside it have changed"
    return ""


def current(context: Context, problem: Problem, built: BuiltProblem) -> list[SavedFailure]:
    """Newest first. The others stay where they are, and count again if the old files return."""
    aside: dict[str, list[Path]] = {}
    kept = []
    for path in failures.saved_inputs(problem):
        try:
            saved = failures.read(path)
        except ConfigError as error:
            context.doubt("unchecked", f"{shown(path)} is left out", str(error))
            continue
        if reason := _why_foreign(problem, built, saved):
            aside.setdefault(reason, []).append(path)
        else:
            kept.append(saved)
    for reason, paths in aside.items():
        more = f" (and {len(paths) - 1} more)" if len(paths) > 1 else ""
        context.note(
            f"{shown(paths[0])}{more} is left out: {reason} since it was saved, so it may be "
            "another problem's; a --validator or --input would tell"
        )
    return kept


def answer_is_stale(problem: Problem, saved: SavedFailure) -> bool:
    """Whether the reference is no longer the one that wrote the answer."""
    then = saved.provenance.programs.get("reference") if saved.provenance else None
    if then is None:
        return False
    now = failures.checksum(
        problem.reference.path if problem.reference else problem.home / then.path
    )
    return now != saved.answered_by if now else "solution" in changes(problem, saved)


def save(problem: Problem, built: BuiltProblem, failure: Failure, made_by: Provenance) -> Failure:
    """With its paths. Raises `ConfigError` if it cannot be written."""
    checker = None if built.uncertainty.comparison_is_assumed else problem.checkers[0]
    input_doubt = None
    if failure.doubt and failure.doubt.kind in _KEPT_DOUBTS:
        input_doubt = failure.doubt
    elif failure.doubt and failure.basis == "validated":
        input_doubt = doubts.about_input(built, failure.input)
    ruling = Ruling(
        checker,
        problem.description if isinstance(checker, Source) or are_used(problem) else None,
        problem.caveats._replace(unread=(), guesses=()),
        failure.doubt,
        input_doubt,
        leeway.checksum(failure.output),
    )
    return failures.save_failure(failures.place_for(problem, failure), failure, made_by, ruling)


def as_it_was_judged(
    context: Context, problem: Problem, built: BuiltProblem, saved: SavedFailure, test: Test
) -> BuiltProblem:
    """For the failure's own test or its original. What the command names itself comes first."""
    ruling, uncertainty = saved.ruling, built.uncertainty
    if uncertainty.comparison_is_assumed and built.is_batch:
        if isinstance(ruling.checker, Source):
            description = problem.description or ruling.description
            checked = problem._replace(checkers=(ruling.checker,), description=description)
            checkers = prepare(context, checked, [], Options(), {"checker"}).built.checkers
            built = built._replace(checkers=checkers, description=description)
        elif ruling.checker:
            built = built._replace(checkers=(ruling.checker,))
        stated = uncertainty.caveats
        caveats = stated if stated.several_answers or stated.agree_on else ruling.caveats
        uncertainty = uncertainty._replace(
            comparison_is_assumed=not ruling.checker, caveats=caveats
        )
    uncertainty = uncertainty._replace(
        saved_as=shown(saved.path),
        input_doubt=None if ruling.confirmed else _input_doubt(problem, built, saved, test),
        wrong_output=ruling.output if ruling.confirmed else "",
    )
    return built._replace(uncertainty=uncertainty)


def _input_doubt(
    problem: Problem, built: BuiltProblem, saved: SavedFailure, test: Test
) -> Doubt | None:
    stored = saved.ruling.input_doubt
    if stored and stored.kind in _RUN_DOUBTS:
        return stored
    if problem.filter or problem.validators:
        return None
    if stored and stored.kind != "edited":
        return stored
    if built.vouches_for_edits:
        return None
    changed = changes(problem, saved)
    original_fails = saved.original and "solution" not in changed
    if saved.basis == "edited" and test.name == saved.test.name and not original_fails:
        return stored or doubts.about_edited(built)
    if not built.can_validate and (generator := changed.get("generator")):
        return Doubt("generator", f"{generator} has changed, so the input may not be valid", "")
    return None


def for_run(
    context: Context, problem: Problem, built: BuiltProblem, names: Sequence[str]
) -> Iterator[tuple[BuiltProblem, Test]]:
    """An edited input leaves the word to its original, unless it is among the `names`."""
    for saved in current(context, problem, built):
        tests = [saved.original] if saved.original else []
        is_named = saved.test.name in names or saved.path.stem in names
        if not saved.original or built.vouches_for_edits or is_named:
            tests.insert(0, saved.test)
        try:
            judges = [as_it_was_judged(context, problem, built, saved, test) for test in tests]
            if answer_is_stale(problem, saved):
                tests = [_answered_anew(context, problem, built, saved, test) for test in tests]
        except JudgeError as error:
            left_out(context, saved.path, error)
            continue
        unchanged = problem.failures_path and "solution" not in changes(problem, saved)
        if saved.shown_by and unchanged:
            kind: DoubtKind = (
                "inconsistent" if saved.shown_by == "itself" else "undefined_behaviour"
            )
            message = (
                f"{shown(saved.path)} showed a fault that a plain run hides, and it is unmended"
            )
            context.doubt(kind, message, context.retyping.on_target("stress"))
        yield from zip(judges, tests)


def left_out(context: Context, path: Path, reason: object) -> None:
    """For one that still counts, and cannot be judged."""
    message = f"{shown(path)} cannot be judged: {str(reason).splitlines()[0]}"
    drop = shell.command("judge", "drop", shown(path))
    context.doubt("unchecked", message, shell.remarked(drop, "or mend that"))


def _answered_anew(
    context: Context, problem: Problem, built: BuiltProblem, saved: SavedFailure, test: Test
) -> Test:
    """By this run's reference in due course, or else by the brute force that `stress` used."""
    test = test._replace(answer=None)
    if built.reference:
        return test
    assert saved.provenance
    used = Source(problem.home / saved.provenance.programs["reference"].path)
    with_it = problem._replace(reference=problem.reference or used)
    built = prepare(context, with_it, [], Options(), {"reference", "interactor"}).built
    return context.pool.call(test_cache.answer, built, test, Allowance(built.program_time))[0]
