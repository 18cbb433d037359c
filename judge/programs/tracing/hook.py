"""Makes a Python program write its trace to standard error when it ends.

This is a hook of process/script.py, and is never imported. It runs under the program's own Python,
so it uses only the standard library of 3.8 and PyPy. engine/feedback.py documents the trace.
"""

from __future__ import annotations

import ast
import atexit
import builtins
import os
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WATCHED, _SEARCHES = 100, 4  # of one comparison's first executions
_PAIRS_A_SITE = 24
_LONGEST, _FEW = 32, 12  # items of a sequence that is compared, and of a container that is searched
_MOST_FEATURES, _MOST_PAIRS = 3000, 300
_FIRST_DISTANCE, _FIRST_LETTER, _SITES_A_LINE, _HUGE = 32, 160, 16, 1 << 62
_ORDERINGS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_SEQUENCES, _CONTAINERS = (str, bytes, tuple, list), (str, tuple, list, set, frozenset, dict)
_SEARCHING = ("startswith", "endswith", "find", "rfind", "index", "count")

_sites: list[int] = []  # of each statement and comparison
_counts: list[int] = []
_held: list[Any] = [None]
_nearest: dict[tuple[int, bool], int] = {}
_letters: set[tuple[int, int]] = set()
_pairs: dict[int, dict[tuple[int, int], None]] = {}  # by comparison, in order
_real_exit = os._exit


def _left(value: Any) -> Any:
    _held[0] = value
    return value


def _right(number: int, b: Any) -> Any:
    count = _counts[number] = _counts[number] + 1
    if count <= _WATCHED:
        _compare(number, _held[0], b)
    return b


def _container(number: int, whole: Any) -> Any:
    """For the right side of `in`."""
    _search(number, _held[0], whole)
    return whole


def _sought(number: int, part: Any) -> Any:
    """For the argument of a method such as `find`."""
    _search(number, part, _held[0])
    return part


def _search(number: int, part: Any, whole: Any) -> None:
    count = _counts[number] = _counts[number] + 1
    if type(whole) is str and type(part) is str and len(part) > 1:
        if count <= _SEARCHES and len(part) <= _LONGEST:
            for start in range(max(1, min(len(whole) - len(part) + 1, 4 * _LONGEST))):
                _compare(number, whole[start : start + len(part)], part)
    elif count <= _WATCHED // 4 and type(whole) in _CONTAINERS and len(whole) <= _FEW:
        for item in whole:
            _compare(number, part, item)


def _compare(number: int, a: Any, b: Any) -> None:
    """Only exact types are looked into, as a subclass might run the program's own code."""
    kind = type(a)
    if kind is not type(b):
        return
    if kind is int:
        gap = abs(a - b)
        _is_nearer(number, a > b, gap if gap <= 8 else 5 + gap.bit_length())
        if gap:
            _pair(number, a, b)
    elif kind is str and len(a) == 1 == len(b):
        _is_nearer(number, False, int(a != b))
        if a == b:
            _letters.add((number, ord(a) % 96))
        else:
            _pair(number, ord(a), ord(b))
    elif kind in _SEQUENCES and min(len(a), len(b)) <= _LONGEST:
        different = [(x, y) for x, y in zip(map(_code, a), map(_code, b)) if x != y]
        if _is_nearer(number, False, len(different) + abs(len(a) - len(b))):
            _pairs[number] = {}
            for x, y in [*different, (len(a), len(b))]:
                _pair(number, x, y)


def _code(item: Any) -> int:
    return item if type(item) is int else ord(item) if type(item) is str and len(item) == 1 else 0


def _is_nearer(number: int, above: bool, distance: int) -> bool:
    if min(distance, 63) >= _nearest.get((number, above), 64):
        return False
    _nearest[number, above] = min(distance, 63)
    return True


def _pair(number: int, a: int, b: int) -> None:
    """The first few, and then those with a new right side, which is most often what is sought."""
    own = _pairs.setdefault(number, {})
    if a == b or len(own) >= 2 * _PAIRS_A_SITE or not abs(a) < _HUGE > abs(b):
        return
    if len(own) < _PAIRS_A_SITE or all(b != right for _, right in own):
        own[a, b] = None


class _Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.in_line: dict[int, int] = {}

    def new_site(self, node: Any) -> int:
        earlier = self.in_line[node.lineno] = self.in_line.get(node.lineno, -1) + 1
        _sites.append(node.lineno * _SITES_A_LINE + earlier % _SITES_A_LINE)
        _counts.append(0)
        return len(_sites) - 1

    def visit(self, node: Any) -> Any:
        node = self.generic_visit(node)
        if isinstance(node, ast.Compare):
            return self.comparison(node)
        if isinstance(node, ast.Call):
            return self.search(node)
        if not isinstance(node, ast.stmt) or getattr(node, "module", "") == "__future__":
            return node
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return node  # a docstring must stay first
        return [ast.parse(f"_judge_counts[{self.new_site(node)}] += 1").body[0], node]

    def comparison(self, node: ast.Compare) -> ast.Compare:
        """In a chain, each right side is the left side of the next."""
        if all(isinstance(operator, _ORDERINGS) for operator in node.ops):
            node.left = _call("_judge_left", node.left)
            for at, operand in enumerate(node.comparators):
                right = _call("_judge_right", ast.Constant(self.new_site(node)), operand)
                is_last = at + 1 == len(node.ops)
                node.comparators[at] = right if is_last else _call("_judge_left", right)
        elif len(node.ops) == 1 and isinstance(node.ops[0], (ast.In, ast.NotIn)):
            node.left, site = _call("_judge_left", node.left), ast.Constant(self.new_site(node))
            node.comparators[0] = _call("_judge_container", site, node.comparators[0])
        return node

    def search(self, node: ast.Call) -> ast.Call:
        method, is_plain = node.func, node.args and not isinstance(node.args[0], ast.Starred)
        if is_plain and isinstance(method, ast.Attribute) and method.attr in _SEARCHING:
            method.value = _call("_judge_left", method.value)
            node.args[0] = _call("_judge_sought", ast.Constant(self.new_site(node)), node.args[0])
        return node


def _call(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


def transformed(source: bytes) -> Any:
    return ast.fix_missing_locations(_Instrumenter().visit(ast.parse(source)))


def install() -> None:
    vars(builtins).update(_judge_counts=_counts, _judge_left=_left, _judge_right=_right)
    vars(builtins).update(_judge_container=_container, _judge_sought=_sought)
    vars(os).update(_exit=_exit)


def begin() -> None:
    sys.setrecursionlimit(sys.getrecursionlimit() + 8)  # for the calls that were added
    atexit.register(_write_trace)


def _exit(status: int) -> None:
    _write_trace()
    _real_exit(status)


def _write_trace() -> None:
    features = [
        (site << 8) + (count if count < 4 else 1 + count.bit_length() % 30)
        for site, count in zip(_sites, _counts)
        if count
    ]
    features += (
        (_sites[number] << 8) + _FIRST_DISTANCE + 64 * above + distance
        for (number, above), distance in _nearest.items()
    )
    features += ((_sites[number] << 8) + _FIRST_LETTER + letter for number, letter in _letters)
    pairs = [word for at, own in _pairs.items() for pair in own for word in (_sites[at], *pair)]
    features, pairs = features[:_MOST_FEATURES], pairs[: 3 * _MOST_PAIRS]
    words = [*features, *pairs, len(features), len(pairs) // 3, sum(_counts)]
    os.write(2, struct.pack(f"{len(words)}q8s", *words, b"trace"))
