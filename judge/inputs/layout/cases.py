"""Guesses how an input that starts with a number of test cases divides into them."""

from collections.abc import Iterator
from itertools import accumulate

from judge.inputs.layout.outline import Row
from judge.inputs.layout.search import outlines

_GUESSES = 1000
_SPARE_READS, _READS_PER_CASE = 5000, 4
_MANY_CASES = 1000  # these follow no outline by chance, and each further guess is slow


def case_starts(rows: list[Row], count: int) -> Iterator[list[int]]:
    """Each division of the rows after the first: where the cases start, and the last ends."""
    found = []
    height, uneven = divmod(len(rows) - 1, count)
    if height and not uneven:  # such cases may have more lines than an outline has parts
        found.append(list(range(1, len(rows) + 1, height)))
        yield found[0]
    reads = _SPARE_READS + _READS_PER_CASE * count
    for outline in outlines([rows], only_cases=True, guesses=_GUESSES, most_reads=reads):
        heights = (sum(map(len, case[1:])) for case in outline.read(rows) or ())
        starts = list(accumulate(heights, initial=1))
        if starts not in found:
            found.append(starts)
            yield starts
        if count >= _MANY_CASES:
            return
