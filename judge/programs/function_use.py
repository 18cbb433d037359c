"""Tells from a Python file's syntax whether a function is for the judge to call, and how."""

from __future__ import annotations

import ast
from collections.abc import Mapping

_READER_METHODS = {"int", "ints", "float", "floats", "token", "tokens", "line", "row"}
_READING = {"input", "stdin", "open", "read", "readline", "fileinput"}


def is_of_one_case(function: ast.FunctionDef, parameters: tuple[str, ...]) -> bool:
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
    return first in ("output", "answer", "solution", "launch") or not (
        reads_first or first.startswith(("_", "inp", "inf"))
    )


def _is_text(subscript: ast.Subscript) -> bool:
    return isinstance(getattr(subscript.slice, "value", None), str)


def is_used(name: str, first_parameter: str, body: list[ast.stmt]) -> bool:
    for node in body:
        # Under a main guard, its author may only be trying the function out.
        tried_out = _is_main_guard(node) and first_parameter in ("rng", "input")
        if getattr(node, "name", None) != name and not tried_out and mentions(node, name):
            return True
    return False


def is_a_helper(function: ast.FunctionDef, body: list[ast.stmt]) -> bool:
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


def _is_main_guard(node: ast.stmt) -> bool:
    import ast

    return isinstance(node, ast.If) and mentions(node.test, "__name__")


def mentions(node: ast.AST, name: str) -> bool:
    import ast

    return any(isinstance(inner, ast.Name) and inner.id == name for inner in ast.walk(node))
