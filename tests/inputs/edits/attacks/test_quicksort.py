import random

import pytest

from judge.inputs.edits.attacks.quicksort import KNOWN


def partitioned(a, sort):
    """The two sides, as the textbooks make them."""
    last, middle = len(a) - 1, (len(a) - 1 + sort.rounds_up) // 2
    at = sorted((0, middle, last), key=a.__getitem__)[1] if sort.median_of_three else middle
    pivot = a[at]
    if sort.partition == "stable":
        return [x for x in a if x < pivot], [x for x in a if x > pivot]
    if sort.partition == "Hoare":
        i, j = 0, last
        while i <= j:
            while a[i] < pivot:
                i += 1
            while a[j] > pivot:
                j -= 1
            if i <= j:
                a[i], a[j], i, j = a[j], a[i], i + 1, j - 1
        return a[: j + 1], a[i:]
    end = last
    if sort.partition == "Sedgewick":
        a[0], a[middle], a[last] = sorted((a[0], a[middle], a[last]))
        at, end = middle, last - 1
    a[at], a[end], i = a[end], a[at], 0
    for j in range(end):
        if a[j] < pivot:
            a[i], a[j], i = a[j], a[i], i + 1
    a[i], a[end] = a[end], a[i]
    return a[:i], a[i + 1 :]


def depth(a, sort):
    return 0 if len(a) < 4 else 1 + max(depth(side, sort) for side in partitioned(a, sort))


@pytest.mark.parametrize("count", [200, 201])
@pytest.mark.parametrize("sort", KNOWN, ids=lambda sort: "-".join(map(str, sort)))
def test_a_killer_takes_at_most_two_elements_off_in_each_round(sort, count):
    killer = sort.killer(count, 1, count)
    assert sorted(killer) == list(range(1, count + 1))
    assert depth(random.Random(1).sample(killer, count), sort) < 30
    assert depth(killer, sort) >= count // 2 - 2
