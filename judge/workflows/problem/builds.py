"""Builds programs, in parallel and only where the cache has none."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from judge.engine.workers import worker
from judge.engine.workers.executor import Task
from judge.model.errors import CompileError, ConfigError, MissingToolchain, ProblemError
from judge.model.files import shown
from judge.model.problem import Problem, Solution, Source, Test
from judge.programs import build, functions, languages, recipe
from judge.programs.cache import digest
from judge.programs.executable import BuildRequest, Executable
from judge.programs.folders import needs_cpython
from judge.programs.snapshot import Snapshot
from judge.workflows.context import Context
from judge.workflows.problem import case_functions

BuildResult = Executable | CompileError | MissingToolchain
_Code = TypeVar("_Code", Executable, functions.Function)


class _Attempt(NamedTuple):
    request: BuildRequest
    choice: BuildRequest  # the same, or in the language that it prefers
    plan: recipe.Recipe


def _build(request: BuildRequest, keep_going: bool) -> BuildResult:
    try:
        return build.build(request, worker.cache(), worker.host())
    except CompileError as error:
        return error
    except (ConfigError, OSError) as error:
        if not keep_going:
            raise
        return MissingToolchain(str(error))


def pinned(context: Context, code: _Code, paths: list[str]) -> _Code:
    """A program that is run from its source, tied to its files as they are now."""
    from judge.programs import mentions

    files: dict[str, mentions.File] = mentions.of_script(paths).files
    return code._replace(
        key=digest(code.key, list(files), *(file.data for file in files.values())),
        dependencies=(*code.dependencies, *(path for path in files if path not in paths)),
        snapshot=Snapshot.take(files, context.machine.root),
    )


class Builds:
    """What is in the cache is finished at once, and the pool builds the rest."""

    def __init__(
        self, context: Context, keep_going: bool = False, background: bool = False
    ) -> None:
        """With `keep_going`, whatever else stops one build counts as a missing toolchain does.
        Builds in the `background` leave the other workers to other jobs."""
        self._context, self._keep_going, self._background = context, keep_going, background
        self._added: set[BuildRequest] = set()
        self._missing: list[_Attempt] = []
        self._running: dict[Task[BuildResult], _Attempt] = {}
        self._finished: dict[BuildRequest, BuildResult] = {}
        self._rejections: dict[BuildRequest, BuildResult] = {}  # by the preferred language

    def add(self, requests: Iterable[BuildRequest]) -> None:
        for request in requests:
            if request not in self._added:
                self._added.add(request)
                source = request.source
                first = source._replace(language=source.prefers or source.language, prefers=None)
                self._try(request, request._replace(source=first))
        if self._background:
            self.start_on_free_workers()

    def start_on_free_workers(self) -> None:
        pool = self._context.pool
        submit = pool.submit_in_background if self._background else pool.submit
        while self._missing and (self._background or pool.has_room(_build)):
            attempt = self._missing.pop(0)
            self._context.wanted_headers.append(attempt.plan)
            self._running[submit(_build, attempt.choice, self._keep_going)] = attempt

    def collect(self) -> dict[BuildRequest, BuildResult]:
        """All that are finished by now."""
        for task in [task for task in self._running if task.done]:
            attempt = self._running.pop(task)
            try:
                result = task.result()
            except ProblemError:
                if not self._keep_going:
                    raise
                result = MissingToolchain("the process that built it died; is memory short?")
            if isinstance(result, Executable):
                result = self._kept(attempt.plan, result)
            self._conclude(attempt.request, result)
        return self._finished

    def result(self, request: BuildRequest) -> BuildResult:
        """Waits for it."""
        self.add([request])
        while request not in self.collect():
            name = request.source.path.name
            self._context.progress("Building", len(self._finished), len(self._added), name)
            self.start_on_free_workers()
            self._context.pool.wait()
        return self._finished[request]

    def close(self) -> None:
        """Stops those that are not finished."""
        self._context.pool.abandon(self._running)

    def _try(self, request: BuildRequest, choice: BuildRequest) -> None:
        try:
            attempt = _Attempt(request, choice, recipe.plan(choice, self._context.cache))
            cached = build.find(attempt.plan, self._context.cache)
        except MissingToolchain as error:
            self._conclude(request, error)
        except ConfigError as error:
            if not self._keep_going:
                raise
            self._conclude(request, MissingToolchain(str(error)))
        else:
            if cached:
                self._conclude(request, self._kept(attempt.plan, cached))
            else:
                self._missing.append(attempt)

    def _kept(self, plan: recipe.Recipe, code: Executable) -> Executable:
        if plan.runs_from_source:
            return pinned(self._context, code, plan.files)
        self._context.executor.keep(code)
        return code

    def _conclude(self, request: BuildRequest, result: BuildResult) -> None:
        prefers = request.source.prefers
        if prefers and not isinstance(result, Executable) and request not in self._rejections:
            self._rejections[request] = result
            self._try(request, request)
            return
        self._finished[request] = result
        if prefers:
            self._tell_of_language(request, languages.by_name(prefers, request.languages).title)

    def _tell_of_language(self, request: BuildRequest, title: str) -> None:
        note, rejection = self._context.note, self._rejections.get(request)
        own = recipe.language_of(request.source, request.languages)
        if rejection is None:
            note(f"{own.title} runs with {title}, as on contest systems; -l {own.name} avoids it")
        elif isinstance(rejection, MissingToolchain):
            note(f"{own.title} may be slower than on contest systems: install {title}")
        elif isinstance(self._finished[request], Executable):
            note(f"{shown(request.source.path)} runs without {title}, which rejects it")


def build_all(context: Context, requests: Sequence[BuildRequest]) -> list[BuildResult]:
    with contextlib.closing(Builds(context)) as builds:
        builds.add(requests)
        return [builds.result(request) for request in requests]


def solution_source(problem: Problem, solution: Solution) -> Source:
    """With the files that the problem adds to solutions in its language."""
    source = solution.source
    if solution.origin and not source.path.exists():
        raise ConfigError(
            f"{solution.origin}: {shown(source.path)} does not exist; restore it or remove the line"
        )
    if not problem.solution_extras:  # or else they call its functions
        source = case_functions.driven(problem, source, "solve")
    if not problem.solution_extras and not problem.preferred and not problem.macros:
        return source
    try:
        written_in = recipe.language_of(source, problem.languages)
    except MissingToolchain:
        return source
    language = written_in.name
    if written_in.family == "c":
        source = source._replace(flags=(*(f"-D{name}" for name in problem.macros), *source.flags))
    # A language that the user named or set up is a choice already made.
    chosen = source.language or any(own.name == language for own in problem.languages)
    if not chosen and language in dict(problem.preferred) and not needs_cpython(source.path):
        source = source._replace(prefers=dict(problem.preferred)[language])
    extras = dict(problem.solution_extras)
    added = extras.get(language, extras.get("", ()))
    if problem.has_grader:
        from judge.programs import graders

        module = problem.grader_imports or problem.name
        source = graders.started_by(source, added, written_in, module)
    return source._replace(
        extras=source.extras + added, constants=problem.constants if added else source.constants
    )


def require_grader(problem: Problem, solution: Solution, code: BuildResult) -> BuildResult:
    """A whole program would read what the grader keeps from it. The reference is trusted."""
    source = solution.source
    if not problem.has_grader or isinstance(code, MissingToolchain):
        return code
    language = recipe.language_of(source, problem.languages)
    is_reference = problem.reference and problem.reference.path == source.path
    if is_reference or language.name in dict(problem.solution_extras):
        return code
    return MissingToolchain(
        f"{problem.name} has no grader for {language.title}; add one under 'grader' in "
        f"problems.yaml, or '{language.name}: []' to take whole programs"
    )


def with_included_files(
    problem: Problem, solution: Solution, tests: Sequence[Test]
) -> Sequence[Test]:
    """What a package includes with solutions is also in their folder when they run."""
    if not problem.solution_extras:
        return tests
    folder = next((p for p in solution_source(problem, solution).extras if p.is_dir()), None)
    return [test._replace(files=test.files or folder) for test in tests]


def solution_request(problem: Problem, solution: Solution, sanitize: bool = False) -> BuildRequest:
    return BuildRequest.of(solution_source(problem, solution), problem, sanitize)
