"""The three outcomes, and the one function that chooses among them."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple

DoubtKind = Literal[
    "unread",  # a sentence of the statement may forbid the input
    "assumption",  # the input rests on a guess about the statement
    "edited",  # nothing vouches for the input
    "several_answers",
    "comparison",  # the outputs differ only in letter case or a far decimal
    "undefined_behaviour",
    "inconsistent",  # the answer depends on the build or on the other cases
    "sample",  # it may be another problem's
    "toolchain",  # this machine is not the real judge
    "unchecked",  # answers that should have been checked were not
    "few_inputs",
    "incomplete",
]


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNDECIDED = "undecided"


class Doubt(NamedTuple):
    """Why something that was seen may not be the solution's fault."""

    kind: DoubtKind
    message: str
    remedy: str  # the one thing that would settle it


def decide(evidence: Iterable[Doubt | None]) -> Outcome:
    """`evidence` has an entry for each thing that speaks against a solution: its doubt, or None
    if it is sure."""
    doubts = list(evidence)
    if None in doubts:
        return Outcome.FAILED
    return Outcome.UNDECIDED if doubts else Outcome.PASSED
