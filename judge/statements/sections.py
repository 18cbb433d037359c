"""Cuts a statement into its sections, sentences, samples and limits."""

import re
from dataclasses import dataclass, field

from judge.model import caps
from judge.model.errors import ConfigError
from judge.statements import browser, markup, tex
from judge.statements.sentences import sentences_of

_HEADINGS = {
    "legend": "problem statement|description|statement|problem|story"
    "|题目描述|题目背景|问题描述|문제|問題文",
    "constraints": "constrain[t]?s?|limits|数据范围.{0,6}|数据规模.{0,6}|说明/提示|제한|制約",
    "input": "inputs?(?: format| specification)?|输入(?:格式|描述)?|입력|入力",
    "output": "outputs?(?: format| specification)?|print|输出(?:格式|描述)?|출력|出力",
    "interaction": "interaction(?: protocol)?|input and output|input/output",
    "sample input": "(?:sample|example) input|input example|输入样例|样例输入|예제 입력|入力例",
    "sample output": "(?:sample|example) output|output example|输出样例|样例输出|예제 출력|出力例",
    "examples": "examples?|samples?|sample tests?|输入输出样例|样例",
    "notes": "notes?|hints?|explanation|scoring|partial scores?|提示|说明|힌트|노트|출처",
}
_COPY = r"(?:copy|复制|복사)"
_HEADING = re.compile(
    rf"[#【 ]*+(?:{'|'.join(f'({words})' for words in _HEADINGS.values())})"
    rf" ?#?(\d*+)[】:： ]*+{_COPY}?",
    re.IGNORECASE,
)
_TIME = re.compile(
    r"(?:time limit(?: per test)?|时间限制|시간 제한)\W{0,9}+([\d.]{1,9})\$? ?(ms|milli|s|초|秒)",
    re.I,
)
_MEMORY = re.compile(
    r"(?:memory limit(?: per test)?|内存限制|메모리 제한)\W{0,9}+([\d.]{1,9})\$? ?([kmg])", re.I
)
_BAEKJOON_LIMITS = re.compile(r"([\d.]{1,9}) (초)[^\d]{0,30}(\d{1,6}) (M)B")
_NUMBER = r"\d+(?:\.\d+)?"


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
    source = source.replace("\N{NO-BREAK SPACE}", " ")
    text = markup.plain_markup(source)
    bare = text.count("$") < 2
    if bare and "```" not in source and "</" not in source:
        text = source  # the exact blanks tell a copy's subscripts from its powers
    parts, samples = _parts(text)
    bodies = ["\n".join(lines) for lines in parts.values()]
    _require_at_most(caps.STATEMENT_LINES, "lines", bodies)
    bodies, doubts = browser.with_formulas(bodies) if bare else (bodies, [])
    _require_at_most(caps.STATEMENT_PARAGRAPHS, "paragraphs", bodies)
    sections = {}
    for kind, body in zip(parts, bodies):
        lines = body.split("\n")
        doubts += (f"Too long to read: {line[:80]}..." for line in lines if _is_too_long(line))
        lines = [line for line in lines if not _is_too_long(line)]
        sections[kind] = _section(lines, drawn=kind == "input")
    # Some archives put the whole statement in the legend, and then repeat its sections.
    repeated = {s for kind in ("input", "output") for s in sections[kind].sentences}
    sections["legend"].sentences = [s for s in sections["legend"].sentences if s not in repeated]
    return Statement(_title(text), *_limits(text), sections, samples, doubts)


def _require_at_most(most: int, unit: str, bodies: list[str]) -> None:
    if sum(bool(line.strip()) for body in bodies for line in body.split("\n")) > most:
        raise ConfigError(f"its text is over the limit of {most:,} {unit}; give only the statement")


def _is_too_long(paragraph: str) -> bool:
    formulas = paragraph.split("$")[1::2]
    return len(paragraph) > 4000 or len(formulas) > 150 or any(len(f) > 500 for f in formulas)


