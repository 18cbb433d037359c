"""The verdict that a checker or interactor prints, while it exits with 0 whatever it thinks."""

from __future__ import annotations

import re

NUMBER = rb"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
_LABEL = rb"(?:(?:verdict|result|status|(?:test|case) ?#?\d*) ?[:=] *)?\[?"
_REJECTS = (
    rb"(?im)^[ \t]*" + _LABEL + rb"(?:(?:WA|PE)\b(?! ?[:=] ?\d+\s*$)|wrong[ _-]?(?:answer|output)\b"
    rb"|presentation[ _]error|translate:wrong|output isn't correct)"
)
# These may be a reply or part of a log, so they count only on a checker's standard output.
_SAYS_NO = (
    rb"(?im)^[ \t]*" + _LABEL + rb"(?:no|false|wrong|incorrect|invalid|fail(?:ed)?|rejected)"
    rb"[\]!. \t\r]*(?:$|[:,-](?! *\d+\s*$))"
)
_SAYS_YES = (
    rb"(?i)" + _LABEL + rb"(?:(?:ok|AC|accepted)\b.*|translate:success|"
    rb"(?:yes|true|(?:output is )?correct(?: answer)?|valid|pass(?:ed)?|success)[\]!.]*)"
)


def number(stdout: bytes) -> bytes | None:
    """One that has the first line to itself, and does not begin a list."""
    found = re.match(NUMBER + rb"[ \t\r]*(?:\Z|\n(?!\s*[-+.\d]))", stdout.strip())
    return found[1] if found else None


def is_testlibs_ok(stderr: bytes) -> bool:
    return bool(re.match(rb"\s*ok\b", stderr))


def rejects(stdout: bytes, stderr: bytes) -> bool:
    return bool(re.search(_REJECTS, stdout + b"\n" + stderr) or re.search(_SAYS_NO, stdout))


def agrees(text: bytes) -> bool:
    """Whether it says nothing but that the output is right."""
    return all(re.fullmatch(_SAYS_YES, line.strip()) for line in text.splitlines() if line.strip())
