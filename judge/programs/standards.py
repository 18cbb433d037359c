"""Which standard of C, C++ or Rust a program is built under.

It is the newest that both the judges and the compiler know. A judge offers older ones too, so a
program that the newest rejects is tried under those.
"""

import os
import re

from judge.model.problem import Language
from judge.programs import languages, toolchain
from judge.programs.cache import Cache, digest

# Newest first, by the names of their drafts, which both old and new compilers take.
_TITLES = {
    "c": {"-std=gnu2x": "C23", "-std=gnu17": "C17", "-std=gnu11": "C11"},
    "cpp": {
        "-std=gnu++2b": "C++23",
        "-std=gnu++2a": "C++20",
        "-std=gnu++1z": "C++17",
        "-std=gnu++14": "C++14",
    },
    "rust": {f"--edition={year}": f"Rust {year}" for year in (2024, 2021, 2018)},
}
_PROBES = {
    "c": ("-dM", "-E", "-x", "c", os.devnull),
    "cpp": ("-dM", "-E", "-x", "c++", os.devnull),
    "rust": ("--print", "sysroot"),
}
_CHOOSES = re.compile(r"--?std\b|--?ansi$|--edition")
# GCC 14 and clang 16 made errors of what had been warnings.
_OLD_C = (
    *("-std=gnu11", "-fgnu89-inline", "-fpermissive", "-Wno-error=return-type"),
    *("-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int"),
    *("-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types"),
)


def newest(language: Language, compiler: str, identity: object, cache: Cache) -> tuple[str, ...]:
    """The flag; none if the user has chosen a standard, or has written the command."""
    name = language.name
    if name not in _TITLES or language.compile != languages.by_name(name, ()).compile:
        return ()
    if any(map(_CHOOSES.match, language.flags)):
        return ()
    key = digest("standard", _TITLES[name], identity)
    if known := cache.recall(key):
        return (known["flag"],)
    for flag in _TITLES[name]:
        if toolchain.ask([compiler, flag, *_PROBES[name]]):
            cache.remember(key, {"flag": flag})
            return (flag,)
    return ()


def older(language: Language, flag: str) -> list[tuple[str, ...]]:
    """The flags that may take this one's place, the newest standard first."""
    if language.name == "c":
        return [_OLD_C]
    flags = list(_TITLES[language.name])
    return [(one,) for one in flags[flags.index(flag) + 1 :]]


def title(language: Language, flag: str) -> str:
    return _TITLES[language.name][flag]
