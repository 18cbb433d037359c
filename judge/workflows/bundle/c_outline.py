"""A C or C++ file as a tree of lines and conditionals."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.model import files
from judge.model.errors import CompileError
from judge.model.text import unix_text
from judge.programs import c_text
from judge.programs.c_text import Line


class Arm(NamedTuple):
    """One branch of a conditional, from its `#if`, `#elif` or `#else`."""

    head: Line
    body: list["Line | Conditional"]


class Conditional(NamedTuple):
    arms: list[Arm]
    end: Line

    @property
    def guard(self) -> str | None:
        """The macro, if it has the form of an include guard."""
        (head, body), *others = self.arms
        pattern = {"ifndef": r"(\w+)", "if": r"!\s*defined\b\s*\(?\s*(\w+)\s*\)?"}
        found = head.directive in pattern and re.fullmatch(pattern[head.directive], head.code)
        if not found or others:
            return None
        defines = (one for one in body if isinstance(one, Line) and one.directive == "define")
        return found[1] if any(macro_of(line) == found[1] for line in defines) else None


class CFile(NamedTuple):
    body: list[Line | Conditional]
    once: bool


def macro_of(line: Line) -> str:
    return re.split(r"\W", line.code, maxsplit=1)[0]


def is_pragma_once(line: Line) -> bool:
    return (line.directive, line.code) in (("pragma", "once"), ("", '_Pragma("once")'))


def read(path: Path) -> CFile:
    def error(line: Line, message: str) -> CompileError:
        return CompileError(f"{files.shown(path)}:{line.number}: error: {message}")

    text = unix_text(files.read(path)).removesuffix(b"\n") + b"\n"
    # An empty line is put last. It ends a continuation, and only an open comment would take it.
    *lines, last = c_text.lines(text + b"\n\n")
    if last.text != b"\n":
        raise error(last, "this comment has no end; add */")
    if lines[-1].text == b"\n":
        lines.pop()
    top: list[Line | Conditional] = []
    opened: list[list[Arm]] = []
    for line in lines:
        node: Line | Conditional = line
        if line.directive in ("if", "ifdef", "ifndef"):
            opened.append([Arm(line, [])])
            continue
        if line.directive in ("elif", "elifdef", "elifndef", "else", "endif"):
            if not opened:
                raise error(line, f"#{line.directive} without #if")
            if line.directive != "endif":
                opened[-1].append(Arm(line, []))
                continue
            node = Conditional(opened.pop(), line)
        (opened[-1][-1].body if opened else top).append(node)
    if opened:
        head = opened[-1][0].head
        raise error(head, f"#{head.directive} without #endif")
    return CFile(top, any(map(is_pragma_once, lines)))
