"""The inputs that have passed in a search, shared by the workers of one machine."""

import functools
import hashlib
import mmap
import os

from judge.engine.workers import worker

_KEY, _ENTRY, _ENTRIES_A_BUCKET, _BUCKETS = 7, 8, 8, 1 << 15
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

    def look_up(self, input: bytes) -> bool | None:
        """Whether its answer was checked; None if it has not passed."""
        key, start = self._place(input)
        at = self._table.find(key, start, start + _BUCKET)
        return self._table[at + _KEY] == _CHECKED if at % _ENTRY == 0 else None

    def add(self, input: bytes, checked: bool) -> None:
        key, start = self._place(input)
        at = self._table.find(_EMPTY, start, start + _BUCKET)
        if at % _ENTRY:
            at = start + key[0] % _ENTRIES_A_BUCKET * _ENTRY
        self._table[at : at + _ENTRY] = key + (_CHECKED if checked else _UNCHECKED).to_bytes()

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
