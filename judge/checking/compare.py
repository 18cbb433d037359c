"""The built-in comparisons. Each returns why and where the output is wrong, or None."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from judge.checking.reader import NUMBER
from judge.model.text import quote


class Mismatch(NamedTuple):
    message: str
    offsets: tuple[int, int] | None = None  # of the first difference, in the output and the answer


Comparator = Callable[[bytes, bytes], "Mismatch | None"]
Same = Callable[[bytes, bytes], bool]

_CHUNK = 1 << 20
_BLANK = re.compile(rb"\s")
_BOM = b"\xef\xbb\xbf"


def _chunks(data: bytes) -> Iterator[list[bytes]]:
    """Tokens a megabyte at a time, since a list of them all takes many times the file's size."""
    start = 0
    while start < len(data):
        blank = _BLANK.search(data, start + _CHUNK)
        end = blank.start() if blank else len(data)
        yield data[start:end].split()
        start = end


def _tokens(data: bytes) -> Iterator[bytes]:
    return chain.from_iterable(_chunks(data))


def token_offset(data: bytes, index: int) -> int:
    """Where the token with that index starts; with too few tokens, where the last one ends."""
    match = next(islice(re.finditer(rb"\S+", data), index, None), None)
    return match.start() if match else len(data.rstrip())


def _line_start(data: bytes, number: int) -> int:
    match = next(islice(re.finditer(rb"(?m)^", data), number - 1, None), None)
    return match.start() if match else len(data)


def _place(output: bytes, offset: int) -> str:
    line = output.count(b"\n", 0, offset) + 1
    before = output[output.rfind(b"\n", 0, offset) + 1 : offset]
    return f"line {line}, token {sum(map(len, _chunks(before))) + 1}"


def _line_differs(
    output: bytes, answer: bytes, number: int, found: bytes | None, expected: bytes | None
) -> Mismatch:
    same = common_prefix(found or b"", expected or b"")
    token = (found or b"").rfind(b" ", 0, same) + 1
    offsets = _line_start(output, number) + token, _line_start(answer, number) + token
    return Mismatch(_differs(f"line {number}", found, expected), offsets)


def _differs(place: str, found: bytes | None, expected: bytes | None) -> str:
    if found and expected and min(len(found), len(expected)) > 40:
        at = common_prefix(found, expected)
        if at > 20:
            place += f", from character {at - 9}"
            found, expected = found[at - 10 :], expected[at - 10 :]
    ours = "the end" if expected is None else quote(expected)
    return f"{place}: expected {ours}, found {'the end' if found is None else quote(found)}"


