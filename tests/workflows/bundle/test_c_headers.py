"""A bundle means to the preprocessor what its files did."""

import itertools
import random
import subprocess

import pytest
from support import needs

from judge.model.errors import CompileError
from judge.workflows.bundle.c_headers import HeaderSearch, bundle

pytestmark = needs("g++")
HEADERS = {
    "once.h": "#pragma once\nint once;",
    "guard.h": "// (c) me\n#ifndef GUARD_H\n#define GUARD_H 1\nint guard;\n#endif // GUARD_H\n",
    "late.h": "#define BEFORE\n#if !defined(LATE)\n#define LATE\nint late;\n#endif\nint after;\n",
    "both.h": '#pragma once\n#include "once.h"\n#include "lib/../guard.h"\nint both;\n',
    "table.h": "X(1) X(2)\n",
    "debug.h": "int debug;\n",
    "lib/angled.h": '#pragma once\n#include "../once.h"\nint angled;\n',
    "level.h": "#if __INCLUDE_LEVEL__ == 0\nint main() {}\n#endif\nint level;\n",
    "ping.h": '#pragma once\n#include "pong.h"\nint ping;\n',
    "pong.h": '#ifndef PONG\n#define PONG\n#include "ping.h"\nint pong;\n#endif\n',
    "open.h": "#define OPEN 1 \\\n",
}


def bundled(desk, text, own=()):
    desk.files({**HEADERS, "a.cpp": text})
    return bundle(desk.path / "a.cpp", HeaderSearch([], [desk.path / "lib"]), own).text.decode()


def preprocessed(path, *flags):
    command = ["g++", "-E", "-P", "-w", "-DONLINE_JUDGE", *flags, path.name]
    return subprocess.check_output(command, cwd=path.parent, text=True).split()


def assert_same(desk, text, *macros):
    alone = desk.write("alone/a.cpp", text.encode())
    for chosen in itertools.product(*((f"-D{one}", f"-U{one}") for one in macros)):
        assert preprocessed(alone, *chosen) == preprocessed(desk.path / "a.cpp", "-Ilib", *chosen)


@pytest.mark.parametrize(
    ("source", "copies"),
    [
        ('#include "once.h"\n#include "both.h"\n#include "guard.h"\n#include <angled.h>', {"once": 1, "guard": 1}),
        ('#include "late.h"\n#include "late.h"', {"late": 1, "after": 2}),
        ('#include "ping.h"\n#include "pong.h"', {"ping": 1, "pong": 1}),
        ('#define X(n) int a##n;\n#include "table.h"\n#undef X\n#define X(n) n,\n#include "table.h"', {}),
        ('#include "guard.h"\n#undef GUARD_H\n#include "guard.h"', {"guard": 2}),
        ('#include "guard.h"\n#ifdef A\n#undef GUARD_H\n#endif\n#include "guard.h"', {"guard": 2}),
        ('#ifdef A\n#include "both.h"\n#include "once.h"\n#endif\n#include "both.h"\n#include "once.h"', {"once": 2}),
        ('#include "both.h"\n#ifdef A\n#include "both.h"\n#endif', {"both": 1}),
        ('#ifdef A\n#include "once.h"\n#else\n#include "once.h"\n#endif', {}),
        ('#ifdef A\n#define PONG\n#endif\n#include "pong.h"\n#include "ping.h"', {}),
        ('#ifdef A\n#include "pong.h"\n#else\n#define PONG\n#endif\n#include "pong.h"\n#include "ping.h"', {}),
        ('#ifdef LOCAL\n#include "once.h"\n#endif\n#include "once.h"', {"once": 1}),
        ('#define LOCAL\n#ifdef LOCAL\n#include "debug.h"\n#endif', {"debug": 1}),
        ('#ifdef A\n#define DEBUG 1\n#endif\n#if DEBUG\n#include "debug.h"\n#endif', {"debug": 1}),
        ('#if defined(LOCAL) || defined(A)\n#include "once.h"\n#endif', {"once": 1}),
        ('#ifndef NDEBUG\n#include "once.h"\n#endif', {"once": 1}),
        ('// #include "once.h"\n/*\n#include "once.h"\n*/\n// \\\n#include "once.h"\n', {"once": 0}),
        ('auto s = R"x(\n)"\n#include "once.h"\n)x", t = "\\\n#include <angled.h>";', {"once": 0}),
        ('auto s = "/*"; int n = 1\'000; char c = \'"\';\n#include "once.h"\n// */', {"once": 1}),
        ('/* a\n*/ # /**/ inc\\\nlude \\\n "once.h" /* b\n*/\nint next;', {"once": 1}),
        ('#if 0\nit\'s /*\n#endif\n#include "once.h"', {"once": 1}),
        ('#include <.//angled.h>', {"angled": 1}),
        ('#define NAME "once.h"\n#include NAME', {"once": 1}),
        ('#include "level.h"\n#include "open.h"\nint next;', {}),
        ('#if __has_include(<angled.h>)\n#include <angled.h>\n#endif', {"angled": 1}),
        ('#include "once.h"\n#if !__INCLUDE_LEVEL__\n#include __FILE__\nint main;\n#else\n#include "both.h"\n#endif', {}),
    ],
)  # fmt: skip
def test_it_means_the_same(desk, source, copies):
    text = bundled(desk, source)
    assert {name: text.count(f"int {name};") for name in copies} == copies
    assert "#pragma once" not in text
    assert_same(desk, text, "A")


