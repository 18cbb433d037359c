"""Reads a sanitizer's report or a runtime's stack trace for what went wrong, and on which line."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from judge.model.files import shown
from judge.model.text import printable

_DETAIL = 160
_LIBRARY = re.compile(
    r"site-packages|dist-packages|/lib/(?:python|pypy|gcc)|/include/c\+\+|/rustlib/"
)
_UNDEFINED = (
    (r"signed integer overflow|negation of|division of -\d+ by -1", "signed overflow"),
    (r"division by zero", "division by zero"),
    (r"index -?\d+ out of bounds|insufficient space", "index out of bounds"),
    (r"shift", "invalid shift"),
    (r"null pointer", "null pointer"),
    (r"reached the end of a value-returning", "missing return"),
    (r"not a valid value for type", "unset or invalid value"),
    (r"variable length array", "invalid array length"),
)
_ADDRESS = {
    "heap-buffer-overflow": "out-of-bounds access on the heap",
    "stack-buffer-overflow": "out-of-bounds access to a local array",
    "stack-buffer-underflow": "out-of-bounds access to a local array",
    "dynamic-stack-buffer-overflow": "out-of-bounds access to a local array",
    "global-buffer-overflow": "out-of-bounds access to a global array",
    "container-overflow": "access beyond a vector's size",
    "heap-use-after-free": "use after free",
    "stack-use-after-scope": "use of a local after its scope",
    "stack-use-after-return": "use of a local after its function returned",
    "double-free": "double free",
    "stack-overflow": "stack overflow",
    "SEGV": "invalid memory access",
    "FPE": "arithmetic error",
    "ABRT": "abort",
    "ILL": "illegal instruction",
}


_ASSERTION = re.compile(
    r"^(?:Exception in thread .* java\.lang\.)?AssertionError\b.*|"  # Python, Node, the JVM
    r"Assertion [`'].*' failed|^Assertion failed: .*|"  # C and C++
    r"^(?:thread .*')?assertion (?:`.*` )?failed.*|^panic: assert.*"  # Rust, Go
)
_CHECKED_BY_THE_LIBRARY = re.compile(r"/include/(?:c\+\+|g\+\+)|malloc\.c|Fatal glibc")


def failed_assertion(stderr: bytes) -> str | None:
    """What a program that has crashed said of an assertion of its own."""
    lines = stderr.decode(errors="replace").splitlines()
    if any(line.startswith("Traceback") for line in lines):  # only the last exception counts
        lines = lines[max(n for n, line in enumerate(lines) if line.startswith("Traceback")) :]
    for line in reversed(lines):
        if (found := _ASSERTION.search(line)) and not _CHECKED_BY_THE_LIBRARY.search(line):
            return printable(found[0][:_DETAIL])
    return None


class Crash(NamedTuple):
    what: str
    detail: str
    frames: list[tuple[str, str]]  # file and line, innermost first


class Ownership(NamedTuple):
    """Tells the user's files from a library's."""

    source: Path
    main: str  # the name that it was built under
    folders: tuple[Path, ...]  # where its headers and modules are

    def file(self, name: str) -> Path | None:
        path, folder = Path(os.path.normpath(name)), self.source.is_dir()
        # A Java trace has bare names, and a program that needed changes is built from a copy.
        if path == self.source or (not folder and path.name == self.main):
            return self.source
        if folder:
            inside = self.source / name.rpartition("/src/")[2]
            if inside.is_relative_to(self.source) and os.path.isfile(inside):
                return inside
        near = any(path.is_relative_to(known) for known in self.folders)
        return path if near and not _LIBRARY.search(name) and os.path.isfile(path) else None


def _last(pattern: str, text: str) -> re.Match[str] | None:
    """A program's own debugging output comes before its last words."""
    matches = list(re.finditer(pattern, text, re.M))
    return matches[-1] if matches else None


def _native_frames(text: str) -> list[tuple[str, str]]:
    stack = re.search(r"(?:^ +#\d+ .*\n?)+", text, re.M)
    frames = re.finditer(
        r"(?m)^ +#\d+ 0x\w+ in .*? (/.*?):(\d+)(?::\d+)?$", stack[0] if stack else ""
    )
    return [(frame[1], frame[2]) for frame in frames]


def _c(text: str) -> Crash | None:
    if found := _last(r"(/[^\n:]*):(\d+):\d+: runtime error: (.*)", text):
        message = found[3]
        what = next((name for key, name in _UNDEFINED if re.search(key, message)), None)
        detail = re.sub(r"^signed integer overflow: |^division by zero$| 0x[0-9a-f]+", "", message)
        frames = [(found[1], found[2]), *_native_frames(text[found.end() :])]
        return Crash(what or "undefined behaviour", detail, frames)
    found = _last(r"==ERROR: AddressSanitizer: (?:attempting )?([\w-]+)", text)
    if not found:
        return None
    before, report = text[: found.start()], text[found.end() :]
    frames = _native_frames(report)
    if found[1] == "ABRT":
        if checked := _last(r"^Error: ((?:.+\n)+)\nObjects involved", before):
            return Crash("misuse of the standard library", checked[1].rstrip(".\n"), frames)
        if thrown := _last(r"throwing an instance of '(.*)'\n(?:  what\(\): (.*))?", before):
            return Crash(f"uncaught {thrown[1]}", thrown[2] or "", frames)
        if asserted := _last(r"Assertion [`'](.*)' failed", before):
            return Crash("failed assertion", asserted[1], frames)
    access = re.search(r"^(READ|WRITE) of size (\d+)", report, re.M)
    detail = f"a {access[1].lower()} of {access[2]} bytes" if access else ""
    return Crash(_ADDRESS.get(found[1], found[1].replace("-", " ")), detail, frames)


