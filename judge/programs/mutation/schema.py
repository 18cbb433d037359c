"""One program that holds all mutants. Its first argument chooses one, or with 0 none."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judge.programs.mutation.syntax import SyntaxTree

Span = tuple[int, int]  # in bytes


class Switch(NamedTuple):
    """A place where a mutant does something else."""

    span: Span
    code: str | None  # an expression in place of the one there; None leaves out a statement
    keeps_first: bool = False  # the statement still runs once


class Mutation(NamedTuple):
    kind: str
    span: Span  # with `new`, the change as a person would make it
    new: str
    switches: tuple[Switch, ...]


class _Forms(NamedTuple):
    prelude: str
    expression: tuple[str, str]  # before and after the original
    statement: tuple[str, str]
    again: str  # is false only the first time


_C_PRELUDE = """\
#ifdef _WIN32
#include <stdlib.h>
#endif
typedef int judge_int;
static int judge_mutant, judge_has_run;
static inline int judge_again(void) { return judge_has_run ? 1 : judge_has_run++; }
static inline long long judge_index(long long at, long long size) {
    if (at >= size) __builtin_trap();
    return at;
}
__attribute__((constructor(101))) static void judge_choose(int count, char **words) {
#ifdef _WIN32
    words = __argv;
#endif
    for (char *digit = words[1]; digit && *digit; digit++)
        judge_mutant = 10 * judge_mutant + *digit - '0';
}
"""
_PYTHON_PRELUDE = """\
judge_mutant = int(__import__("sys").argv.pop(1))
judge_again = __import__("itertools").count().__next__
def judge_int(value, type=type, int=int):
    return (value + 2**31) % 2**32 - 2**31 if type(value) is int else value
def judge_term(total, term, type=type, int=int):
    return judge_int(total + term) - total if type(total) is type(term) is int else term
"""
_FORMS = {
    "c": _Forms(
        _C_PRELUDE,
        ("(judge_mutant == {number} ? ({code}) : (", "))"),
        ("{{ if (!(judge_mutant == {number}{again})) ", " }"),
        " && judge_again()",
    ),
    "python": _Forms(
        _PYTHON_PRELUDE,
        ("(({code}) if judge_mutant == {number} else (", "))"),
        ("if not (judge_mutant == {number}{again}): ", ""),
        " and judge_again()",
    ),
}


def program(tree: SyntaxTree, mutations: Sequence[Mutation]) -> bytes:
    """They are numbered from 1."""
    forms = _FORMS[tree.family]
    switches = [(one, n) for n, mutation in enumerate(mutations, 1) for one in mutation.switches]
    # The outer one opens first, and a statement may have the same span as its expression.
    switches.sort(key=lambda pair: (-pair[0].span[1], pair[0].code is not None))
    openings, closings = defaultdict[int, str](str), defaultdict[int, str](str)
    openings[tree.start_of_code] = forms.prelude
    for ((start, end), code, keeps_first), number in switches:
        opening, closing = forms.statement if code is None else forms.expression
        code, again = re.sub(r"\\?\n", " ", code or ""), forms.again if keeps_first else ""
        openings[start] += opening.format(number=number, code=code, again=again)
        closings[end] = closing + closings[end]
    places = sorted({0, *openings, *closings})
    return b"".join(
        (closings[at] + openings[at]).encode(errors="surrogateescape") + tree.source[at:until]
        for at, until in zip(places, [*places[1:], None])
    )


def line_at(tree: SyntaxTree, offset: int) -> int:
    return tree.source.count(b"\n", 0, offset) + 1


def on_lines(tree: SyntaxTree, mutation: Mutation, lines: set[int]) -> bool:
    """Whether it has a switch on one of these lines of the `program`."""
    added = _FORMS[tree.family].prelude.count("\n")
    spans = ((line_at(tree, start), line_at(tree, end)) for (start, end), *_ in mutation.switches)
    return any(first <= line - added <= last for first, last in spans for line in lines)
