"""The edits of recorded choices that searching, shrinking and profiling are built from.

An edit may take a value out of its range: a replay brings it back.
"""

from collections.abc import Iterable
from typing import Self

from judge.inputs.draws.request import Record, Streams
from judge.inputs.draws.shapes import periodic


class Editor:
    """It replaces lists and never changes one, so it shares the rest with the record."""

    def __init__(self, record: Record) -> None:
        self.streams = dict(record.values)
        self._afresh: set[str] = set()

    def replay(self) -> Streams:
        return {site: values for site, values in self.streams.items() if site not in self._afresh}

    def splice(self, site: str, start: int, end: int, values: list[int]) -> Self:
        stream = self.streams[site]
        self.streams[site] = stream[:start] + values + stream[end:]
        return self

    def put(self, site: str, start: int, values: list[int]) -> Self:
        return self.splice(site, start, start + len(values), values)

    def add(self, site: str, at: int, step: int) -> Self:
        return self.put(site, at, [self.streams[site][at] + step])

    def cap(self, site: str, most: int) -> None:
        self.streams[site] = [min(value, most) for value in self.streams[site]]

    def redraw(self, site: str) -> None:
        self._afresh.add(site)

    def pad(self, site: str, spare: Iterable[int]) -> None:
        """Spare values, for whatever a greater count asks for."""
        self.streams[site] = [*self.streams[site], *spare]

    def cycle(self, site: str, length: int) -> None:
        """Spare values that repeat the stream, up to this length."""
        self.streams[site] = periodic(self.streams[site], length)

    def table(self, site: str) -> list[str]:
        """The streams that seem to be columns of one table with this one."""
        length = len(self.streams[site])
        return [other for other, values in self.streams.items() if len(values) == length]

    def swap_rows(self, table: list[str], first: int, second: int) -> None:
        for site in table:
            values = self.streams[site]
            self.put(site, first, [values[second]]).put(site, second, [values[first]])

    def delete_row(self, table: list[str], at: int) -> None:
        for site in table:
            self.splice(site, at, at + 1, [])

    def repeat_row(self, table: list[str], at: int, to: int) -> None:
        for site in table:
            self.splice(site, to, to, [self.streams[site][at]])
