"""Puts a Python solution's own modules above it, each as a string that `import` finds.

So each keeps its own names and runs when it is first imported, as it did from its file.
"""

import ast
import importlib.util
import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model import files
from judge.model.errors import CompileError
from judge.model.text import first_few, unix_text
from judge.programs import mentions
from judge.programs.recipe import with_driver
from judge.workflows.bundle.python_imports import Import, imports, listed_in_all
from judge.workflows.bundle.result import Bundle

_IMPORTER = Path(__file__).with_name("importer.py.txt")
_CODING = re.compile(r"\A((?:#.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
_INSTALLED = re.compile(r"(site|dist)-packages")


class _Module(NamedTuple):
    path: Path  # a file, or the folder of a package with no __init__.py
    key: str  # its path in the bundle
    text: str
    tree: ast.Module | None  # None: its Python may be newer than the judge's own


def bundle(path: Path, search: Sequence[Path], driver: str) -> Bundle:
    main = _read(path, path.name)
    folders = (folder for folder in search if not _INSTALLED.search(str(folder)))
    collector = _Collector([Path(os.path.realpath(path)).parent, *folders])
    collector.add_imports_of(main, None)
    modules = {module.key: module for module in collector.modules.values() if module}
    text = with_driver(main.text.encode(), driver).decode() if driver else main.text
    lines = _lines(_CODING.sub(r"\1utf-8", text))
    own = [(line, (path, number)) for number, line in enumerate(lines, 1)]
    added = [(line, (path, 1)) for line in _prelude(list(modules.values()))] if modules else []
    head = _head(main)
    if (
        modules
        and head
        and (shared := re.match(r"(from __future__ [^;#]*);\s*(\w.*\n)", lines[head - 1]))
    ):
        own[head - 1 : head] = [(shared[1] + "\n", (path, head)), (shared[2], (path, head))]
    whole = own[:head] + added + own[head:]
    notes = collector.notes
    if foreign := list(collector.foreign):
        notes.append(f"not bundled, so the online judge must have: {first_few(foreign)}")
    return Bundle(
        "".join(line for line, _ in whole).encode(),
        tuple(module.path for module in modules.values() if module.path.is_file()),
        tuple(notes),
        tuple(origin for _, origin in whole),
    )


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")]


def _read(path: Path, key: str) -> _Module:
    data = unix_text(files.read(path)) if path.is_file() else b""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError):
        tree = None
    try:
        text = importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError):
        if not tree:  # or only its comments are spoilt
            text = data.decode(errors="replace")
            line = text.partition("\ufffd")[0].count("\n") + 1 if "\ufffd" in text else 1
            message = "Python cannot read this file's encoding; save it as UTF-8"
            raise CompileError(f"{files.shown(path)}:{line}: error: {message}") from None
        text = data.decode(errors="replace")
    return _Module(path, key, text, tree)


def _head(main: _Module) -> int:
    """How many lines must stay first: comments, the docstring and imports from __future__."""
    count = 0
    for at, node in enumerate(main.tree.body if main.tree else ()):
        is_future = isinstance(node, ast.ImportFrom) and node.module == "__future__"
        if is_future or (at == 0 and main.tree and ast.get_docstring(main.tree) is not None):
            count = node.end_lineno or count
    top = re.match(r"(?:#.*\n|\s*from __future__ .*\n)*", main.text)
    return max(count, top[0].count("\n") if top else 0)


def _prelude(modules: list[_Module]) -> Iterator[str]:
    yield from _lines(_IMPORTER.read_text())
    for module in modules:
        yield from _lines(f"\n\n_Bundled.files[{module.key!r}] = {_literal(module.text)}")
    yield from _lines("\n_Bundled.install()\n\n\n# The solution\n")


def _literal(text: str) -> str:
    """It starts with a line break, which the importer drops."""
    text = "\n" + "".join(_lines(text)) if text else "\n"
    for quotes in ("'" * 3, '"' * 3):
        if quotes not in text:
            return f"r{quotes}{text}{quotes}"
    quotes = "'" * 3
    return quotes + text.replace("\\", "\\\\").replace(quotes, r"\'" * 3) + quotes