def common_prefix(a: bytes, b: bytes) -> int:
    low, high = 0, min(len(a), len(b))
    while low < high:
        middle = (low + high + 1) // 2
        if a[low:middle] == b[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def _by_token(same: Same | None = None) -> Comparator:
    def rule(output: bytes, answer: bytes) -> Mismatch | None:
        ours, theirs, done = _tokens(answer), _tokens(output), 0
        while True:
            expected, found = list(islice(ours, 1 << 14)), list(islice(theirs, 1 << 14))
            if expected != found:
                for index, (a, b) in enumerate(zip_longest(found, expected), done):
                    if a != b and (a is None or b is None or not same or not same(a, b)):
                        offsets = token_offset(output, index), token_offset(answer, index)
                        return Mismatch(_differs(_place(output, offsets[0]), a, b), offsets)
            if not expected:
                return None
            done += len(expected)

    return rule


def _by_line(plain: Callable[[bytes], bytes]) -> Comparator:
    def rule(output: bytes, answer: bytes) -> Mismatch | None:
        pairs = zip_longest(_lines(output.rstrip()), _lines(answer.rstrip()))
        for number, (found, expected) in enumerate(pairs, 1):
            if found is None or expected is None or plain(found) != plain(expected):
                return _line_differs(output, answer, number, found, expected)
        return None

    return rule


def _lines(data: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        end = data.find(b"\n", start)
        end = len(data) if end < 0 else end
        yield data[start:end].removesuffix(b"\r")
        start = end + 1


def _same_lines(output: bytes, answer: bytes) -> Mismatch | None:
    """testlib's fcmp: blanks matter on every line, but not after the last."""
    expected, found = list(_lines(answer)), list(_lines(output))
    for lines in (expected, found):
        while lines and not lines[-1].strip():
            lines.pop()
    for number, (a, b) in enumerate(zip_longest(found, expected), 1):
        if a != b:
            return _line_differs(output, answer, number, a, b)
    return None


def _exact(output: bytes, answer: bytes) -> Mismatch | None:
    written = output, answer
    output, answer = output.replace(b"\r\n", b"\n"), answer.replace(b"\r\n", b"\n")
    # An editor may have dropped the answer's final newline.
    if output == answer or (not answer.endswith(b"\n") and output == answer + b"\n"):
        return None
    at = common_prefix(output, answer)
    start = output.rfind(b"\n", 0, at) + 1
    found, expected = (data[start : data.find(b"\n", at) + 1 or None] for data in (output, answer))
    line = output.count(b"\n", 0, at) + 1
    place = f"line {line}, column {at - start + 1}"
    offsets = (_line_start(text, line) + at - start for text in written)
    return Mismatch(
        _differs(place, found or None, expected or None), (next(offsets), next(offsets))
    )


def _unordered(output: bytes, answer: bytes) -> Mismatch | None:
    found, expected = Counter(_tokens(output)), Counter(_tokens(answer))
    for token in chain(expected, found):
        if found[token] != expected[token]:
            return Mismatch(
                f"{quote(token)}: expected {expected[token]} of it, found {found[token]}"
            )
    return None


def _same_yes_or_no(found: bytes, expected: bytes) -> bool:
    return found.lower() == expected.lower() and expected.lower() in (b"yes", b"no")


def _close(absolute: float, relative: float, fold: bool = False) -> Same:
    def same(found: bytes, expected: bytes) -> bool:
        if not NUMBER.fullmatch(expected):
            return fold and found.lower() == expected.lower()
        if not NUMBER.fullmatch(found):
            return False
        a, b = float(found), float(expected)
        if not (math.isfinite(a) and math.isfinite(b)):
            return False
        allowed = max(absolute, relative * abs(b))
        # Rounding to binary blurs a difference that is about the tolerance; decimals do not.
        if abs(abs(a - b) - allowed) > 1e-15 * max(abs(a), abs(b), allowed):
            return abs(a - b) <= allowed
        import decimal

        try:
            x, y = decimal.Decimal(found.decode()), decimal.Decimal(expected.decode())
            bounds = decimal.Decimal(repr(absolute)), decimal.Decimal(repr(relative)) * abs(y)
            return abs(x - y) <= max(bounds)
        except decimal.DecimalException:
            return abs(a - b) <= allowed

    return same


def _icpc(args: Sequence[str]) -> Comparator:
    """The default output validator of ICPC packages."""
    tolerances: dict[str, float] = {}
    switches = set()
    words = iter(args)
    for word in words:
        if word in ("case_sensitive", "space_change_sensitive"):
            switches.add(word)
        elif word in ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"):
            value = next(words, "")
            if not NUMBER.fullmatch(value.encode()):
                raise ValueError(f"{word} needs a number after it")
            kinds = [kind for kind in ("absolute", "relative") if kind in word]
            tolerances.update(dict.fromkeys(kinds or ("absolute", "relative"), float(value)))
        else:
            raise ValueError(f"the default output validator has no argument '{word}'")
    fold = "case_sensitive" not in switches
    if tolerances:
        tokens = _by_token(
            _close(tolerances.get("absolute", 0), tolerances.get("relative", 0), fold)
        )
    else:
        tokens = _by_token((lambda a, b: a.lower() == b.lower()) if fold else None)

    def rule(output: bytes, answer: bytes) -> Mismatch | None:
        reason = tokens(output, answer)
        if reason is None and "space_change_sensitive" in switches:
            found, expected = (re.sub(rb"\S+", b"x", data) for data in (output, answer))
            if found != expected:
                line = found.count(b"\n", 0, common_prefix(found, expected)) + 1
                offsets = _line_start(output, line), _line_start(answer, line)
                return Mismatch(f"line {line}: the blanks differ from the answer's", offsets)
        return reason

    return rule


_TOKENS = _by_token()
_LINES = _by_line(lambda line: b" ".join(line.split()))
_YES_NO = _by_token(_same_yes_or_no)
# testlib's integer checkers accept only the plain form, so equal integers are equal tokens.
_RULES: dict[str, Comparator] = {
    **dict.fromkeys(
        ("tokens", "wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp"), _TOKENS
    ),
    **dict.fromkeys(("lines", "lcmp"), _LINES),
    **dict.fromkeys(("yesno", "nyesno"), _YES_NO),
    **dict.fromkeys(("unordered", "uncmp"), _unordered),
    "exact": _exact,
    "fcmp": _same_lines,
    **{f"rcmp{digits}": _by_token(_close(10.0**-digits, 10.0**-digits)) for digits in (4, 6, 9)},
    **dict.fromkeys(("rcmp", "acmp"), _by_token(_close(1.5e-6, 0))),
    "rncmp": _by_token(_close(1.5e-5, 0)),
    "dcmp": _by_token(_close(1e-6, 1e-6)),
}
NAMES = (*_RULES, "float", "icpc")


def rule_for(name: str, args: Sequence[str] = ()) -> Comparator:
    """Raises ValueError for arguments that make no sense."""
    if name == "icpc":
        return _icpc(args)
    if name == "float":
        tolerance = float(args[0]) if args else 1e-6
        return _by_token(_close(tolerance, tolerance))
    return _RULES[name]


def mismatch(name: str, args: Sequence[str], output: bytes, answer: bytes) -> Mismatch | None:
    if output == answer:
        return None
    if name not in ("exact", "icpc") and output.startswith(_BOM):
        found = mismatch(name, args, output[len(_BOM) :], answer)
        if found and found.offsets:
            return found._replace(offsets=(found.offsets[0] + len(_BOM), found.offsets[1]))
        return found
    return rule_for(name, args)(output, answer)


def agree(name: str, args: Sequence[str], output: bytes, answer: bytes) -> bool:
    """Quicker than `mismatch` for short texts. Arguments that make no sense agree with nothing."""
    if _RULES.get(name) is _TOKENS and len(output) < _CHUNK and output.split() == answer.split():
        return True
    try:
        return mismatch(name, args, output, answer) is None
    except ValueError:
        return False


def compare(name: str, args: Sequence[str], output: bytes, answer: bytes) -> str | None:
    found = mismatch(name, args, output, answer)
    return found.message if found else None


def standard_name(text: str) -> str | None:
    """The comparison that `text` names, also in Polygon's spelling `std::wcmp.cpp`."""
    name = text.removeprefix("std::").removesuffix(".cpp") if text.startswith("std::") else text
    return name if name in NAMES else None
