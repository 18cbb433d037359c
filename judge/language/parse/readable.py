"""Keeps the lines that do not say how they are divided readable in only one way."""

from __future__ import annotations

import re
from collections.abc import Iterator

from judge.language.algebra import Poly, variable
from judge.language.model import Block, InputLine, Model, RowRule, Variable


def require_readable(model: Model) -> None:
    """To be called once every name has its kind."""
    for part in _parts(model.body):
        if isinstance(part, Block) and part.sentinel:
            _avoid_sentinel(model, part)
        elif isinstance(part, InputLine):
            for item, joint in zip(part.items, part.joints):
                if joint != " " and isinstance(item, Variable) and _may_hold(item, joint):
                    raise part.place.unsupported(f"{item.name} may hold the '{joint}' after it")


def _parts(body: tuple[InputLine | Block, ...]) -> Iterator[InputLine | Block]:
    for part in body:
        yield part
        if isinstance(part, Block):
            yield from _parts(part.body)
        else:
            yield from _parts((*part.forms, part.tail) if part.tail else part.forms)


def _may_hold(v: Variable, sign: str) -> bool:
    if v.kind == "real":
        return sign == "."
    return sign in "".join(v.detail.words if v.detail else v.words)


def _may_spell(item: Variable | str, word: str) -> bool:
    if isinstance(item, str):
        return item == word
    if item.kind == "string" and item.detail:
        return set(word).issubset(item.detail.words)
    if item.words:
        return word in item.words
    return bool(re.fullmatch("-?[0-9.]+" if item.kind == "real" else "-?[0-9]+", word))


def _avoid_sentinel(model: Model, block: Block) -> None:
    """States that the first line of a row is not the one that ends the repeat."""
    line, words = block.body[0], block.sentinel.split()
    if isinstance(line, InputLine) and line.selector and words[0] not in line.selector.words:
        return
    if not isinstance(line, InputLine) or line.selector or line.joints:
        raise block.place.unsupported("a repeat whose first line may be its last")
    if len(words) < len(line.items) or (len(words) > len(line.items) and not line.array):
        return
    options: list[Poly] = []
    for item, word in zip(line.items, words):
        if not _may_spell(item, word):
            return
        if isinstance(item, str):
            continue
        if item.kind != "integer":
            raise block.place.unsupported(f"{item.name} may be the '{word}' that ends the repeat")
        gap = variable(item.id) - int(word)
        options += [gap - 1, -gap - 1]
    if not options or len(words) > len(line.items):
        raise block.place.unsupported("a repeat whose first line may be its last")
    model.rules.append(RowRule(tuple(options), block.place, "this would end the repeat"))
