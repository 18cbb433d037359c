"""Parses C, C++ and Python, and finds the code that may be changed."""

from collections.abc import Iterator
from typing import NamedTuple

import tree_sitter_cpp
import tree_sitter_python
from tree_sitter import Language, Node, Parser

_GRAMMARS = {"c": tree_sitter_cpp, "python": tree_sitter_python}
FAMILIES = tuple(_GRAMMARS)

# What is in these is settled before the program runs, or is not code.
_FIXED = {
    *("template_argument_list", "template_parameter_list", "array_declarator", "enum_specifier"),
    *("static_assert_declaration", "bitfield_clause", "parameter_list", "type_descriptor"),
    *("sizeof_expression", "decltype", "attribute_specifier", "ERROR"),
    *("string", "decorator", "type", "case_pattern", "assert_statement"),
}
# Calls that have no bearing on a right program's output.
_PLUMBING = {
    *("sync_with_stdio", "tie", "freopen", "reserve", "assert", "srand", "exit", "fclose"),
    *("setrecursionlimit", "stack_size", "set_param"),
}
_DEFINITIONS = ("function_definition", "class_definition", "class_specifier", "struct_specifier")
_ENTRIES = {"main", "solve"}
_HEADS = ("comment", "preproc_include", "preproc_call", "future_import_statement")


class SyntaxTree(NamedTuple):
    family: str
    source: bytes
    root: Node

    @staticmethod
    def of(family: str, source: bytes) -> "SyntaxTree":
        parser = Parser(Language(_GRAMMARS[family].language()))
        return SyntaxTree(family, source, parser.parse(source).root_node)

    @property
    def start_of_code(self) -> int:
        """After what has to come first: an import from the future, or a precompiled header."""
        heads = [node for node in self.root.children if node.type == "future_import_statement"]
        rest = (n for n in self.root.children if not heads or n.start_byte > heads[-1].start_byte)
        first = next((node for node in rest if node.type not in _HEADS), None)
        return self.source.rfind(b"\n", 0, first.start_byte) + 1 if first else 0

    def changeable(self) -> list[Node]:
        """In the source's order, without the parts of a pasted library that nothing uses."""
        used = _used_names(self.root)
        nodes = list(_changeable(self.root, used))
        is_called_from_outside = not any(node.type == "function_definition" for node in nodes) and (
            self.family == "c" or not any(node.type == "call" for node in nodes)
        )
        return list(_changeable(self.root, None)) if is_called_from_outside else nodes


def text(node: Node | None) -> str:
    return node.text.decode(errors="surrogateescape") if node and node.text else ""


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (one := waiting.pop())
        waiting += reversed(one.children)


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def callee(node: Node) -> str:
    """Its last name, if the node is a call."""
    is_call = node.type in ("call", "call_expression")
    name = text(node.child_by_field_name("function")) if is_call else ""
    return name.replace("::", ".").replace("->", ".").rpartition(".")[2]


def declared_name(node: Node) -> str:
    while inner := node.child_by_field_name("declarator") or node.child_by_field_name("name"):
        node = inner
    return text(node) if node.type.endswith("identifier") else ""


def _name_if_defined(node: Node) -> str:
    """Empty for what is used without being named, such as an operator."""
    if _is_python_constant(node):
        return text(node.children[0])
    name = declared_name(node) if node.type in _DEFINITIONS else ""
    is_macro = node.type == "function_definition" and any(
        outer.type == "compound_statement" for outer in ancestors(node)
    )
    return "" if name.startswith("__") or is_macro else name


def _is_python_constant(node: Node) -> bool:
    """A global whose value calls nothing, as a template has many."""
    if node.type != "assignment" or node.children[0].type != "identifier":
        return False
    value, outers = node.children[-1], [outer.type for outer in ancestors(node)]
    has_effect = any(one.type in ("call", "assignment") for one in walk(value))
    return outers == ["expression_statement", "module"] and (
        value.type == "lambda" or not has_effect
    )


def _used_names(root: Node) -> set[str]:
    """A class's name also stands for its constructors."""
    mentions: dict[str, set[str]] = {}
    waiting = [(root, "")]
    while waiting:
        node, owner = waiting.pop()
        owner = _name_if_defined(node) or owner
        if node.type.endswith("identifier"):
            mentions.setdefault(owner, set()).add(text(node))
        elif node.type == "preproc_arg":
            words = "".join(c if c.isalnum() or c == "_" else " " for c in text(node))
            mentions.setdefault(owner, set()).update(words.split())
        waiting += ((child, owner) for child in node.children)
    used, new = set[str](), {"", *_ENTRIES}
    while new:
        used |= new
        new = {name for owner in new for name in mentions.get(owner, ())} - used
    return used


def _changeable(root: Node, used: set[str] | None) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        is_unused = used is not None and _name_if_defined(node) not in used
        if not (is_unused or _is_fixed(node)):
            yield node
            waiting += reversed(node.named_children)


def _is_fixed(node: Node) -> bool:
    if node.type in _FIXED or callee(node) in _PLUMBING:
        return True
    if node.type == "expression_statement" and callee(node.children[0]) in _PLUMBING:
        return True
    parent = node.parent
    if parent and parent.type in ("case_statement", "preproc_if", "preproc_elif"):
        return node in map(parent.child_by_field_name, ("value", "condition"))
    if node.type == "if_statement":
        return any(child.type == "constexpr" for child in node.children)
    qualifiers = ("type_qualifier", "storage_class_specifier")
    words = {text(child) for child in node.children if child.type in qualifiers}
    if node.type == "function_definition":
        return "constexpr" in words
    is_global = not any(outer.type == "compound_statement" for outer in ancestors(node))
    return bool(words) or (node.type == "declaration" and is_global)
