"""Where in a description something was written, for the errors that point there."""

from __future__ import annotations

from typing import NamedTuple

from judge.model.errors import ConfigError
from judge.model.text import printable

USE_GENERATOR = "for what the input language cannot express, write a `generator:`"


class Place(NamedTuple):
    """A line of a description, as the user wrote it."""

    origin: str
    line: int
    text: str
    part: int = 0  # how many `;` come before it on its line

    @property
    def quoted(self) -> str:
        return f"`{printable(self.text[:200])}`"

    def error(self, message: str) -> ConfigError:
        return ConfigError(f"{self.origin}:{self.line}: {printable(message)}")

    def unsupported(self, what: str) -> ConfigError:
        return self.error(f"{what} in {self.quoted}; {USE_GENERATOR}")
