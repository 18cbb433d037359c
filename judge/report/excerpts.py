"""A text under its title in a terminal: whole if it is small, or else its start."""

from collections.abc import Iterator

from judge.model.results import Excerpt
from judge.model.text import printable
from judge.model.units import show_size
from judge.report.screen import bold, columns, dim

_SMALL_BYTES, SMALL_LINES = 2048, 50


def is_small(excerpt: Excerpt) -> bool:
    return excerpt.size <= _SMALL_BYTES and excerpt.head.count(b"\n") <= SMALL_LINES


def cut(line: bytes, room: int) -> str:
    text = printable(line[: 4 * room].removesuffix(b"\r"))
    return text if len(text) <= room else text[: room - 4] + dim(" ...")


def block(title: str, excerpt: Excerpt, most: int | None) -> Iterator[str]:
    """A text that is not small is cut to `most` lines; with None, all that was kept is shown."""
    if not excerpt.size:
        yield from (bold(title), dim("  (nothing)"))
        return
    text, room = excerpt.head.removesuffix(b"\n"), columns() - 3
    yield bold(title) + ("" if is_small(excerpt) else dim(f" ({show_size(excerpt.size)})"))
    if most is None or is_small(excerpt):
        lines = text.replace(b"\r\n", b"\n").removesuffix(b"\r").split(b"\n")
        yield from (f"  {printable(line)}" for line in lines)
    else:
        lines = text.split(b"\n", most)
        yield from (f"  {cut(line, room)}" for line in lines[:most])
    shortened = most is not None and not is_small(excerpt) and len(lines) > most
    if shortened or excerpt.size > len(excerpt.head):
        yield dim("  ...")
