"""Runs a recipe's compiler, and again in other ways where a judge would have built the program."""

import errno
import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from judge.model.caps import MIB
from judge.model.errors import CompileError, ConfigError
from judge.model.files import shown
from judge.model.problem import Limits
from judge.model.results import Execution
from judge.model.text import printable
from judge.process.command import Command
from judge.process.host import Host
from judge.programs import (
    adapters,
    dialects,
    headers,
    java,
    lacks,
    languages,
    standards,
    toolchain,
)
from judge.programs.cache import Cache
from judge.programs.recipe import Recipe

_COMPILER_LIMITS = Limits(time=90, memory=4096 * MIB, output=2048 * MIB)
BINARY = "main.exe" if sys.platform == "win32" else "main"
# A static program starts in a third of the time. Before glibc 2.34 its threads work only if all
# of libpthread is linked.
_STATIC = ["-static", "-s", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"]
_WARNING_FLAG = re.compile(r"-W(?![alp],|no-)|-pedantic|-Xlint|--warn")


class Compiled(NamedTuple):
    remarks: str = ""
    main: str = ""  # Java's class


class Compiler(NamedTuple):
    recipe: Recipe
    cache: Cache
    host: Host
    draft: Path

    def compile(self) -> Compiled:
        recipe = self.recipe
        if recipe.language.name == languages.SCRIPTED.name:
            if "build" in recipe.contents:
                self._check(self._run([str(self.draft / "src" / "build")], self.draft / "src"))
            if not os.access(self.draft / "src" / "run", os.X_OK):
                raise CompileError("its 'build' script left no executable 'run'")
            return Compiled()
        if not recipe.language.compile:
            return Compiled()
        if recipe.runs_from_source and recipe.own != recipe.main:
            # A check of syntax reads one file, and does not follow the grader's imports.
            self._replace(recipe=recipe._replace(main=recipe.own)).compile()
        execution, remark = self._compile_as_a_judge_would()
        messages = self._check(execution)
        remarks = "\n".join(filter(None, (remark, messages if _asks_for_warnings(recipe) else "")))
        if recipe.language.family != "java":
            return Compiled(remarks)
        main = java.main_class(self.draft, (recipe.source.entry, Path(recipe.main).stem, "Main"))
        if not main:
            raise self._error("no class has a 'public static void main(String[] args)'")
        return Compiled(remarks, main)

    def _compile_as_a_judge_would(self) -> tuple[Execution, str]:
        """With a remark, if only some judges would build it."""
        first = self._compile()
        errors = self._messages(first)
        if not first.usage.status or first.usage.stopped or self._lack(errors):
            return first, ""
        language, standard = self.recipe.language, self.recipe.standard
        header = self.draft / "prelude.h"
        if language.family == "c" and not header.exists() and (prelude := dialects.prelude(errors)):
            header.write_text(prelude)
            flags = (*language.flags, "-include", str(header))
            execution, remark = self._with_flags(flags)._compile_as_a_judge_would()
            on_windows = f"built as on Windows, since Linux rejects it: {_first_error(errors)}"
            return execution, f"{on_windows}\n{remark}".strip()
        if not standard or self._is_rejected_by_every_standard(first):
            return first, ""
        for flags in standards.older(language, standard):
            execution = self._with_standard(*flags)._compile()
            if not execution.usage.status:
                old, new = (standards.title(language, flag) for flag in (flags[0], standard))
                reason = _first_error(self._messages(first))
                return execution, f"built as {old}, since {new} rejects it: {reason}"
        return first, ""

    def _is_rejected_by_every_standard(self, newest: Execution) -> bool:
        """C++ is slow to build, so a plain mistake is told by a glance under the oldest one."""
        language = self.recipe.language
        older = standards.older(language, self.recipe.standard)
        if language.name != "cpp" or not older:
            return False
        if _unlinked(newest):
            return True
        glance = self._with_standard(*older[-1])._attempt(["-fsyntax-only", "-Wfatal-errors"])
        return _first_error(self._messages(glance)) == _first_error(self._messages(newest))

    def _with_flags(self, flags: tuple[str, ...]) -> "Compiler":
        language = self.recipe.language._replace(flags=flags)
        return self._replace(recipe=self.recipe._replace(language=language))

    def _with_standard(self, *flags: str) -> "Compiler":
        return self._with_flags(flags + self.recipe.language.flags[1:])

    def _compile(self) -> Execution:
        family = self.recipe.language.family
        if family == "c":
            return self._compile_c()
        if family != "rust":
            return self._attempt([])
        common = [f"--emit=link,dep-info={self.draft / 'deps'}", *toolchain.stack_flags(family)]
        linking = [f"-Clink-arg={path}" for path in self._adapter()]
        execution = self._attempt([*common, *linking])
        return self._attempt(common) if linking and _unlinked(execution) else execution

    def _adapter(self) -> list[str]:
        """It sleeps in a cold run, so the one build serves both ways of running."""
        folder = None if self.recipe.sanitized else adapters.native(self.cache)
        return [str(folder / "adapter.o")] if folder else []

    def _compile_c(self) -> Execution:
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
        return execution

    def _attempt(self, extra: list[str]) -> Execution:
        argv = expand(self.recipe.language.compile, self.recipe, self.draft, "", extra)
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

    def _messages(self, execution: Execution) -> str:
        path = self.recipe.source.path
        text = printable((execution.output[: 1 << 14] + execution.usage.stderr).strip())
        staged = self.draft / "src" if path.is_dir() else self.draft / "src" / self.recipe.own
        for extra in filter(
            Path.is_file, (*self.recipe.source.extras, *map(Path, self.recipe.companions))
        ):
            text = text.replace(str(self.draft / "src" / extra.name), shown(extra))
        return text.replace(str(staged), shown(path)).replace(str(path), shown(path))

    def _check(self, execution: Execution) -> str:
        path, text = self.recipe.source.path, self._messages(execution)
        if not execution.usage.status and not execution.usage.stopped:
            return text
        if re.search("No space left on device|Disk quota exceeded", text):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if re.search(r"testlib\.h'?:? (No such file|file not found)", text):
            raise ConfigError(
                f"{shown(path)} needs testlib.h: put it in {shown(path.parent)}{os.sep}, or name "
                "its folder under 'include' in problems.yaml or in CPLUS_INCLUDE_PATH"
            )
        if execution.usage.stopped:
            text += f"\nthe compiler went over its {execution.usage.stopped} limit"
        raise self._error(text.strip() or f"the compiler exited with {execution.usage.status}")

    def _lack(self, errors: str) -> lacks.Lack | None:
        source = b"\n".join(self.recipe.contents.values())
        return lacks.in_build(self.recipe.language.family, errors, source)

    def _error(self, errors: str) -> CompileError:
        lack = self._lack(errors)
        return CompileError(f"{errors}\n{lack}" if lack else errors)


def _first_error(messages: str) -> str:
    found = re.search(r".*(\berror\b\S*:|undefined reference).*", messages)
    return found[0] if found else ""


def _unlinked(execution: Execution) -> bool:
    return bool(
        execution.usage.status and re.search(rb"\bld\b|linker|linking", execution.usage.stderr)
    )


def _fast_linker() -> list[str]:
    """With a precompiled header, linking statically is half of a build."""
    return next(
        ([f"-fuse-ld={name}"] for name in ("lld", "gold") if shutil.which(f"ld.{name}")), []
    )


def expand(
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
        "binary": folder / BINARY,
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


def _asks_for_warnings(recipe: Recipe) -> bool:
    """Those that a compiler gives unasked, as for ignoring what `scanf` returns, are noise."""
    words = (*recipe.language.compile, *recipe.language.flags)
    return not recipe.sanitized and any(map(_WARNING_FLAG.match, words))
