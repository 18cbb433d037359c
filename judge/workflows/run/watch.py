"""`judge run --watch`: tells when a file that a run depends on has been saved."""

import contextlib
import glob
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.formats.yaml import location
from judge.model.errors import JudgeError
from judge.model.files import shown
from judge.process.observer import ABSENT, Version, version
from judge.programs import build_inputs, recipe
from judge.programs.executable import BuildRequest
from judge.workflows.context import Context
from judge.workflows.events import Event, Heartbeat
from judge.workflows.problem import target
from judge.workflows.problem.options import Options

_TEST_SUFFIXES = (".in", ".ans", ".out")
_LEAST_PAUSE = 0.02  # seconds between two looks at the files
_BUSY_SHARE = 0.05  # the most of the time that looking may take


class Outdated(BaseException):
    """A solution was saved while it was being judged or diagnosed."""


@contextlib.contextmanager
def until_saved(context: Context, words: Sequence[str]) -> Iterator[None]:
    """Gives up the work in hand when one of these files changes, since its result is old news."""

    def versions() -> list[Version]:
        return [version(word) for word in words if os.path.isfile(word)]

    before, listener = versions(), context.listener

    def check(event: Event) -> None:
        listener(event)
        if isinstance(event, Heartbeat) and versions() != before:
            raise Outdated

    context.listener = check
    try:
        with contextlib.suppress(Outdated):
            yield
    finally:
        context.listener = listener


def saves(context: Context, words: Sequence[str], options: Options) -> Iterator[str]:
    """Yields at once, and then the name of a changed file after each save.

    It compares the files' versions, because a system's notices of change can be lost.
    """
    known, changed = _depended_on(context, words, options), ""
    while True:
        began, judged = time.time_ns(), _versions(known)
        yield changed
        context.pool.close()  # workers hold the old versions of Python programs
        context.precompile_headers()
        with contextlib.suppress(JudgeError):
            known |= _depended_on(context, words, options)
        context.notes.clear()
        context.doubts.clear()
        # A newly known file counts as judged, unless it was saved after the run began.
        for path, (inode, size, saved) in _versions(known).items():
            if path not in judged and not began < saved <= time.time_ns():
                judged[path] = inode, size, saved
        changed = shown(_next_change(known, judged))


def _next_change(known: set[Path], judged: dict[Path, Version]) -> Path:
    """Waits until two looks agree, since a save takes several steps."""
    last = judged
    while True:
        began = time.perf_counter()
        now = _versions(known)
        changed = [
            path for path in now | judged if now.get(path, ABSENT) != judged.get(path, ABSENT)
        ]
        if changed and now == last:
            return min(changed)
        last = now
        time.sleep(max(_LEAST_PAUSE, (time.perf_counter() - began) / _BUSY_SHARE))


def _versions(known: set[Path]) -> dict[Path, Version]:
    """The versions of these files, and of the tests beside them."""
    folders = {path.parent for path in known}
    inputs = (folder / name for folder in folders for name in glob.glob("*.in", root_dir=folder))
    tests = {path.with_suffix(suffix) for path in inputs for suffix in _TEST_SUFFIXES}
    return {path: version(str(path)) for path in known | tests}


def _depended_on(context: Context, words: Sequence[str], options: Options) -> set[Path]:
    found = target.resolve(context, words, options)
    problem = found.problem
    paths = {*problem.test_files, *map(Path, context.pool.files_read)}
    paths |= {path.absolute() for path in (options.config or location.nearest_workspace(),) if path}
    sources = [solution.source for solution in found.solutions or problem.solutions]
    paths.update(path for _, extras in problem.solution_extras for path in extras)
    for source in (*sources, *problem.jury_programs, *filter(None, [problem.reference])):
        paths |= {source.path, *source.path.rglob("*")}
        with contextlib.suppress(JudgeError, OSError):
            plan = recipe.plan(BuildRequest.of(source, problem, options.sanitize), context.cache)
            paths.update(map(Path, build_inputs.known(plan, context.cache)))
    paths |= {path.resolve() for path in paths}
    files = (path for path in paths if not path.is_dir())
    return {path for path in files if not path.is_relative_to(context.cache.root)}
