"""A test for primes."""

from functools import lru_cache
from math import gcd, prod

# With these bases the Miller-Rabin test is exact up to 3 * 10^24.
_BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_FEW_BASES_BELOW = 3_215_031_751  # the first four are enough
_PRODUCT = prod(_BASES)


def is_prime(n: int) -> bool:
    return n in _BASES if n < 2 or gcd(n, _PRODUCT) > 1 else _passes(n)


@lru_cache(maxsize=1 << 18)
def _passes(n: int) -> bool:
    odd, halvings = n - 1, 0
    while odd % 2 == 0:
        odd, halvings = odd // 2, halvings + 1
    for base in _BASES[:4] if n < _FEW_BASES_BELOW else _BASES:
        power = pow(base, odd, n)
        if power == 1:
            continue
        for _ in range(halvings):
            if power == n - 1:
                break
            power = power * power % n
        else:
            return False
    return True
