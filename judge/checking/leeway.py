"""Differences from an answer that need not be mistakes."""

from __future__ import annotations

import re
import zlib
from decimal import Decimal

from judge.checking.compare import agree
from judge.checking.reader import NUMBER
from judge.model.problem import Caveats

# No statement asks for less than these, so a larger difference is wrong under every reading.
_FAR_DECIMAL = ("float_absolute_tolerance", "1e-4", "float_relative_tolerance", "1e-6")
_TOLERANCES = ("1e-9", "1e-6", "1e-4")
_YES = ([b"yes"], [b"possible"])


def has_decimals(text: bytes) -> bool:
    return bool(re.search(rb"\d\.\d|\d[eE][-+]\d", text))


def checksum(output: bytes) -> str:
    return f"{zlib.crc32(b' '.join(output.split())):08x}"


def looser_comparison(
    output: bytes, answer: bytes, decimals: bool, case_counts: bool
) -> tuple[str, str] | None:
    """If only letter case or a far decimal differs: which, and the comparison that allows it.
    Without `decimals` in other answers, 3.0 for 3 is a mistake."""
    if not case_counts and agree("icpc", (), output, answer):
        name = "yesno" if agree("yesno", (), output, answer) else "icpc"
        return "only the letter case differs", name
    far = (*_FAR_DECIMAL, *["case_sensitive"] * case_counts)
    if (decimals or has_decimals(answer)) and agree("icpc", far, output, answer):
        enough = (one for one in _TOLERANCES if agree("float", (one,), output, answer))
        tolerance = next(enough, _TOLERANCES[-1])
        return f"the numbers are within {tolerance}", f"float:{tolerance}"
    return None


def disagreement(caveats: Caveats, output: bytes, answer: bytes) -> str:
    """What all right answers agree on and these two do not, though several are right; or empty."""
    ours, theirs = output.lower().split(), answer.lower().split()
    words = {word.lower().encode() for word in caveats.no_answer}
    if _differ_in_refusals(output.lower(), answer.lower(), words):
        return "whether there is one"
    if words and theirs[:1] in _YES and ours[:1] != theirs[:1]:
        return "their first word"
    if caveats.optimum_first:
        first, best = (
            tokens[1:2] if tokens[:1] in _YES else tokens[:1] for tokens in (ours, theirs)
        )
        if not _are_alike(b"".join(first), b"".join(best)):
            return "the optimum"
    shorter, longer = sorted((ours, theirs), key=len)
    if "end" in caveats.agree_on and shorter != longer and shorter == longer[: len(shorter)]:
        return "where they end"
    if "count" in caveats.agree_on and _miscounts(output, answer):
        return "how many items follow their first number"
    known = {token for word in words for token in word.split()}.union(*_YES, [b"no"])
    return _unlike_in_form(caveats, ours, theirs, known)


def _counted(text: bytes) -> tuple[int | None, int, int]:
    """Its first number, and how many lines and tokens come after that."""
    rows = [row for line in text.lower().splitlines() if (row := line.split()) and row not in _YES]
    first = int(rows[0][0]) if rows and re.fullmatch(rb"\+?\d{1,18}", rows[0][0]) else None
    return first, len(rows) - 1, sum(map(len, rows)) - 1


def _miscounts(output: bytes, answer: bytes) -> bool:
    (count, lines, tokens), (right, its_lines, its_tokens) = _counted(output), _counted(answer)
    if right is None or right not in (its_lines, its_tokens):
        return False
    if count is None:
        return True
    # Items may share a line, and only an answer that has some shows how long one is.
    return right > 0 and count != lines and tokens * right != count * its_tokens


def _unlike_in_form(
    caveats: Caveats, ours: list[bytes], theirs: list[bytes], known: set[bytes]
) -> str:
    """A rule that the answer itself breaks was misread, and counts for nothing."""
    agree_on, values = caveats.agree_on, [set(tokens) - known for tokens in (ours, theirs)]
    if "integers" in agree_on and all(map(NUMBER.fullmatch, values[1])):
        if not all(map(NUMBER.fullmatch, values[0])):
            return "being integers"
        if _in_range(caveats, values[1]) and not _in_range(caveats, values[0]):
            return "the range of their integers"
    if "tokens" in agree_on and sorted(ours) != sorted(theirs):
        return "their tokens, in some order"
    if sum(map(len, ours)) == sum(map(len, theirs)):  # a checker may take 12 for 1 2
        return ""
    if "size" in agree_on and len(ours) != len(theirs):
        return "the number of tokens"
    return "their length" if "length" in agree_on else ""


def _in_range(caveats: Caveats, tokens: set[bytes]) -> bool:
    least, most = caveats.least_output, caveats.most_output
    if least is None and most is None:
        return True
    values = (Decimal(token.decode()) for token in tokens if len(token) < 200 and b"e" not in token)
    return all((least is None or least <= v) and (most is None or v <= most) for v in values)


def looks_constructed(output: bytes, answer: bytes) -> bool:
    """Whether they might both be right, though nothing says that several are: unlike a number, or
    a yes or a no, for each case."""
    ours, theirs = output.lower().split(), answer.lower().split()
    is_plain = len(theirs) == len(list(filter(bytes.strip, answer.splitlines()))) and all(
        NUMBER.fullmatch(token) or token in (b"yes", b"no") for token in theirs
    )
    is_open = not disagreement(Caveats(agree_on=("end",)), output, answer) and ours != theirs
    return is_open and (not is_plain or sorted(ours) == sorted(theirs))


def _are_alike(first: bytes, second: bytes) -> bool:
    """A real optimum has a tolerance of its own."""
    tolerance = "1e-2" if has_decimals(first + b" " + second) else "0"
    return first == second or agree("float", (tolerance,), first, second)


def _differ_in_refusals(output: bytes, answer: bytes, words: set[bytes]) -> bool:
    """They are counted as whole lines, and anywhere: -1 may also be a value, and cases may share
    a line. A 0 is a refusal only as the whole text."""
    numbers = set(filter(bytes.isdigit, words))

    def counts(text: bytes) -> tuple[int, int]:
        if text.strip() in numbers:
            return 1, 1
        lines = sum(b" ".join(line.split()) in words - numbers for line in text.splitlines())
        joined = b" %b " % b"  ".join(text.split())
        spelt = (b" %b " % b"  ".join(word.split()) for word in words - numbers)
        return lines, sum(map(joined.count, spelt))

    ours, theirs = counts(output), counts(answer)
    return ours[0] != theirs[0] and ours[1] != theirs[1]
