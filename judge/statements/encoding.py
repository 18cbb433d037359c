"""From a statement's bytes to its text."""

from judge.model.text import unix_text


def decoded(data: bytes) -> str:
    return unix_text(data).decode(errors="replace")