@pytest.mark.parametrize("header", ["debug.h", "missing.h"])
@pytest.mark.parametrize(
    "start",
    [
        "#ifdef LOCAL",
        "#ifndef ONLINE_JUDGE",
        "#if defined(DEBUG)",
        "#if defined _DEBUG && __cplusplus > 201103L",
        "#if !(defined(ONLINE_JUDGE) || defined(EVAL))",
        "#if LOCAL > 0",
        "#ifndef LOCAL\n#else",
        "#ifdef ONLINE_JUDGE\n#elif A",
        "#ifdef A\n#elif !defined(LOCAL)\n#else",
        "#ifndef ONLINE_JUDGE\n#define DEBUG\n#endif\n#ifdef DEBUG",
        "#ifdef MY_LAPTOP",
        '#if __has_include("debug.h")',
        "#if 0",
    ],
)
def test_a_local_include_stands(desk, start, header):
    source = f'{start}\n#include "{header}"\n#endif\n'
    assert bundled(desk, source, own=["MY_LAPTOP"]) == source


def test_system_headers_stand(desk):
    desk.write("lib/bits/stdc++.h", "int copy;")
    source = '#include <bits/stdc++.h>\n#include "stdio.h"\n#include <once.h>\n'
    assert bundled(desk, source) == source


def test_a_judge_that_does_not_call_itself_one_still_gets_the_header(desk):
    text = bundled(desk, '#ifdef ONLINE_JUDGE\n#include "once.h"\n#endif\n#include "once.h"')
    assert_same(desk, text, "ONLINE_JUDGE")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(desk, encoding):
    desk.write("é x.h", "#pragma once\r\nint saved; // é".encode(encoding))
    text = bundled(desk, '#include "é x.h"\r\n#include "lib\\..\\é x.h"\r\n'.encode(encoding))
    assert text == "/* begin é x.h */\nint saved; // é\n/* end é x.h */\n"


@pytest.mark.parametrize(
    ("header", "error"),
    [
        ("\n#ifdef A\n", "bad.h:2: error: #ifdef without #endif"),
        ("#endif\n", "bad.h:1: error: #endif without #if"),
        ("\n/* a\n", "bad.h:2: error: this comment has no end"),
        ('#include "bad.h"\n', "bad.h:1: error: bad.h includes itself"),
    ],
)
def test_a_broken_header_is_named(desk, header, error):
    desk.write("bad.h", header.encode())
    with pytest.raises(CompileError, match=error):
        bundled(desk, '#include "bad.h"\n')


@pytest.mark.parametrize("seed", [*range(12), 268])
def test_random_libraries(desk, seed):
    rng = random.Random(seed)

    def block(names, depth=0):
        lines = []
        for _ in range(rng.randint(1, 3)):
            kind = rng.random()
            if kind < 0.55 and names:
                lines.append(f'#include "h{rng.choice(names)}.h"')
            elif kind < 0.75 and depth < 2:
                test = rng.choice(["ifdef A", "ifndef B", "if C", "ifdef LOCAL", "ifdef G3"])
                lines += [f"#{test}", block(names, depth + 1), "#else", block(names, 2), "#endif"]
            elif kind < 0.85:
                lines.append(rng.choice(["#define C 1", "#undef C", "#undef G3", "#define G2"]))
            lines.append(f"int v{rng.randrange(10**6)};")
        return "\n".join(lines)

    for n in range(5):
        form = rng.choice(["#pragma once\n{}", f"#ifndef G{n}\n#define G{n}\n{{}}\n#endif", "{}"])
        desk.write(f"h{n}.h", form.format(block(range(n + 1, 5))))
    assert_same(desk, bundled(desk, block(range(5)) + "\n" + block(range(5))), "A", "B")
