"""The files that a program's text names, directly or through those files.

This is what can be known before a program has run, and where nothing can be observed.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.model.text import unix_text
from judge.process.observer import ABSENT, Access, Version, version
from judge.programs.reads import SYSTEM

_LARGEST = 16 << 20
_MOST_FILES = 200  # beyond which it is a library
_MOST_NAMES = 1000  # of one file, which may be a table of strings
_IMPORT = re.compile(
    rb"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*|[\w., \t*]+)", re.M
)
_QUOTED = rb"""["'`]([^"'`\n\0]{1,200})["'`]"""
_HEADER = rb'["<]([^"<>\n\0]{1,200})[">]'
_DIRECTIVE = rb"(?m)^[ \t]*#(?:.*\\\n)*.*|\.incbin.*"
_WORD = rb"[\w./+\x80-\xff-]{1,200}"
# Programs run in an empty folder, so a bare name means a file nearby only after one of these.
_LOCATES_ITSELF = (
    rb"__file__|sys\.path|argv\[0\]|import_module|__dirname|import\.meta|go:embed|require_relative"
)
_WRITES = (
    rb"""(?m)^.*(?:, *["'][wa]b?["']|write_text|write_bytes|writeFile|appendFile).*|>>? *\S+$"""
)
_MODULE_ENDINGS = ("", ".py", ".js", ".cjs", ".rb", ".json", "/index.js")
_CODE = (".py", ".js", ".mjs", ".cjs", ".rb", ".sh")


class File(NamedTuple):
    version: Version
    data: bytes


class Mentions:
    def __init__(self, folders: Iterable[str] = ()) -> None:
        """`folders` are searched besides each file's own."""
        self.folders = dict.fromkeys(map(os.path.abspath, folders))
        self.files: dict[str, File] = {}
        self.tried: dict[str, Version] = {}  # these files, and every other path that was tried

    @property
    def accesses(self) -> list[Access]:
        return [Access(path, seen) for path, seen in self.tried.items()]

    def add_program(self, path: str) -> None:
        pending = [path] if self._take(path) else []
        while pending and len(self.files) < _MOST_FILES:
            pending += self._code_named_in(pending.pop(0))

    def add_c(self, path: str) -> None:
        if not self._take(path):
            return
        directives = b"\n".join(re.findall(_DIRECTIVE, unix_text(self.files[path].data)))
        for name in _names(_HEADER, directives):
            for folder in (os.path.dirname(path), *self.folders):
                self.add_c(_inside(folder, name.removesuffix("\\")))  # as in .incbin \"name\"

    def add_command(self, words: Iterable[str], home: str, c: bool) -> None:
        """The files and folders among a command's words, as in `grader.cpp` or `-Ilib`."""
        names = (re.sub(r"^(-[IL]|-i(quote|system|nclude)|-[\w-]+=|@)", "", w) for w in words)
        paths = [
            os.path.join(home, part)
            for name in names
            if not name.startswith("-") and "{" not in name
            for part in (*name.split(os.pathsep), *name.split())
            if part and (home or os.path.isabs(part))
        ]
        self.folders |= dict.fromkeys(filter(os.path.isdir, paths))
        for path in paths:
            if c and not path.endswith(_CODE):
                self.add_c(path)
            else:
                self.add_program(path)

    def _take(self, path: str) -> bool:
        """Whether it is a file that was not yet known."""
        if path in self.tried or path.startswith(SYSTEM):
            return False
        seen = self.tried[path] = version(path)
        if seen == ABSENT or seen[1] > _LARGEST or not os.path.isfile(path):
            return False
        try:
            with open(path, "rb") as file:
                self.files[path] = File(seen, file.read())
        except OSError:
            return False
        return True

    def _code_named_in(self, path: str) -> Iterator[str]:
        """Takes the files that it names, and gives those that may name more."""
        data = self.files[path].data
        if data.startswith(b"\x7fELF"):
            return
        text = unix_text(data)
        near = [os.path.dirname(path), os.path.dirname(os.path.realpath(path))]
        shell = path.endswith(".sh") or re.match(rb"#![^\n]*sh\b", text)
        read = re.sub(_WRITES, b"", text)  # a log of its own is no part of it
        names = _names(_QUOTED, read)
        if shell:
            names += _names(_WORD, read)
        if shell or locates_itself(text):
            near += map(os.path.dirname, tuple(near))
            names += [name[1:] for name in names if name.startswith("/")]
        else:
            names = [name for name in names if re.match(r"\.{0,2}/\w|\.\./", name)]
        places = (_inside(folder, name) for folder in near for name in names)
        self.folders |= dict.fromkeys([near[0], near[1], *filter(os.path.isdir, places)])
        modules = imported(text)
        for folder in dict.fromkeys([*near, *self.folders]):
            for name in names:
                for ending in _MODULE_ENDINGS:
                    found = _inside(folder, name + ending)
                    if self._take(found) and found.endswith(_CODE):
                        yield found
            for name in modules:
                yield from filter(self._take, _module_files(folder, name))


def _names(pattern: bytes, text: bytes) -> list[str]:
    found = list(dict.fromkeys(re.findall(pattern, text)))[:_MOST_NAMES]
    return [name.decode(errors="replace") for name in found]


def _inside(folder: str, name: str) -> str:
    """Through a linked folder, `..` leads to the parent of its target."""
    path = os.path.join(folder, name)
    if ".." in name and os.path.realpath(folder) != folder:
        path = os.path.join(os.path.realpath(folder), name)
    return os.path.normpath(path)


def locates_itself(source: bytes) -> bool:
    """Then it may open files near it by names that it works out."""
    return bool(re.search(_LOCATES_ITSELF, source))


def imported(source: bytes) -> list[str]:
    """The top-level names of the Python modules that it imports."""
    found = []
    for package, listed in _IMPORT.findall(source.replace(b"\\\n", b" ")):
        for entry in (package.strip(b".") or listed).split(b","):
            found += re.findall(r"\w+", entry.decode(errors="replace"))[:1]
    return list(dict.fromkeys(found))


def _module_files(folder: str, name: str) -> Iterator[str]:
    yield os.path.join(folder, f"{name}.py")
    for inner, _, names in os.walk(os.path.join(folder, name)):
        yield from (os.path.join(inner, name) for name in sorted(names) if name.endswith(".py"))


def of_script(paths: Iterable[str]) -> Mentions:
    """For a program that is run from its source."""
    search = os.pathsep.join(os.environ.get(name, "") for name in ("PYTHONPATH", "NODE_PATH"))
    found = Mentions(filter(None, search.split(os.pathsep)))
    for path in paths:
        found.add_program(path)
    return found
