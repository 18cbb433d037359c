"""Orders that make a quicksort quadratic.

As in McIlroy's adversary, values are decided only when the sort looks at them: the pivot is always
among the least that are left. A partition then moves at most three elements, so following the sort
takes linear time. Where they go depends on how it is written, so there is a killer for each way.
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple


class Quicksort(NamedTuple):
    median_of_three: bool  # of the first, middle and last; or else the pivot is the middle
    # Hoare's leaves the pivot where it is, Lomuto's moves it to the end, and Sedgewick's next to
    # the end. A stable one copies the elements to new lists.
    partition: Literal["Hoare", "Lomuto", "Sedgewick", "stable"]
    rounds_up: bool  # the middle of an even number of elements is the later one

    def killer(self, count: int, low: int, high: int) -> list[int] | None:
        """None if the range has too few different values."""
        span = high - low + 1
        if 4 * span < count or count < 16:
            return None
        order = self._copying(count) if self.partition == "stable" else self._in_place(count)
        values = [0] * count
        for rank, position in enumerate(order):
            values[position] = low + rank * span // count
        return values

    def _middle(self, length: int) -> int:
        return length // 2 if self.rounds_up else (length - 1) // 2

    def _in_place(self, count: int) -> list[int]:
        """The input's positions, from that of the least value to that of the greatest."""
        order, last = list(range(count)), count - 1
        step = 2 if self.median_of_three else 1
        for first in range(0, count - 3, step):
            pivot = first + self._middle(count - first)
            parked = {"Lomuto": last, "Sedgewick": last - 1}.get(self.partition, pivot)
            final = first + step - 1
            order[pivot], order[parked] = order[parked], order[pivot]
            order[final], order[parked] = order[parked], order[final]
        return order

    def _copying(self, count: int) -> Iterator[int]:
        before: deque[int] = deque()  # the middle
        rest = deque(range(count))
        while rest:
            middle = self._middle(len(before) + len(rest))
            while len(before) < middle:
                before.append(rest.popleft())
            while len(before) > middle:
                rest.appendleft(before.pop())
            if self.median_of_three and before:
                yield before.popleft()
            yield rest.popleft()
        yield from before


KNOWN = tuple(
    Quicksort(median_of_three, partition, rounds_up)
    for rounds_up in (False, True)
    for partition in ("Hoare", "Lomuto", "Sedgewick", "stable")
    for median_of_three in (True, False)
    if median_of_three or partition != "Sedgewick"
)
