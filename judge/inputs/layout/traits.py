"""What an edited input has that a generator's own never had. Any of it may be allowed, as ties
usually are, so it is named and not ruled out."""

from collections.abc import Iterator, Sequence

from judge.inputs.layout.outline import Outline, Row, integer, rows_of

_FAR_SMALLER = 10  # times


def unusual(outline: Outline, own: Sequence[bytes], text: bytes) -> tuple[str, ...]:
    """Each part of the input is compared with the same part of the others."""
    usual = _parts(outline, own)
    names: list[str] = []
    for part, blocks in _parts(outline, [text]).items():
        others = usual.get(part, [])
        for name in dict.fromkeys(name for rows in blocks for name in _traits(rows)):
            if not any(name in _traits(rows) for rows in others):
                names.append(name)
        listed = len({len(row) for rows in others for row in rows}) > 1
        least = _least_by_column(others, listed)
        for column, value in _least_by_column(blocks, listed).items():
            if value * _FAR_SMALLER < least.get(column, 0):
                names.append("smaller numbers")
    return tuple(dict.fromkeys(names))


def _parts(outline: Outline, texts: Sequence[bytes]) -> dict[int, list[list[Row]]]:
    parts: dict[int, list[list[Row]]] = {}
    for text in texts:
        for case in outline.read(rows_of(text)) or ():
            for part, rows in enumerate(case):
                parts.setdefault(part, []).append(rows)
    return parts


def _traits(rows: list[Row]) -> Iterator[str]:
    tokens = [token for row in rows for token in row]
    if any(map(_repeats, rows)) or any(map(_repeats, zip(*rows))):
        yield "equal values"
    if any(len(row) > 1 for row in rows) and _repeats([b" ".join(row) for row in rows]):
        yield "equal lines"
    if any(token[:1] in b"-0" and not token.strip(b"-0.") and b"0" in token for token in tokens):
        yield "a zero"
    if b"1" in tokens:
        yield "a one"
    if any(token[:1] == b"-" and token[1:2].isdigit() for token in tokens):
        yield "a negative number"
    if any(len(token) > 1 and token.isalpha() and len(set(token)) == 1 for token in tokens):
        yield "a word of one repeated letter"
    if not all(rows):
        yield "an empty line"


def _repeats(values: Sequence[bytes]) -> bool:
    return len(set(values)) < len(values)


def _least_by_column(blocks: list[list[Row]], listed: bool) -> dict[int, int]:
    """The least magnitudes. The values of a list count as one column."""
    least: dict[int, int] = {}
    for row in (row for block in blocks for row in block):
        for column, number in enumerate(map(integer, row)):
            if number is not None:
                key = 0 if listed else column
                least[key] = min(abs(number), least.get(key, abs(number)))
    return least
