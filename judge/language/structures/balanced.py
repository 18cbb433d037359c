"""`balanced(s)`: every bracket of a string is closed, in order, by one of its own kind."""

from __future__ import annotations

from collections.abc import Iterator

from judge.language import algebra
from judge.language.formulas import Arguments
from judge.language.intervals import Box
from judge.language.model import Draft, Model, Place, RowRule, Table, Variable, Violation
from judge.language.structures.named import NamedStructure

_PAIRS = ("()", "[]", "{}", "<>")


class Balanced(NamedStructure):
    def __init__(self, string: Variable, letters: Variable, place: Place) -> None:
        super().__init__((letters,), string.level, place)
        self.string, words = string, letters.words
        pairs = [pair for pair in _PAIRS if set(pair).issubset(words)]
        self.closers = {words.index(left): words.index(right) for left, right in map(list, pairs)}

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        for string in call.columns():
            letters = string.detail if string.kind == "string" else None
            found = letters and cls(string, letters, call.place)
            if not letters or not found or 2 * len(found.closers) != len(letters.words):
                raise call.place.error(
                    f"balanced takes a string of pairs of brackets; add `{string.name} in [()]`"
                )
            model.structures.append(found)

    def implied_rules(self, rules: list[RowRule], stated: Box) -> Iterator[RowRule]:
        odd = algebra.call("mod", algebra.variable(self.string.id), algebra.constant(2))
        yield RowRule((-odd,), self.place, "its length is odd")

    def mend(self, draft: Draft, v: Variable) -> None:
        """Opens where nothing can be closed, and closes where there is no room to open."""
        letters, closers = list(draft.table.columns[v.id]), self.closers
        openers = {closer: opener for opener, closer in closers.items()}
        for start, end in self.lists(draft.table):
            awaited: list[int] = []
            for at in range(start, end):
                letter = letters[at]
                if awaited and (letter in openers or len(awaited) == end - at):
                    letters[at] = awaited.pop()
                else:
                    letters[at] = openers.get(letter, letter)
                    awaited.append(closers[letters[at]])
        draft.table.put(v, letters)

    def check(self, table: Table) -> Iterator[Violation]:
        letters, closers = table.columns[self.columns[0].id], self.closers
        for start, end in self.lists(table):
            opened: list[int] = []
            for at in range(start, end):
                if letters[at] in closers:
                    opened.append(at)
                elif not opened or closers[letters[opened.pop()]] != letters[at]:
                    yield self.violation(at, "it closes no bracket of its kind")
                    return
            if opened:
                yield self.violation(opened[-1], "it is never closed")
                return
