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

_WATCHED, _PAIRS_A_SITE = 60, 24  # of one comparison's first executions
_MOST_FEATURES, _MOST_PAIRS = 3000, 300
_FIRST_DISTANCE, _SITES_A_LINE, _HUGE = 32, 16, 1 << 62
_ORDERINGS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)

_sites: list[int] = []  # of each statement and comparison
_counts: list[int] = []
_held: list[Any] = [None]
_nearest: dict[tuple[int, bool], int] = {}
_pairs: list[int] = []
_real_exit = os._exit


def _left(value: Any) -> Any:
    _held[0] = value
    return value


def _right(number: int, b: Any) -> Any:
    count = _counts[number] = _counts[number] + 1
    a = _held[0]
    if count <= _WATCHED and type(a) is int and type(b) is int:
        distance, side = min(abs(a - b).bit_length(), 63), (number, a > b)
        if distance < _nearest.get(side, 64):
            _nearest[side] = distance
        if a != b and count <= _PAIRS_A_SITE and abs(a) < _HUGE > abs(b):
            _pairs.extend((a, b))
    return b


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
        return node


def _call(name: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


def transformed(source: bytes) -> Any:
    return ast.fix_missing_locations(_Instrumenter().visit(ast.parse(source)))


def install() -> None:
    vars(builtins).update(_judge_counts=_counts, _judge_left=_left, _judge_right=_right)
    vars(os).update(_exit=_exit)


def begin() -> None:
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)  # for the calls that were added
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
    features, pairs = features[:_MOST_FEATURES], _pairs[: 2 * _MOST_PAIRS]
    words = [*features, *pairs, len(features), len(pairs) // 2, sum(_counts)]
    os.write(2, struct.pack(f"{len(words)}q8s", *words, b"trace"))
