"""Calls a problem's Python function so that its own code keeps no state between calls.

Its file and its own modules are run afresh each time; only their compiled code is kept.
Installed libraries are loaded once, and keep theirs.
"""

from __future__ import annotations

import functools
import os
import sys
import threading
from collections.abc import Callable, Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from judge.model import files
from judge.model.text import unix_text
from judge.programs.functions import Function

# An older Python, as in an exported package, needs this file's `annotations` for newer type hints.
_READS_HINTS = sys.version_info >= (3, 11)
_STANDARD = (os.path.dirname(os.__file__) + os.sep, str(Path(__file__).parent.parent) + os.sep)
_INSTALLED = ("site-packages", "dist-packages")
_lock = threading.RLock()  # threads share `sys.modules`


@functools.cache
def _compiled(path: str, name: str, key: str) -> CodeType:
    """`key` only keeps another version from getting this one's code."""
    return compile(unix_text(files.read(Path(path))), name, "exec", dont_inherit=_READS_HINTS)


class _Loader(SourceFileLoader):
    key = ""

    def get_code(self, fullname: str) -> CodeType:
        return _compiled(self.path, self.path, self.key)


class _OwnModules:
    """An import finder that notes each module that is not an installed one."""

    def __init__(self, key: str, folders: list[str], neighbours: frozenset[str]) -> None:
        self.key, self.folders, self.neighbours = key, folders, neighbours
        self._found: list[str] = []
        self._native: set[str] = set()

    @property
    def names(self) -> list[str]:
        """Without the packages that have extension modules, which can be loaded only once."""
        return [name for name in self._found if name.partition(".")[0] not in self._native]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, self.folders if name in self.neighbours else path)
        place = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
        if spec is None or not place or not self._is_own(name, place):
            return spec
        if isinstance(spec.loader, SourceFileLoader):
            loader = spec.loader = _Loader(name, place)
            loader.key = self.key
        elif isinstance(spec.loader, ExtensionFileLoader):
            self._native.add(name.partition(".")[0])
        self._found.append(name)
        return spec

    def _is_own(self, name: str, place: str) -> bool:
        if name.partition(".")[0] == "judge":
            return False
        # The function's folder may be installed itself, or hold a virtual environment.
        place = place.removeprefix(self.folders[0] + os.sep)
        return not place.startswith(_STANDARD) and not any(word in place for word in _INSTALLED)


@functools.cache
def _neighbours(path: str, dependencies: tuple[str, ...]) -> frozenset[str]:
    """The modules beside it that it imports. They hide the judge's own, such as `yaml`."""
    folder = Path(path).parent
    modules = [Path(name) for name in dependencies if name.endswith(".py")]
    inside = [module.relative_to(folder) for module in modules if folder in module.parents]
    names = {module.parts[0].removesuffix(".py") for module in inside}
    return frozenset(names - {"judge", *getattr(sys, "stdlib_module_names", ())})


def call(function: Function, argv: Sequence[str], use: Callable[[Callable[..., Any]], Any]) -> Any:
    """`use` is given the function, and may call it any number of times."""
    path = own_path = str(function.path)
    with _lock:
        search, depth, writes = sys.path[:], sys.getrecursionlimit(), sys.dont_write_bytecode
        if function.snapshot and (mirror := function.snapshot.mirror()):
            path = mirror.of(path)
            libraries = set(
                map(os.path.abspath, os.environ.get("PYTHONPATH", "").split(os.pathsep))
            )
            sys.path[:] = [mirror.of(one) if one in libraries else one for one in search]
        folders, neighbours = _folders(path), _neighbours(own_path, function.dependencies)
        module = ModuleType(f"judge_program_{function.key}")
        module.__file__ = path
        finder = _OwnModules(function.key, folders, neighbours)
        put_aside = {name: sys.modules.pop(name) for name in neighbours if name in sys.modules}
        sys.modules[module.__name__] = module
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
        sys.dont_write_bytecode = True
        own_argv, sys.argv = sys.argv, [path, *argv]
        try:
            sys.path[:0] = folders
            exec(_compiled(path, own_path, function.key), vars(module))
            # From here on they must not hide what the judge itself imports.
            sys.path[:] = [one for one in sys.path if one not in folders] + folders
            return use(getattr(module, function.name))
        finally:
            sys.meta_path.remove(finder)
            for name in (module.__name__, *finder.names):
                sys.modules.pop(name, None)
            vars(module).clear()  # or its tables would wait for the collector
            sys.modules.update(put_aside)
            sys.path[:], sys.argv, sys.dont_write_bytecode = search, own_argv, writes
            sys.setrecursionlimit(depth)
            if decimal := sys.modules.get("decimal"):
                decimal.setcontext(decimal.DefaultContext)


@functools.cache
def _folders(path: str) -> list[str]:
    """A linked file may import from beside the link, or from beside its target."""
    return list(dict.fromkeys(map(os.path.dirname, (path, os.path.realpath(path)))))
