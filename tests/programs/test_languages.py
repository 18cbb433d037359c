"""Each language whose toolchain is installed, and the build cache."""

import os
import shutil
import sys

import pytest
from support import needs

import judge

SUMS = {
    "a.c": ("gcc", '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'),
    "a.cpp": ("g++", '#include <cstdio>\n#include <thread>\nint main() { int a, b; scanf("%d %d", &a, &b); std::thread([&] { printf("%d", a + b); }).join(); }'),
    "a.pypy": ("pypy3", "import sys\nassert 'PyPy' in sys.version\nprint(sum(map(int, input().split())))"),
    "b.py": ("pypy3", "#!/usr/bin/env pypy3\nimport __pypy__\nprint(3)"),
    "my file.java": ("javac", "package p;\n// public class Not\nclass Helper { public static class In {} }\npublic final class Any { static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\npublic static void main(String[] x) { var s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt() + deep(1000000) - 1000000); } }"),
    "1 a.kt": ("kotlinc", 'fun main(args: Array<String>) { println(readLine()!!.split(" ").map { it.toInt() }.sum()) }'),
    "1 a.rs": ("rustc", 'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>()); }'),
    "a_test.go": ("go", 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }'),
    "a.cs": ("mcs", "using System; using System.Linq;\nclass P { static int Deep(int n) => n == 0 ? 0 : 1 + Deep(n - 1);\nstatic void Main() { Console.WriteLine(new System.Numerics.BigInteger(Console.ReadLine().Split().Sum(int.Parse)) + Deep(1000000) - 1000000); } }"),
    "a.rb": ("ruby", "def deep(n)\n  n == 0 ? 0 : 1 + deep(n - 1)\nend\nputs gets.split.sum(&:to_i) + deep(200000) - 200000"),
    "1 a.hs": ("ghc", "main = getLine >>= print . sum . map (read :: String -> Int) . words"),
    "a.js": ("node", "const deep = n => n && 1 + deep(n - 1);\nconst [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\nconsole.log(a + b + deep(200000) - 200000);"),
}  # fmt: skip


@pytest.fixture(autouse=True)
def a_test(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.files({"1.in": "1 2\n", "1.out": "3\n"})


def outcome(*words, **options):
    return judge.run(*words, diagnose=False, **options)["solutions"][0]


def rows(table):
    for name, (tool, _) in table.items():
        slow = [pytest.mark.slow] if tool == "kotlinc" else []
        yield pytest.param(name, marks=[needs(tool), *slow])


@pytest.mark.parametrize("name", list(rows(SUMS)))
def test_it_runs(desk, name):
    solution = outcome(
        desk.write(name, SUMS[name][1].encode("utf-16")), time_limit=10, memory_limit=2048
    )
    assert solution["verdict"] == "AC", solution


JAVA = "class M { public static void main(String[] x) { %s System.out.println(3); } }"


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        pytest.param("a.java", JAVA % "long[] a = new long[40_000_000];", "MLE", marks=needs("javac")),
        pytest.param("a.java", JAVA % "var l = new java.util.ArrayList<int[]>(); for (int i = 0; i < 200; i++) l.add(new int[250_000]);", "MLE", marks=[needs("javac"), pytest.mark.slow]),
        pytest.param("a.java", JAVA % "int[][] keep = new int[9][]; for (int i = 0; i < 600; i++) keep[i % 9] = new int[250_000];", "AC", marks=[needs("javac"), pytest.mark.slow]),
        pytest.param("a.cpp", "char* volatile p;\nint main() { p = new char[1LL << 50]; }", "MLE", marks=needs("g++")),
    ],
    ids=["java-array", "java-list", "java-garbage", "cpp-new"],
)  # fmt: skip
def test_memory_verdicts_of_runtimes(desk, name, text, verdict):
    assert outcome(desk.write(name, text), memory_limit=128, time_limit=10)["verdict"] == verdict


@pytest.mark.slow
@needs("javac")
def test_java_may_hold_what_fits_in_the_limit(desk):
    """Each test names how many arrays to keep, how many to make, and their length."""
    body = """var s = new java.util.Scanner(System.in);
        int[][] keep = new int[s.nextInt()][];
        int made = s.nextInt(), length = s.nextInt();
        for (int i = 0; i < made; i++) keep[i % keep.length] = new int[length];"""
    cases = {"1": "130 600 250000", "2": "1 1 50000000", "3": "260 260 250000"}
    for name, text in cases.items():
        desk.files({f"{name}.in": text, f"{name}.out": "3\n"})
    solution = outcome(desk.write("a.java", JAVA % body), memory_limit=256, time_limit=10)
    assert [test["verdict"] for test in solution["tests"]] == ["AC", "AC", "MLE"]


ONLINE = {
    "a.py": ("python3", "import os\nprint(3 if os.environ['ONLINE_JUDGE'] else 0)"),
    "a.sh": ("bash", 'test -n "$ONLINE_JUDGE" && echo 3'),
    "a.rs": ("rustc", 'fn main() { if cfg!(ONLINE_JUDGE) && option_env!("ONLINE_JUDGE").is_some() && std::env::var("ONLINE_JUDGE").is_ok() { println!("3"); } }'),
}  # fmt: skip


