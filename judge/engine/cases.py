"""An input's cases, for functions of one case."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.checking.reader import BadJuryData
from judge.engine.built_problem import BuiltProblem
from judge.engine.problem_programs import spec
from judge.programs.functions import RESERVED

if TYPE_CHECKING:
    from judge.language.spec import Spec


class Case(NamedTuple):
    number: int  # from 1
    lines: list[str]
    arguments: dict[str, Any]


class Cases(NamedTuple):
    head: list[str]  # the lines before the first
    cases: list[Case]
    tail: list[str]

    def joined(self, cases: Sequence[Case]) -> bytes | None:
        """An input of these in place of its own. None if that needs more than a new count."""
        if self.head and self.head != [str(len(self.cases))]:
            return None
        head = [str(len(cases))] if self.head else []
        return "\n".join(
            [*head, *(line for one in cases for line in one.lines), *self.tail]
        ).encode()


@functools.lru_cache(maxsize=64)
def _reader(language: Spec, parameters: tuple[str, ...]) -> Callable[[list[str]], Any]:
    from judge.language.case_reader import FUNCTION

    defined: dict[str, Any] = {}
    exec(language.case_reader(name for name in parameters if name not in RESERVED), defined)
    reader: Callable[[list[str]], Any] = defined[FUNCTION]
    return reader


def of(built: BuiltProblem, input: bytes, parameters: tuple[str, ...] = ()) -> Cases:
    lines = input.decode(errors="replace").split("\n")
    try:
        found = _reader(spec(built), parameters)(lines)
    except (LookupError, ValueError, AttributeError):
        raise BadJuryData("the input is not laid out as its description says") from None
    cases = [Case(n, lines[start:end], values) for n, (start, end, values) in enumerate(found, 1)]
    start, end = (found[0][0], found[-1][1]) if found else (len(lines), len(lines))
    return Cases(lines[:start], cases, lines[end:])
