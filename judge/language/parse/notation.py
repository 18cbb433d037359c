"""Cuts a description into lines, and spells each as the parser reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from judge.language import tex
from judge.language.model import Place
from judge.language.parse.numbers import ungrouped
from judge.model.problem import Passage

_MOST_LINES = 200
_MOST_WIDTH = 500
_MOST_PARTS = 10  # of that width, on one line
_TOO_WIDE = f"this line is over {_MOST_WIDTH} characters long; split it"

QUOTED = re.compile(r"""(?<![\w\\])(?:"[!#-~]+"|'[!-&(-~]+'|`[!-_a-~]+`)""")
_SUBSCRIPT = r"(?:\{[^{}]*\}|\w+)"
_RUN = re.compile(
    rf"\b(?P<name>[A-Za-z]\w*?)_(?P<first>[0-9]) *(?P<sign>[<>]=?|[+,]) *"
    rf"(?:(?P=name)_(?P<second>[0-9]) *(?P=sign) *(?:(?P=name)_[0-9] *(?P=sign) *)*)?"
    r"\.\.\. *(?P=sign)? *"
    rf"(?:(?P=name)_\{{\w+ *- *1\}} *(?P=sign) *)?(?P=name)_(?P<last>{_SUBSCRIPT})"
)
# A shell has no easy way to type a line break, so `;` and a typed \n stand for one.
_BREAK = re.compile(
    r"(?P<break>; ?|\\n(?!(?:e|eq|ot|otin)\b))|\\.|\[(?:\\.|[^\]\\])*\]|\{[^{}]*\}|\([^()]*\)|"
    + QUOTED.pattern
)
# A `#` starts a comment only after a blank, and never as a letter in brackets or quotes.
_CODE = re.compile(r"""(?:\[(?:\\.|[^\]\\])*\]|\{[^}]*\}|"[^"]*"|(?<=\S)#|#\)|[^#])*""")


def lines(passage: Passage) -> Iterator[tuple[int, Place]]:
    """Each line that says something, with its indentation. A `;` starts a line too."""
    found = 0
    for number, raw in enumerate(passage.text.split("\n"), passage.first_line):
        if len(raw) > _MOST_WIDTH * _MOST_PARTS:
            raise Place(passage.origin, number, "").error(_TOO_WIDE)
        code = _CODE.match(raw.strip())
        assert code
        for part, piece in enumerate(_pieces(code[0])):
            place = Place(passage.origin, number, piece.strip(), part)
            if not place.text:
                continue
            found += 1
            if len(place.text) > _MOST_WIDTH:
                raise place.error(_TOO_WIDE)
            if found > _MOST_LINES:
                raise place.unsupported(f"more than {_MOST_LINES} lines")
            yield _indentation(raw) + _indentation(piece), place


def _pieces(text: str) -> Iterator[str]:
    start = 0
    for found in _BREAK.finditer(text):
        if found["break"]:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _indentation(text: str) -> int:
    wide = text.expandtabs(4)
    return len(wide) - len(wide.lstrip())


def plain(text: str, place: Place) -> str:
    """What is in quotes stays as it is."""
    parts = re.split(f"({QUOTED.pattern})", text)
    parts[::2] = [ungrouped(_respelled(part), place) for part in parts[::2]]
    return "".join(parts).strip()


def _respelled(text: str) -> str:
    # A blank tells a sum with limits from a name such as sum_a.
    text = tex.with_braces(tex.respelled(re.sub(r"\bsum +_", "∑_", text)))
    text = re.sub(r"(∑_\{[^{}]*\})\^(\w)", r"\1^(\2)", text)
    text = re.sub(r"_\{ ?([A-Za-z0-9]+) ?\}", r"_\1", text)
    return text.replace("∑", " sum ")


def runs(text: str) -> str:
    """Writes `a_1 < ... < a_n` as `a_{1 ... < n}`, and `a_1 + ... + a_n` as a sum."""

    def short(run: re.Match[str]) -> str:
        name, first, sign, second, last = run.groups()
        before, after = text[: run.start()].rstrip()[-1:], text[run.end() :].lstrip()[:1]
        skips = second and int(second) != int(first) + 1
        if skips or re.search(r"[-*/%^]", before) or re.search(r"[*/%^]", after):
            return run[0]
        if sign == "+":
            return f"sum({name}_{{{first} ... {last}}})"
        return f"{name}_{{{first} ... {sign.strip(',')} {last}}}"

    # The sum of lengths, `|s_1| + ... + |s_n|`, is the same run with its bars taken off.
    if lengths := re.fullmatch(r"((?:\|[^|]+\| *\+ *)+\.\.\. *\+ *\|[^|]+\|)( *[<>=].*)", text):
        summed = re.fullmatch(r"sum\(([^()]*)\)", runs(lengths[1].replace("|", "")))
        return f"sum(|{summed[1]}|){lengths[2]}" if summed else text
    return _RUN.sub(short, text)


def bare(name: str) -> str:
    """Without a subscript that only means "each"."""
    return re.sub(r"(?<=.)_[ijk]{1,3}$", "", name)
