"""Makes a solution into one file, and judges that file alone."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge.engine import verdict
from judge.model import files
from judge.model.errors import CompileError, ConfigError, MissingToolchain
from judge.model.files import shown
from judge.model.problem import Language, Problem, Solution, Source
from judge.model.results import RunResult, SolutionResult
from judge.model.text import unix_text
from judge.model.verdict import Verdict
from judge.programs import own_flags, recipe
from judge.programs.executable import Executable
from judge.workflows.bundle import c_headers, python_modules
from judge.workflows.bundle.result import Bundle
from judge.workflows.context import Context
from judge.workflows.problem.builds import build_all, solution_request, solution_source
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import Target
from judge.workflows.run import on_tests


class CheckedBundle(NamedTuple):
    bundle: Bundle | None  # None: the solution is too broken to have one
    result: RunResult


def bundle(
    context: Context, target: Target, options: Options, show: on_tests.Show = None
) -> CheckedBundle:
    problem, solution = target.problem, target.only_solution("bundle")
    source = solution_source(problem, solution)
    language = recipe.language_of(source, problem.languages)
    try:
        made = _made(problem, source, language)
    except CompileError as error:
        return CheckedBundle(None, _unrun(problem, solution, error))
    for note in made.notes:
        context.note(note)
    path = Path(context.machine.root, "bundle", source.path.name)
    files.write(path, made.text)
    alone = solution.source._replace(path=path, alone=True, standalone=True)
    result = _judged(context, target, Solution(alone, label=solution.name), options, show)
    solutions = (
        one._replace(message=_at_origins(one.message, path, source.path, made))
        for one in result.solutions
    )
    return CheckedBundle(made, result._replace(solutions=tuple(solutions)))


def _made(problem: Problem, source: Source, language: Language) -> Bundle:
    path = source.path
    if path.is_dir() or not language.extensions:
        raise ConfigError(f"{shown(path)} is no source file; name the one that starts the program")
    text = unix_text(files.read(path))
    if not text.strip():
        raise ConfigError(f"{shown(path)} is empty; name the file that holds the solution")
    if language.family == "python":
        search = [Path(os.path.abspath(one)) for one in own_flags.folders_in("PYTHONPATH")]
        return python_modules.bundle(path, search, source.driver)
    if language.family != "c":
        return Bundle(text, notes=(f"{language.title} is printed as it is",))
    flags = own_flags.sort((*language.compile, *language.flags, *source.flags))
    variable = "C_INCLUDE_PATH" if language.name == "c" else "CPLUS_INCLUDE_PATH"

    def folders(names: list[str]) -> list[Path]:
        return [Path(os.path.abspath(os.path.join(language.home, name))) for name in names]

    later = [*own_flags.folders_in("CPATH"), *flags.values("-isystem")]
    later += [*own_flags.folders_in(variable), *flags.values("-idirafter")]
    provided = (file for one in source.extras for file in (one, *one.glob("*")))
    search_path = c_headers.HeaderSearch(
        quoted=[*folders(flags.values("-iquote")), path.parent],
        angled=[*folders(flags.values("-I")), *problem.include, *folders(later)],
        provided={file.name for file in provided},
    )
    macros = [value.partition("=")[0] for value in flags.values("-D")]
    made = c_headers.bundle(path, search_path, macros)
    dropped = [
        f"{option} {value}".strip()
        for option, value in flags.own
        if option in ("-D", "-include", "")
    ]
    note = f"it is checked without {', '.join(dropped)}, as on a judge"
    return made._replace(notes=(*made.notes, note)) if dropped else made


def _judged(
    context: Context, target: Target, solution: Solution, options: Options, show: on_tests.Show
) -> RunResult:
    problem = target.problem
    # Tests that lie beside a solution are not marked, and are its samples as a rule.
    samples = [test for test in problem.tests if test.sample and not options.tests]
    samples = samples or list(problem.tests)
    if not samples or (problem.is_interactive and not problem.interactor):
        (built,) = build_all(context, [solution_request(problem, solution)])
        if isinstance(built, MissingToolchain):
            raise built
        if isinstance(built, Executable) and built.warnings:
            context.warn(f"from compiling {solution.name}:\n{built.warnings}")
        return _unrun(problem, solution, built if isinstance(built, CompileError) else None)
    # The other tests stay in the problem, or confinement would not hide them.
    problem = problem._replace(plan=())
    selection = on_tests.Selection(tests=[test.name for test in samples])
    alone = target._replace(problem=problem, solutions=(solution,))
    return on_tests.run(context, alone, options, selection, show)


def _unrun(problem: Problem, solution: Solution, error: CompileError | None) -> RunResult:
    result = SolutionResult(solution.name, Verdict.AC, True)
    if error:
        test = verdict.of_error("", error)
        result = result._replace(
            verdict=test.verdict, ok=False, message=test.message, doubt=test.doubt
        )
    return RunResult(problem.name, problem.limits, (result,))


def _at_origins(message: str, path: Path, solution: Path, made: Bundle) -> str:
    """With the contestant's own files and lines in place of the bundle's."""

    def origin(found: re.Match[str]) -> str:
        if not found[1] or not 0 < int(found[1]) <= len(made.origins):
            return shown(solution) + (f":{found[1]}" if found[1] else "")
        file, line = made.origins[int(found[1]) - 1]
        return f"{shown(file)}:{line}"

    return re.sub(rf"{re.escape(shown(path))}(?::(\d+))?", origin, message)
