"""`present(x, add, del)`: a line of the form `del` takes out a value that `add` has put in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from judge.language.formulas import Arguments
from judge.language.model import Draft, Model, Table, Variable, Violation
from judge.language.structures.named import NamedStructure


class Present(NamedStructure):
    """Its columns are the `form` of the lines and then, if it has them, the values put in and
    taken out. Forms are drawn before values, so a second one with only `form` mends those."""

    takes_text = True
    adding = removing = 0

    @classmethod
    def parse(cls, model: Model, call: Arguments) -> None:
        named, tags = call.columns()[0], [tag.strip(" \"'") for tag in call.text.split(",")]
        forms = [v for v in model.names.get("form", ()) if v.place == named.place]
        uses = {
            form.words[-use.level.count.atoms()[0].args[0].offset]: use
            for form in forms
            for use in model.names[named.name]
            if use.place == named.place and use.kind == "integer" and use.level.kind == "form"
        }
        if len(set(tags)) != 2 or len(tags) != 2 or not uses.keys() >= set(tags):
            raise call.place.error(
                "present takes an integer that two forms have, the form that adds it and the one "
                "that removes it; for `q lines: 1 x | 2 x` write `present(x, 1, 2)`"
            )
        if named is uses[tags[0]]:
            for columns in ((forms[0],), (forms[0], uses[tags[0]], uses[tags[1]])):
                found = cls(columns, call.group(columns[:1]), call.place)
                found.adding, found.removing = map(forms[0].words.index, tags)
                model.structures.append(found)

    def _changes(self, table: Table) -> Iterator[Iterator[tuple[bool, int]]]:
        """For each list, whether each change adds, and its row among those of its form."""
        forms = table.columns[self.columns[0].id]
        seen = {self.adding: -1, self.removing: -1}

        def changes(start: int, end: int) -> Iterator[tuple[bool, int]]:
            for form in forms[start:end]:
                if form in seen:
                    seen[form] += 1
                    yield form == self.adding, seen[form]

        return (changes(start, end) for start, end in self.lists(table))

    def check(self, table: Table) -> Iterator[Violation]:
        if len(self.columns) == 1:
            return
        added, removed = (table.columns[column.id] for column in self.columns[1:])
        for changes in self._changes(table):
            held: Counter[int] = Counter()
            for adds, row in changes:
                if adds:
                    held[added[row]] += 1
                elif held[removed[row]]:
                    held[removed[row]] -= 1
                else:
                    subject = self.columns[2]
                    yield Violation(subject.level, row, [subject], self.place, "it is not there")
                    return

    def mend(self, draft: Draft, v: Variable) -> None:
        if len(self.columns) == 1:
            self._mend_forms(draft.table, v)
        else:
            self._mend_values(draft.table)

    def _mend_forms(self, table: Table, v: Variable) -> None:
        """Where there is nothing to take out, the line adds instead."""
        forms = list(table.columns[v.id])
        for start, end in self.lists(table):
            size = 0
            for row in range(start, end):
                if forms[row] == self.removing and size:
                    size -= 1
                elif forms[row] in (self.adding, self.removing):
                    forms[row], size = self.adding, size + 1
        table.put(v, forms)

    def _mend_values(self, table: Table) -> None:
        """A value that is not there picks one that is, by its remainder."""
        added, removed = (list(table.columns[column.id]) for column in self.columns[1:])
        for changes in self._changes(table):
            held: Counter[int] = Counter()
            pool: list[int] = []  # all that is held, and some that has been taken out
            for adds, row in changes:
                if adds:
                    held[added[row]] += 1
                    pool.append(added[row])
                    continue
                while not held[removed[row]]:
                    at = removed[row] % len(pool)
                    pool[at], pool[-1] = pool[-1], pool[at]
                    removed[row] = pool.pop()
                held[removed[row]] -= 1
        table.put(self.columns[2], removed)
