"""A structure that a constraint calls by name."""

from __future__ import annotations

from abc import abstractmethod

from judge.language.formulas import Arguments
from judge.language.model import Model, Structure


class NamedStructure(Structure):
    takes_text = False  # after its first argument, which is then not parsed as formulas

    @classmethod
    @abstractmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        """Adds what a constraint states to `model.structures`, or raises ConfigError."""
