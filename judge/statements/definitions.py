"""Finds the names that a statement defines and its input lacks, such as a string's length."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from judge.statements import tex
from judge.statements.formulas import Translator
from judge.statements.names import Names, Untranslatable
from judge.statements.vocabulary import FORMULA, LETTERS

_NAME = r"(?P<name>[A-Za-hk-z])"
_STRING = r"\$(?P<string>[A-Za-z]+)\$"
_LENGTHS = (
    rf"{_STRING},? (?:of|with|has) length \${_NAME}\$",
    rf"{_STRING} as a string of \${_NAME}\$ {LETTERS}",
    rf"{_STRING},? (?:its|whose) length \(\${_NAME}\$\)",
    rf"\${_NAME}\$ (?:is|be|denotes?) the length of (?:the )?(?:string )?{_STRING}",
    rf"\$(?:\w+ ?= ?)?(?P<string>[A-Za-z]+)_\{{1\}}[^$]*\.\.\.[^$]*_\{{{_NAME}\}}\$",
)
_EQUATIONS = (
    rf"\${_NAME} ?= ?(?P<value>[\w|*+ {{}}()-]+)\$",
    rf"\$(?P<value>\|\w+\|) ?= ?{_NAME}[$,]",
)


def define(names: Names, sentences: Sequence[str]) -> None:
    strings = {f.base: f for f in names.uses if f in names.strings and not names.is_list(f)}
    text = " ".join(sentences)

    def add(name: str, formula: str) -> None:
        if all(field.base != name for field in names.uses):
            names.defined.setdefault(name, formula)

    for field in strings.values():
        if re.fullmatch(_NAME, field.length):
            add(field.length, f"len({names.of[field]})")
    for pattern in _LENGTHS if strings else ():
        for found in re.finditer(pattern, text):
            if found["string"] in strings:
                add(found["name"], f"len({names.of[strings[found['string']]]})")
    translator = Translator(names, None, False)
    for found in (found for pattern in _EQUATIONS for found in re.finditer(pattern, text)):
        with suppress(Untranslatable):
            (value, *others), fields = (
                translator.values(found["value"]),
                translator.fields(found["value"]),
            )
            if fields and not others and not any(map(names.is_list, fields)):
                add(found["name"], value if re.fullmatch(r"len\(\w+\)", value) else f"({value})")


def match_primes(names: Names, sentences: Sequence[str]) -> None:
    """Sentences that speak of S' and never of the input's S mean S, and the other way round."""
    formulas = " ".join(re.findall(FORMULA, " ".join(sentences)))
    said, given = (
        {name[1] for name in re.finditer(tex.NAME, formulas)},
        {f.base for f in names.uses},
    )
    for base, own in product(sorted(said - given), sorted(given - said)):
        if base.rstrip("'") == own.rstrip("'"):
            names.aliases[base] = own
