"""From a problem and its solutions to what a job needs: the same, with their programs built."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from judge.checking import leeway
from judge.engine.built_problem import BuiltProblem, Program, Uncertainty
from judge.engine.problem_programs import spec
from judge.engine.runner import WorkerRunner
from judge.formats.yaml import location
from judge.model.errors import CompileError, ConfigError, JudgeError, MissingToolchain, ProblemError
from judge.model.files import shown
from judge.model.problem import Comparison, Passes, Problem, Solution, Source
from judge.programs import functions
from judge.programs.executable import BuildRequest, Executable
from judge.workflows.context import Context
from judge.workflows.problem import case_functions
from judge.workflows.problem.builds import (
    BuildResult,
    build_all,
    pinned,
    require_grader,
    solution_request,
)
from judge.workflows.problem.hidden_files import confines, hidden_files, without_hidden
from judge.workflows.problem.options import Options

_FUNCTIONS = {
    "generator": "generate",
    "validator": "validate",
    "filter": "validate",
    "checker": "check",
    "interactor": "interact",
}
EVERYTHING = frozenset({*_FUNCTIONS, "reference"} - {"filter"})  # which goes with the validator
_MOST_ICPC_PASSES = 1000
_SMALL_SAMPLE = 2000  # bytes
_BUNDLED_FOLDERS = ("checkers", "generators", "solutions")


class Prepared(NamedTuple):
    built: BuiltProblem
    solutions: tuple[BuildResult, ...]
    generators: dict[Source, Program]  # the plan's
    reference_error: JudgeError | None = None  # why a spare reference could not be built


def prepare(
    context: Context,
    problem: Problem,
    solutions: Sequence[Solution],
    options: Options,
    roles: Collection[str] = EVERYTHING,
    spare_reference: bool = False,
) -> Prepared:
    """Only the problem's programs in `roles` are built and put in the result. A spare reference
    that cannot be built is no error until a test lacks its answer."""
    if solutions:
        require_interactor(problem)
    if "checker" in roles:
        _require_scorer(context, problem)
    if "validator" in roles and problem.filter:
        roles = {*roles, "reference" if problem.filter == "reference" else "filter"}
    by_reference = "validator" in roles and problem.filter == "reference"
    if by_reference and not problem.reference:
        raise ConfigError(
            "the filter is the reference, and there is none: give --brute, or a file as the filter"
        )
    declared = [
        ("filter", problem.filter if isinstance(problem.filter, Source) else None),
        *(("checker", checker) for checker in problem.checkers if isinstance(checker, Source)),
        *(("validator", validator) for validator in problem.validators),
        *((role, getattr(problem, role)) for role in ("interactor", "generator", "reference")),
        *(("generator", batch.generator) for batch in problem.plan or ()),
    ]
    wanted = [
        (role, source) for role, source in dict.fromkeys(declared) if source and role in roles
    ]
    ready: dict[tuple[str, Source | None], Program] = {}
    requests: dict[tuple[str, Source], BuildRequest] = {}
    for role, source in wanted:
        if role == "reference":
            requests[role, source] = solution_request(problem, Solution(source))
        elif not source.standalone and (function := functions.find(source.path, _FUNCTIONS[role])):
            if function.of_one_case:
                case_functions.require_names(problem, function)
            function = pinned(context, function, [str(source.path)])
            ready[role, source] = Program(role, source, function, True, _is_bundled(source))
        else:
            whole = case_functions.driven(problem, source, "valid") if role == "filter" else source
            requests[role, source] = BuildRequest.of(whole, problem)
    theirs = [solution_request(problem, solution, options.sanitize) for solution in solutions]
    compiled = build_all(context, [*requests.values(), *theirs])
    reference_error = None
    for (role, source), code in zip(requests, compiled):
        if not isinstance(code, Executable):
            if role != "reference" or not spare_reference or by_reference:
                raise _unbuilt(role, source, code)
            reference_error = _unbuilt(role, source, code)
            continue
        if role == "generator":
            _warn_of_shifted_arguments(context, source)
        # The recorder is loaded into a script in place of a plain `python FILE`.
        recordable = code.language.family == "python" and len(code.argv) == 2
        ready[role, source] = Program(role, source, code, recordable, _is_bundled(source))

    checkers = [
        c if isinstance(c, Comparison) else ready.get(("checker", c)) for c in problem.checkers
    ]
    scores_are_claimed = problem.objective and not problem.checkers
    built = BuiltProblem(
        WorkerRunner(),
        problem.limits,
        problem.program_time,
        checkers=tuple(filter(None, checkers))
        or (() if problem.interactor or scores_are_claimed else (Comparison(),)),
        interactor=ready.get(("interactor", problem.interactor)),
        objective=problem.objective,
        passes=_passes(problem),
        is_batch=problem.is_batch,
        validators=tuple(filter(None, (ready.get(("validator", v)) for v in problem.validators))),
        generator=ready.get(("generator", problem.generator)),
        reference=ready.get(("reference", problem.reference)),
        description=problem.description,
        subtasks=problem.subtasks,
        input_file=problem.input_file,
        output_file=problem.output_file,
        hidden=hidden_files(context, problem) if solutions and confines(context, options) else None,
        uncertainty=_uncertainty(context, problem),
    )
    if by_reference and built.reference:
        asserting = _with_assertions(built.reference)
        built = built._replace(reference=asserting, filter=asserting)
    elif isinstance(problem.filter, Source):
        built = built._replace(filter=ready.get(("filter", problem.filter)))
    if built.filter or built.uncertainty.conditions:
        inputs = (test.read_input() for test in problem.tests if test.sample)
        built = built._replace(samples=tuple(i for i in inputs if len(i) < _SMALL_SAMPLE))
    if problem.interactor and problem.interactor.protocol == "boj":
        raise ConfigError("the boj protocol is for checkers; give the interactor testlib or icpc")
    interactor = built.interactor
    if interactor and isinstance(interactor.code, functions.Function) and problem.checkers:
        raise ConfigError(f"{interactor} gives the verdict itself, so remove the checker")
    if built.description:
        for subtask in (None, *built.subtasks):
            spec(built, subtask)  # its errors come now, and workers inherit the result
    if options.sanitize:
        context.note(
            "the sanitizer build gets 5 times the time, and 4 times the memory plus 512 MiB"
        )
    generators = {
        source: program
        for (role, source), program in ready.items()
        if source and role == "generator"
    }
    for solution, code in zip(solutions, compiled[len(requests) :]):
        if isinstance(code, Executable) and code.warnings:
            context.warn(f"from compiling {solution.name}:\n{code.warnings}")
    results = [
        without_hidden(context, require_grader(problem, solution, code), built.hidden)
        for solution, code in zip(solutions, compiled[len(requests) :])
    ]
    return Prepared(built, tuple(results), generators, reference_error)


def _uncertainty(context: Context, problem: Problem) -> Uncertainty:
    is_assumed = not problem.checkers
    answers = (test.read_answer() or b"" for test in problem.tests if test.sample and is_assumed)
    return Uncertainty(
        problem.caveats,
        is_assumed,
        has_decimals=any(map(leeway.has_decimals, answers)),
        has_own_inputs=problem.generator is not None,
        retyping=context.retyping,
    )


def needed_roles(problem: Problem) -> frozenset[str]:
    """Vetted tests need no validator, and no reference if they have their answers."""
    by_default = problem.plan is None and (problem.generator or problem.description)
    if problem.plan or by_default or not problem.tests or not all(t.vetted for t in problem.tests):
        return EVERYTHING
    answered = all(test.answer is not None for test in problem.tests)
    if answered or (problem.interactor and not problem.checkers):
        return EVERYTHING - {"validator", "reference"}
    return EVERYTHING - {"validator"}


def require_interactor(problem: Problem) -> None:
    if problem.is_interactive and not problem.interactor:
        raise ConfigError(
            f"{problem.name} is interactive and has no interactor: give it one (--interactor), "
            "or play that part yourself with 'judge try'"
        )


def _require_scorer(context: Context, problem: Problem) -> None:
    scorers = [one for one in (*problem.checkers, problem.interactor) if isinstance(one, Source)]
    if problem.objective and problem.checkers and not scorers:
        raise ConfigError(
            f"{problem.name} has an objective, but nothing gives a score: name a checker "
            "(--checker FILE) or an interactor"
        )
    if not problem.objective and any(one.protocol == "atcoder" for one in scorers):
        raise ConfigError(
            "the atcoder protocol is for scored problems: add --objective max or min, or "
            "'objective' in problems.yaml"
        )
    for one in scorers if problem.objective else ():
        if one.path.name.removesuffix(".exe") in ("vis", "tester") and one.protocol == "testlib":
            context.warn(
                f"{shown(one.path)} is called as a testlib program; if it is AtCoder's, give "
                "--protocol atcoder, or 'protocol: atcoder' in problems.yaml"
            )


def _with_assertions(program: Program) -> Program:
    assert isinstance(program.code, Executable)
    return program._replace(code=program.code.with_assertions())


def _unbuilt(role: str, source: Source, error: CompileError | MissingToolchain) -> JudgeError:
    if isinstance(error, MissingToolchain):
        return MissingToolchain(f"the {role} {shown(source.path)}: {error}")
    return ProblemError(f"the {role} {shown(source.path)} does not compile:\n{error}")


def _warn_of_shifted_arguments(context: Context, generator: Source) -> None:
    args = generator.args
    if args and not generator.places_seed and not re.match(r"-[-A-Za-z]", args[0]):
        context.warn(
            f"{shown(generator.path)} gets the seed as its first argument, and {args[0]} as its "
            f'second; say where the seed goes, as in args: "{" ".join(args)} {{seed}}"'
        )


def _is_bundled(source: Source) -> bool:
    folders = (location.bundled_workspace().with_name(name) for name in _BUNDLED_FOLDERS)
    return any(map(source.path.is_relative_to, folders))


def _passes(problem: Problem) -> Passes:
    if problem.interactor and problem.interactor.protocol == "icpc" and not problem.passes.fixed:
        return problem.passes if problem.passes.most > 1 else Passes(_MOST_ICPC_PASSES)
    return problem.passes
