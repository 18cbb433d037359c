"""Splits a line into what it states and the conditions under which that holds."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from judge.language.expression import (
    Comparison,
    ComparisonChain,
    Expression,
    neighbours,
)
from judge.language.model import Place
from judge.language.parse import notation
from judge.language.parse.syntax import Parser

_TRAILING = re.compile(r"(.*\S) *\(((?:[^()]|\([^()]*\))*)\)")
_LEADING = re.compile(r"(?:if|for(?: all| each| every)?) (.+?)(?:,? then|, (?=[^,]*$)|:)(.+)", re.I)
_FOLLOWING = re.compile(r"(.+?),? (?:if|when|for(?: all| each| every| any)?) (.+)")
_COUNTING = re.compile(r"\b([a-z]) *= *([0-9]) *,(?: *([0-9]) *,)? *\.\.\. *,([^,]+)")
_SUBSCRIPT = re.compile(r"_\{[^{}]*\}|_\w+|\[[^\]]*\]")
_RANGED = re.compile(r"(?:<=?|,) *([a-z]) *(?=<|,)")
_SUM_LIMITS = re.compile(r"sum +_\{ *([a-z]) *=")


class QualifiedText(NamedTuple):
    text: str
    conditions: list[Comparison]
    letters: set[str]  # those that a range makes an index, even if the input has such a name


def split(text: str, known: Collection[str], place: Place) -> QualifiedText:
    """Takes a line in its plain spelling."""
    text, ranges, others = _without_stop(text), [], []
    while (found := _TRAILING.fullmatch(text)) and _is_condition(found):
        text = found[1].rstrip(", ")
        ranges.append(_COUNTING.sub(_counted, found[2]))
    text = re.sub(r",? for (all|each|every) [a-z]( *, *[a-z])*$", "", text)
    if found := _LEADING.fullmatch(text):
        others, text = [found[1]], found[2]
    elif found := _FOLLOWING.fullmatch(text):
        text, others = found[1], [_COUNTING.sub(_counted, found[2])]
    elif "=>" in text:
        *others, text = text.split("=>", 1)
    subscripted = set(re.findall("[a-z]", "".join(_SUBSCRIPT.findall(text))))
    letters = subscripted.intersection(_RANGED.findall(";".join(ranges + others)))
    letters.update(_SUM_LIMITS.findall(text))
    conditions: list[Comparison] = []
    for part in ranges + others:
        own = _comparisons(Parser(part, place, known, letters).statements(), place)
        if part in ranges and not any(letters_in(comparison) for comparison in own):
            raise place.error(
                f"({part}) is not a range of an index such as i; "
                "write it on a line of its own, or after `if`"
            )
        conditions += own
    return QualifiedText(text.strip(), conditions, letters)


def letters_in(comparison: Comparison) -> set[str]:
    return comparison[0].letters() | comparison[2].letters()


def range_of(letter: str, conditions: list[Comparison]) -> list[tuple[Expression, int, int]]:
    """Each bound on an index: a formula, what to add if it is strict, and 1 for a lower one."""
    index, found = Expression("index", text=letter), []
    for left, relation, right in conditions:
        if relation[0] == ">":
            left, right = right, left
        gap = 0 if relation.endswith("=") else 1
        if relation[0] in "<>" and right == index:
            found.append((left, gap, 1))
        elif relation[0] in "<>" and left == index:
            found.append((right, -gap, -1))
    return found


def _without_stop(text: str) -> str:
    return re.sub(r"(?<!\.)[.,]$", "", text).strip()


def _is_condition(found: re.Match[str]) -> bool:
    is_call = re.search(r"\bcount$", found[1])
    return not is_call and bool(re.search("[<>=]", notation.QUOTED.sub("", found[2])))


def _counted(found: re.Match[str]) -> str:
    """Writes `i = 1, 2, ..., n` as a range, unless it skips."""
    letter, first, second, last = found.groups()
    return found[0] if second and int(second) != int(first) + 1 else f"{first}<={letter}<={last}"


def _comparisons(statements: list[list[ComparisonChain]], place: Place) -> list[Comparison]:
    if any(len(alternatives) > 1 for alternatives in statements):
        raise place.error("a condition cannot have `or`; write a line for each alternative")
    return [comparison for (chain,) in statements for comparison in neighbours(chain)]
