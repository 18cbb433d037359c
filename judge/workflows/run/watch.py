"""`judge run --watch`: tells when a file that a run depends on has been saved."""

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import watchfiles

from judge.formats.yaml import location
from judge.model.errors import JudgeError
from judge.model.files import shown
from judge.process.observer import version
from judge.programs import build_inputs, recipe
from judge.programs.executable import BuildRequest
from judge.workflows.context import Context
from judge.workflows.events import Event, Heartbeat
from judge.workflows.problem import target
from judge.workflows.problem.options import Options

_TEST_SUFFIXES = (".in", ".ans", ".out")


class Outdated(BaseException):
    """A solution was saved while it was being judged or diagnosed."""


@contextlib.contextmanager
def until_saved(context: Context, words: Sequence[str]) -> Iterator[None]:
    """Gives up the work in hand when one of these files changes, since its result is old news."""

    def versions() -> list[int | None]:
        try:
            return [os.stat(word).st_mtime_ns if os.path.isfile(word) else None for word in words]
        except OSError:
            return []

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
    """Yields at once, and then the name of a changed file after each save."""
    known = _depended_on(context, words, options)
    folders: set[Path] = set()
    events: Iterator[set[tuple[watchfiles.Change, str]]] = iter(())
    missed: set[tuple[watchfiles.Change, str]] = set()

    def follow() -> None:
        """Editors save by replacing a file, so it is its folder that must be watched."""
        nonlocal events, folders
        wanted = {path.parent for path in known if path.parent.is_dir()}
        if wanted != folders:
            old, folders = events, wanted
            events = watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=15,
                rust_timeout=20,
                yield_on_timeout=True,
            )
            missed.update(next(events), next(old, ()))  # it starts at the first `next`

    def matters(path: Path) -> bool:
        return path in known or (path.suffix in _TEST_SUFFIXES and path.with_suffix(".in").exists())

    follow()
    changed = ""
    while True:
        began = time.time_ns()
        yield changed
        context.pool.close()  # workers hold the old versions of Python programs
        context.precompile_headers()
        followed = set(known)
        with contextlib.suppress(JudgeError):
            known |= _depended_on(context, words, options)
        context.notes.clear()
        context.doubts.clear()
        follow()
        # A file that this run first showed to matter was not being watched during it.
        late = (path for path in known - followed if path.is_file())
        saved = (path for path in late if began < version(str(path))[2] <= time.time_ns())
        missed.update((watchfiles.Change.modified, str(path)) for path in saved)
        while not (paths := [Path(name) for _, name in missed if matters(Path(name))]):
            missed.clear()
            missed.update(next(events))
        missed.clear()
        changed = shown(min(paths))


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
    return {path for path in paths if not path.is_relative_to(context.cache.root)}
