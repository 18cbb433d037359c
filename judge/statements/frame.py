"""What a site puts around a statement: its title, limits and file names, and its own menus."""

import re

from judge.statements.headings import heading_of

_NUMBER = r"(\d{1,7}(?:[.,]\d{1,3})?)\$? ?"
# Luogu gives a range when the tests differ, and its end is the limit.
_GAP = r"\W{0,12}+(?:[\d.]{1,9} ?\w{1,2} ?~ ?)?"
_TIME = re.compile(
    r"(?:time limit(?: per test)?|ограничение (?:по )?времени(?: на тест)?|时间限制|시간 제한"
    rf"|実行時間制限){_GAP}{_NUMBER}(ms|milli|мс|милли|毫秒|s|с|초|秒)",
    re.IGNORECASE,
)
_MEMORY = re.compile(
    r"(?:memory limit(?: per test)?|ограничение (?:по )?памяти(?: на тест)?|内存限制|空间限制"
    rf"|메모리 제한|メモリ制限){_GAP}{_NUMBER}([kmgкмг])",
    re.IGNORECASE,
)
_BAEKJOON_LIMITS = re.compile(rf"{_NUMBER}(초)[^\d]{{0,30}}(\d{{1,6}}) (M)B")
_FILE = r"\W{0,12}?(?:standard \w+|std\w+|стандартный \w+|([\w-]+\.\w+)(?: (?:or|или) .*)?)"
_FILES = re.compile(
    rf"(?im)^[^\w\n]{{0,9}}(?:input(?: file)?|ввод|имя входного файла){_FILE}"
    rf"\W{{1,12}}(?:output(?: file)?|вывод|имя выходного файла){_FILE}[^\w\n]*$"
)
_TITLE = re.compile(r"#* *(?:(?:[A-Z]\d?|Ex|Problem \d)(?:\.| -)|[BP]\d{4,5}) (\S.{0,99})")
_USACO_HEADER = re.compile(
    r"(?m)USACO \d{4}.*\s+#* *Problem \d\..*(?:\s+(?:Return to|Contest has|Log in|\[image\]$).*)*"
)
_FOOTER = re.compile(
    r"(?m)^(?:Codeforces \(c\)|Copyright Since|(?:Rule\s+Glossary|More Info|Edit & Submit)$"
    r"|Language\n(?:.*\n){0,200}?Source Code|Problem credits|Contest has ended|关于洛谷)"
)


def title(text: str) -> str:
    lines = [line.strip() for line in text[:20_000].split("\n")]
    for line in lines:
        if titled := _TITLE.fullmatch(line):
            return titled[1].removesuffix("Editorial").strip()
    for line in lines:
        if heading_of(line):
            break
        if line.startswith("# "):
            return line[2:102].strip()
    return ""


def limits(text: str) -> tuple[float | None, int | None]:
    time, memory = (
        found and found.groups() for found in (_TIME.search(text), _MEMORY.search(text))
    )
    if not time and (table := _BAEKJOON_LIMITS.search(text)):
        time, memory = table.groups()[:2], table.groups()[2:]
    seconds, size = 0.0, 0
    if time:
        seconds = float(time[0].replace(",", ".")) / (1000 if time[1][0].lower() in "mм毫" else 1)
    if memory:
        power = "kmgкмг".index(memory[1].casefold()) % 3 + 1
        size = int(float(re.sub(r",(?=\d{3})", "", memory[0]).replace(",", ".")) * 1024**power)
    return (
        seconds if 0.01 <= seconds <= 600 else None,
        size if 1 << 20 <= size <= 1 << 36 else None,
    )


def files(text: str) -> tuple[str | None, str | None]:
    """The names of the input's and the output's file, where they are not the standard streams."""
    if found := _FILES.search(text):
        return found[1], found[2]
    headings = filter(None, map(heading_of, re.findall(r"(?im)^.*\(file .*", text)))
    named = {heading.kind: heading.file for heading in headings}
    return named.get("input"), named.get("output")


def without_frame(text: str) -> str:
    text = _FILES.sub("", text, count=1)
    sections = _first_section(text)
    if sections is None:
        return text
    if footer := _FOOTER.search(text, sections):
        text = text[: footer.start()]
    if usaco := _USACO_HEADER.search(text, 0, sections):
        return text[usaco.end() :]
    # Limits that the story follows close the header. Those that follow the story do not.
    time, memory = _TIME.search(text, 0, sections), _MEMORY.search(text, 0, sections)
    if time and memory:
        end = text.find("\n", max(time.end(), memory.end()))
        if end > 0 and len(text[end:sections].split()) > 3:
            return text[end:]
    return text


def _first_section(text: str) -> int | None:
    for line in re.finditer(r"(?m)^.+", text):
        heading = heading_of(line[0])
        if heading and heading.kind in ("input", "constraints"):
            return line.start()
    return None
