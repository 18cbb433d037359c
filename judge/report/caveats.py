"""Why a failure may not be the solution's fault, when a statement was not wholly understood."""

from collections.abc import Collection, Iterator

from judge.model.problem import Caveats
from judge.model.text import printable
from judge.model.verdict import Verdict
from judge.report.screen import bold


def doubts(caveats: Caveats, verdicts: Collection[Verdict | None]) -> list[tuple[str, list[str]]]:
    """Each doubt about failures with these verdicts, and the sentences that raise it."""
    found = []
    if caveats.several_answers and Verdict.WA in verdicts:
        reason = "The answer may be right: the statement allows several, so a checker is needed."
        found.append((reason, [caveats.several_answers]))
    if caveats.unread and set(verdicts) - {Verdict.AC, Verdict.CE, None}:
        reason = "The input may be invalid: this much of the statement was not understood."
        if caveats.filtered:
            reason += " Check that the filter covers it."
        else:
            reason += (
                " Add it to the constraints, or assert it in the brute force and use --filter "
                "reference."
            )
        found.append((reason, caveats.sentences))
    return found


def lines(caveats: Caveats, verdicts: Collection[Verdict | None]) -> Iterator[str]:
    for reason, sentences in doubts(caveats, verdicts):
        yield bold(reason)
        yield from (f"  {printable(sentence)}" for sentence in sentences)
