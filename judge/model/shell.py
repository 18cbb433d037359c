"""Command lines as people paste and type them: for a POSIX shell, or for both cmd and PowerShell.

No quoting of `$`, `%` or `"` suits both of those, not even PowerShell's `--%`. So the judge has an
escape of its own, such as `{U+0024}`. And cmd has no comments, so the judge drops `# a remark`.
"""

import os
import re
import sys
from collections.abc import Sequence

from judge.model.text import printable

_PLAIN = r"[\w./\\][\w./\\:=+~-]*|-[\w-]*"
# PowerShell also takes curly quotes for quotes. Its old versions lose an empty word, and take a
# last backslash to escape the quote that they add.
_UNQUOTABLE = r'[$`"%“”„\x01-\x1f]|\A#?\Z|\\\Z|\{(?=U\+)'


def command(*words: str) -> str:
    if sys.platform != "win32":
        return " ".join(map(_for_posix, words))
    line = " ".join(_for_windows(word, escapes=words[0] == "judge") for word in words)
    return f"cmd /c call {line}" if line.startswith('"') else line  # PowerShell would only print it


def remarked(line: str, remark: str) -> str:
    return f"{line}  # {remark}" if remark else line


def in_folder(folder: str, line: str) -> list[str]:
    """The lines that go there, and run the command."""
    if sys.platform == "win32":  # old PowerShell has no `&&`, and cmd's `cd` stays on its drive
        return [f"pushd {_for_windows(folder)}", line]
    return [f"cd {_for_posix(folder)} && {line}"]


def as_meant(arguments: Sequence[str]) -> list[str]:
    """The judge's own, with what a POSIX shell would have done to them."""
    import glob

    words: list[str] = []
    for word in arguments[: [*arguments, "#"].index("#")]:
        word = re.sub(r"\{U\+([0-9A-F]{4})\}", lambda code: chr(int(code[1], 16)).strip("\0"), word)
        word = os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word
        matches = glob.glob(word.replace("[", "[[]")) if re.search("[*?]", word) else []
        words += sorted(matches) or [word]
    return words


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


def _for_windows(word: str, escapes: bool = False) -> str:
    if re.fullmatch(_PLAIN, word):
        return word
    if escapes:
        word = re.sub(_UNQUOTABLE, lambda found: "{U+%04X}" % ord(found[0] or "\0"), word)  # noqa: UP031
    return f'"{word}"'
