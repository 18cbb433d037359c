"""What vouches for a counterexample, in words."""

from __future__ import annotations

from collections.abc import Sequence

from judge.engine.doubts import unlike_the_generators
from judge.model.results import Failure


def edited(unusual: Sequence[str]) -> str:
    remark = f"; it has {unlike_the_generators(unusual)}" if unusual else ""
    return f"edited: from the generator's draws, changed by the judge{remark}"


def in_words(failure: Failure) -> str:
    """Nothing where a doubt may say the opposite."""
    if failure.doubt and failure.basis != "edited":
        return ""
    if failure.basis == "validated":
        return "validated: the validator or the description accepts this input"
    if failure.basis != "edited":
        return "generated: the judge did not edit this input"
    if not failure.original:
        return edited(())
    return f"{edited(failure.unusual)}; an unedited input fails too"
