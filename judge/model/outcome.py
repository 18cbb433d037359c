"""The three outcomes, and the one function that chooses among them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from judge.model import shell

DoubtKind = Literal[
    "unread",  # a sentence of the statement may forbid the input
    "assumption",  # the input rests on a guess about the statement
    "edited",  # nothing vouches for the input
    "generator",  # it has changed since it made a saved failure
    "limit",  # nobody stated the one that was broken
    "several_answers",
    "comparison",  # the outputs differ only in letter case or a far decimal
    "undefined_behaviour",
    "inconsistent",  # the answer depends on the build or on the other cases
    "reference",  # something speaks against its answer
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


INTERRUPTED = Doubt("incomplete", "it was stopped before its end", "run it again")


class Conclusion(NamedTuple):
    """A command's outcome. It has doubts only if it is undecided."""

    outcome: Outcome
    doubts: tuple[Doubt, ...] = ()

    @staticmethod
    def of(evidence: Sequence[Doubt | None]) -> Conclusion:
        outcome = decide(evidence)
        doubts = dict.fromkeys(filter(None, evidence)) if outcome == Outcome.UNDECIDED else ()
        return Conclusion(outcome, tuple(doubts))

    @staticmethod
    def sure(ok: bool) -> Conclusion:
        return Conclusion.of([] if ok else [None])

    @property
    def ok(self) -> bool:
        return self.outcome == Outcome.PASSED


class Retyping(NamedTuple):
    """The user's own words, for remedies that are ready to paste."""

    typed: tuple[str, ...] = ()  # all after `judge`; a call from Python has none
    naming: tuple[str, ...] = ("SOLUTION",)  # those that name the problem and the solution

    def with_option(self, option: str, remark: str = "") -> str:
        line = shell.command("judge", *self.typed, *option.split())
        return shell.remarked(line if self.typed else f"give {option}", remark)

    def on_target(self, *words: str) -> str:
        return shell.command("judge", *words, *self.naming)

    def skeleton(self, function: str) -> str:
        return self.on_target("skeleton", function)
