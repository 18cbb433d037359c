"""Text as people save it, and as it is safe to show."""

from __future__ import annotations

import codecs
import re


def unix_text(data: bytes) -> bytes:
    """Undo what editors and shells add: UTF-16, a byte-order mark, CRLF. Other bytes stay."""
    if b"\0" in data[:4] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        from json import detect_encoding

        try:
            data = data.decode(detect_encoding(data)).encode()
        except UnicodeError:
            return data
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n") if b"\n" in data else data.replace(b"\r", b"\n")
    return data


def tidy_input(data: bytes) -> bytes:
    """A test as a judge would have stored it: Unix text, no trailing blanks, a final newline."""
    data = unix_text(data)
    if data and not data.endswith(b"\n"):
        data += b"\n"
    if b" \n" in data or b"\t\n" in data:
        trimmed = re.sub(rb"(?<![ \t])[ \t]+\n", b"\n", data)
        # In a picture drawn with spaces, those at the end of a line are data too.
        if trimmed.startswith(b" ") or b"\n " in trimmed or b"  " in trimmed:
            return data
        data = trimmed
    return data


def printable(text: str | bytes) -> str:
    """Escape all that a terminal or an XML file would not take as plain text."""
    if isinstance(text, bytes):
        text = text.decode("utf-8", "backslashreplace")
    return re.sub(r"[^\n\t -~]", _escape, text)


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    return char if char.isprintable() else char.encode("unicode_escape").decode()


def quote(token: str | bytes, width: int = 40) -> str:
    """A token inside a message."""
    shown = printable(token[:width]).replace("\n", "\\n")
    return f"'{shown}'" if len(token) <= width else f"'{shown}...' ({len(token):,} characters)"


def last_lines(stderr: bytes) -> str:
    """The end of a program's standard error, to follow a message's first line."""
    tail = b"\n".join(stderr.strip().splitlines()[-6:])[-1500:]
    return f"\n{printable(tail)}" if tail else ""


def natural_key(name: str) -> tuple[list[tuple[int, str]], str]:
    """Sorts 2 before 10."""
    parts = re.split(r"([0-9]+)", name.lower())
    digits = [part.lstrip("0") for part in parts]
    return [(len(digits[i]), digits[i]) if i % 2 else (0, p) for i, p in enumerate(parts)], name


def first_few(names: list[str], most: int = 10) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
