"""Reads tokens for checkers, interactors and validators; a bad one explains itself."""

from __future__ import annotations

import builtins
import json
import math
import re
from collections.abc import Callable
from typing import Any, NoReturn

from judge.model.errors import Reject
from judge.model.text import quote

_TOKEN = re.compile(rb"\S+")
_BLANK = re.compile(rb"\s")
_INTEGER = re.compile(rb"0|-?[1-9][0-9]*")
_MOST_DIGITS = 4300  # beyond which Python refuses to read an integer
NUMBER = re.compile(rb"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")

Int = builtins.int
Float = builtins.float


class BadJuryData(Exception):
    """A checker or interactor could not read the test's own input or answer."""


def position(data: bytes | bytearray, offset: Int) -> str:
    line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
    return f"line {line}, column {column}"


class Reader:
    """A stream of tokens separated by blanks. Bounds are inclusive; `name` is for messages."""

    def __init__(self, data: bytes | str) -> None:
        self._data: bytes | bytearray = data.encode() if isinstance(data, str) else data
        self._at = 0
        self._token_at = 0
        self._label = ""
        self._fault: type[Exception] = Reject
        self._values: Callable[[], dict[str, Any]] | None = None

    def _more(self) -> bool:
        """Waits for more data and appends it. A file has none."""
        return False

    def reject(self, reason: str) -> NoReturn:
        """Reject what was read last; the message gets its position."""
        raise self._fault(f"{self._label}{position(self._data, self._token_at)}: {reason}")

    def _next(self) -> bytes | None:
        searched = self._at
        while not (match := _TOKEN.search(self._data, searched)):
            searched = len(self._data)
            if not self._more():
                return None
        start, end = match.span()
        while end == len(self._data) and self._more():
            blank = _BLANK.search(self._data, end)
            end = blank.start() if blank else len(self._data)
        self._token_at, self._at = start, end
        return bytes(self._data[start:end])

    def _expect(self, what: str) -> bytes:
        token = self._next()
        if token is None:
            self._token_at = self._at
            self.reject(f"expected {what}, found the end")
        return token

    def _bounded(self, value: Float, low: Float | None, high: Float | None, name: str) -> None:
        if (low is not None and value < low) or (high is not None and value > high):
            span = f"{'' if low is None else low}..{'' if high is None else high}"
            found = quote(bytes(self._data[self._token_at : self._at]))
            self.reject(f"expected {name} in {span}, found {found}")

    def token(self, name: str = "a token") -> str:
        return self._expect(name).decode("utf-8", "backslashreplace")

    def tokens(self, count: Int, name: str = "a token") -> list[str]:
        return [self.token(name) for _ in range(count)]

    def int(self, low: Int | None = None, high: Int | None = None, name: str = "an integer") -> Int:
        """Only the plain form is an integer: not `+5`, `007`, `-0` or `1_0`."""
        token = self._expect(name)
        if len(token.lstrip(b"-")) > _MOST_DIGITS or not _INTEGER.fullmatch(token):
            self.reject(f"expected {name}, found {quote(token)}")
        value = Int(token)
        self._bounded(value, low, high, name)
        return value

    def ints(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = "an integer"
    ) -> list[Int]:
        values: list[Int] = []
        while len(values) < count:
            wanted = min(count - len(values), 1 << 14)
            batch = self._plain_ints(wanted, low, high) if wanted > 8 else None
            values += batch or [self.int(low, high, name) for _ in range(wanted)]
        return values

    def _plain_ints(self, count: Int, low: Int | None, high: Int | None) -> list[Int] | None:
        """Many integers at once; None leaves anything unusual to `int`, which names the place."""
        window = bytes(self._data[self._at : self._at + 22 * count])
        tokens = window.split(None, count)
        if len(tokens) <= count:
            if len(tokens) < count or not window[-1:].isspace():
                return None
            tokens.append(b"")
        rest = tokens.pop()
        listed = b",".join(tokens)
        only_digits = len(listed.translate(None, b"-0123456789")) == count - 1
        if not only_digits or b"-0" in listed:
            return None
        try:  # JSON's integers are the plain ones too, and it reads them twice as fast as `int`
            values: list[Int] = json.loads(b"[%b]" % listed)
        except ValueError:
            return None
        if (low is not None and min(values) < low) or (high is not None and max(values) > high):
            return None
        self._at += len(window[: len(window) - len(rest)].rstrip())
        self._token_at = self._at - len(tokens[-1])
        return values

    def float(
        self, low: Float | None = None, high: Float | None = None, name: str = "a number"
    ) -> Float:
        """A finite decimal number, with or without an exponent."""
        token = self._expect(name)
        value = Float(token) if NUMBER.fullmatch(token) else Float("nan")
        if not math.isfinite(value):
            self.reject(f"expected {name}, found {quote(token)}")
        self._bounded(value, low, high, name)
        return value

    def floats(
        self,
        count: Int,
        low: Float | None = None,
        high: Float | None = None,
        name: str = "a number",
    ) -> list[Float]:
        return [self.float(low, high, name) for _ in range(count)]

    def _line_end(self) -> Int:
        searched = self._at
        while (end := self._data.find(b"\n", searched)) < 0:
            searched = len(self._data)
            if not self._more():
                return searched
        return end

    def _unread_line_end(self) -> Int:
        started = self._at > 0 and self._data[self._at - 1 : self._at] != b"\n"
        end = self._line_end()
        if started and not self._data[self._at : end].strip() and end < len(self._data):
            self._at = end + 1
            end = self._line_end()
        self._token_at = self._at
        return end

    def line(self) -> str:
        """The rest of the current line; or the next line, if tokens were read up to its end."""
        end = self._unread_line_end()
        if self._at >= len(self._data):
            self.reject("expected a line, found the end")
        text, self._at = self._data[self._at : end], min(end + 1, len(self._data))
        return bytes(text).decode("utf-8", "backslashreplace").rstrip("\r")

    def row(
        self, count: Int, low: Int | None = None, high: Int | None = None, name: str = "an integer"
    ) -> list[Int]:
        """Exactly the integers on what `line` would return."""
        end = self._unread_line_end()
        found = len(self._data[self._at : end].split())
        if found != count:
            self.reject(f"expected {count} values on this line, found {found}")
        values = self.ints(count, low, high, name)
        self._at = min(end + 1, len(self._data))
        return values

    def at_end(self) -> bool:
        """Whether only blanks are left."""
        searched = self._at
        while not _TOKEN.search(self._data, searched):
            searched = len(self._data)
            if not self._more():
                return True
        return False

    def end(self) -> None:
        token = self._next()
        if token is not None:
            self.reject(f"expected the end, found {quote(token)}")

    def __getitem__(self, name: str) -> Any:
        """A value of the test's input, by its name in the problem's `input`."""
        if self._values is None:
            raise BadJuryData("only the input of a problem with an 'input' key has named values")
        values = self._values()
        if name not in values:
            raise BadJuryData(f"the input has no '{name}'; it has {', '.join(values)}")
        return values[name]


def jury_reader(
    data: bytes, label: str, values: Callable[[], dict[str, Any]] | None = None
) -> Reader:
    """For the test's own files, where a failed read is never the solution's fault."""
    reader = Reader(data)
    reader._label, reader._fault, reader._values = f"the {label}, ", BadJuryData, values
    return reader
