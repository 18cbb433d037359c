"""Python files that the judge uses through a function: generate, validate, check or interact, and
solve and valid."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from judge.model import files
from judge.model.text import unix_text
from judge.programs.cache import digest
from judge.programs.snapshot import Snapshot

RESERVED = ("input", "output", "answer", "launch", "solution")
_OF_ONE_CASE = ("solve", "valid", "check", "interact")


class Function(NamedTuple):
    path: Path
    name: str
    parameters: tuple[str, ...]
    unused: frozenset[str]  # parameters that its body never mentions
    key: str  # changes with the file and its dependencies
    dependencies: tuple[str, ...] = ()  # the modules and data files that it uses
    snapshot: Snapshot | None = None
    of_one_case: bool = False  # its parameters are named after the input's variables
    optional: frozenset[str] = frozenset()  # parameters with a default
    line: int = 0

    @property
    def takes_answer(self) -> bool:
        """Of a checker or interactor."""
        name = "answer" if self.of_one_case else "".join(self.parameters[2:3])
        return name in self.parameters and name not in self.unused


def find(path: Path, name: str) -> Function | None:
    """The function, unless the file is a script that happens to have one of that name."""
    if path.suffix != ".py" or not path.is_file():
        return None
    source = unix_text(files.read(path))
    if not re.search(rb"^def[ \t]+%b\b" % name.encode(), source, re.M):
        return None
    import ast

    from judge.programs import function_use

    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return None
    ours = [node for node in body if isinstance(node, ast.FunctionDef) and node.name == name]
    if not ours:
        return None
    arguments = ours[-1].args
    parameters = tuple(
        a.arg for a in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
    )
    if not parameters:
        return None
    function, of_one_case = ours[-1], function_use.is_of_one_case(ours[-1], parameters)
    if of_one_case and function_use.is_a_helper(function, body):
        return None
    if not of_one_case and function_use.is_used(name, parameters[0], body):
        return None
    unused = frozenset(word for word in parameters if not function_use.mentions(function, word))
    defaults = len(arguments.defaults) + len(arguments.kwonlyargs)
    return Function(
        path,
        name,
        parameters,
        unused,
        digest(source),
        of_one_case=of_one_case,
        optional=frozenset(parameters[len(parameters) - defaults :]),
        line=function.lineno,
    )


def of_one_case(path: Path) -> dict[str, Function]:
    found = (find(path, name) for name in _OF_ONE_CASE)
    return {one.name: one for one in found if one and one.of_one_case}


def sibling_modules(path: Path, source: bytes) -> list[Path]:
    """The files beside `path` that it imports, directly or not."""
    from judge.programs.mentions import imported

    found: list[Path] = []
    pending = [source]
    while pending:
        for name in imported(pending.pop()):
            inside = sorted((path.parent / name).rglob("*.py"))
            for module in (path.parent / f"{name}.py", *inside):
                if module != path and module not in found and module.is_file():
                    found.append(module)
                    pending.append(files.read(module))
    return found
