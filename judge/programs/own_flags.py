"""The compiler flags and variables that an online judge would not have."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

SEARCH_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH")
_JUDGES_MACROS = ("ONLINE_JUDGE", "ATCODER", "BOJ", "EVAL", "NDEBUG")
_WITH_VALUE = re.compile(r"(-[ILDU]|-i(?:quote|system|dirafter|nclude|macros))(.*)", re.S)
_CODE = (".c", ".cc", ".cpp", ".cxx", ".o", ".a", ".so")


class SortedFlags(NamedTuple):
    own: list[tuple[str, str]]  # each option and its value; another source has no option
    others: tuple[str, ...]

    def values(self, *options: str) -> list[str]:
        """In the order of the options."""
        return [value for wanted in options for option, value in self.own if option == wanted]


def sort(flags: Iterable[str]) -> SortedFlags:
    """A C compiler's: the user's own folders, files and macros, and the others."""
    own, others, words = [], [], iter(flags)
    for word in words:
        if found := _WITH_VALUE.fullmatch(word):
            option, value = found[1], found[2] or next(words, "")
            if option == "-D" and value.partition("=")[0] in _JUDGES_MACROS:
                others.append(option + value)
            else:
                own.append((option, value))
        elif word.endswith(_CODE) and not word.startswith("-") and "{" not in word:
            own.append(("", word))
        else:
            others.append(word)
    return SortedFlags(own, tuple(others))


def folders_in(variable: str) -> list[str]:
    return [folder for folder in os.environ.get(variable, "").split(os.pathsep) if folder]
