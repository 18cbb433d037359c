"""A test's input, output, standard error and transcript in a terminal: whole if they are small."""

from collections.abc import Iterator, Sequence

from judge.model.results import Evidence, Excerpt, TranscriptLine
from judge.model.text import printable
from judge.report.excerpts import SMALL_LINES, block, cut, is_small
from judge.report.screen import bold, columns, dim


def _transcript(lines: Sequence[TranscriptLine], most: int) -> Iterator[str]:
    yield bold("Transcript")
    several = len({line.run for line in lines}) > 1
    if len(lines) > max(2 * most + 1, SMALL_LINES):
        lines = [*lines[:most], TranscriptLine(lines[-most].run, "note", b"..."), *lines[-most:]]
    for line in lines:
        speaker = "" if line.speaker == "note" else f"{line.speaker}:"
        lead = f"  run {line.run}  {speaker:<10}" if several else f"  {speaker:<10}"
        yield dim(lead) + cut(line.text, columns() - len(lead) - 1)


def _standard_error(stderr: bytes, whole: bool) -> Iterator[str]:
    excerpt = Excerpt.of(stderr.rstrip(), len(stderr))
    if whole or is_small(excerpt):
        yield from block("Standard error", excerpt, None)
    else:
        yield bold("Standard error") + dim(" (the end)")
        yield from (f"  {cut(line, columns() - 3)}" for line in excerpt.head.split(b"\n")[-12:])


def details(
    evidence: Evidence, most: int, verbose: bool = False, unsaved: bool = False
) -> Iterator[str]:
    """`most` is how many lines to show of a long text. `verbose` shows all that was kept of the
    output and standard error, and `unsaved` all of the input."""
    case = evidence.case if evidence.case and evidence.case.among > 1 else None
    if not case or unsaved or is_small(evidence.input):
        yield from block("Input", evidence.input, None if unsaved else most)
    if case:
        yield from block(f"Case {case.number} of {case.among}", case.input, most)
    if evidence.transcript:
        yield from _transcript(evidence.transcript, SMALL_LINES if verbose else most)
        if evidence.answer and evidence.answer.size:
            yield from block("Answer", evidence.answer, most)
    elif evidence.difference and evidence.answer:
        from judge.report.side_by_side import difference_lines

        if verbose and not is_small(evidence.output):
            yield from block("Output", evidence.output, None)
        yield from difference_lines(evidence.output, evidence.answer, evidence.difference)
    else:
        yield from block("Output", evidence.output, None if verbose else most)
        if evidence.answer:
            yield from block("Answer", evidence.answer, most)
    if evidence.stderr.strip():
        yield from _standard_error(evidence.stderr, verbose)
    yield from (f"{bold('Hint')}       {printable(hint)}" for hint in hints(evidence))


def hints(evidence: Evidence) -> list[str]:
    found = [evidence.hint] if evidence.hint else []
    if evidence.case and evidence.case.passes_alone:
        found.append(
            f"case {evidence.case.number} passes alone; is something left from an earlier one?"
        )
    return found
