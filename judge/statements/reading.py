"""Reads a statement: chooses its format by the samples, and then gathers the rest."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from judge.statements import answers, tex
from judge.statements.atcoder import Unreadable, drawn_format
from judge.statements.constraints import Gathered, Gathering
from judge.statements.inference import inferred_formats
from judge.statements.input_format import InputFormat, readings
from judge.statements.joined_samples import with_samples_parted
from judge.statements.names import Names, Untranslatable
from judge.statements.prose import told_format
from judge.statements.sample_fit import SampleTrial
from judge.statements.sections import Statement, read_document
from judge.statements.unread import shown
from judge.statements.vocabulary import PROMISE

_MOST_SENTENCES = 120
_MOST_TEXT = 8000
_MOST_READINGS = 60
_MOST_GATHERINGS = 2
_INFERRED = "The format was inferred from the samples."
_FOREIGN = "The statement is not in English, so only its formulas were read."
_UNTRIED = "No sample was found to try the format on."


class Reading(NamedTuple):
    title: str
    time_limit: float | None
    memory_limit: int | None
    samples: tuple[tuple[str, str | None], ...]  # inputs, each with its answer if that is clear
    input: str | None  # None: no format was found that accepts the samples
    constraints: str
    obstacle: str  # why nothing can be generated yet, such as a missing bound; or empty
    unread: tuple[str, ...]
    tolerance: float | None
    ignores_case: bool
    needs_checker: str  # the sentence that allows several answers; or empty
    interactive: bool
    input_file: str | None
    output_file: str | None


def read_statement(source: str) -> Reading:
    document = with_samples_parted(read_document(source))
    section = {kind: part.sentences for kind, part in document.sections.items()}
    interactive = bool(section["interaction"]) or any(
        re.search(r"(?i)\b(?:is an? |an )interactive (?:problem|task)|problem is interactive", s)
        for s in section["legend"]
    )
    found = None if interactive else _described(document)
    text: str | None = None
    if found:
        text, gathered = found
    else:
        promises = filter(PROMISE.search, section["legend"] + section["output"])
        unread = list(map(shown, [*section["constraints"], *section["input"], *promises]))
        obstacle = "no input format was found that accepts the samples"
        gathered = Gathered([], unread, "it is interactive" if interactive else obstacle)
    about_output = section["output"] + section["notes"] + section["legend"]
    tolerance = answers.tolerance(about_output)
    several = answers.several_answers(
        section["output"] + section["legend"] if tolerance else about_output
    )
    return Reading(
        title=document.title,
        time_limit=document.time_limit,
        memory_limit=document.memory_limit,
        samples=() if interactive else tuple(document.samples),
        input=text,
        constraints="".join(f"{line}\n" for line in gathered.lines),
        obstacle=gathered.obstacle,
        unread=tuple(dict.fromkeys([*gathered.unread, *document.doubts])),
        tolerance=tolerance,
        ignores_case=answers.ignores_case(section["output"]),
        needs_checker=shown(several),
        interactive=interactive,
        input_file=document.input_file,
        output_file=document.output_file,
    )


def _described(document: Statement) -> tuple[str, Gathered] | None:
    samples = [text for text, _ in document.samples]
    stated = document.sections["input"].sentences + document.sections["constraints"].sentences
    if len(stated) > _MOST_SENTENCES or sum(map(len, stated)) > _MOST_TEXT:
        return None
    incomplete: list[tuple[str, Gathered]] = []
    tried: set[str] = set()
    for format, told, doubts in _formats(document, samples):
        with suppress(Untranslatable):
            trial = SampleTrial(Names(format), samples)
            if trial.input in tried or not trial.fits():
                continue
            tried.add(trial.input)
            gathered = Gathering(document, trial, told).result()
            notes = doubts if samples else [_UNTRIED]
            notes = notes if document.is_english else [*notes, _FOREIGN]
            found = trial.input, gathered._replace(unread=[*gathered.unread, *notes])
            if not gathered.obstacle:
                return found
            # Many shapes fit a few samples. Only bounds that fit too make one believable.
            if not doubts or not document.is_english:
                incomplete.append(found)
            if len(tried) == _MOST_GATHERINGS:
                break
    return incomplete[0] if incomplete else None


def _formats(
    document: Statement, samples: list[str]
) -> Iterator[tuple[InputFormat, bool, list[str]]]:
    """Each with whether it comes from sentences, and with what is doubtful about it."""
    section = document.sections["input"]
    with suppress(Unreadable):
        drawn = drawn_format(
            section.blocks, section.sentences + document.sections["legend"].sentences
        )
        yield from ((format, False, []) for format in islice(readings(drawn), _MOST_READINGS))
    with suppress(Unreadable):
        told = told_format(section.sentences, document.sections["legend"].sentences)
        yield from ((format, True, []) for format in islice(readings(told), _MOST_READINGS))
    named = [f"${tex.plain(line.replace('$', ' '))}$" for block in section.blocks for line in block]
    for format in islice(inferred_formats(named or section.sentences, samples), 5):
        yield format, not named, [_INFERRED]
