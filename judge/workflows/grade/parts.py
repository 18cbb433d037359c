"""Which of a person's source files start a program, and which files each of those uses."""

import ast
import os
import re
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model import files
from judge.model.errors import ConfigError
from judge.model.problem import Language
from judge.model.text import unix_text
from judge.programs import languages, mentions
from judge.programs.folders import defines_main

_JAVA_TYPE = rb"\b(?:class|interface|enum|record)\s+(\w+)"


class SourceFile(NamedTuple):
    text: bytes
    family: str
    starts: bool  # it is more than definitions
    uses: frozenset[Path] = frozenset()
    linked: tuple[Path, ...] = ()  # those of them that must be given to the compiler


def sources_among(paths: Iterable[Path], known: Sequence[Language]) -> dict[Path, SourceFile]:
    found = {}
    for path in paths:
        if language := languages.by_extension(path, known):
            text = _text(path)
            found[path] = SourceFile(text, language.family, _starts(language.family, text))
    return {path: _with_parts(path, found) for path in found}


def _text(path: Path) -> bytes:
    try:
        return unix_text(files.read(path)) if os.path.isfile(path) else b""
    except ConfigError:  # which its cell will say
        return b""


def _starts(family: str, text: bytes) -> bool:
    if family != "python":
        return defines_main(family, text) is not False
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    statements = (node for node in body if not isinstance(node, (ast.FunctionDef, ast.ClassDef)))
    return any(isinstance(inner, ast.Call) for node in statements for inner in ast.walk(node))


def _with_parts(path: Path, sources: dict[Path, SourceFile]) -> SourceFile:
    source = sources[path]
    if defines_main(source.family, source.text) is None:
        used = map(Path, mentions.of_script([str(path)]).files)
        return source._replace(uses=frozenset(used) - {path})
    libraries = [p for p, one in sources.items() if one.family == source.family and not one.starts]
    included = mentions.Mentions()
    program = [path]
    for member in program:
        if source.family == "c":
            included.add_c(str(member))
            headers = {Path(name).stem for name in included.files if name != str(path)}
            wanted = [p for p in libraries if p.stem in headers and str(p) not in included.files]
        else:
            wanted = _named_in(sources[member].text, libraries)
        # Of several with one name, each program has its own: the nearest.
        for library in sorted(wanted, key=lambda p: -len(os.path.commonpath([p, path]))):
            if all(library.name != other.name for other in program):
                program.append(library)
    uses = frozenset([*program, *map(Path, included.files)]) - {path}
    return source._replace(uses=uses, linked=() if source.family == "rust" else tuple(program[1:]))


def _named_in(text: bytes, libraries: list[Path]) -> list[Path]:
    names = set(re.findall(rb"\w+", text)) - set(re.findall(_JAVA_TYPE, text))
    return [path for path in libraries if os.fsencode(path.stem) in names]
