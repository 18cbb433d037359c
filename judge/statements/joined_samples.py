"""Parts a sample's input from its answer, where a copy of a table has run them together."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from judge.statements.atcoder import Unreadable
from judge.statements.input_format import Repeat, readings
from judge.statements.names import Names, Untranslatable
from judge.statements.prose import told_format
from judge.statements.sample_fit import SampleTrial
from judge.statements.sections import Statement

_MOST_READINGS = 12
_MOST_SAMPLES = 10
_UNPARTED = (
    "A sample is left out, as the copied text does not show where its answer starts; "
    "save the page from the browser, and give that file."
)


def with_samples_parted(statement: Statement) -> Statement:
    if not statement.joined_samples:
        return statement
    formats = _formats(statement)
    parted = [_parted(text, formats) for text in statement.joined_samples[:_MOST_SAMPLES]]
    samples = [sample for sample in parted if sample]
    doubts = [_UNPARTED] if len(samples) < len(statement.joined_samples) else []
    return replace(
        statement, samples=[*statement.samples, *samples], doubts=[*statement.doubts, *doubts]
    )


def _formats(statement: Statement) -> list[tuple[Names, bool]]:
    """Each with whether it has several cases."""
    formats = []
    with suppress(Unreadable):
        told = told_format(*(statement.sections[kind].sentences for kind in ("input", "legend")))
        for format in islice(readings(told), _MOST_READINGS):
            with suppress(Untranslatable):
                has_cases = any(isinstance(part, Repeat) and part.cases for part in format)
                formats.append((Names(format), has_cases))
    return formats


def _parted(text: str, formats: list[tuple[Names, bool]]) -> tuple[str, str | None] | None:
    """A format that was understood in part would fit too short an input. So the input must be as
    long as it can be: all but one line, or one line for each case."""
    lines = text.splitlines(keepends=True)
    if len(lines) == 2:
        return lines[0], lines[1]
    cases = int(lines[0]) if lines[0].strip().isdecimal() and len(lines[0]) < 9 else 0
    for names, has_cases in formats:
        end = len(lines) - (cases if has_cases else 1)
        given, answer = "".join(lines[:end]), "".join(lines[end:])
        with suppress(Untranslatable):
            if 0 < end < len(lines) and SampleTrial(names, [given]).fits():
                return given.rstrip("\n") + "\n", answer
    return None
