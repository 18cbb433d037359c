"""A command's last lines."""

from __future__ import annotations

from collections.abc import Iterator

from judge.model.outcome import Conclusion, Outcome
from judge.model.text import printable
from judge.report.screen import bad, bold, doubtful, good

_MOST_DOUBTS = 5


def lines(conclusion: Conclusion, detail: str = "") -> Iterator[str]:
    """`detail` follows the word for a pass or a failure."""
    outcome, doubts = conclusion
    for doubt in doubts[:_MOST_DOUBTS]:
        yield f"{doubtful('Doubt')}      {printable(doubt.message)}"
        yield f"{bold('Next')}       {printable(doubt.remedy)}"
    if outcome == Outcome.UNDECIDED:
        more = f" ({len(doubts)} doubts)" if len(doubts) > 1 else ""
        yield f"{doubtful(outcome)}: the judge cannot tell whether it is right{more}"
    else:
        word = good(outcome) if conclusion.ok else bad(outcome)
        yield f"{word}: {printable(detail)}" if detail else word
