"""Lets C and C++ that was written for a judge on Windows mean the same here."""

import re
import sys

_NOISE = rb'(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])+\''
_I64 = rb"(%[-+ #0]*[\d*]*(?:\.\d+)?)I64(?=[diouxX\"])"
_C_MAIN = rb"(\bvoid\s+)?\bmain\s*\([^()]*\)\s*\{"
# Names that only POSIX takes, with the header that takes them.
_TAKEN = {
    "math.h": "y0 y1 yn j0 j1 jn gamma",
    "strings.h": "index rindex ffs",
    "stdlib.h": "random",
    "unistd.h": "link pipe dup nice pause sync access alarm fork",
}


def as_meant(source: bytes, is_c: bool) -> bytes:
    """Every line keeps its number."""
    if b"I64" in source and sys.platform != "win32":  # glibc would read a width of 64
        source = re.sub(_NOISE, lambda found: re.sub(_I64, rb"\1ll", found[0]), source)
    return _main_returning_zero(source) if is_c else source


def _main_returning_zero(source: bytes) -> bytes:
    """With `void main` or a bare `return`, the exit code is whatever a register held."""
    code = re.sub(_NOISE, lambda found: b" " * len(found[0]), source)
    main = re.search(_C_MAIN, code)
    if not main:
        return source
    result, depth = bytearray(source), 1
    bare_returns = []
    for token in re.compile(rb"[{}]|\breturn(?=\s*;)").finditer(code, main.end()):
        depth += {b"{": 1, b"}": -1}.get(token[0], 0)
        if not depth:
            break
        if token[0] == b"return":
            bare_returns.append(token.end())
    for at in reversed(bare_returns):
        result[at:at] = b" 0"
    if main[1]:
        result[main.start() : main.start() + 4] = b"int "
    return bytes(result)


def prelude(errors: str) -> str:
    """A header to put first, if these errors would not have come on Windows."""
    lines, renamed = [], []
    for header, names in _TAKEN.items():
        for name in names.split():
            if re.search(rf"error: .*\b{name}\b.* as different kind of", errors):
                lines.append(f"#include <{header}>")
                renamed.append(f"#define {name} {name}_")
    if renamed:  # before the new names, which would otherwise reach into these too
        lines += ["#ifdef __cplusplus", "#include <cmath>", "#include <cstring>", "#endif"]
    if re.search(r"error: .*\b__int64\b", errors):
        lines.append("#define __int64 long long")
    if re.search(r"error: (\Wgets\W was not declared|use of undeclared identifier 'gets')", errors):
        lines.append('extern "C" char *gets(char *);')
    return "".join(f"{line}\n" for line in (*lines, *renamed))
