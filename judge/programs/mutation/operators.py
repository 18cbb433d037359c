"""The kinds of mistake, each as a function from a node to its mutations."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from judge.programs.mutation.schema import Mutation, Switch
from judge.programs.mutation.syntax import SyntaxTree, ancestors, callee, declared_name, text, walk

_BINARY = ("binary_expression", "binary_operator", "comparison_operator", "boolean_operator")
_NUMBERS = ("number_literal", "integer")
_ASSIGNMENTS = ("assignment_expression", "assignment", "augmented_assignment")
_CONDITIONALS = ("if_statement", "elif_clause", "conditional_expression", "if_clause")
_JUMPS = ("break_statement", "continue_statement")
_LOOPS = ("for_statement", "while_statement", "for_range_loop", "do_statement")
_EDGES = {
    "<": ("<=",),
    "<=": ("<", "=="),
    ">": (">=",),
    ">=": (">", "=="),
    "==": ("<=", ">="),
    "!=": ("<", ">"),
}
_WIDE = r"(unsigned |signed )?(long( long)?( int)?|u?ll|u?int64_t|i64|LL|lint|__int64)"
_LOOP_MACROS = ("rep", "REP", "FOR", "forn")
_CLEARING = ("clear", "memset", "fill", "fill_n", "assign")


class _Operation(NamedTuple):
    left: Node
    sign: Node
    right: Node


def _operations(node: Node, *signs: str) -> list[_Operation]:
    """A chain of comparisons has several."""
    parts = node.children if node.type in _BINARY else []
    found = map(_Operation, parts, parts[1:], parts[2:])
    return [one for one in found if one.sign.type in signs]


def _operand(node: Node) -> str:
    return f"({text(node)})" if node.type in (*_BINARY, *_CONDITIONALS) else text(node)


def _changed(kind: str, node: Node, new: str, part: Node | None = None) -> Mutation:
    """An expression, with `new` in place of `part` or of all of it."""
    part = part or node
    source, start = node.text or b"", node.start_byte
    before, after = source[: part.start_byte - start], source[part.end_byte - start :]
    whole = (before + new.encode(errors="surrogateescape") + after).decode(errors="surrogateescape")
    return Mutation(kind, part.byte_range, new, (Switch(node.byte_range, whole),))


def _comparisons(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    for _, sign, right in _operations(node, *_EDGES):
        if callee(right).endswith(("end", "begin")):  # most iterators have no order
            continue
        for other in _EDGES[sign.type]:
            yield _changed("a comparison's edge", node, other, sign)
        step = {"<": "-", "<=": "+", ">": "+", ">=": "-"}.get(sign.type)
        if step and right.type not in _NUMBERS:
            yield _changed("off by one", node, f"{_operand(right)} {step} 1", right)


def _off_by_one(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    is_status = node.parent and node.parent.type == "return_statement" and _is_in_main(node)
    digits = re.fullmatch(r"(0|[1-9]\d{0,17})([lLuU]*)", text(node))
    if node.type in _NUMBERS and digits and not is_status:
        for step in (-1, 1):
            yield _changed("off by one", node, f"{int(digits[1]) + step}{digits[2]}")
    for bound in (one for one in _loop_bounds(node) if one.type not in _NUMBERS):
        for sign in "-+":
            yield _changed("off by one", bound, f"{text(bound)} {sign} 1")


def _loop_bounds(node: Node) -> list[Node]:
    """Of `range`, or of a macro such as `rep(i, n)`, which with a block is read as a function."""
    if node.type == "function_declarator" and declared_name(node) in _LOOP_MACROS:
        return node.children[-1].named_children[1:]
    if callee(node) in _LOOP_MACROS:
        return _arguments(node)[1:]
    return _arguments(node)[:2] if callee(node) == "range" else []


def _is_in_main(node: Node) -> bool:
    functions = (outer for outer in ancestors(node) if outer.type == "function_definition")
    return any(declared_name(function) == "main" for function in functions)


def _arguments(call: Node) -> list[Node]:
    listed = call.child_by_field_name("arguments")
    found = listed.named_children if listed and listed.type == "argument_list" else []
    return [] if any(one.type in ("list_splat", "keyword_argument") for one in found) else found


def _arithmetic(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    for left, _, _ in _operations(node, "%"):
        if left.type != "string":
            yield _changed("a dropped modulus", node, text(left))
    for left, sign, right in _operations(node, "//" if tree.family == "python" else "/"):
        a, b = _operand(left), _operand(right)
        yield _changed("rounding", node, f"({a} + {b} - 1) {sign.type} {b}")
        if tree.family == "python":
            yield _changed("rounding", node, f"int({a} / {b})")
    arguments = _arguments(node)
    if (callee(node), len(arguments)) in (("min", 2), ("max", 2), ("abs", 1), ("llabs", 1)):
        for argument in arguments:
            yield _changed("a dropped special case", node, _operand(argument))


def _special_cases(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    for left, _, right in _operations(node, "&&", "||", "and", "or"):
        for kept in (left, right):
            yield _changed("a dropped special case", node, text(kept))
    if node.type in _CONDITIONALS and (condition := _condition(node)):
        for constant in ("False", "True") if tree.family == "python" else ("0", "1"):
            yield _changed("a dropped special case", condition, constant)


def _condition(node: Node) -> Node | None:
    found = node.child_by_field_name("condition")
    if found is None:  # Python's grammar gives it no name in an expression
        return node.named_children[node.type == "conditional_expression"]
    if found.type == "condition_clause":
        found = found.child_by_field_name("value")
    return None if not found or found.type == "declaration" or "__name__" in text(found) else found


def _statements(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    if node.type not in ("expression_statement", *_JUMPS) or text(node) == ";":
        return
    if tree.family == "python" and not _has_its_own_line(node, tree):
        return
    inner, span = node.children[0], node.byte_range
    gone = f"pass  # {text(node)}" if tree.family == "python" else f"/* {text(node)} */;"
    value = inner.child_by_field_name("right") if inner.type in _ASSIGNMENTS else None
    sign = inner.children[1].type if value else ""
    is_reset = callee(inner) in _CLEARING or (sign == "=" and value and _is_constant(value))
    if is_reset and _may_repeat(node):
        yield Mutation("a dropped reset", span, gone, (Switch(span, None, keeps_first=True),))
    elif sign == "%=":
        yield Mutation("a dropped modulus", span, gone, (Switch(span, None),))
    elif inner.type != "string" and not (sign == "=" and _defines(inner, tree)):
        yield Mutation("a dropped statement", span, gone, (Switch(span, None),))


def _has_its_own_line(node: Node, tree: SyntaxTree) -> bool:
    before = tree.source[node.start_byte - node.start_point.column : node.start_byte]
    return not before.strip() and not (node.next_sibling and node.next_sibling.type == ";")


def _is_constant(value: Node) -> bool:
    empty = (*_NUMBERS, "true", "false", "none", "list", "dictionary", "string", "unary_operator")
    is_filled = any(one.left.type == "list" for one in _operations(value, "*"))
    return value.type in empty or is_filled or callee(value) in ("set", "dict", "deque")


def _may_repeat(node: Node) -> bool:
    outers = list(ancestors(node))
    in_function = any(outer.type == "function_definition" for outer in outers)
    return any(outer.type in _LOOPS for outer in outers) or (in_function and not _is_in_main(node))


def _defines(assignment: Node, tree: SyntaxTree) -> bool:
    """Whether it first mentions a name in Python, so that dropping it is only a crash."""
    target = assignment.children[0]
    if tree.family != "python" or target.type in ("subscript", "attribute"):
        return False
    name = re.escape(next(one for one in walk(target) if not one.children).text or b"")
    return not re.search(rb"\b%b\b" % name, tree.source[: assignment.start_byte])


def _narrower_values(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    def narrowed(value: Node, shown: str, form: str) -> Mutation:
        switch = Switch(value.byte_range, form)
        return Mutation("a narrower integer", value.byte_range, shown, (switch,))

    products = [one for one in _operations(node, "*") if not any(map(_is_constant, one[::2]))]
    if tree.family == "python":
        if products:
            yield narrowed(node, f"int32({text(node)})", f"judge_int({text(node)})")
        if node.type == "augmented_assignment" and node.children[1].type == "+=":
            total, _, term = node.children[:3]
            if not _is_constant(term):
                whole, name = f"{text(total)} + {_operand(term)}", text(total)
                switch = Switch(term.byte_range, f"judge_term({name}, {text(term)})")
                shown = f"{name} = int32({whole})"
                yield Mutation("a narrower integer", node.byte_range, shown, (switch,))
    elif products:
        yield narrowed(node, f"(int) ({text(node)})", f"(judge_int) ({text(node)})")
    for one, _, _ in _operations(node, "<<"):
        if re.fullmatch(r"\d(ll|LL)", text(one)):
            yield _changed("a narrower integer", node, text(one)[0], one)


def _declarations(nodes: list[Node], tree: SyntaxTree) -> Iterator[Mutation]:
    """A type or a size cannot change while the program runs, so each use is changed instead."""
    stores: dict[str, list[Switch]] = defaultdict(list)
    indexes: dict[str, list[Switch]] = defaultdict(list)
    for node in nodes:
        if node.type == "assignment_expression":
            target, sign, value = node.children[0], node.children[1].type, node.children[-1]
            new = f"{text(target)} {sign[:-1]} ({text(value)})" if sign != "=" else text(value)
            form = f"{text(target)} = (judge_int) ({new})"
            stores[text(target).partition("[")[0].strip()].append(Switch(node.byte_range, form))
        elif node.type == "init_declarator" and node.children[1].type == "=":
            value = node.children[-1]
            if value.type != "initializer_list" and not _is_constant(value):
                form = f"(judge_int) ({text(value)})"
                stores[declared_name(node)].append(Switch(value.byte_range, form))
        elif node.type == "subscript_expression" and node.children[0].type == "identifier":
            name = text(node.children[0])
            for index in node.children[-1].named_children[:1]:
                form = f"judge_index({text(index)}, sizeof {name} / sizeof {name}[0] / 2)"
                indexes[name].append(Switch(index.byte_range, form))
    all_are_wide = re.search(rb"#\s*define\s+int\s+(long|ll|int64)", tree.source)
    wide = _WIDE + ("|int" if all_are_wide else "")
    for declaration in (node for node in walk(tree.root) if node.type == "declaration"):
        kind = declaration.child_by_field_name("type")
        for declarator in declaration.children_by_field_name("declarator"):
            name = declared_name(declarator)
            if kind and re.fullmatch(wide, text(kind)) and (uses := stores.pop(name, None)):
                what = f"a narrower integer for {name}"
                yield Mutation(what, kind.byte_range, "int32_t", tuple(uses))
            arrays = [node for node in walk(declarator) if node.type == "array_declarator"]
            size = arrays[-1].child_by_field_name("size") if arrays else None
            if size and (uses := indexes.pop(name, None)):
                half = f"{_operand(size)} / 2"
                yield Mutation("a smaller array", size.byte_range, half, tuple(uses))


_OPERATORS: tuple[Callable[[Node, SyntaxTree], Iterator[Mutation]], ...] = (
    *(_comparisons, _off_by_one, _arithmetic),
    *(_special_cases, _statements, _narrower_values),
)


def mutations(family: str, source: bytes) -> tuple[SyntaxTree, list[Mutation]]:
    """In the order of the source."""
    tree = SyntaxTree.of(family, source)
    nodes = [node for node in tree.changeable() if not node.has_error]
    found = [one for node in nodes for operator in _OPERATORS for one in operator(node, tree)]
    found += _declarations(nodes, tree) if family == "c" else ()
    # A switch has to fit on a line, so that an error's line still tells which one is at fault.
    comment = "#" if family == "python" else "//|#"
    fitting = (
        one
        for one in found
        if not any(re.search(rf"({comment}).*\n", switch.code or "") for switch in one.switches)
    )
    return tree, sorted(dict.fromkeys(fitting), key=lambda one: one.span)
