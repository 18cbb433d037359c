"""Command lines as people paste and type them: for a POSIX shell, or for both cmd and PowerShell.

No quoting of `$` or `"` suits both of those, and only PowerShell has comments. So a command may
hold `--%`, after which PowerShell reads as cmd does, and may end with `# a remark`. cmd passes both
on, and the judge drops them.
"""

import os
import re
import sys
from collections.abc import Sequence

from judge.model.text import printable

_AS_IN_CMD = "--%"
_PLAIN = r"[\w./\\][\w./\\:=+~-]*|-[\w-]*"
# PowerShell also takes curly quotes for quotes. Its old versions lose an empty word, and take a
# last backslash to escape the quote that they add.
_BEYOND_POWERSHELL = r'[$`"%“”„]|\A\Z|\\\Z'


def command(*words: str) -> str:
    if sys.platform != "win32":
        return " ".join(map(_for_posix, words))
    program, *rest = map(_for_windows, words)
    if program != words[0]:  # PowerShell would take it for a string
        program, rest = "cmd", ["/c", "call", program, *rest]
    quoted = (word for word in words if not re.fullmatch(_PLAIN, word))
    stop = [_AS_IN_CMD] if any(re.search(_BEYOND_POWERSHELL, word) for word in quoted) else []
    return " ".join([program, *stop, *rest])


def remarked(line: str, remark: str) -> str:
    return f"{line}  # {remark}" if remark else line


def in_folder(folder: str, line: str) -> list[str]:
    """The lines that go there, and run the command."""
    if sys.platform == "win32":  # old PowerShell has no `&&`, and cmd's `cd` stays on its drive
        return [f"pushd {_for_windows(folder)}", line]
    return [f"cd {_for_posix(folder)} && {line}"]


def as_meant(arguments: Sequence[str]) -> list[str]:
    """The judge's own, without what cmd has passed on."""
    words = list(arguments)
    if sys.platform != "win32":
        return words
    return [word for word in words[: [*words, "#"].index("#")] if word != _AS_IN_CMD]


def split(text: str) -> list[str]:
    """Raises `ValueError`. On Windows a backslash belongs to a path."""
    import shlex

    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""
    return list(lexer)


def _for_posix(word: str) -> str:
    """A word that a terminal could not show is spelled in escapes."""
    import shlex

    if printable(word) == word and not {"\n", "\t"} & set(word):
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def _for_windows(word: str) -> str:
    if re.fullmatch(_PLAIN, word):
        return word
    # cmd expands %NAME% even in quotes, but finds no variable with a quote in its name.
    parts = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", part).replace('"', '""') for part in word.split("%"))
    return "%".join(part and f'"{part}"' for part in parts) or '""'
