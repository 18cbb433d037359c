"""What today's judges build and run, and what they did years ago, works here too."""

import os
import shutil
import subprocess

import pytest
from support import needs

import judge
from judge.programs import dialects, languages, standards
from judge.programs.cache import Cache

STDIO = "#include <stdio.h>\n"
STD = "#include <cstdio>\n#include <cmath>\n#include <vector>\nusing namespace std;\n"
WIDE = 'a; int main() { scanf("%I64d", &a); printf("%I64d", (a << 40) * 3 >> 40); }'
ACCEPTED = {
    "gets.c": ("gcc", 'main() { char s[9]; gets(s); printf("%d", atoi(s) + 2); }'),
    "bool.c": ("gcc", STDIO + 'typedef int bool; int f(); int main() { printf("%d", f(3)); }\nint f(n) { return n; }'),
    "inline.c": ("gcc", STDIO + 'inline int f() { return 3; }\nint (*volatile g)() = f;\nint main() { printf("%d", g()); }'),
    "void.c": ("gcc", STDIO + 'void main() { printf("3"); }'),
    "return.c": ("gcc", STDIO + 'main() { if (printf("3")) { return; } }\nvoid f() { return; }'),
    "wide.c": ("gcc", STDIO + "__int64 " + WIDE),
    "wide.cpp": ("g++", STD + "long long " + WIDE),
    "size.cpp": ("g++", STD + 'int size = 1, data = 2; int main() { printf("%d", size + data); }'),
    "y1.cpp": ("g++", STD + 'int y1 = 1, size = 2; int main() { printf("%d", y1 + size); }'),
    "gets.cpp": ("g++", STD + 'char s[9]; int main() { gets(s); if constexpr (true) puts("3"); }'),
    "gen.rs": ("rustc", 'fn main() { let gen = 3; println!("{}", gen); }'),
    "digits.py": ("python3", "print(len(str(10**5000)) - 4998)"),
    "jit.py": ("python3", "import pypyjit\npypyjit.set_param('max_unroll_recursion=-1')\nprint(3)"),
}  # fmt: skip


@pytest.fixture(autouse=True)
def a_test(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.files({"1.in": "1\n", "1.out": "3\n"})


def outcome(*words, **options):
    return judge.run(*words, diagnose=False, time_limit=10, **options)["solutions"][0]


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(ACCEPTED[n][0])) for n in ACCEPTED])
def test_it_runs_as_meant(desk, name):
    solution = outcome(desk.write(name, ACCEPTED[name][1]))
    assert solution["verdict"] == "AC", solution["message"]


def test_pypyjit_under_cpython(desk):
    assert outcome(desk.write("a.py", ACCEPTED["jit.py"][1]), language="python")["verdict"] == "AC"


def test_only_formats_are_respelt():
    source = b'x = n%I64d; printf("%5I64u %" "I64d");'
    assert dialects.as_meant(source, is_c=False) == source.replace(b"5I64", b"5ll")


@needs("g++")
def test_the_newest_standard_and_the_users_own(desk):
    if subprocess.run(
        ["g++", "-std=c++2b", "-E", "-xc++", os.devnull], capture_output=True
    ).returncode:
        pytest.skip("this compiler does not know C++23")
    desk.write("a.cpp", '#include <cstdio>\nint main() { puts(__cplusplus > 202002 ? "3" : "0"); }')
    desk.write("b.cpp", ACCEPTED["size.cpp"][1])
    assert outcome("a.cpp")["verdict"] == "AC"
    assert "built as C++14, since C++23 rejects it: b.cpp:5:" in desk.judge("run", "b.cpp").text
    desk.write("problems.yaml", "languages:\n  cpp: {flags: -std=c++17}\n")
    assert [outcome(name)["verdict"] for name in ("a.cpp", "b.cpp")] == ["WA", "CE"]


@pytest.mark.parametrize(
    ("name", "unknown", "chosen"),
    [
        ("cpp", "*2[ab]", "-std=gnu++1z"),
        ("cpp", "*2b", "-std=gnu++2a"),
        ("c", "*2x|*17", "-std=gnu11"),
    ],
)
def test_an_old_compiler_is_asked_once(desk, name, unknown, chosen):
    compiler = desk.write("cc", f"#!/bin/sh\ncase $1 in {unknown}) exit 1;; esac\necho yes")
    compiler.chmod(0o755)
    cache, language = Cache.open(desk.path), languages.by_name(name, ())
    for _ in range(2):
        assert standards.newest(language, str(compiler), "old", cache) == (chosen,)
        compiler.write_text("")


@needs("rustc")
def test_rusts_edition_can_be_chosen(desk):
    desk.write("a.rs", 'fn main() { let dyn = 3; println!("{}", dyn); }')
    assert outcome("a.rs")["verdict"] == "CE"
    desk.write("problems.yaml", "languages:\n  rust: {flags: --edition 2015}\n")
    assert outcome("a.rs")["verdict"] == "AC"


@needs("javac")
@pytest.mark.parametrize("around", ["%s", "class Main {\n%s }"])
def test_java_25s_main_runs_or_names_what_it_needs(desk, around):
    solution = outcome(desk.write("1 a.java", around % "void main() { System.out.println(3); }"))
    version = subprocess.run([shutil.which("javac"), "-version"], capture_output=True, text=True)
    if int(version.stdout.split()[1].split(".")[0]) >= 25:
        assert solution["verdict"] == "AC"
    else:
        assert "install JDK 25" in solution["message"]