class _Collector:
    def __init__(self, folders: list[Path]) -> None:
        self.modules: dict[str, _Module | None] = {}  # by dotted name; None if it is not own
        self.foreign: dict[str, None] = {}
        self.notes: list[str] = []
        self._folders = folders
        self._guessed: list[Path] = []  # what may be added to sys.path

    def add_imports_of(self, module: _Module, package: str | None) -> None:
        """The solution itself has no `package`."""
        if "sys.path" in module.text or "from sys import path" in module.text:
            named = mentions.folders_named_in(str(module.path), module.text.encode())
            self._guessed += map(Path, named)
            self.modules = {name: one for name, one in self.modules.items() if one}
        for wanted in self._imports(module, package):
            try:
                name = importlib.util.resolve_name(wanted.module, package)
            except ImportError:  # as it will when it is run
                continue
            top = name.partition(".")[0]
            if wanted.local:
                if package is None and self._locate(top, None):
                    place = f"{files.shown(module.path)}:{wanted.line}"
                    self.notes.append(f"{place}: {name} is left out, as a judge does without it")
                continue
            found = self._load(name)
            if not self.modules.get(top) and top not in sys.stdlib_module_names:
                self.foreign[top] = None
            listed = listed_in_all(found.tree) if found and found.tree else []
            for inner in listed if wanted.names == ("*",) else wanted.names:
                self._load(f"{name}.{inner}")

    def _imports(self, module: _Module, package: str | None) -> Iterator[Import]:
        if module.tree:
            yield from imports(module.tree, is_main=package is None)
            return
        for name in mentions.imported(module.text.encode()):
            for top in dict.fromkeys([name, (package or name).partition(".")[0]]):
                if not (path := self._locate(top, None)):
                    continue
                yield Import(top)
                folder = path.parent if path.name == "__init__.py" else path
                for file in sorted(folder.rglob("*.py")):
                    parts = file.relative_to(folder).with_suffix("").parts
                    yield Import(".".join((top, *parts)).removesuffix(".__init__"))

    def _load(self, name: str) -> _Module | None:
        if name in self.modules:
            return self.modules[name]
        outer, _, leaf = name.rpartition(".")
        parent = self._load(outer) if outer else None
        if name in self.modules:  # its package has imported it
            return self.modules[name]
        path = self._locate(leaf, parent) if parent or not outer else None
        if not path:
            self.modules[name] = None
            return None
        file = path / "__init__.py" if path.is_dir() else path
        is_package = file.name == "__init__.py"
        if parent:
            key = Path(parent.key).parent / file.relative_to(_folder_of(parent))
        else:
            key = Path(leaf, file.name) if is_package else Path(file.name)
        module = self.modules[name] = _read(path, key.as_posix())
        self.add_imports_of(module, name if is_package else outer)
        return module

    def _locate(self, leaf: str, parent: _Module | None) -> Path | None:
        is_standard = not parent and leaf in sys.stdlib_module_names
        if not leaf or (parent and not parent.key.endswith("/__init__.py")):
            return None
        folders = self._folders if is_standard else self._folders + self._guessed
        if parent:
            folders = [home := _folder_of(parent)]
            if "__path__" in parent.text:
                named = mentions.folders_named_in(str(parent.path), parent.text.encode())
                folders += (one for one in map(Path, named) if one.is_relative_to(home))
        for folder in folders:
            for path in (folder / leaf / "__init__.py", folder / f"{leaf}.py"):
                if os.path.isfile(path):
                    return path
        # A folder with no __init__.py is a package only if nothing else has its name.
        bare = (folder / leaf for folder in folders if os.path.isdir(folder / leaf))
        return None if is_standard else next((one for one in bare if any(one.rglob("*.py"))), None)


def _folder_of(package: _Module) -> Path:
    return package.path if package.path.is_dir() else package.path.parent
