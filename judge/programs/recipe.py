"""Works out what a build consists of, without running anything."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model import files
from judge.model.errors import ConfigError, MissingToolchain
from judge.model.files import shown
from judge.model.problem import Language, Source
from judge.model.text import unix_text
from judge.programs import (
    adapters,
    dialects,
    folders,
    java,
    languages,
    own_flags,
    standards,
    toolchain,
)
from judge.programs.cache import Cache, digest
from judge.programs.executable import BuildRequest

_IMPORTS_PYPY = rb"(?m)^(?:import|from)\b[^\n#]*\b(?:pypyjit|__pypy__)\b"
_TOOL_SETTINGS = ("GOFLAGS", "JDK_JAVAC_OPTIONS")
_ADD_LANGUAGE = "add it under 'languages' in problems.yaml"
_SANITIZERS = {
    "c": "-O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all "
    "-D_GLIBCXX_DEBUG",
    "rust": "-g -Coverflow-checks=on",
}
# MinGW has no library for the sanitizers, so undefined behaviour can only end the program.
_TRAPS = "-O1 -g -fsanitize=undefined -fsanitize-undefined-trap-on-error -D_GLIBCXX_DEBUG"


class Recipe(NamedTuple):
    request: BuildRequest
    language: Language  # with its tools found, and every flag
    contents: dict[str, bytes]  # by name inside the program
    main: str
    own: str  # the source's own file, which is not the main one if a grader is
    staged: bool  # built from a copy, because the file cannot be used as it is
    sanitized: bool
    key: str
    standard: str = ""  # the first of the flags, if the judge chose the standard

    @property
    def source(self) -> Source:
        return self.request.source

    @property
    def files(self) -> list[str]:
        """Where its contents came from."""
        return [str(path) for path in _paths(self.source, self.language).values()]

    @property
    def companions(self) -> list[str]:
        """The files that were found for it, besides those that were declared."""
        declared = (self.source.path, *self.source.extras)
        return [path for path in self.files if not any(map(Path(path).is_relative_to, declared))]

    @property
    def runs_from_source(self) -> bool:
        return any("{source" in word for word in self.language.run)


def can_sanitize(language: Language) -> bool:
    """With reports that tell what went wrong, and where."""
    return language.family in _SANITIZERS and not _only_traps(language)


def _only_traps(language: Language) -> bool:
    return sys.platform == "win32" and language.family == "c"


def language_of(source: Source, overrides: Sequence[Language]) -> Language:
    path = source.path
    if not path.exists():
        raise ConfigError(f"{shown(path)}: no such file")
    if source.skippable and source.language not in (None, *languages.available(overrides)):
        raise MissingToolchain(f"the language {source.language} is not known; {_ADD_LANGUAGE}")
    if source.language:
        return languages.by_name(source.language, overrides)
    if path.is_dir():
        if (path / "build").is_file() or (path / "run").is_file():
            return languages.SCRIPTED
        found = [languages.by_extension(file, overrides) for file in _files_in(path)]
        known = [language for language in found if language]
        if not known:
            raise MissingToolchain(f"{shown(path)}: no file in it is in a known language")
        return max(known, key=lambda language: (language.name == "cpp", known.count(language)))
    language = languages.by_extension(path, overrides)
    if language and language.name == "python":
        text = unix_text(files.read(path))
        shebang = re.match(rb"#![^\n]*\b(pypy|python2)", text)
        if shebang and shebang[1] == b"python2":
            raise MissingToolchain(f"{shown(path)} is Python 2, which is not supported")
        meant = re.search(_IMPORTS_PYPY, text) and not folders.needs_cpython(path)
        pypy = shebang or (meant and toolchain.is_installed("pypy3"))
        return languages.by_name("pypy", overrides) if pypy else language
    if language is None and source.skippable:
        raise MissingToolchain(f"no language has the extension '{path.suffix}'; {_ADD_LANGUAGE}")
    if language is None and not toolchain.is_executable(path):
        raise languages.unknown(path)
    return language or languages.EXECUTABLE


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in sorted(folder.rglob("*")) if "__pycache__" not in path.parts)
    return [path for path in found if path.is_file()]


def plan(request: BuildRequest, cache: Cache) -> Recipe:
    source = request.source
    language = language_of(source, request.languages)
    sanitize = request.sanitize and language.family in _SANITIZERS
    contents, altered = _contents(source, language)
    own = source.staged_as or source.path.name
    if language.family == "java" and len(contents) > 1 and own in contents:
        text = contents.pop(own)
        own = _proper_name(language, own, text)
        contents = {own: text, **contents}
    main = _main_file(source, language, contents)
    renamed = _proper_name(language, main, contents[main])
    if renamed != main and len(contents) == 1:
        contents, main, altered = {renamed: contents[main]}, renamed, True

    if sys.platform == "win32" and language.family == "c" and not main.isascii():
        renamed = f"solution{Path(main).suffix}"  # its short name would end in capitals
        contents, main, altered = {renamed: contents.pop(main), **contents}, renamed, True

    flags = language.flags
    if sanitize:
        flags += tuple((_TRAPS if _only_traps(language) else _SANITIZERS[language.family]).split())
    flags += source.flags if language.takes_compiler_flags else ()
    flags = standard_flags(source, language) + flags
    if request.traced:
        from judge.programs.tracing import native

        flags += native.FLAGS
    if language.family == "c" and sys.platform == "win32":
        flags += dialects.windows_flags(contents.values())
    if language.family == "c" and source.alone:
        flags = (*own_flags.sort(flags).others, "-iquote", str(source.path.parent))
        language = language._replace(compile=own_flags.sort(language.compile).others)
    elif language.family == "c":
        beside = source.path if source.path.is_dir() else source.path.parent
        flags += ("-iquote", str(beside), *(f"-I{folder}" for folder in request.include))
        if (beside / "testlib.h").is_file() and any(b"<testlib.h>" in c for c in contents.values()):
            flags += (f"-I{beside}",)
    compile, run = (_located(words, language, cache) for words in (language.compile, language.run))
    located = language._replace(compile=compile, run=run)
    tools = list(map(toolchain.identity, located.tools))
    language = language._replace(flags=flags)
    standard = standards.newest(language, compile[0], tools, cache) if compile else ()
    language = located._replace(flags=standard + flags)
    variables = [os.environ.get(name) for name in (*own_flags.SEARCH_PATHS, *_TOOL_SETTINGS)]
    settings = (language._replace(time_factor=1), tools, variables, source.path, source.entry)
    adapter = adapters.native_version() if language.family in ("c", "rust") else ""
    adapter += adapters.tracer_version() if request.traced else ""
    stack = request.stack if language.family in ("c", "rust") else 0
    key = digest("recipe 3", settings, adapter, stack, list(contents), *contents.values())
    own = own if own in contents else main
    return Recipe(request, language, contents, main, own, altered, sanitize, key, *standard)


def standard_flags(source: Source, language: Language) -> tuple[str, ...]:
    if not source.standard or language.name != "cpp":
        return ()
    # Older compilers know C++23 only by its draft's name, which newer ones still take.
    return (f"-std=gnu++{source.standard.removeprefix('c++').replace('23', '2b')}",)


def _located(words: tuple[str, ...], language: Language, cache: Cache) -> tuple[str, ...]:
    if not words or "{" in words[0]:
        return words
    return (toolchain.find(words[0], language, cache), *words[1:])


def _paths(source: Source, language: Language) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for path in (source.path, *source.extras):
        if path.is_dir():
            paths |= {file.relative_to(path).as_posix(): file for file in _files_in(path)}
        elif path == source.path:
            paths[source.staged_as or path.name] = path
        else:
            paths[path.name] = path
    if language.family == "java" and not source.extras and source.path.is_file():
        paths |= java.companions(source.path)
    return paths


def _contents(source: Source, language: Language) -> tuple[dict[str, bytes], bool]:
    contents, paths = {}, _paths(source, language)
    altered = source.path.is_dir() or bool(source.extras) or len(paths) > 1
    for name, path in paths.items():
        data = raw = files.read(path)
        if source.mutants and path == source.path:
            data, altered = _as_meant(source.mutants, language), True
        elif path.suffix in language.extensions or (path == source.path and language.extensions):
            data = _as_meant(unix_text(raw), language)
            # Compilers and interpreters take CRLF, all but the shell; Java alone minds a BOM.
            plain = raw if language.name in ("shell", "java") else raw.removeprefix(b"\xef\xbb\xbf")
            altered |= data != plain and (
                language.name == "shell" or data != plain.replace(b"\r\n", b"\n")
            )
        for constant, value in source.constants:
            altered |= f"{{{{{constant}}}}}".encode() in data
            data = data.replace(f"{{{{{constant}}}}}".encode(), value.encode())
        if source.driver and path == source.path:
            data, altered = with_driver(data, source.driver), True
        contents[name] = data
    return contents | folders.linked_run(source.path), altered


def with_driver(script: bytes, driver: str) -> bytes:
    """What is under a main guard only tries the function out."""
    return re.sub(rb"(?m)^if (?=__name__\b)", b"if False and ", script) + driver.encode()


def _as_meant(text: bytes, language: Language) -> bytes:
    if language.family == "c":
        return dialects.as_meant(text, is_c=language.name == "c")
    return java.in_utf8(text) if language.family == "java" else text


def _main_file(source: Source, language: Language, contents: dict[str, bytes]) -> str:
    if source.entry in contents:
        return source.entry
    names = [name for name in contents if Path(name).suffix in language.extensions]
    for wanted in (source.entry, "__main__", "main"):
        for name in names:
            if wanted and wanted.lower() in (name.lower(), Path(name).stem.lower()):
                return name
    if source.path.name in contents:
        return source.path.name
    if not contents:
        raise ConfigError(f"{shown(source.path)} is empty")
    return (names or list(contents))[0]


def _proper_name(language: Language, name: str, source: bytes) -> str:
    """The file name that the language's compiler insists on."""
    if language.family == "java":
        name = java.file_name(name, source)
    if language.family == "go":
        return "main.go"
    if language.family == "kotlin":
        return "Main.kt"
    if language.extensions and Path(name).suffix not in language.extensions:
        return Path(name).stem + language.extensions[0]
    return name


def is_current(recipe: Recipe) -> bool:
    """Whether its files still hold what it was planned from."""
    contents, _ = _contents(recipe.source, recipe.language)
    return sorted(contents.values()) == sorted(recipe.contents.values())
