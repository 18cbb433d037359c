"""Gives subscripts and index ranges their meaning.

A constraint is stated for every row of its deepest list. The first subscript on each list either
names the row number (`a_i`) or picks rows (`a_1`, the second i of `A_{i,i}`), and the rows that
are not picked are exempt. A later subscript that differs from it (`a_{i+1}`) is another row.
"""

from __future__ import annotations

from dataclasses import replace

from judge.language.algebra import Poly, variable
from judge.language.expression import Comparison, Expression
from judge.language.formulas import Binding, meaning, with_indexes
from judge.language.model import Level, ListElement, Model, Place, Variable
from judge.language.parse.conditions import letters_in, range_of
from judge.model.errors import ConfigError


def _lists(level: Level) -> list[Level]:
    return [outer for outer in level.path if outer.kind in ("cases", "list", "letters")]


class Subscripts:
    """Those of one constraint, for one use of its names in the input."""

    def __init__(
        self, model: Model, binding: Binding, conditions: list[Comparison], place: Place
    ) -> None:
        self.model, self.conditions, self.place = model, conditions, place
        self.binding = dict(binding)
        self.level = model.deepest(v.id for v in binding.values())
        self.letters: dict[str, Poly] = {}
        self.lists: dict[str, Level] = {}  # that each letter runs along
        self.positions: dict[Level, Poly] = {}  # as the first subscript on each list gives them
        self.unsure: set[str] = set()  # letters that may run along any of several lists
        self.exempt: list[Poly] = []  # a row is exempt if one of these is >= 0
        self.elements: dict[int, ListElement] = {}  # in other rows, by the id that stands for each
        self.indexes: dict[Level, int] = {}
        self.shifts: dict[Level, Poly] = {}  # the number of a list's first element, less 1

    def resolve(self, nodes: list[Expression]) -> list[Expression]:
        """The same formulas with no subscripts or index letters, for `meaning`."""
        nodes = [self._with_letters(node) for node in nodes]
        references = [found for node in nodes for found in node.references()]
        for reference in sorted(references, key=self._precedence):
            self._claim(reference)
        return list(map(self._resolved, nodes))

    def live(self, options: list[Poly]) -> list[Poly]:
        """Those that can be >= 0 in a row that exists."""
        places = [(level, variable(x)) for level, x in self.indexes.items()]
        places += [pair for element in self.elements.values() for pair in element.positions.items()]
        facts = [Poly(), *(fact for level, at in places for fact in (at - 1, level.count - at))]
        return [o for o in options if not any(_is_negative(o + fact) for fact in facts)]

    def final(self, poly: Poly) -> Poly:
        """Row numbers become variables of the model only here, as most constraints need none."""
        for level, x in self.indexes.items():
            if x in poly.variables:
                self._number(level)
                poly = poly.replace(x, variable(self.model.index(level).id))
        return poly

    def _index(self, level: Level) -> Poly:
        unused = level.index.id if level.index else -1 - self.model.levels.index(level)
        return variable(self.indexes.setdefault(level, unused))

    def _number(self, level: Level) -> None:
        shift = self.shifts.get(level, Poly())
        if self.model.shifts.setdefault(level, shift) != shift:
            raise self._from_one("two lines number the same elements differently")

    def _from_one(self, what: str) -> ConfigError:
        return self.place.error(f"{what} in {self.place.quoted}; number the elements from 1")

    def _with_letters(self, node: Expression, counted: bool = False) -> Expression:
        """Outside `len`, a string with a subscript, or one that is counted, is its letters."""
        if node.op in ("len", "abs") and node.args[0].op == "name":
            return node
        if node.op != "name":
            counted = counted or node.op == "count"
            return node._replace(args=tuple(self._with_letters(a, counted) for a in node.args))
        named = self.binding[node.text]
        lists = [level for level in named.level.path if level.kind == "list"]
        is_letter = len(node.args) > len(lists) or (counted and not node.args)
        if named.kind != "string" or not named.detail or not is_letter:
            return node
        if self.level in named.detail.level.path:
            self.level = named.detail.level
        else:
            raise self.place.unsupported("the letters of a string and another list")
        self.binding[f"{node.text}[]"] = named.detail
        return node._replace(text=f"{node.text}[]")

    def _precedence(self, reference: Expression) -> tuple[int, int]:
        return -len(reference.args), -len(reference.letters())

    def _subscripted(self, reference: Expression) -> list[tuple[Level, Expression]]:
        """Each subscript with its list. With too few or too many, they can only mean "each"."""
        named, given = self.binding[reference.text], reference.args
        levels = _lists(named.level)
        needed = len([level for level in levels if level.kind != "cases"])
        if needed <= len(given) <= len(levels):
            return list(zip(levels[len(levels) - len(given) :], given))
        if not reference.means_each():
            wanted = ("no subscript", "one subscript", "two subscripts")[min(needed, 2)]
            raise self.place.error(f"{named.name} takes {wanted}; correct {self.place.quoted}")
        self.unsure |= reference.letters()
        return []

    def _claim(self, reference: Expression) -> None:
        for level, subscript in self._subscripted(reference):
            if subscript.op == "run":
                first, last = map(self._value, subscript.args)
                if last - first + 1 != level.count:
                    raise self.place.unsupported("a run that is not the whole list")
                continue
            if any(self.binding[name].level not in level.above for name in subscript.names()):
                raise self.place.unsupported("a subscript that is an element of a list")
            if level in self.positions:
                continue
            index, fresh = self._index(level), subscript.letters() - self.letters.keys()
            if len(fresh) == 1:
                self._bind(fresh.pop(), subscript, level)
            position = self.positions[level] = self._position(subscript, level)
            if position != index:
                self.exempt += [index - position - 1, position - index - 1]

    def _bind(self, letter: str, subscript: Expression, level: Level) -> None:
        self.lists[letter], self.letters[letter] = level, Poly()
        offset = self._value(subscript)
        self.letters[letter] = self._index(level)
        if self._value(subscript) - offset != self._index(level):
            raise self.place.unsupported("a subscript that does not go up in ones")
        if (first := self._whole(letter, level)) is not None:
            self.shifts[level] = first + offset - 1
        self.letters[letter] = self._index(level) + self.shifts.get(level, Poly()) - offset

    def _ends(self, letter: str, side: int) -> list[Poly]:
        bounds = [(node, gap) for node, gap, s in range_of(letter, self.conditions) if s == side]
        return [self._value(n) + gap for n, gap in bounds if n.letters() <= self.letters.keys()]

    def _whole(self, letter: str, level: Level) -> Poly | None:
        """The first value of an index, if its range is exactly as long as the list."""
        for first in self._ends(letter, 1):
            if any(last - first + 1 == level.count for last in self._ends(letter, -1)):
                return first
        return None

    def _position(self, subscript: Expression, level: Level) -> Poly:
        if not subscript.letters() <= self.letters.keys():
            raise self.place.unsupported("every pair of elements is compared")
        shift = self.shifts.get(level, Poly())
        position = self._value(subscript) - shift
        outside = _is_negative(position - 1) or _is_negative(level.count - position)
        for letter in subscript.letters():
            if subscript.letters() == {letter} and level not in self.shifts:
                ahead = position - self.letters[letter]
                lows, highs = ([end + ahead for end in self._ends(letter, s)] for s in (1, -1))
                late = any(_is_negative(-low + 1) for low in lows)
                outside = outside or any(_is_negative(low - 1) for low in lows)
                outside = outside or (late and any(_is_negative(level.count - h) for h in highs))
        if outside:
            raise self._from_one("a subscript is outside its list")
        return position

    def _value(self, node: Expression) -> Poly:
        return meaning(self._resolved(node), self.binding, self.place).floor()

    def _resolved(self, node: Expression) -> Expression:
        if node.op == "index":
            return Expression("formula", poly=self._letter(node.text))
        if node.op != "name":
            return node._replace(args=tuple(map(self._resolved, node.args)))
        named, moved = self.binding[node.text], {}
        for level, subscript in self._subscripted(node):
            if subscript.op != "run" and level in self.positions:
                position = self._position(subscript, level)
                if position != self.positions[level]:
                    moved[level] = position
        return Expression("name", text=self._element(named, moved) if moved else node.text)

    def _element(self, named: Variable, moved: dict[Level, Poly]) -> str:
        if any(level.kind == "form" for level in self.level.path):
            raise self.place.unsupported("values on two lines of different forms are compared")
        element = ListElement(
            named, {at: moved.get(at, self._index(at)) for at in _lists(named.level)}
        )
        unused = -1 - len(self.model.levels) - len(self.elements)
        x = next((x for x, known in self.elements.items() if known == element), unused)
        self.elements[x], self.binding[str(x)] = element, replace(named, id=x)
        return str(x)

    def _letter(self, letter: str) -> Poly:
        """An index that is no subscript of a list: its range, or its name, says which list."""
        if letter not in self.letters:
            levels = _lists(self.level)
            firsts = {level: self._whole(letter, level) for level in levels}
            whole = [level for level in levels if firsts[level] is not None]
            rows = [level for level in levels if level.kind != "cases"] or levels
            if len(whole) == 1 or (whole and letter not in "ij"):
                level = whole[-1]
            elif letter not in "ij" or (letter in self.unsure and len(rows) > 1):
                raise self.place.error(
                    f"it is not clear which list '{letter}' runs along; "
                    "give every subscript, as in a_{i,j}"
                )
            else:
                level = with_indexes(self.model, [letter], {}, self.level, self.place)[letter].level
            if level in self.lists.values():
                raise self.place.unsupported("every pair of elements is compared")
            first = firsts[level]
            self.shifts[level] = Poly() if first is None else first - 1
            self.lists[letter], self.letters[letter] = (
                level,
                self._index(level) + self.shifts[level],
            )
        return self.letters[letter]


def relevant(
    conditions: list[Comparison], nodes: list[Expression], on_line: set[str], place: Place
) -> list[Comparison]:
    """In `1 <= a_i, b_j <= 9 (1 <= i <= n, 1 <= j <= m)`, the range of j says nothing of a."""
    own = {letter for node in nodes for letter in node.letters()}
    kept = []
    for condition in conditions:
        if not (letters_in(condition) & on_line) - own:
            kept.append(condition)
        elif all(side.op == "index" for side in condition[::2]) and letters_in(condition) & own:
            raise place.unsupported("a condition on an index that the comparison lacks")
    return kept


def _is_negative(poly: Poly) -> bool:
    return not poly.variables and poly.offset < 0