def _parts(text: str) -> tuple[dict[str, list[str]], list[tuple[str, str | None]]]:
    """The lines of each section, and the samples."""
    parts: dict[str, list[str]] = {kind: [] for kind in _HEADINGS}
    samples: dict[str, list[list[str]]] = {"sample input": [], "sample output": []}
    following: dict[int, list[str]] = {}  # the first output after that many inputs
    kind, fenced, target = "legend", False, parts["legend"]
    for line in text.split("\n"):
        label = re.match(r"```(input|output)", line)
        heading = None if fenced else _HEADING.fullmatch(line.strip()[:60])
        fenced ^= line.startswith("```")
        if label or heading:
            previous = kind
            if heading:
                kind = next(k for k, said in zip(_HEADINGS, heading.groups()) if said)
            elif label:
                kind = f"sample {label[1]}"
            among_samples = previous == "examples" or previous in samples
            if kind in ("input", "output") and (
                among_samples or (heading and heading.groups()[-1])
            ):
                kind = f"sample {kind}"
            target = parts[kind]
            if kind in samples:
                target = [line] if label else []
                samples[kind].append(target)
            if kind == "sample output":
                following.setdefault(len(samples["sample input"]), target)
        elif not re.fullmatch(_COPY, line.strip(), re.IGNORECASE):
            target.append(line)
    inputs, outputs = samples.values()
    for lines in outputs:  # a promise may stand in an explanation
        parts["notes"] += lines[lines.index("```", 1) + 1 :] if "```" in lines[1:] else []
    if len(outputs) != len(inputs):  # an explanation may show other outputs
        outputs = [following.get(number, []) for number in range(1, len(inputs) + 1)]
        outputs = outputs if all(outputs) else [[] for _ in inputs]
    pairs = [
        (_sample(given, False), _sample(answer, True)) for given, answer in zip(inputs, outputs)
    ]
    return parts, list(dict.fromkeys((given, answer) for given, answer in pairs if given))


def _sample(lines: list[str], explained: bool) -> str | None:
    """None for an answer that cannot be told from the explanation after it."""
    fences = [at for at, line in enumerate(lines) if line.startswith("```")]
    if fences:
        lines = lines[fences[0] + 1 : fences[1] if fences[1:] else None]
    elif explained:
        lines = "\n".join(lines).strip("\n").partition("\n\n")[0].split("\n")
        for at, line in enumerate(lines[1:], 1):
            if re.match(r"[A-Z][a-z]*,? (?:[a-z]{2}|$)", line):
                lines = lines[:at]
                break
            if not line.isascii() or re.search(r"[a-z]{2} [a-z]{2}", line):
                return None
    return "\n".join(line.rstrip() for line in lines).strip("\n") + "\n" if any(lines) else None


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
            section.sentences += sentences_of(re.sub(r"^(?:[-*•#] +)+", "", line))
            in_block = False
    return section


def _title(text: str) -> str:
    for line in text[:20_000].split("\n"):
        if titled := re.fullmatch(r"#* ?(?:[A-Z]\d?|Ex)(?:\.| -) (\S.{0,99})", line.strip()):
            return titled[1].removesuffix("Editorial").strip()
    first = text.lstrip().partition("\n")[0].strip()
    return first[2:102] if first.startswith("# ") and not _HEADING.fullmatch(first) else ""


def _limits(text: str) -> tuple[float | None, int | None]:
    time, memory = (
        found and found.groups() for found in (_TIME.search(text), _MEMORY.search(text))
    )
    if not time and (table := _BAEKJOON_LIMITS.search(text)):
        time, memory = table.groups()[:2], table.groups()[2:]
    seconds, size = 0.0, 0
    if time and re.fullmatch(_NUMBER, time[0]):
        seconds = float(time[0]) / (1000 if time[1].lower().startswith("m") else 1)
    if memory and re.fullmatch(_NUMBER, memory[0]):
        size = int(float(memory[0]) * 1024 ** ("kmg".index(memory[1].lower()) + 1))
    return (seconds if 0.01 <= seconds <= 600 else None), (
        size if 1 << 20 <= size <= 1 << 36 else None
    )
