"""Puts together the formulas in text that a browser has copied.

KaTeX gives each formula twice: one sign to a line, and then as it is drawn, with each subscript
and power on lines of its own. MathJax gives it flat, so that 10^5 is `105` and a_i is `ai`; it may
add a second copy, and it ends the line after it.
"""

import re
import unicodedata
from collections import Counter

from judge.statements.bare_formulas import with_dollars, with_subscripts
from judge.statements.paragraphs import unwrapped
from judge.statements.pictures import LOST_FORMULA, with_gaps_marked
from judge.statements.powers import with_powers

_SUB, _SUP, _OVER, _UNDER, _END = "\x01\x02\x03\x04\x05"
_SCRIPTS = (
    (r"(?<=[^\W\d]|∑) \n(\S++)\n(\S++)\n\u200b\n ", f"{_SUB}\\1{_END}{_SUP}\\2{_END}"),
    (r" \n(\S+) \n(\S+)\n\u200b\n \n\u200b\n ", f"{_SUB}\\1{_SUB}\\2{_END}{_END}"),
    (r" \n(\S+)\n\u200b\n ", f"{_SUB}\\1{_END}"),
    (r" \n(\S+)\n(\S+)\n\u200b\n ", f"{_OVER}\\2{_UNDER}\\1{_END}"),
    (r"(?<=\w) \n(\S+)\n ", f"{_SUP}\\1{_END}"),
    (r"\n?\ue020\n?=", "≠"),
)
_AS_TEX = str.maketrans({_SUB: "_{", _SUP: "^{", _OVER: r"\frac{", _UNDER: "}{", _END: "}"})
_MOST_SIGNS = 80

_KEPT_HEIGHT = re.compile(r"\d ?(?:\^|\*\*)|\d[²³⁰-⁹]")
_BROKEN_LINE = re.compile(r"(?<=\S) ?\n(?=[ ,.;)]|-th)(?! ?\.\.)")
# MathJax 3 draws its formulas with styles alone, so a copy has a line break for each.
_NO_FORMULA = re.compile(r"(?<=[ (])\n(?=[ ,.)]|-th)")


def is_bare(text: str) -> bool:
    """Whether its formulas have no `$` around them."""
    pieces = text.split("$")
    return len(pieces) < 3 or "".join(pieces[::2]).count("≤") > len(pieces) // 2


def with_formulas(texts: list[str], *, is_page: bool) -> tuple[list[str], dict[str, str]]:
    """The texts with `$` around their formulas, and the restored powers that are in doubt."""
    whole = "\n".join(texts)
    is_katex = "\u200b" in whole or bool(re.search(r"\n≤\n|\d \n\d+\n ", whole))
    if not is_page and not re.search(r"≤|<=", whole) and len(_NO_FORMULA.findall(whole)) > 1:
        texts = [_NO_FORMULA.sub(LOST_FORMULA, text) for text in texts]
    if not is_page:
        texts = list(map(_unfolded, texts))
    flat = not is_page and not (is_katex and any("^" in text or "_" in text for text in texts))
    surely_flat = "≤" in whole and not is_katex and not _KEPT_HEIGHT.search(whole)
    doubtful: dict[str, str] = {}

    def marked(text: str) -> str:
        text = unwrapped(_BROKEN_LINE.sub("", text), is_list=True)
        lines = (with_dollars(line, flat) for line in with_gaps_marked(text).split("\n"))
        text = "\n".join(lines)
        return with_powers(text, doubtful, surely_flat=surely_flat) if flat else text

    return list(map(marked, texts)), doubtful


def first_formula(lines: list[str]) -> int:
    """Where KaTeX's copy of a formula opens a sentence, in lines that are data until then."""
    for at in range(1, min(len(lines), _MOST_SIGNS * 5)):
        rest = _with_scripts("\n".join(lines[at : at + 3 * _MOST_SIGNS])).split("\n")
        if copy := _copy_before(rest, 0):
            used, drawn = copy
            formula, words = rest[used][:drawn], rest[used][drawn:]
            if re.match(r"[.,:]|,? +[a-z]|-th", words) or re.search("[=\x01\x02]", formula):
                return at
        if re.search("[a-z] ", lines[at]):
            break
    return len(lines)


def _with_scripts(text: str) -> str:
    """With subscripts and powers back on their lines."""
    text = re.sub("\u2061\n?", "", text)
    for pattern, replacement in _SCRIPTS:
        text = re.sub(pattern, replacement, text)
    return text


def _unfolded(text: str) -> str:
    lines = _with_scripts(text).split("\n")
    return _without_copies(lines).translate(_AS_TEX).replace("\u200b", "")


def _signs(text: str) -> str:
    return re.sub(r"[\s\x01-\x05\u200b]", "", unicodedata.normalize("NFKC", text))


def _without_copies(lines: list[str]) -> str:
    out, at = "", 0
    while at < len(lines):
        if after := _copy_after(out[-2 * _MOST_SIGNS :], lines, at):
            used, drawn = after
            formula = _from_signs([_signs(line) for line in lines[at : at + used]])
            at += used
            out = f"{out[:-drawn]}${formula}${''.join(lines[at : at + 1])}"
        elif before := _copy_before(lines, at):
            used, drawn = before
            at += used
            gap = "" if out.endswith((" ", "(")) else "\n"
            out += f"{gap}${lines[at][:drawn]}${lines[at][drawn:]}"
        else:
            out += f"\n{lines[at]}"
        at += 1
    return out


def _copy_before(lines: list[str], at: int) -> tuple[int, int] | None:
    """KaTeX: how many lines are the copy, and how much of the next line is the formula."""
    signs, longest = "", None  # the copy of 3^3 starts like that of 3
    for used, line in enumerate(lines[at + 1 : at + _MOST_SIGNS], 1):
        last = lines[at + used - 1]
        if len(last.strip()) > 12 or " " in last.strip() or not last:
            break
        signs += _signs(last)
        if not signs or len(line) < len(signs.replace("...", ".")):
            continue
        drawn, end = "", 0
        while end < len(line) and (len(drawn) < len(signs) or line[end] == _END):
            drawn += _signs(line[end])
            end += 1
        if Counter(drawn) == Counter(signs):
            longest = used, end
    return longest


def _copy_after(text: str, lines: list[str], at: int) -> tuple[int, int] | None:
    """MathJax: how many lines are the copy, and how much of the text before them is the formula."""
    tail = text.rpartition("\n")[2].rpartition(" ")[2].lstrip("(")
    if "$" in tail or (tail.isascii() and not tail.isdigit()) or text.endswith(f"\n{tail}"):
        return None
    whole, signs = _signs(tail), ""
    for used, line in enumerate(lines[at : at + _MOST_SIGNS], 1):
        signs += _signs(line)
        if not line or " " in line or not whole.startswith(signs):
            break
        if signs == whole:
            return used, len(tail)
    return None


def _from_signs(signs: list[str]) -> str:
    text = ""
    for before, sign in zip(["", *signs], signs):
        if before.isdigit() and sign.isdigit() and len(sign) < 3:
            text += f"^{{{sign}}}"
        else:
            text += sign
    return with_subscripts(text)
