"""Integer polynomials over numbered variables, with min, max, abs and the like as opaque atoms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from math import gcd
from typing import NamedTuple, Union

DIGITS = 120
LIMIT: int = 10**DIGITS  # no number in a description or an input is larger
HUGE = 1 << 900  # stands for "no bound"; even its square root is over LIMIT

_MOST_SIZE = 300


class TooComplex(Exception):
    """A formula has grown past any that a statement would hold."""


class Atom(NamedTuple):
    name: str
    args: tuple[Poly, ...]


Factor = Union[int, Atom]  # noqa: UP007
Monomial = tuple[Factor, ...]


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        return 0
    if exponent * (abs(base).bit_length() - 1) > HUGE.bit_length():
        return -HUGE if base < 0 and exponent % 2 else HUGE
    return max(-HUGE, min(HUGE, int(base**exponent)))


# None raises, even on division by zero: a bad input must break a constraint, not the arithmetic.
FUNCTIONS: dict[str, Callable[..., int]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "gcd": gcd,
    "div": lambda a, b: a // b if b else 0,
    "mod": lambda a, b: a % b if b else a,
    "pow": _power,
    "zero": lambda a: 0 if a else 1,
    "gap": lambda a, *members: 0 if a in members else min(abs(a - m) for m in members),
}


class Poly:
    """Immutable. Equal polynomials have equal terms in equal order, in every process."""

    __slots__ = ("key", "size", "terms", "variables")

    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        merged: dict[Monomial, int] = {}
        for monomial, coefficient in terms:
            merged[monomial] = merged.get(monomial, 0) + coefficient
        self.terms = tuple(sorted((term for term in merged.items() if term[1]), key=repr))
        factors = [factor for monomial, _ in self.terms for factor in monomial]
        args = [arg for factor in factors if isinstance(factor, Atom) for arg in factor.args]
        self.size: int = sum(1 + c.bit_length() // 16 for _, c in self.terms) + len(factors)
        self.size += sum(arg.size for arg in args)
        if self.size > _MOST_SIZE:
            raise TooComplex
        own = frozenset(factor for factor in factors if isinstance(factor, int))
        self.variables: frozenset[int] = own.union(*(arg.variables for arg in args))
        self.key = repr(self.terms)

    def __repr__(self) -> str:
        return self.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.key == other.key

    def __add__(self, other: Poly | int) -> Poly:
        return Poly((*self.terms, *_terms(other)))

    def __neg__(self) -> Poly:
        return self * -1

    def __sub__(self, other: Poly | int) -> Poly:
        return Poly((*self.terms, *((monomial, -c) for monomial, c in _terms(other))))

    def __mul__(self, other: Poly | int) -> Poly:
        return Poly(
            (tuple(sorted(left + right, key=repr)), a * b)
            for left, a in self.terms
            for right, b in _terms(other)
        )

    @property
    def offset(self) -> int:
        """The constant term."""
        return next((c for monomial, c in self.terms if not monomial), 0)

    def atoms(self) -> list[Atom]:
        """Its function calls, with those in their arguments."""
        own = [f for monomial, _ in self.terms for f in monomial if isinstance(f, Atom)]
        return own + [atom for outer in own for arg in outer.args for atom in arg.atoms()]

    def linear(self, x: int) -> tuple[Poly, Poly] | None:
        """The a and b of a * x + b, if it can be written so."""
        slope, rest = [], []
        for monomial, coefficient in self.terms:
            others = tuple(factor for factor in monomial if factor != x)
            if len(others) < len(monomial) - 1 or any(mentions(f, x) for f in others):
                return None
            if others == monomial:
                rest.append((monomial, coefficient))
            else:
                slope.append((others, coefficient))
        return Poly(slope), Poly(rest)

    def replace(self, x: int, value: Poly) -> Poly:
        if x not in self.variables:
            return self

        def replaced(factor: Factor) -> Poly:
            if isinstance(factor, int):
                return value if factor == x else variable(factor)
            return call(factor.name, *(arg.replace(x, value) for arg in factor.args))

        products = (reduce(operator.mul, map(replaced, m), constant(c)) for m, c in self.terms)
        return Poly(term for product in products for term in product.terms)


linear_parts = lru_cache(maxsize=4096)(Poly.linear)


def _terms(value: Poly | int) -> tuple[tuple[Monomial, int], ...]:
    return value.terms if isinstance(value, Poly) else (((), value),)


def mentions(factor: Factor, x: int) -> bool:
    return factor == x if isinstance(factor, int) else any(x in a.variables for a in factor.args)


def constant(value: int) -> Poly:
    return Poly(_terms(value))


def variable(x: int) -> Poly:
    return Poly([((x,), 1)])


def call(name: str, *args: Poly) -> Poly:
    if name in FUNCTIONS and not any(arg.variables for arg in args):
        return constant(FUNCTIONS[name](*(arg.offset for arg in args)))
    return Poly([((Atom(name, args),), 1)])


def clauses(poly: Poly) -> list[tuple[Poly, ...]]:
    """`poly >= 0` with its outer atoms taken apart: in each clause, some member is >= 0."""
    for monomial, c in poly.terms:
        atom = monomial[0] if len(monomial) == 1 else None
        if not isinstance(atom, Atom):
            continue
        rest, args = poly - Poly([(monomial, c)]), atom.args
        if atom.name == "div" and abs(c) == 1 and not args[1].variables and args[1].offset > 0:
            k = args[1].offset
            return clauses(rest * k + args[0] * c + (k - 1 if c < 0 else 0))
        if atom.name in ("min", "max", "abs"):
            options = (args[0], -args[0]) if atom.name == "abs" else args
            first, second = (clauses(rest + option * c) for option in options)
            if len(first) + len(second) > 32:
                raise TooComplex
            return first + second if (atom.name == "min") == (c > 0) else either(first, second)
    return [(poly,)]


def either(first: list[tuple[Poly, ...]], second: list[tuple[Poly, ...]]) -> list[tuple[Poly, ...]]:
    """The clauses that hold when all of `first` or all of `second` do."""
    result = [tuple(dict.fromkeys(a + b)) for a in first for b in second]
    if sum(map(len, result)) > 64:
        raise TooComplex
    return result
