"""Reads a statement: chooses its format by the samples, and then gathers the rest."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from judge.model.problem import Caveats, Condition
from judge.statements import answers, hacks, tex, unread
from judge.statements.assumptions import like_sample
from judge.statements.atcoder import Unreadable, drawn_format
from judge.statements.constraints import Gathered, Gathering
from judge.statements.evidence import SampleEvidence
from judge.statements.inference import inferred_formats, shape_of
from judge.statements.input_format import Field, InputFormat, readings, spaced_out, with_clocks
from judge.statements.joined_samples import with_samples_parted
from judge.statements.names import Names, Untranslatable
from judge.statements.prose import told_format
from judge.statements.sample_fit import SampleTrial
from judge.statements.sections import Statement, read_document
from judge.statements.vocabulary import CASES, FORMULA, shown

_MOST_SENTENCES = 120
_MOST_TEXT = 8000
_MOST_READINGS = 60
_MOST_GATHERINGS = 2
_INFERRED = "the format is that of the samples"
_COPIED = "no format fits all the samples, so inputs have the shape of the shortest"
_FOREIGN = "the statement is not in English, so only its formulas were read"
_NO_HIDDEN_INPUT = "it is interactive, and gives no format for hacks"
_UNTRIED = "no sample was found to try the format on"
_CLOCK = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d")
_EMPTY_LINE = re.compile(
    rf"(?i)(?:empty|blank) line (?:\w+ )?before (?:each|every) {CASES}"
    rf"|{CASES} (?:is|are) preceded by an? (?:empty|blank) line"
    rf"|before each {CASES}[^.]{{0,40}}(?:empty|blank) line"
    rf"|{CASES} (?:starts|begins) with an? (?:empty|blank) line"
)

Samples = tuple[tuple[str, str | None], ...]  # inputs, each with its answer if that is clear


class Reading(NamedTuple):
    title: str
    time_limit: float | None
    memory_limit: int | None
    samples: Samples
    input: str | None  # None: no format was found
    constraints: str
    obstacle: str  # why nothing can be generated yet, such as a missing bound; or empty
    caveats: Caveats
    assumptions: tuple[str, ...]  # what was taken from the samples, or from unclear words
    is_complete: bool  # the statement itself gives the format and every bound
    fits_samples: bool
    tolerance: float | None
    ignores_case: bool
    interactive: bool
    input_file: str | None
    output_file: str | None

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(self.caveats.sentences)

    @property
    def needs_checker(self) -> str:
        """The sentence that allows several answers; or empty."""
        return self.caveats.several_answers


class _Candidate(NamedTuple):
    format: InputFormat
    told: bool  # its names know the sentences that bring them in
    source: Literal["statement", "samples", "one sample"] = "statement"


class _Described(NamedTuple):
    candidate: _Candidate
    trial: SampleTrial
    gathered: Gathered


def read_statement(source: str, given: str = "") -> Reading:
    """`given` are constraints that will be added, so that what they bound is not assumed."""
    document = with_samples_parted(read_document(source))
    section = {kind: part.sentences for kind, part in document.sections.items()}
    interactive = bool(section["interaction"]) or any(
        re.search(r"(?i)\b(?:is an? |an )interactive (?:problem|task)|problem is interactive", s)
        for s in section["legend"]
    )
    own = [line.strip() for line in re.split(r"\n|;(?![^\[]*\])", given) if line.strip()]
    described = hacks.hidden_input(document) if interactive else document
    found = _described(described, own) if described else None
    whole = None if interactive or _is_stated(found) else _with_empty_lists(document)
    if whole and _is_stated(again := _described(whole, own)):
        document, described, found = whole, whole, again
    samples: Samples = () if interactive else tuple(document.samples)
    text, guesses = None, []
    if described and found:
        text, gathered, guesses = found.trial.input, found.gathered, _guesses(described, found)
        if any(map(_EMPTY_LINE.search, section["input"])) and '""' not in text:
            text, samples = _with_empty_lines(found, samples)
    else:
        promises = filter(unread.is_promise, section["legend"] + section["output"])
        missed = [
            Condition(shown(s)) for s in (*section["constraints"], *section["input"], *promises)
        ]
        obstacle = "no input format was found that accepts the samples"
        gathered = Gathered([], missed, _NO_HIDDEN_INPUT if interactive else obstacle)
    origin = found.candidate.source if found else None
    notes = [*gathered.assumptions, *(guess.text for guess in guesses)]
    return Reading(
        title=document.title,
        time_limit=document.time_limit,
        memory_limit=document.memory_limit,
        samples=samples,
        input=text,
        constraints="".join(f"{line}\n" for line in gathered.lines),
        obstacle=gathered.obstacle,
        caveats=answers.several_answers(document)._replace(
            unread=tuple(dict.fromkeys([*gathered.unread, *map(Condition, document.doubts)])),
            guesses=tuple(guesses),
        ),
        assumptions=tuple(dict.fromkeys([_INFERRED] * (origin == "samples") + notes)),
        is_complete=not (gathered.obstacle or gathered.assumed or origin == "one sample"),
        fits_samples=origin != "one sample",
        tolerance=answers.tolerance(document),
        ignores_case=answers.ignores_case(document),
        interactive=interactive,
        input_file=document.input_file,
        output_file=document.output_file,
    )


def _described(document: Statement, given: list[str]) -> _Described | None:
    """The first format that the statement bounds wholly, or else the one that it bounds most."""
    samples = [text for text, _ in document.samples]
    stated = document.sections["input"].sentences + document.sections["constraints"].sentences
    if len(stated) > _MOST_SENTENCES or sum(map(len, stated)) > _MOST_TEXT:
        return None
    found: list[_Described] = []
    tried: set[str] = set()
    for candidate in _candidates(document, samples):
        with suppress(Untranslatable):
            trial = SampleTrial(Names(candidate.format), samples, given)
            if trial.input in tried or not trial.fits():
                continue
            tried.add(trial.input)
            if clocks := [f for f, name in trial.names.of.items() if _are_clocks(f, trial, name)]:
                candidate = candidate._replace(format=with_clocks(candidate.format, clocks))
                trial = SampleTrial(Names(candidate.format), samples, given)
                if not trial.fits():
                    continue
            gathered = Gathering(document, trial, candidate.told).result()
            found.append(_Described(candidate, trial, gathered))
            if (not gathered.obstacle and gathered.assumed < 2) or len(found) == _MOST_GATHERINGS:
                break
    if samples and not (given and found) and all(each.gathered.obstacle for each in found):
        found += _from_one_sample(min(samples, key=len))

    def weakness(each: _Described) -> tuple[bool, float]:
        # Many shapes fit a few samples. Only bounds that fit too make one believable.
        doubt = 0 if each.candidate.source == "statement" else 1.5 if each.gathered.assumed else 0.5
        return bool(each.gathered.obstacle), each.gathered.assumed + doubt + (each is not found[0])

    return min(found, key=weakness, default=None)


def _is_stated(found: _Described | None) -> bool:
    return found is not None and found.candidate.source == "statement"


def _with_empty_lists(document: Statement) -> Statement | None:
    """A list with no values is an empty line, which a copy loses at the end of a sample."""
    most = max((text.count("\n") for text, _ in document.samples), default=0)
    samples = [
        (text + "\n" * (text.count("\n") == most - 1 and "0" in text.split()), answer)
        for text, answer in document.samples
    ]
    return replace(document, samples=samples) if samples != list(document.samples) else None


def _are_clocks(field: Field, trial: SampleTrial, name: str) -> bool:
    tokens = trial.tokens[name]
    return bool(tokens) and not field.size and all(map(_CLOCK.fullmatch, tokens))


def _from_one_sample(sample: str) -> Iterator[_Described]:
    sample = "".join(" ".join(line.split()) + "\n" for line in sample.splitlines())
    candidate = _Candidate(shape_of(sample), False, "one sample")
    trial = SampleTrial(Names(candidate.format), [sample])
    if trial.fits() and not trial.error(lines := like_sample(trial)):
        yield _Described(candidate, trial, Gathered(lines, [], ""))


def _candidates(document: Statement, samples: list[str]) -> Iterator[_Candidate]:
    section, legend = document.sections["input"], document.sections["legend"].sentences
    has_gaps = any("\n\n" in sample for sample in samples)

    def variants(formats: Iterable[InputFormat]) -> Iterator[InputFormat]:
        for format in formats:
            yield from (format, spaced_out(format)) if has_gaps else (format,)

    with suppress(Unreadable):
        drawn = readings(drawn_format(section.blocks, section.sentences + legend))
        yield from (_Candidate(each, False) for each in variants(islice(drawn, _MOST_READINGS)))
    with suppress(Unreadable):
        told = readings(told_format(section.sentences, legend))
        yield from (_Candidate(each, True) for each in variants(islice(told, _MOST_READINGS)))
    named = [f"${tex.plain(line.replace('$', ' '))}$" for block in section.blocks for line in block]
    dense = [re.sub("\n+", "\n", sample) for sample in samples]
    inferred = islice(inferred_formats(named or section.sentences, dense), 5)
    yield from (_Candidate(each, not named, "samples") for each in variants(inferred))


def _guesses(document: Statement, found: _Described) -> list[Condition]:
    trial, guesses = found.trial, list(found.gathered.guesses)
    told = " ".join(document.sections["input"].sentences)
    lacks_cases = "cases:" not in trial.input and re.search(f"(?i)(?:each|all) {CASES}", told)
    if not document.samples and (found.gathered.assumed or lacks_cases):
        guesses.append(Condition(_UNTRIED))
    if not document.is_english:
        guesses.append(Condition(_FOREIGN))
    if found.candidate.source == "one sample":
        guesses.append(Condition(_COPIED))
    elif found.candidate.source == "samples":
        doubted = (name for name in trial.counts() if not _is_said_to_count(document, trial, name))
        if any(_may_be_chance(trial, name) for name in doubted):
            guesses.append(Condition(_INFERRED, tuple(trial.counts())))
        guesses += _misplaced_names(document, found)
    for power, flat in document.doubtful_powers.items():
        written = re.compile(rf"(?<![\d^]){re.escape(power)}(?!\d)")
        if smaller := [written.sub(flat, c) for c in found.gathered.lines if written.search(c)]:
            text = f"{flat} is read as {power}, a power that lost its height in copying"
            guesses.append(Condition(text, keeps="\n".join(smaller)))
    return guesses


def _is_said_to_count(document: Statement, trial: SampleTrial, name: str) -> bool:
    """Whether the statement too has this name count what it counts in the format."""
    text = re.sub(r"[ ()]", "", " ".join(document.sections["input"].sentences))
    counted = set()
    for use in trial.names.uses.values():
        counted.add((use.field.size, "integers|numbers|characters"))
        counted |= {(r.times, "thenumberoftest|test" if r.cases else "lines") for r in use.around}
    said = [
        re.search(rf"\${re.escape(count)}\$(?:\$[^$]*\$—?)?[a-z-]{{0,24}}?(?:{noun})", text)
        or ("test" in noun and f"numberoftestcases${count}$" in text)
        for count, noun in counted
        if name in re.findall(r"[A-Za-z]\w*", count)
    ]
    return bool(said) and all(said)


def _may_be_chance(trial: SampleTrial, count: str) -> bool:
    """Whether the samples could fit without this number being the count that it seems."""
    values = trial.tokens[count]
    is_twin = list(trial.tokens.values()).count(values) > 1
    is_width = (
        re.search(rf"\[[^\]]*\b{count}\b", trial.input) is not None
        and len(set(values)) == 1
        and int(values[0]) < 7
    )
    return is_twin or is_width or set(values) <= {"0", "1", "2"}


def _misplaced_names(document: Statement, found: _Described) -> Iterator[Condition]:
    """Where the statement names only some of a format's values, it may mean others of them."""
    section, names = document.sections["input"], found.trial.names
    text = " ".join([*section.sentences, *(line for block in section.blocks for line in block)])
    words = set(re.findall("[A-Za-z]+", " ".join(re.findall(FORMULA, text))))
    counts = found.trial.counts()
    values = [field for field, name in names.of.items() if name not in counts]
    if len({field.base in words for field in values}) > 1:
        keeps = "\n".join(SampleEvidence(found.trial, []).within(values))
        yield Condition("the statement's names are given to the values in order", keeps=keeps)


def _with_empty_lines(found: _Described, samples: Samples) -> tuple[str, Samples]:
    """Puts one before each case, where the statement says so and its samples have lost them."""
    mended = []
    for (text, answer), starts in zip(samples, found.trial.case_starts()):
        lines = enumerate(text.splitlines(keepends=True))
        mended.append(("".join("\n" * (at in starts) + line for at, line in lines), answer))
    format = spaced_out(found.candidate.format)
    if format == found.candidate.format:
        return found.trial.input, samples
    return Names(format).input(), tuple(mended)
