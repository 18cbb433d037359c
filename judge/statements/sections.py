"""Cuts a statement into its sections, sentences, samples and limits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from judge.model import caps
from judge.model.errors import ConfigError
from judge.statements import browser, frame, markup, tex
from judge.statements.headings import COPY, KINDS, Heading, are_sample_columns, heading_of
from judge.statements.paragraphs import unwrapped
from judge.statements.pictures import LOST_FORMULA
from judge.statements.samples import SampleBlock, samples_of
from judge.statements.sentences import sentences_of

_LOST = "Formulas are missing from the text; save the page from the browser, and give that file."
_LISTS = ("constraints", "hints")
_STATES_BOUNDS = re.compile(r"[≤≥⩽]|\\[lg]e|<=|数据|保证|满足")


@dataclass
class Section:
    sentences: list[str] = field(default_factory=list)  # with their formulas spelled plainly
    blocks: list[list[str]] = field(default_factory=list)  # lines that hold nothing but formulas


@dataclass
class Statement:
    title: str
    time_limit: float | None
    memory_limit: int | None
    sections: dict[str, Section]
    samples: list[tuple[str, str | None]]
    doubts: list[str]
    input_file: str | None = None
    output_file: str | None = None
    # Powers that lost their height in copying, where the number as it stands is likely too.
    doubtful_powers: dict[str, str] = field(default_factory=dict)  # such as {"10^5": "105"}
    # Samples copied from a table: an input and its answer, with nothing between them.
    joined_samples: list[str] = field(default_factory=list)

    @property
    def is_english(self) -> bool:
        return (
            len(
                re.findall(
                    r"[\u0400-\u04ff\u3040-\ud7ff]", "".join(self.sections["input"].sentences)
                )
            )
            < 5
        )


def read_document(source: str) -> Statement:
    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    text = markup.without_html(source)
    parts, blocks = _parts(frame.without_frame(text))
    samples = samples_of(blocks, asked="\n".join(parts["output"]))
    parts["notes"] += samples.explanations  # a promise may stand in one
    bodies = [markup.without_markdown("\n".join(lines)) for lines in parts.values()]
    _require_at_most(caps.STATEMENT_LINES, "lines", bodies)
    doubtful: dict[str, str] = {}
    if browser.is_bare("\n".join(bodies)):
        bodies, doubtful = browser.with_formulas(
            bodies, is_page="</" in source and "</" not in text
        )
    _require_at_most(caps.STATEMENT_PARAGRAPHS, "paragraphs", bodies)
    doubts = [_LOST] if any(LOST_FORMULA in body for body in bodies) else []
    paragraphs = {
        kind: unwrapped(re.sub(r"[ \t]+", " ", body), is_list=kind in _LISTS).split("\n")
        for kind, body in zip(parts, bodies)
    }
    for line in paragraphs.pop("hints"):
        paragraphs["constraints" if _STATES_BOUNDS.search(line) else "notes"].append(line)
    sections = {}
    for kind, lines in paragraphs.items():
        doubts += (f"Too long to read: {line[:80]}..." for line in lines if _is_too_long(line))
        lines = [line for line in lines if not _is_too_long(line)]
        sections[kind] = _section(lines, drawn=kind == "input")
    # Some archives put the whole statement in the legend, and then repeat its sections.
    repeated = {s for kind in ("input", "output") for s in sections[kind].sentences}
    sections["legend"].sentences = [s for s in sections["legend"].sentences if s not in repeated]
    return Statement(
        frame.title(text),
        *frame.limits(text),
        sections,
        samples.pairs,
        doubts,
        *frame.files(text),
        doubtful_powers=doubtful,
        joined_samples=samples.joined,
    )


def _require_at_most(most: int, unit: str, bodies: list[str]) -> None:
    if sum(bool(line.strip()) for body in bodies for line in body.split("\n")) > most:
        raise ConfigError(f"its text is over the limit of {most:,} {unit}; give only the statement")


def _is_too_long(paragraph: str) -> bool:
    formulas = paragraph.split("$")[1::2]
    return len(paragraph) > 4000 or len(formulas) > 150 or any(len(f) > 500 for f in formulas)


def _parts(text: str) -> tuple[dict[str, list[str]], list[SampleBlock]]:
    """The lines of each section, and those of the samples."""
    parts: dict[str, list[str]] = {kind: [] for kind in (*KINDS, "hints")}
    blocks: list[SampleBlock] = []
    kind, fenced, target = "legend", False, parts["legend"]
    for line in _lines(text):
        label = re.match(r"```(input|output)", line)
        heading = Heading(f"sample {label[1]}") if label else None if fenced else heading_of(line)
        fenced ^= line.startswith("```")
        if heading and not (kind.startswith("sample") and _is_plain_word(line, heading)):
            among_samples = kind == "examples" or bool(blocks and "".join(parts[heading.kind]))
            among_samples |= kind.startswith("sample") or heading.numbered or heading.has_button
            is_label = heading.kind in ("input", "output") and among_samples
            kind = f"sample {heading.kind}" if is_label else heading.kind
            target = parts[kind]
            if kind.startswith("sample"):
                target = [line] if label else []
                blocks.append(
                    SampleBlock(kind == "sample output", target, is_label and heading.has_button)
                )
        elif not re.fullmatch(COPY, line.strip(), re.IGNORECASE):
            target.append(line)
    return parts, blocks


def _lines(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        cells = line.strip().split("\t")
        yield from cells if len(cells) == 2 and are_sample_columns(cells) else [line]


def _is_plain_word(line: str, heading: Heading) -> bool:
    """Whether a line among the samples is data that only looks like a heading."""
    return line.isalpha() and line.isascii() and (line.islower() or heading.kind == "legend")


def _section(lines: list[str], drawn: bool) -> Section:
    section, fenced, in_block = Section(), False, False
    for line in map(str.strip, lines):
        if line.startswith("```"):
            fenced, in_block = not fenced, False
            continue
        words = re.sub(r"\$[^$]*\$", "", line)
        is_row = "$" in line and not re.search(r"\w{2}|[^ -~]", words)
        is_row = is_row and not re.search(tex.RELATION, tex.plain(line)) and line[0] != "-"
        if drawn and line and (fenced or is_row or (in_block and not line.strip(".: "))):
            if not in_block:
                section.blocks.append([])
            section.blocks[-1].append(line)
            in_block = True
        elif line:
            section.sentences += sentences_of(re.sub(r"^(?:(?:[-*•]|#+) +)+", "", line))
            in_block = False
    return section
