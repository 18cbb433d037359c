"""A task's programs, which are found by their names."""

import ast
import re
import warnings
from pathlib import Path

from judge.formats.icpc.read.settings import listed
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Language, Source
from judge.programs import languages

PYTHON_2 = Language("python2", "Python 2", (), run=("python2", "-B", "{source}"))
_NOT_PROGRAMS = (".h", ".hpp", ".o", ".pyc", ".txt", ".md", ".yaml", ".exe", ".bak")


def source(path: Path) -> Source:
    return Source(path, PYTHON_2.name if path.suffix == ".py" and _is_python_2(path) else None)


def _is_python_2(script: Path) -> bool:
    """Scripts are started by their first line, where `python` and `pypy` once meant version 2."""
    text = files.read(script)
    named = re.match(rb"#![^\n]*\b(python|pypy)(\d?)", text)
    if named and (named[2] or named[1] == b"pypy"):
        return named[2] != b"3"
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError):
        return bool(re.search(rb"(?m)^\s*print\b *[^( ]", text))
    return bool(re.search(rb"\b(?:xrange|raw_input)\(", text))


def is_program(path: Path) -> bool:
    return path.is_file() and path.suffix not in ("", *_NOT_PROGRAMS) and path.name[-1] != "~"


def find(folder: Path, *names: str) -> Source | None:
    """Each name is a path with no extension. A source is preferred to what was built from it."""
    wanted = [folder / name for name in names]
    found = [p for one in wanted for p in listed(one.parent) if p.stem == one.name]
    if broken := next((path for path in found if not path.exists()), None):
        raise ConfigError(f"{shown(broken)} is a link to nothing; restore its target")
    sources = [path for path in found if is_program(path)]
    known = [path for path in sources if languages.by_extension(path)]
    chosen = known or [path for path in wanted if path.is_file()] or sources
    return source(chosen[0]) if chosen else None
