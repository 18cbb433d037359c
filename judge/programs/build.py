"""Compiles a recipe into the cache, and finds it there again."""

import errno
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from judge.model.errors import CompileError, ConfigError
from judge.model.files import shown
from judge.model.problem import Language
from judge.process.command import plain_environment
from judge.process.host import Host
from judge.programs import adapters, reads
from judge.programs import recipe as recipes
from judge.programs.cache import Cache, Entry, digest
from judge.programs.compiler import BINARY, Compiler, expand
from judge.programs.executable import BuildRequest, Executable, Runtime
from judge.programs.recipe import Recipe

if TYPE_CHECKING:
    from judge.programs.build_inputs import BuildInputs

_STAND_INS = Path(__file__).with_name("stand_ins")
_SANITIZER_ENV = (
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
    "UBSAN_OPTIONS=print_stacktrace=1",
    "RUST_BACKTRACE=1",
)
_RUNTIME_ENV = {
    "ruby": (f"RUBY_THREAD_VM_STACK_SIZE={256 << 20}",),  # or recursion ends at 10,000 calls
    # Mono warns on standard output, as when confinement keeps it from setting a thread's priority.
    "csharp": (f"MONO_LOG_DEST={os.devnull}",),
}
_WARNING_LINES = 40


def find(recipe: Recipe, cache: Cache) -> Executable | None:
    known = reads.recall(cache, recipe.key)
    if known is None or not reads.unchanged(inputs := reads.decoded(known[1])):
        return None
    entry = cache.find(known[0])
    return _executable(recipe, entry, inputs) if entry else None


def build(request: BuildRequest, cache: Cache, host: Host) -> Executable:
    for _ in range(5):
        recipe = recipes.plan(request, cache)
        if executable := find(recipe, cache) or _compile(recipe, cache, host):
            return executable
    raise ConfigError(f"{shown(request.source.path)} keeps changing while it is built; try again")


def _compile(recipe: Recipe, cache: Cache, host: Host) -> Executable | None:
    """None: a file was saved meanwhile, so the result belongs to no known version."""
    from judge.programs.build_inputs import BuildInputs

    record = BuildInputs(recipe, cache, host)
    try:
        return cache.or_spare(lambda into: _compile_into(into, recipe, cache, host, record))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        path = shown(recipe.source.path)
        raise ConfigError(f"cannot build {path}: the disk is full; free some space") from None


def _compile_into(
    into: Cache, recipe: Recipe, cache: Cache, host: Host, record: "BuildInputs"
) -> Executable | None:
    with into.draft() as draft:
        if recipe.staged:
            for name, data in recipe.contents.items():
                (draft / "src" / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / "src" / name).write_bytes(data)
                runs = name in ("build", "run") or data.startswith((b"#!", b"\x7fELF"))
                (draft / "src" / name).chmod(0o755 if runs else 0o644)
        try:
            messages, main = Compiler(recipe, cache, host, draft).compile()
        except CompileError:
            if record.finish(draft) is None:
                return None
            raise
        inputs = record.finish(draft)
        if inputs is None:
            return None
        name = digest("built", recipe.key, [(read.path, read.content) for read in inputs])
        facts: dict[str, object] = {
            "main": main,
            "warnings": messages,
            "compiled_in": record.compiled_in,
            "adapter": _has_adapter(draft / BINARY),
        }
        if recipe.request.traced:
            from judge.programs.tracing import native

            facts["lines"] = native.keep_own_sites(draft / BINARY, Path(recipe.own).name)
        entry = into.commit(draft, name, facts)
    reads.keep(cache, recipe.key, entry, inputs)
    return _executable(recipe, entry, inputs)


def _has_adapter(binary: Path) -> bool:
    return binary.is_file() and adapters.MARK.encode() in binary.read_bytes()


def _own_files(recipe: Recipe, inputs: list[reads.Read]) -> tuple[str, ...]:
    """Observing a workspace's command also finds the files of its toolchain."""
    found = reads.files(inputs)
    if not recipe.language.home:
        return found
    near = (recipe.language.home, recipe.source.path.parent, *recipe.request.include)
    folders = tuple(os.path.join(str(folder), "") for folder in near)
    code = (*recipe.language.extensions, ".h", ".hpp")
    return tuple(path for path in found if path.startswith(folders) or path.endswith(code))


def _runtime(language: Language, argv: list[str], entry: Entry) -> Runtime:
    if language.family == "python" and len(argv) == 2:
        return "python"
    if language.family in ("java", "kotlin") and Path(argv[0]).stem == "java":
        return "jvm" if argv[-2:-1] == ["-jar"] or argv[-3:-2] == ["-cp"] else ""
    started_directly = argv[0] == str(entry.folder / BINARY)
    return "native" if started_directly and entry.facts.get("adapter") else ""


def _executable(recipe: Recipe, entry: Entry, inputs: list[reads.Read]) -> Executable:
    language, path = recipe.language, recipe.source.path
    argv = expand(language.run, recipe, entry.folder, entry.facts["main"], [])
    env = plain_environment() + (_SANITIZER_ENV if recipe.sanitized else ())
    env += _RUNTIME_ENV.get(language.family, ())
    python = language.family == "python"
    libraries = [folder for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder]
    if python:
        libraries += [str(path.parent)] if recipe.staged and path.is_file() else []
        if language.name == "python" and any(b"pypyjit" in c for c in recipe.contents.values()):
            libraries.append(str(_STAND_INS))
        libraries = [os.path.abspath(folder) for folder in libraries]
        env = tuple(entry for entry in env if not entry.startswith("PYTHONPATH="))
        env += (f"PYTHONPATH={os.pathsep.join(libraries)}",) if libraries else ()
    needed = [str(path), str(entry.folder), *libraries]
    if "{" not in language.run[0]:
        needed += [
            os.path.dirname(os.path.dirname(tool)) for tool in (argv[0], os.path.realpath(argv[0]))
        ]
    shares = python and any(
        re.search(rb"multiprocessing|ProcessPool", data) for data in recipe.contents.values()
    )
    return Executable(
        recipe.request,
        language,
        tuple(argv),
        env,
        needed=tuple(needed),
        key=entry.folder.name,
        dependencies=(*_own_files(recipe, inputs), *recipe.companions),
        compiled_in=tuple(entry.facts["compiled_in"]),
        runtime=_runtime(language, argv, entry),
        private_shm=shares,
        sanitized=recipe.sanitized,
        warnings="\n".join(entry.facts["warnings"].split("\n")[:_WARNING_LINES]),
    )
