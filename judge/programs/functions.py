"""Python files that the judge uses through a function: generate, validate, check or interact, and
solve and valid."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.model import files
from judge.model.text import unix_text
from judge.programs.cache import digest
from judge.programs.snapshot import Snapshot

if TYPE_CHECKING:
    import ast


RESERVED = ("input", "output", "answer", "launch", "solution")
_OF_ONE_CASE = ("solve", "valid", "check", "interact")
_READER_METHODS = {"int", "ints", "float", "floats", "token", "tokens", "line", "row"}
_READING = {"input", "stdin", "open", "read", "readline", "fileinput"}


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
    function, of_one_case = ours[-1], _is_of_one_case(ours[-1], parameters)
    if _is_a_helper(function, body) if of_one_case else _is_used(name, parameters[0], body):
        return None
    unused = frozenset(word for word in parameters if not _mentions(function, word))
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


def _is_of_one_case(function: ast.FunctionDef, parameters: tuple[str, ...]) -> bool:
    if function.name in ("solve", "valid"):
        return True
    if "input" in parameters or not {"output", "solution", "launch"}.intersection(parameters):
        return False
    first = parameters[0]
    # Under any name, the first may be the reader of the whole input.
    reads_first = any(
        isinstance(node, (ast.Attribute, ast.Subscript))
        and getattr(node.value, "id", None) == first
        and (node.attr in _READER_METHODS if isinstance(node, ast.Attribute) else _is_text(node))
        for node in ast.walk(function)
    )
    return first in RESERVED or not (reads_first or first.startswith(("_", "inp", "inf")))


def _is_text(subscript: ast.Subscript) -> bool:
    return isinstance(getattr(subscript.slice, "value", None), str)


def _is_used(name: str, first_parameter: str, body: list[ast.stmt]) -> bool:
    for node in body:
        # Under a main guard, its author may only be trying the function out.
        tried_out = _is_main_guard(node) and first_parameter in ("rng", "input")
        if getattr(node, "name", None) != name and not tried_out and _mentions(node, name):
            return True
    return False


def _is_a_helper(function: ast.FunctionDef, body: list[ast.stmt]) -> bool:
    """Of a script, or of `solve`: contestants call their own functions valid and check too."""
    definitions = {
        node.name: node for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))
    }
    statements = [node for node in body if node not in definitions.values()]
    calls = (inner for node in _reached(statements, definitions) for inner in ast.walk(node))
    if any(isinstance(call, ast.Call) and _words(call.func) & _READING for call in calls):
        return True
    users = [node for node in statements if not _is_main_guard(node)]
    if function.name == "valid" and "solve" in definitions:
        users.append(definitions["solve"])
    return function in _reached(users, definitions)


def _reached(start: list[ast.stmt], definitions: Mapping[str, ast.stmt]) -> list[ast.stmt]:
    found = list(start)
    for node in found:  # which grows
        names = _words(node) & definitions.keys()
        found += (definitions[name] for name in sorted(names) if definitions[name] not in found)
    return found


def _words(node: ast.AST) -> set[str]:
    return {getattr(inner, "id", "") or getattr(inner, "attr", "") for inner in ast.walk(node)}


def of_one_case(path: Path) -> dict[str, Function]:
    found = (find(path, name) for name in _OF_ONE_CASE)
    return {one.name: one for one in found if one and one.of_one_case}


def _is_main_guard(node: ast.stmt) -> bool:
    import ast

    return isinstance(node, ast.If) and _mentions(node.test, "__name__")


def _mentions(node: ast.AST, name: str) -> bool:
    import ast

    return any(isinstance(inner, ast.Name) and inner.id == name for inner in ast.walk(node))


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
