"""Puts a C or C++ solution's own headers in place of their includes.

A header is left out where an earlier copy has surely been compiled. Otherwise it is copied again,
and its guard decides, as it would have done.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import CompileError
from judge.model.files import shown
from judge.model.text import printable
from judge.programs import c_text
from judge.programs.c_text import Line
from judge.programs.reads import SYSTEM
from judge.workflows.bundle import c_outline
from judge.workflows.bundle.c_macros import Branches, Macros, is_within
from judge.workflows.bundle.c_outline import CFile, Conditional
from judge.workflows.bundle.result import Bundle, sounds_local

_MOST_REENTRIES = 8
_HAS_INCLUDE = re.compile(r'__has_include\s*\(\s*("[^"]+"|<[^>]+>)\s*\)')
# People keep copies of these, to precompile them or because clang has none.
_ON_EVERY_JUDGE = ("bits/stdc++.h", "bits/extc++.h")


class HeaderSearch(NamedTuple):
    quoted: Sequence[Path]  # for "name", after the including file's folder
    angled: Sequence[Path]  # for <name>, and then for "name"
    provided: Collection[str] = ()  # the problem's own, such as a grader's

    def find(self, code: str, including: Path) -> Path | None:
        """None unless it is the contestant's own."""
        name = c_text.header_name(code)
        if not name or name in _ON_EVERY_JUDGE or name in self.provided:
            return None
        near = (including.parent, *self.quoted) if code.startswith('"') else ()
        for folder in (*near, *self.angled):
            if os.path.isfile(path := folder / name.replace("\\", "/")):
                path = Path(os.path.realpath(path.parent), path.name) if ".." in name else path
                return None if str(path).startswith(SYSTEM) else path
        return None


# The compiler looks here unasked, so the check would not miss what is left out.
_INSTALLED = HeaderSearch((), [Path("/usr/local/include")])


class _Piece(NamedTuple):
    text: bytes
    path: Path
    number: int
    guards: str = ""  # it is needed only if the file that this macro guards comes twice


def bundle(path: Path, search: HeaderSearch, own_macros: Collection[str]) -> Bundle:
    inliner = _Inliner(search, Macros(own_macros))
    inliner.add_file(path, "")
    pieces = [one for one in inliner.pieces if not one.guards or inliner.repeats(one.guards)]
    origins = (
        (piece.path, piece.number + line)
        for piece in pieces
        for line in range(piece.text.count(b"\n"))
    )
    text = b"".join(piece.text for piece in pieces)
    return Bundle(text, tuple(inliner.inlined.values()), tuple(inliner.notes), tuple(origins))


def _guard_of(node: Line | Conditional) -> str | None:
    return node.guard if isinstance(node, Conditional) else None


