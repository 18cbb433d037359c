"""`judge confirm` and `judge drop`: a person's word on undecided saved failures."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from judge.formats import failures
from judge.model.errors import ConfigError
from judge.workflows.context import Context
from judge.workflows.problem import target
from judge.workflows.problem.options import Options, existing


def meant_by(context: Context, words: Sequence[str], options: Options) -> list[Path]:
    """The saved inputs that are named, or the undecided ones of a problem or a solution."""
    if all(word.endswith(".in") for word in words):
        return list(map(_saved_input, words))
    problem = target.resolve(context, words, options).problem
    saved = map(failures.read, failures.saved_inputs(problem))
    paths = [one.path for one in saved if one.is_undecided]
    if not paths:
        raise ConfigError(f"{words[-1]} has no undecided failure; name a saved input in failures/")
    return paths


def _saved_input(word: str) -> Path:
    path = existing(word)
    if "failures" not in path.parent.parts:
        raise ConfigError(f"{word} is not a saved failure; those are under failures/")
    return path


def confirm(path: Path) -> None:
    saved = failures.read(path)
    failures.write_record(saved._replace(ruling=saved.ruling._replace(confirmed=True)))
