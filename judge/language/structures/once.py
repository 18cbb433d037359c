"""`once(s, A)`: a string, or a whole grid, has exactly one of a letter."""

from __future__ import annotations

from collections.abc import Iterator

from judge.language.algebra import constant, variable
from judge.language.formulas import Arguments
from judge.language.model import (
    Draft,
    Level,
    Model,
    Place,
    RowRule,
    Table,
    Total,
    Unmet,
    Variable,
    Violation,
)
from judge.language.structures.named import NamedStructure


class Once(NamedStructure):
    """All such letters of one string, since no two of them may be given the same position."""

    takes_text = True

    def __init__(self, string: Variable, letters: Variable, group: Level, place: Place) -> None:
        super().__init__((letters,), group, place)
        self.string = string
        self.stated: dict[int, Place] = {}  # by position in the alphabet

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        (string, *others), place = call.columns(), call.place
        letters = string.detail
        if others or string.kind != "string" or not letters or call.text not in letters.words:
            raise place.error(
                "once takes a string and a letter of its alphabet; write `once(s, A)`"
            )
        group = string.level.parent if string.level.kind == "list" else string.level
        earlier = [s for s in model.structures if isinstance(s, cls) and s.string is string]
        once = earlier[0] if earlier else cls(string, letters, group, place)
        if not earlier:
            model.structures.append(once)
        if (letter := letters.words.index(call.text)) in once.stated:
            return
        once.stated[letter] = once.place = place
        once.reserved = tuple(once.stated)
        length, needed = variable(string.id), len(once.stated)
        if needed == len(letters.words):
            raise place.unsupported("every letter occurs once")
        if group is string.level:
            model.rules.append(RowRule((length - needed,), place))
        else:
            model.totals.append(Total(-length, string.level, group, constant(-needed), place))

    def mend(self, draft: Draft, v: Variable) -> None:
        """Keeps the first of each letter, and places those that are missing."""
        table, shapes, special = draft.table, draft.fresh_shapes(v), self.reserved
        filler = next(at for at in range(len(v.words)) if at not in special)
        blank = bytes.maketrans(bytes(special), bytes([filler] * len(special)))
        text = bytes(table.columns[v.id])
        mended = bytearray(text.translate(blank))
        for start, end in self.lists(table):
            if end - start < len(special):
                raise Unmet(self.place)
            spots, last = {letter: text.find(letter, start, end) for letter in special}, end - 1
            for letter in special:
                if spots[letter] < 0:
                    spot = start
                    if shapes:
                        spot = shapes.choice((start, last, *shapes.uniform(4, start, last)))
                    while spot in spots.values():
                        spot = start if spot == last else spot + 1
                    spots[letter] = spot
                mended[spots[letter]] = letter
        table.put(v, list(mended))

    def check(self, table: Table) -> Iterator[Violation]:
        letters, string = self.columns[0], self.string
        text = bytes(table.columns[letters.id])
        for letter, place in self.stated.items():
            shown = f"'{letters.words[letter]}'"
            for group, (start, end) in enumerate(self.lists(table)):
                if (first := text.find(letter, start, end)) < 0:
                    row = table.offsets(string.level, self.group)[group]
                    yield Violation(string.level, row, [string], place, f"there is no {shown}")
                    break
                if (second := text.find(letter, first + 1, end)) >= 0:
                    row = table.owner(self.level, second, string.level)
                    offset = second - table.offsets(self.level, string.level)[row]
                    note = f"there is an earlier {shown}"
                    yield Violation(string.level, row, [string], place, note, offset)
                    break
