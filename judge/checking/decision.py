"""What a checker or interactor decided."""

from __future__ import annotations

from typing import NamedTuple

from judge.model.errors import Reject
from judge.model.results import Queries
from judge.model.text import printable
from judge.model.units import as_score

_LONGEST_MESSAGE = 2000


class Decision(NamedTuple):
    accepted: bool
    message: str = ""
    share: float = 0.0  # of the test's worth
    points: float | None = None  # when the checker names them outright
    checked: bool = True
    offsets: tuple[int, int] | None = None  # as in `Mismatch`
    score: float | None = None  # with an objective
    queries: Queries | None = None
    assertion: str = ""  # the place of the failed `assert` that rejects
    unclear: bool = False  # the exit code accepts, beside words that may not


ACCEPT = Decision(True, share=1.0)
UNCHECKED = Decision(True, "the answer was not checked", checked=False)


def rejected(message: str | bytes) -> Decision:
    return Decision(False, brief(message) or "rejected, with no reason given")


def failed_assertion(place: str, code: str, reason: str) -> Decision:
    failure = f"failed at {place}: {code}".removesuffix(": ")
    return rejected(f"{reason} ({failure})" if reason else failure)._replace(assertion=place)


class AssertionReject(Reject):
    """In a `check` or `interact` function."""

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision.message)
        self.decision = decision


def from_reject(reason: Reject) -> Decision:
    return (
        reason.decision._replace(message=str(reason))
        if isinstance(reason, AssertionReject)
        else rejected(str(reason))
    )


def brief(message: str | bytes) -> str:
    return printable(message.strip()[:_LONGEST_MESSAGE])


def from_return(value: object) -> Decision:
    """What a Python `check` or `interact` means by its return value."""
    if value is None or value is True:
        return ACCEPT
    if value is False:
        return rejected("the checker or interactor returned False")
    if isinstance(value, (int, float)) and 0 <= value <= 1:
        return ACCEPT if value == 1 else Decision(False, f"earns {value:.0%} of the test", value)
    scored = "; for a score, give the problem an 'objective' (--objective)"
    raise TypeError(
        f"it returned {value!r:.60}; return nothing to accept, a share from 0 to 1 for partial "
        f"points, or raise judge.Reject(reason){scored if isinstance(value, (int, float)) else ''}"
    )


def from_returned_score(value: object) -> Decision:
    """The same, on a problem with an objective."""
    import numbers

    if value is None or isinstance(value, bool):
        return from_return(value)
    if isinstance(value, numbers.Real):  # which numpy's numbers and fractions are too
        number = int(value) if isinstance(value, numbers.Integral) else float(value)
        if (score := as_score(number)) is not None:
            return ACCEPT._replace(score=score)
    raise TypeError(
        f"it returned {value!r:.60}; return the score as a finite number, or raise "
        "judge.Reject(reason)"
    )