def writes_out_of_bounds(stderr: bytes) -> bool:
    """Going by the address sanitizer's report."""
    return bool(re.search(rb"AddressSanitizer: [\w-]*buffer-\w+flow .*\nWRITE of size", stderr))


def _python(text: str) -> Crash | None:
    frames = list(re.finditer(r'^  File "(.*)", line (\d+)', text, re.M))
    error = frames and re.search(
        r"^([A-Za-z_][\w.<>]*)(?:: (.*))?$", text[frames[-1].end() :], re.M
    )
    if not error:
        return None
    return Crash(error[1], error[2] or "", [(frame[1], frame[2]) for frame in reversed(frames)])


def _java(text: str) -> Crash | None:
    error = _last(r'(?:Exception in thread ".*?"|^Caused by:) ([\w.$]+)(?:: (.*))?', text)
    if not error:
        return None
    # A frame of the runtime's own has its module and a slash before the class.
    frames = re.findall(r"^\tat [^/(\n]+\((.+):(\d+)\)", text[error.end() :], re.M)
    return Crash(error[1].rpartition(".")[2], error[2] or "", frames)


def _rust(text: str) -> Crash | None:
    # The message moved from before the place to after it in Rust 1.73.
    panic = _last(r"panicked at (?:'(.*)', )?(.*?):(\d+):\d+(?::\n(.*))?", text)
    if not panic:
        return None
    frames = re.findall(r"^ +at (.*?):(\d+):\d+$", text[panic.end() :], re.M)
    return Crash("panic", panic[1] or panic[4] or "", [(panic[2], panic[3]), *frames])


def _go(text: str) -> Crash | None:
    panic = _last(r"(panic|fatal error): (?:runtime error: )?(.*)", text)
    if not panic:
        return None
    return Crash(panic[1], panic[2], re.findall(r"^\t(.*\.go):(\d+)", text[panic.end() :], re.M))


def _javascript(text: str) -> Crash | None:
    error = _last(r"^(\w*Error)\b(?: \[\w+\])?(?:: (.*))?\n(?=    at )", text)
    if not error:
        return None
    pattern = r"^    at (?:.*? \()?(?:file://)?(/.*?):(\d+):\d+"
    return Crash(error[1], error[2] or "", re.findall(pattern, text[error.end() :], re.M))


def _csharp(text: str) -> Crash | None:
    error = _last(r"^Unhandled [Ee]xception[:.]\s+([\w.]+)(?:: (.*))?", text)
    if not error:
        return None
    frames = re.findall(r"^ +at .* in (/.*?):(?:line )?(\d+) ?$", text[error.end() :], re.M)
    return Crash(error[1].rpartition(".")[2], error[2] or "", frames)


def _ruby(text: str) -> Crash | None:
    error = _last(r"^(\S.*?):(\d+):in [`'].*?': (.*) \(([A-Z][\w:]*)\)$", text)
    if not error:
        return None
    frames = re.findall(r"^\tfrom (.*?):(\d+):in ", text[error.end() :], re.M)
    return Crash(error[4], error[3], [(error[1], error[2]), *frames])


def _haskell(text: str) -> Crash | None:
    """Only a failed match, and what calls `error`, tell their place."""
    error = _last(r"^main(?:\.exe)?: (?:Uncaught exception .*\n\n)?(.*)", text)
    if not error:
        return None
    place = r"(/.*?\.hs):\(?(\d+)[-:,()\d]*"
    frames = re.findall(rf"(?:^|at ){place}", text[error.start(1) :], re.M)
    return Crash("exception", re.sub(rf"^{place} | at {place}", "", error[1]), frames)


_READERS: dict[str, Callable[[str], Crash | None]] = {
    "c": _c,
    "python": _python,
    "java": _java,
    "kotlin": _java,
    "rust": _rust,
    "go": _go,
    "javascript": _javascript,
    "csharp": _csharp,
    "ruby": _ruby,
    "haskell": _haskell,
}


def identity(family: str, stderr: bytes) -> tuple[str, ...]:
    """What tells one crash from another, whatever the input: its kind and its line."""
    reader, text = _READERS.get(family), os.fsdecode(stderr).replace("\r\n", "\n")
    if reader and (crash := reader(text)):
        return (crash.what, *(crash.frames[0] if crash.frames else ()))
    last_words = _last(r"throwing an instance of '.*'|:\d+: .*Assertion .* failed", text)
    return (last_words[0],) if last_words else ()


def _place(frames: Iterable[tuple[str, str]], ownership: Ownership) -> str | None:
    for name, line in frames:
        if path := ownership.file(name):
            return f"{shown(path)}:{line}"
    return None


def explain(family: str, stderr: bytes, ownership: Ownership) -> str:
    """One line, or nothing unless the trace leads to a line of the user's own."""
    reader = _READERS.get(family)
    crash = reader(os.fsdecode(stderr).replace("\r\n", "\n")) if reader else None
    place = _place(crash.frames, ownership) if crash else None
    if not crash or not place:
        return ""
    detail = " ".join(crash.detail.split())
    detail = detail if len(detail) <= _DETAIL else detail[:_DETAIL] + "..."
    summary = f"{crash.what[:_DETAIL]} at {place}"
    return printable(f"{summary}: {detail}" if detail else summary)