class _Inliner:
    def __init__(self, search: HeaderSearch, macros: Macros) -> None:
        self.pieces: list[_Piece] = []
        self.inlined: dict[Path, Path] = {}
        self.notes: list[str] = []
        self._search, self._macros = search, macros
        self._files: dict[Path, CFile] = {}
        self._open: list[Path] = []  # the file at hand is the last
        self._branches: Branches = ()
        self._live = True  # the judge may compile the line at hand
        # Where each macro has been defined. This takes no guess about the judge on trust.
        self._defined: defaultdict[str, list[Branches]] = defaultdict(list)
        self._guarded: dict[str, Line] = {}  # the first line of what each guard has guarded
        self._guards_open: list[Line] = []
        self._copies: Counter[str] = Counter()
        self._code_lines = 0
        self._includes_itself = False

    def repeats(self, guard: str) -> bool:
        return self._copies[guard] > 1 or self._includes_itself

    def add_file(self, path: Path, name: str) -> None:
        real = Path(os.path.realpath(path))
        if real not in self._files:
            self._files[real] = c_outline.read(path)
        file = self._files[real]
        stem = re.sub(r"[^A-Z0-9]+", "_", real.name.upper())
        once = f"BUNDLED_{list(self._files).index(real)}_{stem}" if file.once else ""
        if self._is_defined(once):
            return
        start, code_lines, uncertain = len(self.pieces), self._code_lines, self._macros.uncertain
        if real in self.inlined and (once or any(map(_guard_of, file.body))):
            self._macros.uncertain += (object(),)  # an earlier copy may stand in for this one
        self._open.append(path)
        if name:
            self.inlined.setdefault(real, path)
            self._write(f"/* begin {name} */\n")
        if once:
            self._defined[once].append(self._branches)
            self._copies[once] += 1
            self._write(f"#ifndef {once}\n#define {once}\n", guards=once)
        self._add(file.body, is_top=bool(name))
        if once:
            self._write("#endif\n", guards=once)
        if name:
            self._write(f"/* end {name} */\n")
        self._open.pop()
        self._macros.uncertain = uncertain
        if name and self._code_lines == code_lines:
            del self.pieces[start:]

    def _is_defined(self, macro: str | None) -> bool:
        return any(is_within(self._branches, one) for one in self._defined.get(macro or "", ()))

    def _add(self, body: list[Line | Conditional], is_top: bool = False) -> None:
        for node in body:
            if isinstance(node, Line):
                self._add_line(node)
            elif is_top and (guard := _guard_of(node)):
                self._add_guarded(node, guard)
            else:
                self._add_conditional(node)

    def _add_guarded(self, node: Conditional, guard: str) -> None:
        head, body = node.arms[0]
        if self._is_defined(guard):
            return
        if guard not in self._defined:
            self._guarded[guard] = head
        if self._guarded.get(guard) is not head:  # something else may have defined it
            self._add_conditional(node)
            return
        # Either this copy is compiled or an earlier one was, so it counts as no condition.
        self._defined[guard].append(self._branches)
        self._guards_open.append(head)
        self._keep(head)
        self._add(body)
        self._keep(node.end)
        self._guards_open.pop()

    def _add_conditional(self, node: Conditional) -> None:
        macros = self._macros
        before = branches, uncertain, live = self._branches, macros.uncertain, self._live
        taken: bool | None = False  # whether an earlier arm is
        for head, body in node.arms:
            macros.uncertain, self._live = uncertain, live and not taken
            head = self._as_if_in_its_file(head)
            holds = macros.holds(head.directive, head.code)
            self._branches = (*branches, object())
            self._live &= holds is not False
            if holds is None or taken is None:
                macros.uncertain = (*uncertain, object())
            taken = taken if taken or holds is False else holds
            self._keep(head)
            self._add(body)
        self._branches, macros.uncertain, self._live = before
        self._keep(node.end)

    def _as_if_in_its_file(self, head: Line) -> Line:
        """Some conditions ask about files, and would get other answers in the bundle."""

        def answer(question: re.Match[str]) -> str:
            found = self._live and self._search.find(question[1], self._open[-1])
            return "1" if found and not sounds_local(question[1]) else question[0]

        code = _HAS_INCLUDE.sub(answer, head.code)
        if depth := len(self._open) - 1:
            code = re.sub(r"\b__INCLUDE_LEVEL__\b", rf"(\g<0> + {depth})", code)
        if code == head.code or head.directive.endswith("def"):
            code = head.code
        else:
            text = f"#{head.directive} {code}\n".encode(errors="surrogateescape")
            head = head._replace(text=text)
        # What is still asked for is the judge's to have, and it has nothing local.
        code = _HAS_INCLUDE.sub(lambda asked: "0" if sounds_local(asked[1]) else "__asked", code)
        return head._replace(code=code)

    def _add_line(self, line: Line) -> None:
        if c_outline.is_pragma_once(line):
            return
        if line.directive == "include" and self._inline(line):
            return
        self._keep(line)
        if line.directive in ("define", "undef"):
            macro, defines = c_outline.macro_of(line), line.directive == "define"
            if self._guarded.get(macro) not in self._guards_open:
                self._guarded.pop(macro, None)
            self._defined[macro] = [*self._defined[macro], self._branches] if defines else []
            if self._live:
                self._macros.set(macro, line.code[len(macro) :].strip() if defines else None)

    def _inline(self, line: Line) -> bool:
        including = self._open[-1]
        self._includes_itself |= line.code in ("__FILE__", "__BASE_FILE__")
        code = self._macros.text(line.code) or line.code
        path, name = self._search.find(code, including), c_text.header_name(code)
        place = f"{shown(including)}:{line.number}"
        if not path or not name:
            if name and self._live and _INSTALLED.find(code, including):
                self.notes.append(
                    f"{place}: the online judge must have {name}; to bundle it, give "
                    f"--flags=-I{_INSTALLED.angled[0]}"
                )
            return False
        if not self._live:
            self.notes.append(f"{place}: {name} is left out, as its condition is false on a judge")
            return False
        if sum(os.path.samefile(path, other) for other in self._open) > _MOST_REENTRIES:
            raise CompileError(f"{place}: error: {name} includes itself; give it #pragma once")
        self.add_file(path, printable(name).replace("*/", "* /"))
        return True

    def _keep(self, line: Line) -> None:
        self._code_lines += bool(line.directive or line.code)
        self.pieces.append(_Piece(line.text, self._open[-1], line.number))

    def _write(self, text: str, guards: str = "") -> None:
        self.pieces.append(_Piece(text.encode(), self._open[-1], 1, guards))
