"""The imports that a Python file may make on an online judge."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.workflows.bundle.result import sounds_local

_CATCHES_ABSENCE = re.compile(r"\b(ImportError|ModuleNotFoundError|(Base)?Exception)\b")


class Import(NamedTuple):
    module: str  # with the dots of a relative import
    names: tuple[str, ...] = ()  # what is taken from it, which may be its modules
    local: bool = False  # it is meant only for the contestant's machine
    line: int = 1


def imports(tree: ast.Module, is_main: bool) -> Iterator[Import]:
    return _Finder(tree, is_main).within(tree, local=False, optional=False)


def listed_in_all(tree: ast.Module) -> list[str]:
    """The names that `import *` may load."""
    statements = (
        one for one in tree.body if isinstance(one, (ast.Assign, ast.AugAssign, ast.AnnAssign))
    )
    nodes = (n for one in statements if "__all__" in ast.unparse(one) for n in ast.walk(one))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


class _Finder:
    def __init__(self, tree: ast.Module, is_main: bool) -> None:
        self._is_main = is_main
        stored = [
            node.id
            for node in ast.walk(tree)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        self._switches: dict[str, bool | None] = {}  # as in LOCAL = "LOCAL" in os.environ
        for statement in tree.body:
            match statement:
                case ast.Assign([ast.Name(name)], value) if stored.count(name) == 1:
                    # Another module may set one of a library's.
                    self._switches[name] = self._holds(value) if is_main else None

    def within(self, root: ast.AST, local: bool, optional: bool) -> Iterator[Import]:
        pending = [(root, local, optional)]
        while pending:
            node, local, optional = pending.pop()
            for one in _named_by(node):
                yield one._replace(local=local or (optional and sounds_local(one.module)))
            children = [(child, local, optional) for child in ast.iter_child_nodes(node)]
            if isinstance(node, ast.If) and (holds := self._holds(node.test)) is not None:
                skipped = node.orelse if holds else node.body
                children = [(one, local or one in skipped, optional) for one, _, _ in children]
            elif isinstance(node, ast.Try) and any(map(_catches_absence, node.handlers)):
                children = [(one, local, optional or one in node.body) for one, _, _ in children]
            pending += reversed(children)

    def _holds(self, test: ast.expr) -> bool | None:
        """On a judge; None if that cannot be told."""
        match test:
            case ast.Constant(value):
                return bool(value)
            case ast.Name(name):
                return self._switches.get(name)
            case ast.UnaryOp(ast.Not(), operand):
                holds = self._holds(operand)
                return None if holds is None else not holds
            case ast.BoolOp(sign, operands):
                values, decisive = set(map(self._holds, operands)), isinstance(sign, ast.Or)
                return decisive if decisive in values else None if None in values else not decisive
            case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
                return self._is_main
            case ast.Compare(ast.Constant(str(word)), [ast.In() | ast.NotIn() as sign], [place]):
                given = _is_given(word, place)
                return None if given is None else given == isinstance(sign, ast.In)
            case ast.Call(place, [ast.Constant(str(word))]):
                return _is_given(word, place)
        return None


def _is_given(word: str, place: ast.expr) -> bool | None:
    """Whether a judge sets this variable of the environment, or passes this argument."""
    if not re.search(r"\b(environ|getenv|argv)\b", ast.unparse(place)):
        return None
    if word == "ONLINE_JUDGE" and "argv" not in ast.unparse(place):
        return True
    return False if sounds_local(word) else None


def _catches_absence(handler: ast.ExceptHandler) -> bool:
    return not handler.type or bool(_CATCHES_ABSENCE.search(ast.unparse(handler.type)))


def _named_by(node: ast.AST) -> list[Import]:
    match node:
        case ast.Import(names):
            return [Import(alias.name, line=node.lineno) for alias in names]
        case ast.ImportFrom(module, names, level):
            taken = tuple(alias.name for alias in names)
            return [Import("." * level + (module or ""), taken, line=node.lineno)]
        case ast.Call(ast.Name(called) | ast.Attribute(_, called), [ast.Constant(str(name)), *_]):
            if called in ("import_module", "__import__"):
                return [Import(name, line=node.lineno)]
    return []
