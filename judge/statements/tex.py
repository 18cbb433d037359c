"""A statement's formulas in the spelling that its reader goes by: `a_{i}`, `200000`, `=`."""

import re

from judge.language.tex import GROUP, respelled, with_braces

# A name and its subscript. A subscript within a subscript follows an @, as in a_{N,L@N}.
NAME = r"([A-Za-z]+'*)(?:_\{([^{}]*)\})?"
RELATION = r"<=|>=|!=|[<>=∈]"

_LOOKALIKES = str.maketrans("асеорху", "aceopxy")  # names typed on a Russian keyboard
_STEPS = (
    (r"\]\[", ","),
    (r"(?<=[A-Za-z])\[([^\[\]]{1,12})\]", r"_{\1}"),
    (r"(?<=[{,])\{(\w+(?:_\w)?)\}", r"\1"),
    (r"_([A-Za-z]|\d+)", r"_{\1}"),
    (r"(?<![_\w}])\{([^{},]*)\}", r"\1"),
    (r"==", "="),
    (r"(min|max) ?\{(\(.*\))\}", r"\1\2"),
    (r"(?<=,) ?\*(?= ?,)", " ..."),
    (r"\\equiv ?(\d+) ?(?:\(? ?(?:%|mod)|\\pmod) ?\{?(\w+)[})]?$", r"%\2=\1"),
)


def plain(tex: str) -> str:
    text = respelled(re.sub(r"\\(?:texttt|mathtt) ?\{([^{}]*)\}", r"`\1`", tex))
    text = re.sub(r"\b[асеорху](?=_)", lambda letter: letter[0].translate(_LOOKALIKES), text)
    for pattern, replacement in _STEPS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(f"_{GROUP}", _flat_subscript, text)
    text = re.sub(r"(?<![\w.^{,])\d{1,3}(?:(?:,| ?'| |, (?=000))\d{3})++(?!\d)", _digits, text)
    return with_braces(text).strip()


def _flat_subscript(match: re.Match[str]) -> str:
    return "_{" + re.sub(r"_\{([^{}]*)\}", r"@\1", match[1]).replace(" ", "") + "}"


def _digits(match: re.Match[str]) -> str:
    return re.sub(r"\D", "", match[0])


def split(text: str, separators: str) -> list[str]:
    """Like re.split with a group, but only outside brackets."""
    parts, depth, start = [], 0, 0
    for match in re.finditer(rf"`[^`]*`|[({{\[]|[)}}\]]|({separators})", text):
        if match[1] and depth == 0:
            parts += [text[start : match.start()].strip(), match[1]]
            start = match.end()
        elif match[0] in "({[":
            depth += 1
        elif match[0] in ")}]":
            depth -= 1
    return [*parts, text[start:].strip()]


def shifted(formula: str, by: int) -> str:
    """`n-1` shifted by 1 is `n`."""
    if formula.isdecimal():
        return str(int(formula) + by)
    offset = re.search(r"(?<=.)[-+]\d{1,9}$", formula)
    if offset:
        formula, by = formula[: offset.start()], by + int(offset[0])
    return f"{formula}{by:+}" if by else formula