@pytest.mark.parametrize("name", list(rows(ONLINE)))
def test_online_judge_is_set(desk, name):
    assert outcome(desk.write(name, ONLINE[name][1]))["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "words"), [("a.py", "SyntaxError"), pytest.param("a.c", "a.c:1:", marks=needs("gcc"))]
)
def test_ce_shows_the_compilers_message(desk, name, words):
    desk.write(name, "int main( {")
    result = desk.judge("run", name)
    assert result.code == 1
    assert "CE" in result.out
    assert words in result.out


@needs("gcc")
def test_a_header_a_flag_or_the_compiler_rebuilds(desk):
    log = desk.path / "log"
    wrapper = f'#!/bin/sh\necho >> "{log}"\nexec {shutil.which("gcc")} "$@" '
    desk.write("cc", wrapper + "-DC=0\n").chmod(0o755)
    settings = "languages:\n  c: {{compile: './cc {{flags}} {{sources}} -o {{binary}}', flags: -DF={} -I lib}}\n"
    desk.files({"problems.yaml": settings.format(0), "lib/my h.h": "#define H 3\n"})
    desk.write(
        "a.c", '#include <stdio.h>\n#include <my h.h>\nint main() { printf("%d", H + F + C); }'
    )
    assert [outcome("a.c")["verdict"] for _ in range(2)] == ["AC", "AC"]
    assert log.read_text() == "\n"
    desk.write("lib/my h.h", "#define H 4\n")
    assert outcome("a.c")["verdict"] == "WA"
    desk.write("problems.yaml", settings.format(-1))
    assert outcome("a.c")["verdict"] == "AC"
    desk.write("cc", wrapper + "-DC=10\n")
    assert outcome("a.c")["verdict"] == "WA"


def test_a_workspace_adds_a_language_and_a_time_factor(desk):
    desk.write("a.slow", "import time\nwhile time.process_time() < 0.3:\n    pass\nprint(3)")
    settings = (
        "languages:\n  slow: {{extensions: slow, run: ['{}', '{{source}}'], time_factor: {}}}\n"
    )
    desk.write("problems.yaml", settings.format(sys.executable, 1))
    assert outcome("a.slow", time_limit=0.2)["verdict"] == "TLE"
    desk.write("problems.yaml", settings.format(sys.executable, 10))
    assert outcome("a.slow", time_limit=0.2)["verdict"] == "AC"


def test_with_python_alone(desk):
    desk.env |= {
        "PATH": os.path.dirname(sys.executable),
        "JUDGE_CACHE_DIR": str(desk.path / "cache"),
    }
    if shutil.which("g++", path=desk.env["PATH"]):
        pytest.skip("a compiler lies beside this Python")
    result = desk.judge("run", "astral", "--test", "sample-1")
    assert "skipped solutions/astral/segments.cpp: C++ needs 'g++'" in result.out
    assert "solutions/astral/segments.py AC" in " ".join(result.out.split())
    result = desk.judge("run", desk.write("a.cpp", "int main() {}"))
    assert result.code == 2
    assert "needs 'g++', which is not installed" in result.err


@needs("javac")
def test_java_in_several_files_and_in_latin_1(desk):
    main = "import util.*;\npublic class Main { public static void main(String[] x) { int B = 0;\nSystem.out.println(Helper.two() + One.VALUE + B); } }"
    helper = "// M\xfcller\nclass Helper { static int two() { return %s; } }"
    desk.files({"sum.java": main, "Helper.java": (helper % 2).encode("latin-1")})
    desk.write("util/One.java", "package util;\npublic class One { public static int VALUE = 1; }")
    desk.write("B.java", "class B { public static void main(String[] x) { unfinished } }")
    assert outcome("sum.java", time_limit=10)["verdict"] == "AC"
    desk.write("Helper.java", helper % "")
    assert "Helper.java:2:" in outcome("sum.java")["message"].split()


@needs("gcc")
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux links statically")
def test_a_broken_fast_linker_leaves_the_program_static(desk, monkeypatch):
    for name in ("ld.gold", "ld.lld"):
        desk.write(f"bin/{name}", "#!/bin/sh\nexit 1").chmod(0o755)
    monkeypatch.setenv("PATH", str(desk.path / "bin"), prepend=os.pathsep)
    desk.write("problems.yaml", "languages:\n  c: {flags: -Bbin}\n")
    headers = "#include <stdio.h>\n#include <sys/auxv.h>\n"
    desk.write("a.c", headers + 'int main() { puts(getauxval(AT_BASE) ? "dynamic" : "3"); }')
    assert outcome("a.c")["verdict"] == "AC"


CRASHES = {
    "a.cs": ("mcs", "class P { static void Main(string[] x) {\nSystem.Console.WriteLine(x[5]);\n} }", "IndexOutOfRangeException at a.cs:2"),
    "a.rb": ("ruby", "def f(n)\n  1 / n\nend\nf(0)", "ZeroDivisionError at a.rb:2: divided by 0"),
    "a.hs": ("ghc", 'main :: IO ()\nmain = error "no way"', "exception at a.hs:2: no way"),
    "b.hs": ("ghc", 'main = getLine >>= f\nf "" = print 1', "exception at b.hs:2: Non-exhaustive patterns in function f"),
}  # fmt: skip


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(CRASHES[n][0])) for n in CRASHES])
def test_a_crash_names_its_line(desk, name):
    _, text, diagnosis = CRASHES[name]
    assert diagnosis in desk.judge("run", desk.write(name, text), "-t", "10s").out
