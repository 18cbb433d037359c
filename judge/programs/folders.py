"""What the files of a program say about it, when it is a folder of them."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Language
from judge.model.text import unix_text
from judge.programs import languages

_MAIN = {
    "c": rb"\bmain\s*\(",
    "java": rb"\bvoid\s+main\s*\(",
    "kotlin": rb"\bfun\s+main\s*\(",
    "rust": rb"\bfn\s+main\s*\(",
    "go": rb"\bfunc\s+main\s*\(",
    "csharp": rb"\bMain\s*\(",
    "haskell": rb"(?m)^main\b",
}
_COMMENTS = rb"(?s)//[^\n]*|/\*.*?\*/"
_LOADS = rb"(?m)(?:\b(?:import|from|require|require_relative|source)\b|^\s*\. )[^\n#]*"
_NOT_SOLUTIONS = r"(__init__|setup|gen|generator|brute|stress|tests?|test_.*)"
_CPYTHON_ONLY = rb"(?m)^\s*(?:import|from)\b[^\n#]*\b(?:numpy|scipy|numba)\b"


def files_in(path: Path) -> list[Path]:
    """A folder's files, or the one file."""
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [file for file in found if file.is_file() and "__pycache__" not in file.parts]


def needs_cpython(path: Path) -> bool:
    scripts = (file for file in files_in(path) if file.suffix in (".py", ".py3"))
    return any(re.search(_CPYTHON_ONLY, unix_text(files.read(file))) for file in scripts)


def linked_run(folder: Path) -> dict[str, bytes]:
    """A script in place of a `run` that is a link to what `build` has yet to make."""
    link = folder / "run"
    if not link.is_symlink() or not (folder / "build").is_file():
        return {}
    target = Path(os.path.relpath(os.path.realpath(link), os.path.realpath(folder)))
    if target.parts[:1] == ("..",) or target == Path("run"):
        return {}
    return {"run": os.fsencode(f'#!/bin/sh\nexec "${{0%/*}}"/{shlex.quote(str(target))} "$@"\n')}


def require_one_program(path: Path, overrides: Sequence[Language]) -> None:
    if not path.is_dir() or any((path / n).is_file() for n in ("build", "run", "__main__.py")):
        return
    starts = _starts(path, overrides)
    if len(starts) > 1:
        raise ConfigError(
            f"{shown(path)} holds {len(starts)} programs, such as {shown(starts[0])} and "
            f"{shown(starts[1])}; name each one, as in {os.path.join(shown(path), '*')}"
        )


def defines_main(family: str, text: bytes) -> bool | None:
    """None if the language's programs need none."""
    main = _MAIN.get(family)
    return bool(re.search(main, re.sub(_COMMENTS, b"", text))) if main else None


def _starts(folder: Path, overrides: Sequence[Language]) -> list[Path]:
    """The files that define `main`, and the scripts that no other file loads."""
    families = {
        file: language.family
        for file in files_in(folder)
        if (language := languages.by_extension(file, overrides))
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    }
    texts = {file: unix_text(files.read(file)) for file in families}
    loaded = {
        os.fsdecode(word)
        for file, text in texts.items()
        for line in re.findall(_LOADS, text if families[file] not in _MAIN else b"")
        for word in re.findall(rb"[\w-]+", line)
        if os.fsdecode(word) != file.stem
    }

    def starts(file: Path) -> bool:
        if (found := defines_main(families[file], texts[file])) is not None:
            return found
        # A package is loaded as a whole, whichever of its modules are used.
        in_package = file.parent != folder and (file.parent / "__init__.py").is_file()
        return file.stem not in loaded and not in_package

    return [
        file for file in families if starts(file) and not re.fullmatch(_NOT_SOLUTIONS, file.stem)
    ]
