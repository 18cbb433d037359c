"""Runs parcels, in one of the judge's own processes on a worker. Unpickling one calls these.

Each program gets a folder of the cache, which holds its files under the whole paths that they
have on the client. So they still find each other, and a path is the client's without the folder.
"""

import functools
import io
import os
import pickle
import re
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from judge.engine.workers import worker
from judge.engine.workers.cluster import modules
from judge.model.errors import CompileError, ConfigError, JudgeError
from judge.model.problem import Test
from judge.model.results import Fallback, TestResult
from judge.process import confine
from judge.process.command import Hidden
from judge.programs import build, observation
from judge.programs.cache import digest
from judge.programs.executable import BuildRequest, Executable
from judge.programs.functions import Function

CONTENT = "content"  # the one file in the cache's entry for a digest


class Listed(NamedTuple):
    """A file on the client."""

    path: str
    real: str  # with links followed
    digest: str
    runs: bool


class Unfit(JudgeError):
    """This machine cannot run a program that the client can."""

    key = ""  # of what it could not unpack


def run(parcels: list[bytes], deadline: float, machine: str, client_folder: str) -> list[bytes]:
    """The results of the first jobs: one at least, and no other is begun after `deadline`."""
    results = []
    for parcel in parcels:
        results.append(_result(parcel, machine, client_folder))
        # A process that was observed, for a build, is replaced before it times more solutions.
        if time.monotonic() > deadline or observation.report().observed:
            break
    return results


def _result(parcel: bytes, machine: str, client_folder: str) -> bytes:
    """The job's result, pickled, with the machine's name and the client's paths in it."""

    def test(result: TestResult) -> TestResult:
        if result.evidence:
            stderr = os.fsencode(_folders().sub("", os.fsdecode(result.evidence.stderr)))
            result = result._replace(evidence=result.evidence._replace(stderr=stderr))
        return result._replace(machine=machine, message=_as_shown(result.message, client_folder))

    def fallback(one: Fallback) -> Fallback:
        return one._replace(message=_as_shown(one.message, client_folder))

    os.chdir(worker.host().folder)  # seen from here, a path in the cache is shown whole
    job, args = pickle.loads(parcel)
    try:
        return pickled(job(*args), {TestResult: test, Fallback: fallback})
    except JudgeError as error:
        error.args = tuple(_as_shown(str(text), client_folder) for text in error.args)
        raise


def pickled(result: object, changes: Mapping[Any, Callable[[Any], Any]]) -> bytes:
    """With each named tuple of these types changed, wherever in the result it is."""

    def reduce(value: Any) -> Any:
        return type(value), tuple(changes[type(value)](value))

    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer)
    pickler.dispatch_table = dict.fromkeys(changes, reduce)
    pickler.dump(result)
    return buffer.getvalue()


@functools.cache
def _folders(inside: str = "") -> re.Pattern[str]:
    root = worker.cache().root
    roots = "|".join(re.escape(path) for path in (os.path.realpath(root), str(root)))
    return re.compile(f"(?:{roots})/[0-9a-f]+/files{re.escape(inside)}")


def _as_shown(message: str, client_folder: str) -> str:
    return _folders().sub("", _folders(f"{client_folder}/").sub("", message))


def stored(key: str) -> Path:
    root, spare = worker.cache()
    return (spare if spare and (spare / key).exists() else root) / key / CONTENT


@functools.lru_cache(maxsize=256)
def shared(key: str) -> Any:
    try:
        make, args = pickle.loads(stored(key).read_bytes())
        return make(*args)
    except Unfit as error:
        error.key = error.key or key
        raise


def hidden(private: frozenset[str], sealed: frozenset[str]) -> Hidden | None:
    """The client's own files stay hidden too, as this machine may be able to see them."""
    if not confine.landlock_version():
        return None
    return Hidden(private, sealed | {str(worker.cache().root)})


def with_files(fields: tuple[Any, ...], listing: tuple[Listed, ...]) -> Test:
    test = Test(*fields)
    assert test.files
    return test._replace(files=_inside(_folder(listing), test.files) if listing else None)


def function(
    fields: tuple[Any, ...], listing: tuple[Listed, ...], imports: tuple[str, ...]
) -> Function:
    code, folder = Function(*fields), _folder(listing)
    _require(code, imports)
    dependencies = tuple(str(_inside(folder, path)) for path in code.dependencies)
    return code._replace(path=_inside(folder, code.path), dependencies=dependencies)


def executable(
    request: BuildRequest,
    key: str,
    listing: tuple[Listed, ...],
    imports: tuple[str, ...],
    asserts: bool,
) -> Executable:
    """It keeps the client's `key`, by which jobs and their results name it."""
    folder, cache, name = _folder(listing), worker.cache(), request.source.path.name
    try:
        # This machine's other processes wait for the build, and then find it.
        with FileLock(cache.root / "drafts" / f"{folder.parent.name}.lock"):
            code = build.build(_moved(request, folder), cache, worker.host())
    except (CompileError, ConfigError) as error:
        lines = _folders().sub("", str(error)).splitlines()
        reason = next((line for line in lines if "error" in line), lines[0])
        raise Unfit(f"it cannot build {name}: {reason}") from None
    _require(code, imports)
    code = code._replace(key=key, needed=(*code.needed, str(folder)))
    return code.with_assertions() if asserts else code


def _require(code: Executable | Function, imports: tuple[str, ...]) -> None:
    if missing := sorted(set(imports).difference(modules.found(code, imports))):
        raise Unfit(f"its Python lacks {', '.join(missing)}, which {code.path.name} imports")


def _inside(folder: Path, path: Path | str) -> Path:
    return Path(f"{folder}{os.path.abspath(path)}")


@functools.lru_cache(maxsize=256)
def _folder(listing: tuple[Listed, ...]) -> Path:
    cache, key = worker.cache(), digest("files", listing)
    if (entry := cache.find(key)) is None:
        with cache.draft() as draft:
            for file in listing:
                copy, link = (_inside(draft / "files", path) for path in (file.real, file.path))
                for path in (copy, link):
                    path.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(stored(file.digest).read_bytes())
                copy.chmod(0o755 if file.runs else 0o644)
                if not link.exists():
                    link.symlink_to(os.path.relpath(copy, link.parent))
            entry = cache.commit(draft, key, {})
    return entry.folder / "files"


def _moved(request: BuildRequest, folder: Path) -> BuildRequest:
    def path(own: Path | str) -> Path:
        return _inside(folder, own)

    def word(text: str) -> str:
        """A word of a command, such as -I/home/me/lib, may name something that came along."""
        option, slash, rest = text.partition("/")
        named = slash + rest
        came_along = rest and re.fullmatch(r"(-[\w-]+=?)?", option) and path(named).exists()
        return f"{option}{path(named)}" if came_along else text

    languages = []
    for language in request.languages:
        language = language._replace(
            compile=tuple(map(word, language.compile)),
            run=tuple(map(word, language.run)),
            flags=tuple(map(word, language.flags)),
        )
        if language.home:  # the compiler runs there
            path(language.home).mkdir(parents=True, exist_ok=True)
            language = language._replace(home=str(path(language.home)))
        languages.append(language)
    source = request.source
    return request._replace(
        source=source._replace(
            path=path(source.path),
            extras=tuple(path(extra) for extra in source.extras if path(extra).exists()),
            flags=tuple(map(word, source.flags)),
        ),
        include=tuple(map(path, request.include)),
        languages=tuple(languages),
    )
