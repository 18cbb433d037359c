"""Decides which saved failures still count. People overwrite their solution, generator and brute
force for the next problem, and they also mend them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury import test_cache
from judge.engine.jury.reference import Allowance
from judge.formats import failures, loose
from judge.formats.failures import Provenance, SavedFailure
from judge.model.errors import ConfigError, JudgeError
from judge.model.files import shown
from judge.model.problem import Problem, Source, Test
from judge.workflows.context import Context
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare

_JURY = ("reference", "checker", "interactor")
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


def _doubt(problem: Problem, built: BuiltProblem, saved: SavedFailure) -> str:
    """Why it may be another problem's, if nothing says that it is this one's."""
    then = saved.provenance
    if then is None or built.can_validate:
        return ""
    changed = changes(problem, saved)
    if "generator" in changed:
        return f"{changed['generator']} has changed"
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
            context.warn(f"{shown(path)} is left out: {error}")
            continue
        if doubt := _doubt(problem, built, saved):
            aside.setdefault(doubt, []).append(path)
        else:
            kept.append(saved)
    for doubt, paths in aside.items():
        more = f" (and {len(paths) - 1} more)" if len(paths) > 1 else ""
        context.note(
            f"{shown(paths[0])}{more} is left out: {doubt} since it was saved, so it may be "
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


def for_run(
    context: Context, problem: Problem, built: BuiltProblem, names: Sequence[str]
) -> list[Test]:
    """An edited input that nothing validates is judged only if it is among the `names`."""
    tests = []
    for saved in current(context, problem, built):
        wanted = [saved.original] if saved.original else []
        if saved.basis != "edited" or built.can_validate:
            wanted.insert(0, saved.test)
        elif saved.test.name in names or saved.path.stem in names:
            context.warn(f"{saved.test.name} is an edited input, which may not be valid")
            wanted.insert(0, saved.test)
        elif not saved.original and not names:
            context.note(f"{shown(saved.path)} is left out: it is edited, and may not be valid")
        if not answer_is_stale(problem, saved):
            tests += wanted
        elif built.reference:
            tests += (test._replace(answer=None) for test in wanted)
        else:
            tests += _answered_anew(context, problem, saved, wanted)
    return tests


def _answered_anew(
    context: Context, problem: Problem, saved: SavedFailure, tests: list[Test]
) -> Iterator[Test]:
    """By the brute force that `stress` used, which this run was not given."""
    assert saved.provenance
    used = Source(problem.home / saved.provenance.programs["reference"].path)
    with_it = problem._replace(reference=problem.reference or used)
    for test in tests:
        try:
            built = prepare(context, with_it, [], Options(), {"reference", "interactor"}).built
            job = (built, test._replace(answer=None), Allowance(built.program_time))
            yield context.pool.call(test_cache.answer, *job)[0]
        except JudgeError as error:
            reason = str(error).partition("\n")[0]
            context.warn(f"{test.name} is left out, as its answer is out of date: {reason}")
