"""The traced and the checked builds of C and C++ programs, made beside a search."""

import contextlib
import functools
import os

from judge.engine.built_problem import BuiltProblem
from judge.model.errors import JudgeError
from judge.programs import build, recipe, toolchain
from judge.programs.executable import BuildRequest, Executable
from judge.workflows.context import Context
from judge.workflows.problem.builds import Builds
from judge.workflows.problem.hidden_files import without_hidden

# It goes on after undefined behaviour, to see what follows. The library's own checks are off, as
# they do not tell a write from a read.
_CHECKED = ("-O0", "-g1", "-w", "-fsanitize-recover=undefined", "-U_GLIBCXX_DEBUG")
_VECTOR_SIZES = "-D_GLIBCXX_SANITIZE_VECTOR"
# A bad read ends the program before a write that follows it, even the write of `a[n]++`.
_WRITES_ONLY = "--param=asan-instrument-reads=0"
_FILLED = "-ftrivial-auto-var-init=pattern"


def traced_request(code: Executable) -> BuildRequest | None:
    is_c = code.language.family == "c" and code.runtime == "native"
    return code.request._replace(traced=True) if is_c else None


@functools.cache
def can_fill(compiler: str) -> bool:
    """GCC can from 12 on."""
    return bool(toolchain.ask([compiler, _FILLED, "-E", "-x", "c", os.devnull]))


def checked_request(
    usual: BuildRequest, writes_only: bool = False, fills: bool = True
) -> BuildRequest | None:
    """If it `fills`, a local variable holds nonsense until it is set."""
    source = usual.source
    try:
        language = recipe.language_of(source, usual.languages)
        if usual.sanitize or language.family != "c" or not recipe.can_sanitize(language):
            return None
    except JudgeError:  # the usual build will report it
        return None
    scope = [_WRITES_ONLY if writes_only else _VECTOR_SIZES]
    if fills and language.compile and can_fill(language.compile[0]):
        scope.append(_FILLED)
    source = source._replace(flags=(*source.flags, *_CHECKED, *scope))
    return usual._replace(source=source, sanitize=True)


class InstrumentedBuilds:
    """Each method takes None for a build that a program cannot have."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._builds = Builds(context, keep_going=True, background=True)

    def begin(self, request: BuildRequest | None) -> None:
        self._builds.add([request] if request else [])

    def is_ready(self, request: BuildRequest | None) -> bool:
        return request is None or request in self._builds.collect()

    def result(
        self, request: BuildRequest | None, usual: Executable, built: BuiltProblem
    ) -> Executable | None:
        """Waits for it. None if it cannot be built, or the source is no longer that of `usual`."""
        if request is None:
            return None
        context, cache = self._context, self._context.cache
        made = without_hidden(context, self._builds.result(request), built.hidden)
        if not isinstance(made, Executable):
            kind = "traced" if request.traced else "checked"
            context.detail(f"there is no {kind} build of {usual.path.name}, as it does not compile")
            return None
        with contextlib.suppress(JudgeError):
            current = build.find(recipe.plan(usual.request, cache), cache)
            if current and current.key == usual.key:
                return made
        return None

    def traced(self, code: Executable, built: BuiltProblem) -> Executable | None:
        """In a form that `feedback.traces` takes, if it has one."""
        if code.runtime == "python":
            return code
        is_local = self._context.executor is self._context.pool  # a cluster builds from the source
        if code.language.family == "java" and code.runtime == "jvm" and is_local:
            from judge.programs.tracing import jvm

            return jvm.traced(code, self._context.cache)
        return self.result(traced_request(code), code, built)

    def close(self) -> None:
        self._builds.close()
