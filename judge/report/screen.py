"""Standard output and standard error: colour, notes and the live progress line."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Container, Iterable
from typing import TextIO

import click

from judge.model.outcome import Doubt
from judge.model.text import printable
from judge.model.verdict import Verdict
from judge.workflows.events import Event, Note, Progress

_COLOURS = {
    Verdict.AC: "green",
    Verdict.WA: "red",
    Verdict.RE: "magenta",
    Verdict.JE: "cyan",
    Verdict.CE: "cyan",
}
_FIRST_DRAW, _REDRAW, _BAR = 0.15, 0.1, 20


def bold(text: str) -> str:
    return click.style(text, bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def doubtful(text: str) -> str:
    return click.style(text, fg="yellow", bold=True)


def good(text: str) -> str:
    return click.style(text, fg="green", bold=True)


def bad(text: str) -> str:
    return click.style(text, fg="red", bold=True)


def badge(verdict: Verdict, doubt: Doubt | None = None) -> str:
    if doubt:
        return doubtful(f"{verdict}?")
    return click.style(verdict, fg=_COLOURS.get(verdict, "yellow"), bold=True)


def width(text: str) -> int:
    """In columns: a Chinese letter takes two, and an accent none."""
    text = click.unstyle(text)
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def columns() -> int:
    return max(40, shutil.get_terminal_size((100, 24)).columns)


def table(rows: list[list[str]], right: Container[int] = ()) -> list[str]:
    """Aligned columns; those in `right` are numbers, and empty ones are left out."""
    widths = [max(map(width, column)) for column in zip(*rows)]
    lines = []
    for row in rows:
        cells = []
        for at, (cell, size) in enumerate(zip(row, widths)):
            padding = " " * (size - width(cell))
            if size:
                cells.append(padding + cell if at in right else cell + padding)
        lines.append("  ".join(cells).rstrip())
    return lines


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def _colours(stream: TextIO) -> bool:
    return _is_terminal(stream) and not os.environ.get("NO_COLOR")


class Screen:
    """A workflow's listener. Results go to standard output, all else to standard error."""

    def __init__(self) -> None:
        self._live = _is_terminal(sys.stderr)
        self._progress: Progress | None = None
        self._drawn = 0
        self._began = time.monotonic()
        self._next_draw = self._began + _FIRST_DRAW

    def __call__(self, event: Event) -> None:
        if isinstance(event, Note):
            warning = doubtful("warning:")
            self.aside(f"{warning if event.warning else dim('note:')} {printable(event.text)}")
            return
        if isinstance(event, Progress):
            self._progress = event
        if self._live and self._progress and time.monotonic() >= self._next_draw:
            self._draw(self._progress)

    def _draw(self, progress: Progress) -> None:
        now = time.monotonic()
        self._next_draw = now + _REDRAW
        bar = ""
        if progress.total:
            filled = min(_BAR, int(_BAR * progress.done / progress.total))
            bar = f"[{'#' * filled}{'.' * (_BAR - filled)}] "
        line = printable(f"{bar}{now - self._began:.1f} s  {progress.label}  {progress.detail}")
        with contextlib.suppress(OSError):
            line = line.replace("\n", " ")[: (os.get_terminal_size(2).columns or 80) - 1]
            sys.stderr.write(f"\r{line:<{self._drawn}}")
            sys.stderr.flush()
            self._drawn = len(line)

    def clear(self) -> None:
        if self._drawn:
            with contextlib.suppress(OSError):
                # Two more, for the ^C that the terminal may have echoed.
                length = min(self._drawn + 2, os.get_terminal_size(2).columns or 80)
                sys.stderr.write(f"\r{' ' * length}\r")
                sys.stderr.flush()
        self._drawn = 0

    def aside(self, text: str) -> None:
        self.clear()
        with contextlib.suppress(OSError):
            click.echo(text, err=True, color=_colours(sys.stderr))

    def show(self, lines: Iterable[str]) -> None:
        self._progress = None
        self.clear()
        if text := "\n".join(lines):
            click.echo(text, color=_colours(sys.stdout))
