"""Converts the words of an input into a variable's column, accepting only plain spellings."""

from __future__ import annotations

import re
from contextlib import suppress

from judge.language.algebra import DIGITS
from judge.language.model import Table, Variable
from judge.model.text import quote

_INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
_DECIMAL = re.compile(rb"(-?(?:0|[1-9][0-9]*))(?:\.([0-9]+))?")
_PADDED = re.compile(rb" 0[0-9]")
_LONGEST = DIGITS + 2


class BadToken(Exception):
    def __init__(self, row: int, message: str, offset: int = 0) -> None:
        self.row, self.message, self.offset = row, message, offset


def store(table: Table, v: Variable, words: list[bytes]) -> None:
    if v.detail is None:
        table.put(v, _positions(v, words) if v.words else _integers(v, words))
    elif v.kind == "string":
        letters = _letters(v.detail, words)
        table.put(v, list(map(len, words)))
        table.open(v.detail.level, table.columns[v.id])
        table.put(v.detail, letters)
    else:
        decimals = [_decimal(v, row, word) for row, word in enumerate(words)]
        table.put(v, [value for value, _ in decimals])
        table.put(v.detail, [places for _, places in decimals])


def _integers(v: Variable, words: list[bytes]) -> list[int]:
    if v.digits:
        for row, word in enumerate(words):
            if not word.isdigit() or word != word.lstrip(b"0")[:_LONGEST].zfill(v.digits):
                raise BadToken(row, f"{v.name} = {quote(word)} is not padded to {v.digits} digits")
        return list(map(int, words))
    joined = b" " + b" ".join(words)
    if not (
        joined.translate(None, b" -0123456789")
        or b"-0" in joined
        or _PADDED.search(joined)
        or max(map(len, words), default=0) > _LONGEST
    ):
        with suppress(ValueError):
            return list(map(int, words))
    row = next(r for r, w in enumerate(words) if len(w) > _LONGEST or not _INTEGER.fullmatch(w))
    what = "far out of range" if _INTEGER.fullmatch(words[row]) else "not a plain integer"
    raise BadToken(row, f"{v.name} = {quote(words[row])} is {what}")


def _positions(v: Variable, words: list[bytes]) -> list[int]:
    known = {word.encode(): position for position, word in enumerate(v.words)}
    positions = [known.get(word, -1) for word in words]
    if -1 in positions:
        row = positions.index(-1)
        raise BadToken(row, f"{v.name} = {quote(words[row])} is not in {{{', '.join(v.words)}}}")
    return positions


def _letters(letters: Variable, words: list[bytes]) -> list[int]:
    alphabet, joined = "".join(letters.words).encode(), b"".join(words)
    if stray := joined.translate(None, alphabet)[:1]:
        row = next(row for row, word in enumerate(words) if stray in word)
        message = f"{quote(stray)} in {letters.name} breaks {letters.place.quoted}"
        raise BadToken(row, message, words[row].index(stray))
    return list(joined.translate(bytes.maketrans(alphabet, bytes(range(len(alphabet))))))


def _decimal(v: Variable, row: int, word: bytes) -> tuple[int, int]:
    match = _DECIMAL.fullmatch(word) if len(word) <= _LONGEST else None
    least = v.detail.digits if v.detail else 0
    if match and least <= len(decimals := match[2] or b"") <= v.places:
        value = int(match[1] + decimals.ljust(v.places, b"0"))
        if value or not word.startswith(b"-"):
            return value, len(decimals)
    wanted = f"a plain decimal with {'exactly' if least else 'up to'} {v.places} places"
    raise BadToken(row, f"{v.name} = {quote(word)} is not {wanted}")
