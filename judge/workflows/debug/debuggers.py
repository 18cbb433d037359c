"""The command line that opens gdb, lldb or pdb on a test.

Debuggers have languages of their own, in which a path could be read as a command. So the input is
copied to a fixed name in the folder where the debugger starts, and paths are only ever arguments.
"""

import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import CompileError, ConfigError
from judge.model.verdict import Verdict
from judge.process.command import hash_seed
from judge.programs import recipe
from judge.programs.cache import digest
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.debug import failing_test
from judge.workflows.debug.failing_test import FailingTest
from judge.workflows.problem.builds import build_all, solution_request
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import Target

_HERE = Path(__file__).parent
_INPUT = "judge-input"
# What the sanitizers find must be a signal for a debugger to stop at it.
_SANITIZER_ENV = ("ASAN_OPTIONS=detect_leaks=0:abort_on_error=1", "UBSAN_OPTIONS=abort_on_error=1")
_PYTHON_ENV = ("PYTHONUTF8=1", "PYTHONINTMAXSTRDIGITS=0", "PYTHONDONTWRITEBYTECODE=1")


class DebugSession(NamedTuple):
    debugger: str
    argv: list[str]
    failing: FailingTest
    input: Path
    runs_on: bool  # to the crash; otherwise it stops at the start


def open_session(
    context: Context, target: Target, options: Options, name: str | None
) -> DebugSession:
    debugger = _debugger(target)
    failing = failing_test.find(context, target, options, name)
    executable, folder = _debug_build(context, target), _folder(context, target, failing)
    argv = list(executable.command(failing.limits.memory).argv)
    runs_on, args = failing.result.verdict == Verdict.RE, failing.test.args
    if debugger == "pdb":
        start = [str(_HERE / "pdb_start.py.txt"), _INPUT, "run" if runs_on else "start"]
        libraries = [entry for entry in executable.env if entry.startswith("PYTHONPATH=")]
        seed = f"PYTHONHASHSEED={hash_seed(failing.input)}"
        words = [seed, *_PYTHON_ENV, *libraries, *argv[:-1], *start, argv[-1], *args]
    elif debugger == "gdb":
        commands = [f"set args {shlex.join(args)} < {_INPUT}", "run" if runs_on else "start"]
        words = [*_SANITIZER_ENV, "gdb", "-q", "-x", str(_HERE / "own_frame.gdb")]
        source = executable.request.source
        # It may have been built from copies, which are gone.
        words += _each("-d", [str(path.parent) for path in (source.path, *source.extras)])
        words += [*_each("-ex", commands), argv[0]]
    else:
        commands = [f"settings set target.input-path {_INPUT}"]
        commands += ["run", "bt 16"] if runs_on else ["breakpoint set -n main", "run"]
        words = [*_SANITIZER_ENV, "lldb", *_each("-o", commands), "--", argv[0], *args]
    # With the stack that it has when judged, or deep recursion would crash only here.
    shell = f'ulimit -s {failing.limits.memory >> 10} 2>/dev/null; cd "$0" && exec env "$@"'
    command = ["sh", "-c", shell, str(folder), *words]
    return DebugSession(debugger, command, failing, folder / _INPUT, runs_on)


def _each(flag: str, values: list[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def _debugger(target: Target) -> str:
    solution = target.only_solution("debug")
    language = recipe.language_of(solution.source, target.problem.languages)
    if language.family not in ("c", "python"):
        raise ConfigError(
            f"{solution.name} is {language.title}, and only C, C++ and Python can be debugged; "
            "'judge try' shows what it prints"
        )
    if not shutil.which("sh"):
        raise ConfigError("debuggers are started by 'sh', which is not on PATH")
    if language.family == "python":
        return "pdb"
    names = ("lldb", "gdb") if sys.platform == "darwin" else ("gdb", "lldb")
    if found := next(filter(shutil.which, names), None):
        return found
    raise ConfigError(f"{language.title} needs gdb or lldb to debug; install one of them")


def _debug_build(context: Context, target: Target) -> Executable:
    """With the sanitizers, where this machine has them."""
    request = solution_request(target.problem, target.solutions[0])
    source = request.source._replace(flags=(*request.source.flags, "-O0", "-g"))
    for sanitize in (True, False):
        (compiled,) = build_all(context, [request._replace(source=source, sanitize=sanitize)])
        if not isinstance(compiled, CompileError):
            break
    if not isinstance(compiled, Executable):
        raise compiled
    return compiled


def _folder(context: Context, target: Target, failing: FailingTest) -> Path:
    """In the cache, so that a printed command still works later."""
    cache, test, input_file = context.cache, failing.test, target.problem.input_file
    with cache.draft() as draft:
        work = draft / "work"
        work.mkdir()
        if test.files:
            shutil.copytree(test.files, work, dirs_exist_ok=True)
        for name in filter(None, (_INPUT, input_file)):
            (work / name).write_bytes(failing.input)
        key = digest("debug", failing.input, input_file, test.files)
        return cache.commit(draft, key, {}).folder / "work"
