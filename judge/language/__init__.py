"""The input language: a statement's format and constraints as a generator and a validator.

docs/input-language.md is the manual.
"""

from judge.language.spec import Spec, compile_description

__all__ = ["Spec", "compile_description"]
