"""Which problem the name of a file or folder points to. Nothing here has an effect."""

import re
import unicodedata
from collections.abc import Sequence

_WORD = r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+"
_COPY_MARK = r"(?i)^copy of |\s*\(\d+\)|[ _-]+copy(?: \d+)?$"
_TASK = "problem|prob|task|question|exercise|ex|p|q|t|aufgabe|bai|ejercicio|zad|zadanie|задача"
_POSITION = rf"(?:(?:{_TASK}) ?)?(?:([a-z])|(\d\d?))"
_VERSION = r" (?:final|fixed|new|sol|solution|v \d+)\b"
_ASIDE = {"test", "tests", "gen", "generator", "brute", "stress", "checker", "old", "backup"}


def folded(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()


def without_copy_mark(name: str) -> str:
    return re.sub(_COPY_MARK, "", name)


def words(name: str) -> list[str]:
    found = re.findall(_WORD, unicodedata.normalize("NFC", without_copy_mark(name)))
    return [str(int(word)) if word.isdecimal() else word.casefold() for word in found]


class ProblemNames:
    """All that a file may be for, in their order, each with its title."""

    def __init__(self, titles: dict[str, str]) -> None:
        self.order = list(titles)
        self._spellings = [
            ("".join(words(text)), name) for name, title in titles.items() for text in (name, title)
        ]

    def exactly(self, text: str) -> list[str]:
        if text in self.order:
            return [text]
        return [name for name in self.order if folded(name) == folded(text)]

    def within(self, text: str) -> dict[str, list[str]]:
        """Those that some of its words spell, each with the other words. In `range_sum` that is
        range-sum, and not also sum."""
        parts = words(text)
        spans = [
            (start, end, name)
            for start in range(len(parts))
            for end in range(start + 1, len(parts) + 1)
            for spelling, name in self._spellings
            if spelling == "".join(parts[start:end])
        ]
        return {
            name: parts[:start] + parts[end:]
            for start, end, name in spans
            if not any(a <= start and end <= b and b - a > end - start for a, b, _ in spans)
        }

    def sets_aside(self, stem: str) -> bool:
        """As `test_sum` and `sum_old` do: it is about a solution, and is not the one."""
        others = self.within(stem).values() or [words(stem)]
        return all(_ASIDE.intersection(rest) for rest in others)


def by_position(text: str, order: Sequence[str]) -> str | None:
    """`B` and `task2` are the second."""
    found = re.fullmatch(_POSITION, re.sub(_VERSION, "", " ".join(words(text))))
    if not found:
        return None
    index = ord(found[1]) - ord("a") if found[1] else int(found[2]) - 1
    return order[index] if 0 <= index < len(order) else None
