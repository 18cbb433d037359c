"""Paths for tools such as MinGW, which see only the letters of the machine's code page."""

import ctypes
import os
import sys

from judge.process.windows import api

assert sys.platform == "win32"


def in_ascii(path: str) -> str:
    """With its short name for each part that needs one, where the disk keeps such names."""
    folder, name = os.path.split(path)
    if path.isascii() or folder == path:
        return path
    if not name.isascii():
        short = ctypes.create_unicode_buffer(1 << 15)
        if api.GetShortPathName(path, short, len(short)):
            name = os.path.basename(short.value)
    return os.path.join(in_ascii(folder), name)
