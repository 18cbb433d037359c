"""Gives a format's fields their names in the input language, and writes the `input` section."""

import re
from collections.abc import Iterator
from operator import add

from judge.statements import tex
from judge.statements.input_format import Field, FieldLine, Forms, InputFormat, Repeat, Use, uses

_FUNCTIONS = ("min", "max", "abs", "floor", "ceil")
_RESERVED = {*_FUNCTIONS, "len", "sum", "total", "form", "or", "and", "in", "mod", "real"}
_RESERVED |= {"count", "gcd", "if", "then", "for", "prime", "fixed", "end"}
_MOST_TEXT = 12_000
_TOKEN = re.compile(rf"{tex.NAME}|\d+(?:\.\d+)?(?:e\d+)?|\S")


class Untranslatable(Exception):
    """A formula says something that the input language is not known to say."""


class Names:
    def __init__(self, format: InputFormat, joint: str = "") -> None:
        """`joint` goes between x and 1 in the name of x_1."""
        self.format = format
        self.uses = {use.field: use for use in uses(format)}
        self._allowance = _MOST_TEXT
        self.of: dict[Field, str] = {}
        self.defined: dict[str, str] = {}  # the formula for a name that is not in the input
        self.aliases: dict[str, str] = {}  # other spellings of the input's names
        self.strings = {field for field in self.uses if field.text}
        cases = {
            repeat.times for use in self.uses.values() for repeat in use.around if repeat.cases
        }
        # Where two share a name, the number of cases yields it: a brute force means the other.
        for field in sorted(self.uses, key=lambda f: f.base in cases and not self.uses[f].around):
            sub = re.sub(r"[^A-Za-z0-9]", "", field.sub)
            name = field.base.replace("'", "p") + (joint + sub if sub else "")
            free = (f"{name}{n or ''}" for n in (0, *range(2, len(self.uses) + 3)))
            self.of[field] = next(n for n in free if n not in _RESERVED | {*self.of.values()})
        self.of = {field: self.of[field] for field in self.uses}

    def spend(self, characters: int) -> bool:
        """Whether this much more text may be read. It bounds the time that a statement takes."""
        self._allowance -= characters
        return self._allowance >= 0

    def is_list(self, field: Field) -> bool:
        return bool(self.uses[field].counts)

    def find(self, base: str, sub: str = "", sentence: int | None = None) -> list[Field]:
        """The fields that a name means: several for x_i, if the input has x_1 and x_2."""
        fields = [field for field in self.uses if field.base == self.aliases.get(base, base)]
        fields = fields or [field for field in self.uses if field.base.lower() == base.lower()]
        exact = [field for field in fields if field.sub == sub]
        if not sub:
            found = [field for field in exact if not self.is_list(field)] or exact or fields
        elif exact or not self.is_index(sub):
            found = exact or [f for f in fields if f.sub.replace(",", "") == sub.replace(",", "")]
            if not found and (label := without_index(sub)) != sub:
                found = [field for field in fields if field.sub == label and self.is_list(field)]
        else:
            found = [field for field in fields if self.is_list(field) or field.sub] or fields
        if sentence is not None and len({field.sentence for field in found}) > 1:
            nearest = max((f.sentence for f in found if f.sentence <= sentence), default=None)
            return [field for field in found if nearest in (None, field.sentence)]
        return found

    def is_index(self, sub: str) -> bool:
        """Whether a subscript means each element, as i and `i,j` do, and 1, n and i+1 do not."""
        if not re.fullmatch(r"[a-z](?:,[a-z]){0,2}|[i-kx-z]{2,3}", sub):
            return False
        if len(set(letters := sub.replace(",", ""))) < len(letters):  # a diagonal
            return False
        values = {field.base for field in self.uses if not self.is_list(field) and not field.sub}
        return not values & (set(sub) - {"i", "j"})

    def count(self, formula: str, sentence: int | None = None) -> str:
        """A formula of single values."""
        words = []
        for token in _TOKEN.finditer(formula):
            if not token[1] or token[1] in _FUNCTIONS:
                words.append(token[0])
            elif found := self.find(token[1], token[2] or "", sentence) or self.find(
                token[1], "", sentence
            ):
                words.append(self.of[found[-1]])
            else:
                words.append(self.product(token[0]))
        return joined(words)

    def product(self, word: str) -> str:
        """HW as H*W; or what a defined name stands for."""
        if word in self.defined:
            return self.defined[word]
        factors = [[f for f in self.uses if f.base == letter and not f.sub] for letter in word]
        if len(word) > 3 or not all(factors):
            raise Untranslatable
        return "*".join(self.of[fields[0]] for fields in factors)

    def columns(self, repeat: Repeat) -> list[Use]:
        return [use for use in self.uses.values() if use.around[-1:] == (repeat,)]

    def input(self) -> str:
        return "".join(f"{line}\n" for line in self._lines(self.format))

    def _lines(self, format: InputFormat) -> Iterator[str]:
        for part in format:
            if isinstance(part, FieldLine):
                joints = (" " if isinstance(item, str) else item.joint for item in part.items)
                yield "".join(map(add, map(self._item, part.items), joints))[:-1]
            elif isinstance(part, Forms):
                yield " | ".join(self._lines(part.lines))
            else:
                assert isinstance(part, Repeat)
                count, body = self.count(part.times), list(self._lines(part.body))
                if len(body) == 1 and not part.cases and not isinstance(part.body[0], Repeat):
                    yield f"{count} lines: {body[0]}"
                else:
                    yield f"{count} {'cases' if part.cases else 'times'}:"
                    yield from (f"  {line}" for line in body)

    def _item(self, item: Field | str) -> str:
        if isinstance(item, str):
            return item if re.fullmatch(r"\d+|[-+*?!]", item) else f'"{item}"'
        size = item.size and f"[{self.count(item.size, item.sentence)}]"
        return self.of[item] + size


def joined(words: list[str]) -> str:
    """The tokens of a formula as text, with the signs of products written out."""
    text = ""
    for before, word in zip(["", *words], words):
        ends_value = re.search(r"[\w)]$", before) and before not in (*_FUNCTIONS, "len", "sum")
        if ends_value and re.match(r"[\w(]", word):
            if word[0].isdigit() and before[0].isdigit():
                raise Untranslatable
            text += "*"
        text += ", " if word == "," else word
    return re.sub(r"(?<![\w)])\((\w+)\)", r"\1", text)


def without_index(sub: str) -> str:
    """The part of a subscript that belongs to the name: 1 of x_{1i}, and x of s_{x,i}."""
    found = re.fullmatch(r"[ijk](?:,(\w+)|(\d))|(\w+),[ijk]|(\d)[ijk]", sub)
    label = "".join(found.groups("")) if found else sub
    return sub if label in ("i", "j", "k") else label
