"""The inputs that have passed in a search, shared by the workers of one machine."""

import functools
import hashlib
import mmap
import os

from judge.engine.workers import worker
from judge.workflows.stress.answers import Answers

_KEY, _ANSWERS, _ENTRIES_A_BUCKET, _BUCKETS = 7, 16, 8, 1 << 15  # the first two in bytes
_ENTRY = _KEY + _ANSWERS + 1
_BUCKET = _ENTRY * _ENTRIES_A_BUCKET
_EMPTY = bytes(_ENTRY)
_UNCHECKED, _CHECKED = 1, 2  # an entry's last byte


class PassedInputs:
    """A hash table of fixed size, in a file. A full bucket, or two workers that write at once, lose
    an entry, and that input is then run once more."""

    def __init__(self, search: bytes) -> None:
        """`search` tells this search's entries from any other's."""
        self._hash = hashlib.blake2b(digest_size=_KEY + 2, key=search)
        self._table = _mapped(os.path.dirname(worker.host().folder))

    def look_up(self, input: bytes) -> tuple[bool, Answers] | None:
        """Whether it was checked, and its answers if they are short; None if it has not passed."""
        key, start = self._place(input)
        at = self._table.find(key, start, start + _BUCKET)
        if at % _ENTRY:
            return None
        rest = self._table[at + _KEY : at + _ENTRY]
        return rest[-1] == _CHECKED, tuple(rest[:-1].rstrip().splitlines())

    def add(self, input: bytes, checked: bool, answers: Answers) -> None:
        key, start = self._place(input)
        at = self._table.find(_EMPTY, start, start + _BUCKET)
        if at % _ENTRY:
            at = start + key[0] % _ENTRIES_A_BUCKET * _ENTRY
        text, mark = b"\n".join(answers), _CHECKED if checked else _UNCHECKED
        kept = (text if len(text) <= _ANSWERS else b"").ljust(_ANSWERS)
        self._table[at : at + _ENTRY] = key + kept + mark.to_bytes()

    def _place(self, input: bytes) -> tuple[bytes, int]:
        """Its key, and where its bucket starts."""
        hashed = self._hash.copy()
        hashed.update(input)
        digest = hashed.digest()
        return digest[:_KEY], int.from_bytes(digest[_KEY:]) % _BUCKETS * _BUCKET


@functools.cache
def _mapped(folder: str) -> mmap.mmap:
    """It is written out first, as a full disk would otherwise end the worker later."""
    size = _BUCKETS * _BUCKET
    try:
        with open(os.path.join(folder, "passed"), "a+b", buffering=0) as file:
            file.write(bytes(max(0, size - file.seek(0, os.SEEK_END))))
            return mmap.mmap(file.fileno(), size)
    except (OSError, ValueError):
        return mmap.mmap(-1, size)
