"""An interactive problem's hidden input, from the part of its statement on hacks."""

from __future__ import annotations

import re
from dataclasses import replace

from judge.statements.sections import Section, Statement

_OPENING = re.compile(
    r"(?i)^\W*hack(?:s|ing)?(?: format)?\W*$"
    r"|^(?!.*\b(?:line|example|sample|first test)\b)(?=.*\bhack)(?=.*\bformat)"
)
_ABOUT_HACKS = re.compile(r"(?i)hacked solution|\b(?:for example|sample|first test|example)\b")
# What a hacker must write is what an input holds.
_AS_INPUT = (
    (r"(?i)^to (?:make a )?hack(?: a solution)?, ", ""),
    (r"(?i)^(?:you must ensure|it must hold|make sure) that\b", "It is guaranteed that"),
    (r"\b(?:should|must|has to) (contain|consist|form|describe)\b", r"\1s"),
    (r"\b(?:should|must) not\b", "does not"),
    (r"\b(?:should|must) be\b", "is"),
    (r"(?i)\bline of the hack\b", "line"),
    (
        r"(?i)^(?:[io]n )(the \w+ line),? (?:you should |you must )?(?:print|output|write)\b",
        r"\1 contains",
    ),
    (r"(?i)^(?:print|output|write)\b", "The next line contains"),
)


def hidden_input(document: Statement) -> Statement | None:
    """The statement as if its input were what a hack is. None if it does not say."""
    for kind in ("interaction", "output", "input", "notes", "legend"):
        sentences = document.sections[kind].sentences
        at = next((at for at, text in enumerate(sentences) if _OPENING.search(text)), None)
        if at is None:
            continue
        told = [text for text in sentences[at:] if not _OPENING.search(text)]
        told = [_as_input(text) for text in told if not _ABOUT_HACKS.search(text)]
        # Its bounds may be given only where the solution is told the same values.
        elsewhere = [*document.sections["input"].sentences, *sentences[:at]]
        bounds = [text for text in elsewhere if re.search(r"(?i)\b(?:line|read|sum of)\b", text)]
        sections = {kind: Section() for kind in document.sections}
        sections |= {"input": Section(told), "legend": Section(bounds)}
        return replace(document, sections=sections, samples=[], joined_samples=[]) if told else None
    return None


def _as_input(text: str) -> str:
    for pattern, replacement in _AS_INPUT:
        text = re.sub(pattern, replacement, text)
    return text
