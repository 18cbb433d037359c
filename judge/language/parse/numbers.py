"""Tells the commas and spaces that group a number's digits from those that separate things."""

from __future__ import annotations

import re

from judge.language.model import Place

_GROUPED = re.compile(r"(?<![\w.^])[0-9]{1,3}(?:[, '][0-9]{3})+(?![0-9])")
_SEPARATOR = re.compile(r"[,;]|\b(?:and|or|if|then)\b")
_RELATION = re.compile(r"[<>=!]=|[<>=]")


def ungrouped(text: str, place: Place) -> str:
    """Writes 200,000 as 200000, but `n<=100,100<=m` as two constraints."""
    numbers = list(_GROUPED.finditer(text))

    def read(number: re.Match[str]) -> str:
        groups = re.split("[, ']", number[0])
        before, after = text[: number.start()], text[number.end() :]
        if re.search(r"_\{[^{}]*$", before):
            return number[0]
        # No number starts with 0, so 200,000 is one number wherever it stands.
        cuts = [at for at in range(1, len(groups)) if groups[at][0] != "0"]
        left = len(_RELATION.findall(_SEPARATOR.split(before)[-1]))
        right = len(_RELATION.findall(re.split("[(]", _SEPARATOR.split(after)[0])[0]))
        is_argument = re.search(r"(min|max|gcd) *\((?:[^()]|\([^()]*\))*$", before)
        if "'" in number[0] or not cuts or not (is_argument or (left and right)):
            return "".join(groups)
        two_ranges = left > 1 and right > 1 and not is_argument
        if two_ranges and len(groups) == 2 and len(numbers) == 1 and len(groups[0]) > 1:
            return ", ".join(groups)
        raise place.error(
            f"'{number[0]}' may be one number or two; write {''.join(groups)} for one, "
            "or put a comma and a space between the two"
        )

    return _GROUPED.sub(read, text)
