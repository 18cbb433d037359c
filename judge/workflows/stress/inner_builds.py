"""The traced and the checked builds of C and C++ programs, made beside the search."""

import contextlib
from collections.abc import Callable

from judge.engine.built_problem import BuiltProblem
from judge.engine.workers import worker
from judge.engine.workers.pool import Pool
from judge.model.errors import JudgeError
from judge.programs import build, headers, recipe
from judge.programs.executable import BuildRequest, Executable
from judge.workflows.context import Context
from judge.workflows.problem.builds import build_all
from judge.workflows.problem.hidden_files import without_hidden

# It goes on after undefined behaviour, to see what follows. The library's own checks are off, as
# they do not tell a write from a read.
_CHECKED = ("-O0", "-g1", "-w", "-fsanitize-recover=undefined", "-U_GLIBCXX_DEBUG")
_VECTOR_SIZES = "-D_GLIBCXX_SANITIZE_VECTOR"
# A bad read ends the program before a write that follows it, even the write of `a[n]++`.
_WRITES_ONLY = "--param=asan-instrument-reads=0"


def traced_request(code: Executable) -> BuildRequest | None:
    is_c = code.language.family == "c" and code.runtime == "native"
    return code.request._replace(traced=True) if is_c else None


def checked_request(code: Executable, writes_only: bool = False) -> BuildRequest | None:
    if code.language.family != "c" or code.sanitized:
        return None
    source = code.request.source
    scope = _WRITES_ONLY if writes_only else _VECTOR_SIZES
    source = source._replace(flags=(*source.flags, *_CHECKED, scope))
    return code.request._replace(source=source, sanitize=True)


def _build(request: BuildRequest) -> bool:
    try:
        build.build(request, worker.cache(), worker.host())
    except (JudgeError, OSError):
        return False
    return True


class InnerBuilds:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._pool = Pool(1, context.pool.heartbeat, context.machine)
        self._begun: dict[BuildRequest, Callable[[], bool]] = {}
        self._built: dict[BuildRequest, Executable | None] = {}

    def begin(self, request: BuildRequest | None) -> None:
        if request is None or request in self._begun:
            return
        cache = self._context.cache
        self._begun[request] = lambda: False
        with contextlib.suppress(JudgeError):
            cached = build.find(recipe.plan(request, cache), cache)
            self._begun[request] = (lambda: True) if cached else self._pool.begin(_build, request)

    def result(
        self, request: BuildRequest | None, code: Executable, built: BuiltProblem
    ) -> Executable | None:
        """Waits for it. None if it cannot be built, or the source is no longer that of `code`."""
        if request is None:
            return None
        if request not in self._built:
            self.begin(request)
            self._built[request] = None
            with contextlib.suppress(JudgeError):
                self._built[request] = self._finished(request, code, built)
        return self._built[request]

    def _finished(
        self, request: BuildRequest, code: Executable, built: BuiltProblem
    ) -> Executable | None:
        context, cache = self._context, self._context.cache
        if not self._begun[request]():
            kind = "traced" if request.traced else "checked"
            context.detail(f"there is no {kind} build of {code.path.name}, as it does not compile")
            return None
        headers.prepare(recipe.plan(request, cache), cache)
        (made,) = build_all(context, [request])
        current = build.find(recipe.plan(code.request, cache), cache)
        if not current or current.key != code.key:
            return None
        made = without_hidden(context, made, built.hidden)
        return made if isinstance(made, Executable) else None

    def close(self) -> None:
        """Stops those that are not finished."""
        self._pool.close()
        self._begun.clear()
