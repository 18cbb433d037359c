"""Differences from an answer that need not be mistakes."""

from __future__ import annotations

import re
import zlib

from judge.checking.compare import agree
from judge.model.problem import Caveats

# No statement asks for less than these, so a larger difference is wrong under every reading.
_FAR_DECIMAL = ("float_absolute_tolerance", "1e-4", "float_relative_tolerance", "1e-6")
_TOLERANCES = ("1e-9", "1e-6", "1e-4")


def has_decimals(text: bytes) -> bool:
    return bool(re.search(rb"\d\.\d|\d[eE][-+]\d", text))


def checksum(output: bytes) -> str:
    return f"{zlib.crc32(b' '.join(output.split())):08x}"


def looser_comparison(output: bytes, answer: bytes, decimals: bool) -> tuple[str, str] | None:
    """If only letter case or a far decimal differs: which, and the comparison that allows it.
    Without `decimals` in other answers, 3.0 for 3 is a mistake."""
    if agree("icpc", (), output, answer):
        name = "yesno" if agree("yesno", (), output, answer) else "icpc"
        return "only the letter case differs", name
    if (decimals or has_decimals(answer)) and agree("icpc", _FAR_DECIMAL, output, answer):
        enough = (one for one in _TOLERANCES if agree("float", (one,), output, answer))
        tolerance = next(enough, _TOLERANCES[-1])
        return f"the numbers are within {tolerance}", f"float:{tolerance}"
    return None


def may_both_be_right(caveats: Caveats, output: bytes, answer: bytes) -> bool:
    """Of several answers. All right ones agree on whether there is any, and on the optimum, and
    none is another one cut short."""
    shorter, longer = sorted((output.split(), answer.split()), key=len)
    if len(shorter) < len(longer) and shorter == longer[: len(shorter)]:
        return False
    if caveats.optimum_first:
        first, best = (b"".join(text.split(maxsplit=1)[:1]) for text in (output, answer))
        if first != best and not looser_comparison(first, best, has_decimals(first)):
            return False
    words = {word.lower().encode() for word in caveats.no_answer}
    ours, theirs = (_refusals(text.lower(), words) for text in (output, answer))
    return ours[0] == theirs[0] or ours[1] == theirs[1]


def _refusals(text: bytes, words: set[bytes]) -> tuple[int, int]:
    """As whole lines, and anywhere: -1 may also be a value, and cases may share a line."""
    lines = sum(line.strip() in words for line in text.splitlines())
    joined = b" %b " % b"  ".join(text.split())
    return lines, sum(joined.count(b" %b " % b"  ".join(word.split())) for word in words)
