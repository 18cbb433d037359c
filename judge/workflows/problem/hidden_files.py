"""Decides what confined solutions may not read."""

import os

from judge.model.problem import Problem
from judge.process import confine
from judge.process.command import Hidden, View
from judge.programs.executable import Executable
from judge.workflows.context import Context
from judge.workflows.problem.builds import BuildResult
from judge.workflows.problem.options import Options


def without_hidden(context: Context, code: BuildResult, hidden: Hidden | None) -> BuildResult:
    """A solution may read copies of its dependencies, so naming a file must not make it one."""
    if not hidden or not isinstance(code, Executable) or not code.snapshot or not code.dependencies:
        return code
    readable = confine.readable(View(code.needed, hidden), os.path.dirname(context.machine.root))
    folders = tuple(os.path.join(path, "") for path in readable)
    visible = (p for p in code.dependencies if f"{os.path.realpath(p)}/".startswith(folders))
    return code._replace(dependencies=tuple(visible))


def confines(context: Context, options: Options) -> bool:
    if not options.confine:
        return False
    if confine.landlock_version():
        return True
    context.warn_once_ever(
        "unconfined",
        f"{confine.ABSENCE}, so solutions can read and write any file of yours; see 'judge doctor'",
    )
    return False


def hidden_files(context: Context, problem: Problem) -> Hidden:
    private = {str(path) for path in problem.private}
    for path in problem.test_files:
        private.add(os.path.dirname(path))
        if os.path.islink(path):
            private.add(os.path.dirname(os.path.realpath(path)))
    sealed = {str(source.path) for source in problem.jury_programs}
    sealed |= {str(context.cache.root), str(problem.home / "failures")}
    return Hidden(frozenset(private), frozenset(sealed))
