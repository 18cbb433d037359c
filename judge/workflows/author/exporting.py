"""`judge export`: a problem becomes an ICPC package that needs no judge."""

import re
import uuid
from pathlib import Path
from typing import NamedTuple

from judge.engine.built_problem import BuiltProblem, Program
from judge.formats import archive
from judge.formats.errors import Inexpressible
from judge.formats.icpc.export import destination, submissions
from judge.formats.icpc.export.writer import Writer
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Comparison, Problem, Source, Test
from judge.model.results import SolutionResult
from judge.model.text import first_few
from judge.model.units import count
from judge.programs.functions import Function
from judge.workflows.context import Context
from judge.workflows.judging.queue import finish_all
from judge.workflows.judging.solution_run import SolutionRun
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem.builds import solution_source, with_included_files
from judge.workflows.problem.case_functions import driven
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import Prepared, needed_roles, prepare, require_interactor
from judge.workflows.problem.time_limit import with_time_limit

_NOT_IN_NAMES = r"[^a-z0-9]"  # of packages


class Exported(NamedTuple):
    path: Path
    tests: int


def export(
    context: Context,
    problem: Problem,
    options: Options,
    out: Path | None,
    legacy: bool,
    scoring: bool | None,
) -> Exported:
    """With no word on `scoring`, subtasks are scored if the format's tool takes that."""
    # It goes in a folder of its own, since BAPCtools reads a problems.yaml beside a package as its
    # contest's.
    out = out or Path("export", re.sub(_NOT_IN_NAMES, "", problem.name.lower())[:100] or "problem")
    last = destination.last_export(out, problem.name)
    if scoring and not problem.subtasks:
        raise ConfigError(f"{problem.name} has no subtasks to score; leave out --scoring")
    require_interactor(problem)
    for solution in problem.solutions:
        solution_source(problem, solution)  # for its error about a missing file
    problem = _with_reference(problem)
    scored = bool(problem.subtasks) and (legacy if scoring is None else scoring)
    try:
        writer = Writer(_with_whole_programs(problem), legacy, scored)
        solutions = submissions.listed(problem) if legacy else []
        roles = needed_roles(problem)
        prepared = prepare(context, problem, solutions, options, roles, spare_reference=True)
        tests = _tests(context, problem, prepared, options)
        built = with_time_limit(context, problem, prepared.built, tests)
        results = _results(context, problem, prepared._replace(built=built), writer.in_order(tests))
        name = ascii((problem.name, problem.title))
        identity = last.uuid if last else str(uuid.uuid5(uuid.NAMESPACE_OID, name))
        contents = writer.files(tests, built.limits, identity, results)
        kept = destination.write(contents, out, problem.name, identity)
    except Inexpressible as feature:
        remedy = "try --no-scoring, or " if scored and scoring is None else ""
        raise ConfigError(
            f"{problem.name} cannot be exported, as an exported package has no place for "
            f"{feature}; {remedy}'judge gen --out' writes the tests alone"
        ) from None
    if problem.subtasks and scoring is None and not legacy:
        context.warn(
            "the package is pass-fail, with a group for each subtask, since BAPCtools takes no "
            "points; --format legacy or --scoring keeps them"
        )
    if out.suffix.lower() not in archive.SUFFIXES and re.search(_NOT_IN_NAMES, out.resolve().name):
        context.warn(f"the format's tools want only a-z and 0-9 in the name of {shown(out)}")
    placeholder = f"{writer.statement.folder}/problem.en.tex"
    if not problem.statement and placeholder not in kept:
        context.warn(
            "the statement is a placeholder: name a file under 'statement' in problems.yaml, or "
            f"write it in {shown(out / placeholder)}"
        )
    if kept:
        context.warn(f"kept as you edited them: {first_few(kept)}; delete one to have it written")
    for note in dict.fromkeys(writer.notes):
        context.warn(note)
    return Exported(out, len(tests))


def _with_reference(problem: Problem) -> Problem:
    """The tools want answers that the checker accepts, even if it never reads one."""
    has_checker = any(isinstance(checker, Source) for checker in problem.checkers)
    if problem.reference or problem.interactor or not has_checker:
        return problem
    accepted = filter(submissions.is_accepted, problem.solutions)
    return problem._replace(reference=next((one.source for one in accepted), None))


def _with_whole_programs(problem: Problem) -> Problem:
    """A package cannot call a `solve` or a `valid` function."""
    if isinstance(problem.filter, Source):
        problem = problem._replace(filter=driven(problem, problem.filter, "valid"))
    if problem.solution_extras:
        return problem
    solutions = (
        one._replace(source=driven(problem, one.source, "solve")) for one in problem.solutions
    )
    reference = problem.reference and driven(problem, problem.reference, "solve")
    return problem._replace(solutions=tuple(solutions), reference=reference)


def _tests(context: Context, problem: Problem, prepared: Prepared, options: Options) -> list[Test]:
    test_set = TestSet(context, problem, prepared, options.seed, doubtful=False, answers=True)
    test_set.require_answers()
    tests = _answered(context, prepared.built, test_set.whole())
    if not tests:
        raise ConfigError(f"{problem.name} has no test with an answer; name a reference")
    if not any(test.sample for test in tests):
        shortest = min(tests, key=lambda test: len(test.read_input()))
        context.warn(f"the problem has no 'samples', so the test {shortest.name} is shown as one")
        tests = [test._replace(sample=test is shortest) for test in tests]
    return [_tidied(prepared.built, test) for test in tests]


def _answered(context: Context, built: BuiltProblem, tests: list[Test]) -> list[Test]:
    """An empty answer would make a right solution fail."""
    if not built.needs_answer or (built.can_check_alone and not built.reference):
        return tests
    kept = [test for test in tests if test.answer is not None]
    if len(kept) < len(tests):
        context.warn(f"left out for want of an answer: {count(len(tests) - len(kept), 'test')}")
    return kept


def _tidied(built: BuiltProblem, test: Test) -> Test:
    """BAPCtools objects to an interactive test's answer, and to blanks at the end of a line."""
    if built.interactor and isinstance(built.interactor.code, Function):
        return test._replace(answer=None)
    answer = test.read_answer()
    if not answer or built.interactor or any(map(_may_read_blanks, built.checkers)):
        return test
    lines = (line.rstrip() for line in answer.rstrip().split(b"\n"))
    return test._replace(answer=b"\n".join(lines) + b"\n")


def _may_read_blanks(checker: Program | Comparison) -> bool:
    if isinstance(checker, Comparison):
        return checker.name in ("exact", "fcmp") or "space_change_sensitive" in checker.args
    return not isinstance(checker.code, Function) or b".line(" in files.read(checker.source.path)


def _results(
    context: Context, problem: Problem, prepared: Prepared, tests: list[Test]
) -> dict[str, SolutionResult]:
    """Of the solutions that were built, by name."""
    runs = [
        (SolutionRun(context, prepared.built, one, code), with_included_files(problem, one, tests))
        for one, code in zip(submissions.listed(problem), prepared.solutions)
    ]
    for _ in finish_all(context, runs):
        pass
    results = {run.solution.name: run.result(own) for run, own in runs}
    for result in results.values():
        if not result.ok:
            reason = result.message.partition("\n")[0]
            context.warn(f"{result.path} gets {result.verdict} ({reason}), so the tools may object")
    return results
