"""Numbers that are hard to factorise, or have many divisors.

Each function gives `count` numbers from `low` to `high`, or None if the range has none.
"""

from collections.abc import Iterator
from itertools import islice
from math import isqrt

from judge.inputs.draws.shapes import periodic
from judge.inputs.primes import is_prime

_DIFFERENT = 1000  # so that remembering answers does not help; more would take long to find
_LEAST = 1000  # below this, any method is quick
_GREATEST = 10**24  # the test for primes is exact up to here
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


def primes(count: int, low: int, high: int) -> list[int] | None:
    return _repeated(_primes_down_from(min(high, _GREATEST)), count, low, high)


def semiprimes(count: int, low: int, high: int) -> list[int] | None:
    """Products of two primes near the square root."""
    factors = _primes_down_from(isqrt(max(0, min(high, _GREATEST))))
    greatest = next(factors, 0)
    near = islice(factors, isqrt(greatest) // 4 + 1)
    return _repeated((greatest * factor for factor in near), count, low, high)


def many_divisors(count: int, low: int, high: int) -> list[int] | None:
    _, number = max(_with_falling_exponents(min(high, _GREATEST), _SMALL_PRIMES, 12))
    return _repeated(iter([number]), count, low, high)


def _primes_down_from(top: int) -> Iterator[int]:
    return filter(is_prime, range(top, 1, -1))


def _with_falling_exponents(
    top: int, factors: tuple[int, ...], most: int
) -> Iterator[tuple[int, int]]:
    """Numbers up to `top`, each after how many divisors it has."""
    yield 1, 1
    for exponent in range(1, most + 1):
        if not factors or (power := factors[0] ** exponent) > top:
            return
        for divisors, rest in _with_falling_exponents(top // power, factors[1:], exponent):
            yield divisors * (exponent + 1), rest * power


def _repeated(numbers: Iterator[int], count: int, low: int, high: int) -> list[int] | None:
    if high < _LEAST:
        return None
    first = islice(numbers, min(count, _DIFFERENT, high // _LEAST))
    fitting = [number for number in first if number >= low]
    return periodic(fitting, count) if fitting else None
