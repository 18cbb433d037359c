"""Tells a sample from the explanation after it, and pairs the inputs with the outputs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.statements import browser

# In a copy, a line that ends with a blank goes on with a formula.
_SENTENCE = re.compile(
    r"(?:\S+ ){3}|^(?:The|There|This|In|For|Here) [a-z]|[^\W\d]{2}.*[ .:]$|^[AI] $|[^ -~\t]"
    r"|^Explanation|\.(?:png|jpg)$"
)
_PHRASE = re.compile(r"[A-Za-z]{2} [a-z]{2}")


class SampleBlock(NamedTuple):
    """The lines under the heading of a sample's input or output."""

    is_output: bool
    lines: list[str]
    is_whole: bool  # the site puts no explanation there


class FoundSamples(NamedTuple):
    pairs: list[tuple[str, str | None]]
    joined: list[str]
    explanations: list[str]


def samples_of(blocks: Sequence[SampleBlock], asked: str) -> FoundSamples:
    """`asked` is the output section, which quotes the phrases that an answer may have."""
    found = FoundSamples([], [], [])
    inputs: list[str | None] = []
    outputs: list[str | None] = []
    following: dict[int, str | None] = {}  # the first output after that many inputs
    side_by_side = False
    for block, after in zip(blocks, [*blocks[1:], None]):
        if not block.is_output and after and after.is_output and not "".join(block.lines).strip():
            side_by_side = True
            continue
        text, rest = _parted(block, asked)
        if side_by_side and "```" not in "".join(block.lines):
            found.joined.extend(filter(None, [_text(block.lines)]))
            rest = []
        elif side_by_side:
            answer, rest = _parted(block._replace(lines=rest), asked)
            inputs.append(text)
            outputs.append(answer)
        elif block.is_output:
            outputs.append(text)
            following.setdefault(len(inputs), text)
        else:
            inputs.append(text)
        found.explanations.extend(["", *rest])
        side_by_side = False
    if len(outputs) != len(inputs):  # an explanation may show other outputs
        outputs = [following.get(number) for number in range(1, len(inputs) + 1)]
        outputs = outputs if all(outputs) else [None] * len(inputs)
    found.pairs.extend(dict.fromkeys((given, out) for given, out in zip(inputs, outputs) if given))
    return found


def _parted(block: SampleBlock, asked: str) -> tuple[str | None, list[str]]:
    """The sample, or None if its end cannot be told; and the other lines."""
    lines = block.lines
    fences = [at for at, line in enumerate(lines) if line.startswith("```")]
    if fences:
        start, end = [*fences, len(lines)][:2]
        return _text(lines[start + 1 : end]), lines[:start] + lines[end + 1 :]
    if quoted := re.match(r"\n*(?=> \w)((?:>(?: .*)?\n)+)(?:\n|$)", "\n".join(lines) + "\n"):
        rest = lines[quoted[0].count("\n") :]
        return _text([line[2:] for line in quoted[1].split("\n") if line[2:]]), rest
    if block.is_whole or not block.is_output:
        return _text(lines), []
    lines = "\n".join(lines).strip("\n").split("\n")
    if _PHRASE.search(lines[0]) and lines[0].count(" ") > 3 and lines[0] not in asked:
        return None, lines  # it may explain an empty answer
    formula = browser.first_formula(lines)
    for at, line in enumerate(lines[1:formula], 1):
        if not _is_data(line, lines[:at], asked):
            is_clear = not lines[at - 1] or (
                _SENTENCE.search(line) and not _PHRASE.search(lines[0])
            )
            return _text(lines[:at]) if is_clear else None, lines[at:]
    return _text(lines[:formula]), lines[formula:]


def _is_data(line: str, earlier: list[str], asked: str) -> bool:
    if line.isascii() and not re.search(r"[A-Za-z][a-z]|\$.*\$|^[AI] $", line):
        return True
    if (
        re.fullmatch("[!-~]+", line)
        and earlier[-1]
        and not re.search(r"[a-z][:.]$|\.(?:png|jpg)$", line)
    ):
        return True
    phrase = re.sub(r"[-.\d]*\d", "", line)
    if any(phrase == re.sub(r"[-.\d]*\d", "", other) for other in earlier[:50]):
        return True
    return line == line.strip() and line.count(" ") < 4 and line in asked


def _text(lines: list[str]) -> str | None:
    text = "\n".join(line.rstrip() for line in lines).strip("\n")
    return f"{text}\n" if text else None
