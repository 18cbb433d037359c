"""Guesses how an input that starts with a number of test cases divides into them."""

from collections.abc import Iterator, Sequence

Row = Sequence[bytes]  # the tokens of a line

_HEADER_COLUMNS = (0, 1, -1)
_MORE_LINES = (0, -1, 1, 2)  # than the header's number says: a tree has n - 1, and arrays add some


def case_starts(rows: Sequence[Row], count: int) -> Iterator[list[int]]:
    """Each division of the rows after the first: where each case starts, and where the last ends.

    Cases are all of one height, or each starts with a line that tells its height.
    """
    height, uneven = divmod(len(rows) - 1, count)
    if height and not uneven:
        yield list(range(1, len(rows) + 1, height))
    for column in _HEADER_COLUMNS:
        for more in _MORE_LINES:
            starts = [1]
            while len(starts) <= count and starts[-1] < len(rows):
                header = rows[starts[-1]][column:][:1]
                if not header or not header[0].isdigit() or len(header[0]) > 9:
                    break
                starts.append(starts[-1] + 1 + max(int(header[0]) + more, 0))
            if len(starts) == count + 1 and starts[-1] == len(rows):
                yield starts
