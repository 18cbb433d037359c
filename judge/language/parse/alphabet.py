"""Reads the letters between the square brackets of `s in [a-z]`."""

from __future__ import annotations

import re

from judge.language.model import Place

_RANGE = "square brackets hold the letters of a string, as in [a-z]; for a range of numbers write "
_LIST = "list its letters with nothing between them, as in [a-z0-9]"
_ITEM = r"(?:\w-\w|[^,\\])"
# What people write with another meaning than a list of letters, and what to tell them.
_MISTAKES = {
    r"^ *-?\w[\w^*]* *(,|\.\.+) *-?\w[\w^*]* *$|^[0-9]+-[1-9]0[0-9^]*$": _RANGE + "`1 <= x <= 9`",
    r"[^!-~]|^$": "an alphabet is visible ASCII with no spaces; write it like [a-z0-9]",
    r"^\^(?=.)(?!.*v)|^\^.*\w-\w": f"an alphabet cannot be negated; {_LIST}, or \\^ for the sign",
    rf"^{_ITEM}(,{_ITEM})+$": f"these commas would be letters; {_LIST}, or \\, for a comma",
    r"^\w(-\w)?(\|\w(-\w)?)+$|(['\"`]).\4|\w\.\.+\w": f"this alphabet has punctuation; {_LIST}",
    r"(?<!\\)\\[dwsDWS]|\[:\w+:\]|\w\].*\[": f"an alphabet is no regular expression; {_LIST}",
}
_RUNS = "[0-9]{2}|[a-z]{2}|[A-Z]{2}|!~"


def letters_of(text: str, place: Place) -> list[str]:
    for pattern, message in _MISTAKES.items():
        if re.search(pattern, text):
            raise place.error(message)
    letters: list[str] = []
    for first, last in re.findall(r"(\\.|.)(?:-(\\.|.))?", text):
        low, high = first[-1], (last or first)[-1]
        if not last or (re.fullmatch(_RUNS, low + high) and low <= high):
            letters += map(chr, range(ord(low), ord(high) + 1))
        elif high < low and not (low + high).isalnum():
            letters += [low, "-", high]  # as in [+-*/]
        else:
            raise place.error(
                f"{first}-{last} is not a range of digits, of letters in one case, or !-~; "
                "list the letters, and for a minus sign write \\-"
            )
    return letters
