"""Tells the code of a C or C++ file from its comments and literals, and finds its directives."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_SPLICE = re.compile(rb"\\[ \t]*\n")
# The rest is matched only to be passed over, as in fooR"(", 1'000 and <a//b>.
_TOKEN = re.compile(
    rb"""(?P<comment> //(?:\\[ \t]*\n|[^\n])* | /\*.*?(?:\*/|\Z) )
    | (?P<raw> (?:u8|[uUL])?R"(?P<mark>[^\s()\\]{0,16})\(.*?\)(?P=mark)" )
    | (?P<quoted> "(?:\\[ \t]*\n|\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? )
    | include[ \t]*<[^>\n]*> | \d(?:'?\w|\.)* | \w+""",
    re.S | re.X,
)
_LINE = re.compile(rb"(?:\\[ \t]*\n|[^\n])*\n?")
_DIRECTIVE = re.compile(rb"\s*(?:#|%:)\s*(\w*)(.*)", re.S)


class Line(NamedTuple):
    """A line as the preprocessor sees it, which may be several of the file's."""

    text: bytes  # as it was written
    number: int
    directive: str  # such as "include"
    code: str  # without comments and continuations; of a directive, what follows its name


def edited(source: bytes, edit: Callable[[bytes], bytes], *kinds: str) -> bytes:
    """The kinds of text to edit are among "comment", "raw" and "quoted"."""
    return _TOKEN.sub(lambda one: edit(one[0]) if one.lastgroup in kinds else one[0], source)


def blanked(source: bytes, *kinds: str) -> bytes:
    return edited(source, lambda text: b" " * len(text), *kinds)


def lines(source: bytes) -> Iterator[Line]:
    number = 1
    for line in _LINE.finditer(blanked(source, "comment", "raw")):
        if text := source[line.start() : line.end()]:
            code = _SPLICE.sub(b"", line[0])
            found = _DIRECTIVE.match(code)
            directive, code = found.groups() if found else (b"", code)
            yield Line(
                text, number, directive.decode(), code.strip().decode(errors="surrogateescape")
            )
            number += text.count(b"\n")


def header_name(code: str) -> str | None:
    """From the "name" or <name> of an include."""
    found = re.match(r'"([^"\0]+)"|<([^>\0]+)>', code)
    return (found[1] or found[2]) if found else None


def included(source: bytes) -> list[str]:
    """The headers that it names, under any condition."""
    includes = (line for line in lines(source) if line.directive == "include")
    found = (header_name(line.code) for line in includes) if b"include" in source else ()
    return list(filter(None, found))
