"""A program that is ready to run, and the request that it was built from."""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import Literal, NamedTuple

from judge.model.caps import MIB
from judge.model.problem import Language, Limits, Problem, Source
from judge.process.command import CONFINED_ENVIRONMENT, Command, Hidden, View, plain_environment
from judge.programs import languages, toolchain
from judge.programs.snapshot import Mirror, Snapshot

Runtime = Literal["", "native", "python", "jvm"]


class BuildRequest(NamedTuple):
    source: Source
    languages: tuple[Language, ...] = ()
    include: tuple[Path, ...] = ()
    sanitize: bool = False
    traced: bool = False  # C or C++ that reports its branches and comparisons
    stack: int = 0  # see `toolchain.linked_stack`

    @staticmethod
    def of(source: Source, problem: Problem, sanitize: bool = False) -> BuildRequest:
        stack = toolchain.linked_stack(problem.limits.memory)
        return BuildRequest(source, problem.languages, problem.include, sanitize, stack=stack)


class Executable(NamedTuple):
    request: BuildRequest
    language: Language
    argv: tuple[str, ...]  # still with the placeholders that depend on the memory limit
    env: tuple[str, ...]
    needed: tuple[str, ...] = ()  # what it must be able to read
    key: str = ""  # changes whenever its behaviour could
    dependencies: tuple[str, ...] = ()  # the headers, modules and data files that it uses
    compiled_in: tuple[str, ...] = ()  # the other files that its compiler did read
    runtime: Runtime = ""  # which adapter can rerun it; "python" can also be a fork
    private_shm: bool = False
    sanitized: bool = False
    warnings: str = ""  # the compiler's, if the flags asked for any
    frugal: bool = False  # see `languages.memory_words`
    snapshot: Snapshot | None = None  # if it runs from the user's files

    @staticmethod
    def of_command(*argv: str) -> Executable:
        request = BuildRequest(Source(Path(argv[0])))
        return Executable(request, languages.EXECUTABLE, argv, plain_environment())

    @property
    def path(self) -> Path:
        return self.request.source.path

    def limits(self, problem: Limits) -> Limits:
        time, memory = problem.time * self.language.time_factor, problem.memory
        if self.sanitized:  # the checks' own cost must not break a limit
            time, memory = 5 * time, 4 * memory + 512 * MIB
        return Limits(time, memory, problem.output)

    def command(self, memory: int, warm: bool = False, hidden: Hidden | None = None) -> Command:
        if self.snapshot and (mirror := self.snapshot.mirror()):
            return self._in_mirror(mirror).command(memory, warm, hidden)
        view = View(self.needed, hidden) if hidden else None
        argv = _with_memory(self.argv, memory, self.frugal)
        env = self.env + CONFINED_ENVIRONMENT if hidden else self.env
        warm, folder = warm and self.runtime == "python", str(self.request.source.folder or "")
        return Command(argv, env, view, warm, private_shm=self.private_shm, folder=folder)

    def with_frugal_heap(self, memory: int) -> Executable | None:
        """None if it would run just as it does now."""
        frugal = self._replace(frugal=True)
        return None if frugal.command(memory) == self.command(memory) else frugal

    def with_assertions(self) -> Executable:
        """A JVM skips `assert` unless it is told otherwise."""
        if self.language.family not in ("java", "kotlin"):
            return self
        return self._replace(argv=(self.argv[0], "-ea", *self.argv[1:]))

    def _in_mirror(self, mirror: Mirror) -> Executable:
        own = (str(self.path), *self.dependencies)
        env = []
        for entry in self.env:
            name, _, value = entry.partition("=")
            if name in ("PYTHONPATH", "NODE_PATH"):
                value = os.pathsep.join(map(mirror.of, value.split(os.pathsep)))
            env.append(f"{name}={value}")
        return self._replace(
            argv=tuple(mirror.of(word) if word in own else word for word in self.argv),
            env=tuple(env),
            needed=(*self.needed, *map(mirror.of, own)),
            snapshot=None,
        )


@functools.lru_cache(maxsize=64)
def _with_memory(argv: tuple[str, ...], memory: int, frugal: bool) -> tuple[str, ...]:
    for name, value in languages.memory_words(memory, frugal).items():
        argv = tuple(word.replace(f"\0{name}\0", str(value)) for word in argv)
    return argv
