"""Parses formulas and chains of comparisons into trees. formulas.py gives them a meaning."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NoReturn

from judge.language.expression import (
    Comparison,
    ComparisonChain,
    Expression,
    neighbours,
)
from judge.language.model import Place
from judge.language.parse.notation import QUOTED
from judge.model.errors import suggest

NAME = r"[A-Za-z][A-Za-z0-9_]*"

_CALLS = ("min", "max", "gcd", "abs", "len", "floor", "ceil", "sum", "total")
_RELATIONS = ("<", "<=", ">", ">=", "==", "!=")
_ALIASES = {"=": "==", "mod": "%", "{": "(", "}": ")", "&&": "and"}
_TOKEN = re.compile(
    rf"{QUOTED.pattern}|[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|{NAME}|[<>=!]=|//|&&|\.\.\.|\\\w+|\S"
)
_SENTENCE = re.compile(
    r"\b(?!(?:and|mod|or|sum|total) )[A-Za-z]{2,} +(?!(?:and|mod|or) )[A-Za-z]{2}"
)
_MOST_DEPTH = 12
_MOST_TOKENS = 200


class Parser:
    def __init__(
        self, text: str, place: Place, known: Collection[str], letters: Collection[str] = ()
    ) -> None:
        self.text, self.place, self.known, self.letters = text, place, known, letters
        self.typed = [token[0] for token in _TOKEN.finditer(text)]
        self.tokens = [_ALIASES.get(token, token) for token in self.typed]
        if len(self.tokens) > _MOST_TOKENS:
            raise place.error("this line is too long; split it")
        self.at = self.depth = 0
        self.indexes: Collection[str] = ()  # more index letters, while within a subscript
        self.limits: list[Comparison] = []  # the ranges that are written on sums

    @property
    def next(self) -> str:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def take(self, *wanted: str) -> str:
        token = self.next if self.next in wanted else ""
        if token:
            self.at += 1
        return token

    def refuse_words(self) -> None:
        if _SENTENCE.search(self.text) or re.search(r"\w (is|are|has) ", self.text):
            raise self.place.unsupported("words instead of a formula")

    def fail(self, wanted: str) -> NoReturn:
        self.refuse_words()
        found = f"'{self.typed[self.at]}'" if self.next else "the end of the line"
        raise self.place.unsupported(f"expected {wanted} but found {found}")

    def expect(self, token: str) -> None:
        if not self.take(token):
            self.fail(f"'{token}'")

    def finish(self) -> None:
        if self.next:
            self.fail("the end of the line")

    def formulas(self) -> list[Expression]:
        found = [self.formula()]
        while self.take(","):
            found.append(self.formula())
        return found

    def all_formulas(self) -> list[Expression]:
        found = self.formulas()
        self.finish()
        return found

    def statements(self) -> list[list[ComparisonChain]]:
        """The constraints on the line; each is a list of the alternatives that `or` joins."""
        if "and" in self.tokens and "or" in self.tokens:
            raise self.place.error(
                "`and` with `or` can be read in two ways; use `;` between constraints, or `if`"
            )
        found: list[list[ComparisonChain]] = []
        while self.next:
            found.append([self._chain()])
            while self.take("or"):
                found[-1].append(self._chain())
            if not self.take(";", ",", "and"):
                break
        self.finish()
        return found

    def _chain(self) -> ComparisonChain:
        chain = ComparisonChain([self.formulas()], [])
        seen = {name for node in chain.tiers[0] for name in _symbols(node)}
        while relation := self.take(*_RELATIONS):
            chain.relations.append(relation)
            tier = [self.formula()]
            chain.tiers.append(tier)
            seen.update(_symbols(tier[0]))
            while self.next == "," and _symbols(tier[-1]):
                comma, self.at = self.at, self.at + 1
                node = self.formula()
                # In `1 <= k <= n, 1 <= a <= 9` the comma ends a chain; in `1 <= n, q <= 9` not.
                onward = self.next[:1] == relation[0] and relation[0] in "<>"
                if self.next in _RELATIONS and (not onward or seen.issuperset(_symbols(node))):
                    self.at = comma
                    break
                if onward and _symbols(chain.tiers[-2][0]) and _form(node) != _form(tier[-1]):
                    raise self.place.error(
                        "a comma here may separate two constraints or two names; "
                        "write `;` between constraints"
                    )
                tier.append(node)
                seen.update(_symbols(node))
        if not chain.relations and not all(node.run_order() for node in chain.tiers[0]):
            self.fail("a comparison")
        if chain.relations.count("!=") > 1:
            raise self.place.error(
                "`a != b != c` leaves open whether a may equal c; "
                "write each pair, or distinct(a, b, c)"
            )
        return chain

    def formula(self) -> Expression:
        node = self._product()
        while op := self.take("+", "-"):
            node = Expression(op, (node, self._product()))
        return node

    def _product(self) -> Expression:
        node = self._signed()
        while True:
            op, last = self.take("*", "/", "//", "%"), self.tokens[self.at - 1]
            word = self.next[:1].isalpha() and self.next not in ("or", "and")
            implied = self.next == "(" or (word and not last[0].isalpha() and last != "|")  # 2n
            if not (op or implied):
                return node
            node = Expression(op or "*", (node, self._signed()))

    def _signed(self) -> Expression:
        self.depth += 1
        if self.depth > _MOST_DEPTH:
            raise self.place.unsupported("a formula that is nested too deeply")
        if sign := self.take("-", "+"):
            node = Expression(sign, (Expression("number", text="0"), self._signed()))
        else:
            node = self._operand()
            if self.take("^"):
                node = Expression("^", (node, self._signed()))
        self.depth -= 1
        return node

    def _operand(self) -> Expression:
        token, start = self.next, self.at
        if self.take("|"):
            node = self.formula()
            self.expect("|")
            return Expression("abs", (node,), "|")
        if self.take("("):
            args = self.formulas()
            self.expect(")")
            return args[0] if len(args) == 1 else Expression("tuple", tuple(args))
        if not (re.match("[A-Za-z0-9]", token) or QUOTED.fullmatch(token)):
            self.fail("a number or a name")
        self.at += 1
        if token[0].isdigit():
            return Expression("number", text=token)
        if not token[0].isalpha():
            return Expression("quoted", text=token[1:-1])
        if token == "count" and token not in self.known and self.take("("):
            tests = tuple(Expression(r, (a, b)) for a, r, b in neighbours(self._chain()))
            self.expect(")")
            return Expression(token, (Expression("and", tests),), self._since(start))
        if token.lower() in _CALLS and self.take("("):
            args = self.formulas()
            self.expect(")")
            if (len(args) > 1) != (token.lower() in ("min", "max", "gcd")):
                raise self.place.unsupported(f"the wrong number of arguments to {token}")
            return Expression(token.lower(), tuple(args), self._since(start))
        if token in ("sum", "total") and token not in self.known:
            index, start = self._sum_limits(), self.at
            return Expression(token, (self._product(), *index), f"{token}({self._since(start)})")
        return self._name(token)

    def _since(self, start: int) -> str:
        return "".join(self.tokens[start : self.at])

    def _sum_limits(self) -> list[Expression]:
        """Reads the `_{i=1}^n` of a sum, if it is there, and gives the index."""
        if not self.take("_"):
            return []
        self.expect("(")
        index = self._operand()
        self.expect("==")
        first = self.formula()
        self.expect(")")
        self.expect("^")
        self.limits += [(first, "<=", index), (index, "<=", self._operand())]
        return [index]

    def _name(self, token: str) -> Expression:
        if token in self.letters or token in self.indexes:
            return Expression("index", text=token)
        if token in ("i", "j") and token not in self.known:  # even if the input has an I or a J
            return Expression("index", text=token)
        if name := lookup(token, self.known):
            return Expression("name", self._bracketed(name), name)
        stem, joined, suffix = token.rpartition("_")
        if joined and (name := lookup(stem, self.known)):
            return Expression("name", self._subscripts(suffix, exact=name == stem), name)
        if len(token) == 2 and token[0] != token[1] and set(token).issubset(self.known):
            return Expression("*", tuple(Expression("name", text=letter) for letter in token))
        self.refuse_words()
        if self.next == "(" and not joined:
            raise self.place.unsupported(f"unknown function '{token}'")
        token = stem or token
        raise self.place.error(f"unknown name '{token}'; {suggest(token, self.known)}")

    def _subscripts(self, suffix: str, exact: bool) -> tuple[Expression, ...]:
        # A statement that writes both A_k and K means two things; one who types a_k means K.
        has_k = "k" in self.known or (not exact and "K" in self.known)
        indexes = "ij" if has_k else "ijk"
        if not suffix:
            self.expect("(")
            return self._within(indexes, ")")
        if re.fullmatch("[a-z][a-z0-9]{1,2}|[0-9][ijk]", suffix) and suffix not in self.known:
            is_doubled = re.fullmatch("[2-9][ijk]", suffix)
            suffix = suffix if is_doubled else ",".join(suffix)
        inner = Parser(f"{suffix})", self.place, self.known, self.letters)
        return inner._within("ijk" if "," in suffix else indexes, ")")

    def _bracketed(self, name: str) -> tuple[Expression, ...]:
        found: tuple[Expression, ...] = ()
        while self.take("["):
            found += self._within("ij" if "k" in self.known and not found else "ijk", "]")
        if not all(subscript.letters() for subscript in found):
            raise self.place.error(
                f"write {name} for every element, or {name}_1 and {name}_n for the first and last"
            )
        return found

    def _within(self, indexes: str, closing: str) -> tuple[Expression, ...]:
        outer, self.indexes = self.indexes, set(indexes)
        found = self.formulas()
        if self.take("..."):
            relation = self.take(*_RELATIONS)
            found[-1] = Expression("run", (found[-1], self.formula()), relation)
        self.indexes = outer
        self.expect(closing)
        return tuple(found)


def _symbols(node: Expression) -> set[str]:
    """Its names, and the index letters that are more than subscripts."""
    if node.op in ("name", "index"):
        return {node.text}
    return {symbol for arg in node.args for symbol in _symbols(arg)}


def _form(node: Expression) -> tuple[bool, bool]:
    """Whether it is one name or length, and whether it has a subscript."""
    inner = node.args[0] if node.op in ("abs", "len") else node
    return inner.op in ("name", "index"), bool(node.references())


def parse_formulas(text: str, place: Place, known: Collection[str]) -> list[Expression]:
    """The whole text, as formulas with commas between them, about whole lists."""
    found = Parser(text, place, known).all_formulas()
    require_whole_lists(found, place)
    return found


def require_whole_lists(nodes: list[Expression], place: Place) -> None:
    if not all(found.means_each() for node in nodes for found in node.references()):
        raise place.unsupported("a single element where a whole list belongs")


def lookup(token: str, known: Collection[str]) -> str | None:
    """The name that a token spells, perhaps in the other case."""
    if token in known:
        return token
    alike = [name for name in known if name.lower() == token.lower()]
    return alike[0] if len(alike) == 1 else None
