"""Compiles a recipe into the cache, and finds it there again."""

import errno
import os
import re
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.model.caps import MIB
from judge.model.errors import CompileError, ConfigError
from judge.model.files import shown
from judge.model.problem import Language, Limits
from judge.model.results import Execution
from judge.model.text import printable
from judge.process.command import Command, plain_environment
from judge.process.host import Host
from judge.programs import adapters, headers, java, languages, reads, toolchain
from judge.programs import recipe as recipes
from judge.programs.cache import Cache, Entry, digest
from judge.programs.executable import BuildRequest, Executable, Runtime
from judge.programs.recipe import Recipe

if TYPE_CHECKING:
    from judge.programs.build_inputs import BuildInputs

_COMPILER_LIMITS = Limits(time=90, memory=4096 * MIB, output=2048 * MIB)
_BINARY = "main.exe" if sys.platform == "win32" else "main"
# A static program starts in a third of the time. Before glibc 2.34 its threads work only if all
# of libpthread is linked.
_STATIC = ["-static", "-s", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"]
_SYSTEM_HEADERS = ("/usr/include/", "/usr/lib/", "/usr/lib64/")
_SANITIZER_ENV = (
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
    "UBSAN_OPTIONS=print_stacktrace=1",
    "RUST_BACKTRACE=1",
)
_WARNING_FLAG = re.compile(r"-W(?![alp],|no-)|-pedantic|-Xlint|--warn")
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
            messages = _Compiler(recipe, cache, host, draft).compile()
        except CompileError:
            if record.finish(draft) is None:
                return None
            raise
        inputs = record.finish(draft)
        if inputs is None:
            return None
        preferred = (recipe.source.entry, Path(recipe.main).stem, "Main")
        main = java.main_class(draft, preferred) if recipe.language.family == "java" else ""
        name = digest("built", recipe.key, [(read.path, read.content) for read in inputs])
        facts: dict[str, object] = {
            "main": main,
            "warnings": messages if _asks_for_warnings(recipe) else "",
            "compiled_in": record.compiled_in,
            "adapter": _has_adapter(draft / _BINARY),
        }
        if recipe.request.traced:
            from judge.programs.tracing import native

            facts["lines"] = native.keep_own_sites(draft / _BINARY, Path(recipe.own).name)
        entry = into.commit(draft, name, facts)
    reads.keep(cache, recipe.key, entry, inputs)
    return _executable(recipe, entry, inputs)


def _has_adapter(binary: Path) -> bool:
    return binary.is_file() and adapters.MARK.encode() in binary.read_bytes()


def _asks_for_warnings(recipe: Recipe) -> bool:
    """Those that a compiler gives unasked, as for ignoring what `scanf` returns, are noise."""
    words = (*recipe.language.compile, *recipe.language.flags)
    return not recipe.sanitized and any(map(_WARNING_FLAG.match, words))


class _Compiler(NamedTuple):
    recipe: Recipe
    cache: Cache
    host: Host
    draft: Path

    def compile(self) -> str:
        """What the compiler had to say."""
        recipe, family = self.recipe, self.recipe.language.family
        if recipe.language.name == languages.SCRIPTED.name:
            if "build" in recipe.contents:
                self._check(self._run([str(self.draft / "src" / "build")], self.draft / "src"))
            if not os.access(self.draft / "src" / "run", os.X_OK):
                raise CompileError("its 'build' script left no executable 'run'")
            return ""
        if family == "c":
            return self._compile_c()
        if family == "rust":
            emit = f"--emit=link,dep-info={self.draft / 'deps'}"
            common = [emit, *toolchain.stack_flags(family)]
            linking = [f"-Clink-arg={path}" for path in self._adapter()]
            execution = self._attempt([*common, *linking])
            return self._check(
                self._attempt(common) if linking and _unlinked(execution) else execution
            )
        if recipe.runs_from_source and recipe.language.compile and recipe.own != recipe.main:
            # A check of syntax reads one file, and does not follow the grader's imports.
            self._replace(recipe=recipe._replace(main=recipe.own)).compile()
        return self._check(self._attempt([])) if recipe.language.compile else ""

    def _adapter(self) -> list[str]:
        """It sleeps in a cold run, so the one build serves both ways of running."""
        folder = None if self.recipe.sanitized else adapters.native(self.cache)
        return [str(folder / "adapter.o")] if folder else []

    def _compile_c(self) -> str:
        common = ["-pthread", "-MD", "-MF", str(self.draft / "deps")]
        header = headers.flags(self.recipe, self.cache)
        static = sys.platform == "linux" and not any(
            word.startswith("-fsanitize=")
            for word in self.recipe.language.compile + self.recipe.language.flags
        )
        linking = [*_STATIC, *_fast_linker()] if static else toolchain.stack_flags("c")
        for path in self._adapter() if static else ():
            linking += ["-Xlinker", path]
        traced = self.recipe.request.traced
        if traced and (tracer := adapters.tracer(self.cache)):
            linking += ["-Xlinker", str(tracer), "-Wl,--wrap=_exit,--wrap=_Exit"]
        if traced or "-g" in self.recipe.source.flags:  # a debugger needs the symbols too
            linking = [word for word in linking if word != "-s"]
        execution = self._attempt([*common, *header, *linking])
        if header and re.search(
            rb"PCH|precompiled|\.gch|internal compiler", execution.usage.stderr
        ):
            headers.discard(self.recipe, self.cache)
            header = []
            execution = self._attempt([*common, *linking])
        usual_linker = [word for word in linking if not word.startswith("-fuse-ld=")]
        for plainer in (usual_linker, []):
            if plainer != linking and _unlinked(execution):
                linking = plainer
                execution = self._attempt([*common, *header, *linking])
        return self._check(execution)

    def _attempt(self, extra: list[str]) -> Execution:
        argv = _expand(self.recipe.language.compile, self.recipe, self.draft, "", extra)
        return self._run(argv, Path(self.recipe.language.home or self.draft))

    def _run(self, argv: list[str], folder: Path) -> Execution:
        with self.host.private_folder() as temporary:
            env = {**os.environ, "TMPDIR": temporary, "ONLINE_JUDGE": "1"}
            if sys.platform == "linux":
                env["LC_ALL"] = "C.UTF-8"  # its messages are searched
                env.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")  # fewer page faults
            pairs = tuple(f"{name}={value}" for name, value in env.items())
            command = Command(tuple(argv), pairs, folder=str(folder))
            with self.host.slot(command, _COMPILER_LIMITS) as slot:
                return slot.run((), _COMPILER_LIMITS)

    def _check(self, execution: Execution) -> str:
        path = self.recipe.source.path
        text = printable((execution.output[: 1 << 14] + execution.usage.stderr).strip())
        staged = self.draft / "src" if path.is_dir() else self.draft / "src" / self.recipe.own
        for extra in filter(
            Path.is_file, (*self.recipe.source.extras, *map(Path, self.recipe.companions))
        ):
            text = text.replace(str(self.draft / "src" / extra.name), shown(extra))
        text = text.replace(str(staged), shown(path)).replace(str(path), shown(path))
        if not execution.usage.status and not execution.usage.stopped:
            return text
        if re.search("No space left on device|Disk quota exceeded", text):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if re.search(r"testlib\.h'?:? (No such file|file not found)", text):
            raise ConfigError(
                f"{shown(path)} needs testlib.h: put it in {shown(path.parent)}{os.sep}, or name "
                "its folder under 'include' in problems.yaml or in CPLUS_INCLUDE_PATH"
            )
        text += toolchain.header_remedy(text)
        if execution.usage.stopped:
            text += f"\nthe compiler went over its {execution.usage.stopped} limit"
        raise CompileError(text.strip() or f"the compiler exited with {execution.usage.status}")


def _unlinked(execution: Execution) -> bool:
    return bool(
        execution.usage.status and re.search(rb"\bld\b|linker|linking", execution.usage.stderr)
    )


def _fast_linker() -> list[str]:
    """With a precompiled header, linking statically is half of a build."""
    return next(
        ([f"-fuse-ld={name}"] for name in ("lld", "gold") if shutil.which(f"ld.{name}")), []
    )


def _expand(
    words: tuple[str, ...], recipe: Recipe, folder: Path, main: str, extra: list[str]
) -> list[str]:
    base = folder / "src" if recipe.staged else recipe.source.path.parent
    language = recipe.language
    names = [name for name in recipe.contents if Path(name).suffix in language.extensions]
    if language.name == "cpp":
        names += [name for name in recipe.contents if name.endswith(".c")]
    lists = {
        "{flags}": [*language.flags, *extra],
        "{sources}": [str(base / name) for name in names or [recipe.main]],
    }
    values = {
        "source": base / recipe.main,
        "binary": folder / _BINARY,
        "build": folder,
        "main": main,
    }
    # No argument can hold a NUL, so these marks cannot be confused with a file's name.
    marks = {name: f"\0{name}\0" for name in languages.memory_words(0)}
    known = {**values, **marks}
    argv: list[str] = []
    for word in words:
        if word in lists:
            argv += lists[word]
        else:
            argv.append(re.sub(r"\{(\w+)\}", lambda m: str(known.get(m[1], m[0])), word))
    if "{flags}" not in words and words is language.compile and language.family in ("c", "rust"):
        argv += lists["{flags}"]
    return argv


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
    started_directly = argv[0] == str(entry.folder / _BINARY)
    return "native" if started_directly and entry.facts.get("adapter") else ""


def _executable(recipe: Recipe, entry: Entry, inputs: list[reads.Read]) -> Executable:
    language, path = recipe.language, recipe.source.path
    argv = _expand(language.run, recipe, entry.folder, entry.facts["main"], [])
    env = plain_environment() + (_SANITIZER_ENV if recipe.sanitized else ())
    python = language.family == "python"
    libraries = [folder for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder]
    if python:
        libraries += [str(path.parent)] if recipe.staged and path.is_file() else []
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
