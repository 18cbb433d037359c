"""Tells which section a line opens."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_HEADINGS = {
    "legend": "problem statement|description|statement|problem|story|условие(?: задачи)?"
    "|题目描述|题目背景|问题描述|문제|問題文",
    "constraints": "constrain[t]?s?|limits|ограничения|数据范围.{0,6}|数据规模.{0,6}|제한|制約",
    "input": "inputs?(?: format| specification)?|входные данные|формат (?:входных данных|ввода)"
    "|формат входного файла|(?:стандартный )?ввод|输入(?:格式|描述)?|입력|入力",
    "output": "outputs?(?: format| specification)?|print|выходные данные|формат выходного файла"
    "|формат (?:выходных данных|вывода)|(?:стандартный )?вывод|输出(?:格式|描述)?|출력|出力",
    "interaction": "interaction(?: protocol)?|input and output|input/output"
    "|протокол взаимодействия|交互(?:方式|格式)",
    "sample input": "(?:sample|example) input|input example|пример ввода"
    "|输入样例|样例输入|예제 입력|入力例",
    "sample output": "(?:sample|example) output|output (?:example|for (?:the )?sample input)"
    "|пример вывода|输出样例|样例输出|예제 출력|出力例",
    "examples": "examples?|samples?|sample tests?|примеры?|输入输出样例|样例",
    "notes": "notes?|hints?|(?:sample )?explanations?(?: (?:of|for) (?:the )?(?:sample|example)s?)?"
    "|scoring|subtasks|partial scores?|(?:in|out)put details|примечани[ея]|замечание"
    "|система оценки|样例 ?#?\\d* ?(?:解释|说明)|子任务|힌트|노트|출처",
    # Luogu's mix of constraints and explanations.
    "hints": "说明/提示|提示|说明",
}
COPY = "copy|скопировать|复制|복사"
_HEADING = re.compile(
    rf"[#*_【 ]*+(?:{'|'.join(f'({words})' for words in _HEADINGS.values())})"
    r" ?#?(?P<number>\d*+)"
    r"(?: ?\((?:file (?P<file>[\w.-]+)|[^()]*(?:std(?:in|out)|terminal)[^()]*)\))?"
    rf"[*_】:：\\ ]*+(?P<copy>{COPY})?",
    re.IGNORECASE,
)
KINDS = tuple(kind for kind in _HEADINGS if kind != "hints")


class Heading(NamedTuple):
    kind: str
    numbered: bool = False
    file: str | None = None  # USACO's `INPUT FORMAT (file x.in):`
    has_button: bool = False


def heading_of(line: str) -> Heading | None:
    found = _HEADING.fullmatch(line.strip()) if len(line) < 100 else None
    if not found:
        return None
    kind = next(kind for kind, said in zip(_HEADINGS, found.groups()) if said)
    return Heading(kind, bool(found["number"]), found["file"], bool(found["copy"]))


def are_sample_columns(cells: Sequence[str]) -> bool:
    headings = (heading_of(cell.strip()) for cell in cells)
    kinds = [heading and heading.kind.removeprefix("sample ") for heading in headings]
    return kinds == ["input", "output"]
