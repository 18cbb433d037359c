from judge.inputs.edits.attacks import factoring


def test_the_numbers_are_the_hardest_in_their_range():
    assert factoring.primes(2, 1, 10**9) == [999999937, 999999929]
    assert factoring.semiprimes(2, 1, 10**18) == [999999937 * 999999929, 999999937 * 999999893]
    assert factoring.many_divisors(1, 1, 10**12) == [963761198400]


def test_a_range_without_any_gives_none():
    for attack in (factoring.primes, factoring.semiprimes, factoring.many_divisors):
        assert attack(3, 10**9 - 1, 10**9) is None
        assert attack(3, -(10**9), -1) is None
