"""The wheel under Windows's own CPython and MinGW, in Wine. `.ci/install-wine` sets that up.

Starting anything there is slow, so each test shows many things.
"""

import contextlib
import json
import os
import re
import signal
import subprocess
import termios
import threading
import time
import tty
from pathlib import Path

import psutil
import pytest
from support import PATIENT, ROOT, Desk, Result

HOME = Path(os.environ.get("JUDGE_WINE") or ROOT / ".venv" / "wine")
PYTHON = HOME / "python" / "python.exe"  # by name alone, it would be a child of start.exe
PATIENCE = 400  # seconds

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (HOME / "ready").exists(), reason="no Wine: run .ci/install-wine"),
]


class WindowsDesk(Desk):
    """Files have CRLF, as its editors save them."""

    def write(self, name, content=""):
        path = super().write(name, content)
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        return path

    @contextlib.contextmanager
    def running(self, *words, streams=subprocess.PIPE):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), streams)
        command = [ROOT / ".ci" / "wine", *map(str, words)]
        with subprocess.Popen(command, **self._options(**pipes)) as process:
            overdue = threading.Timer(PATIENCE, process.kill)
            overdue.start()
            try:
                yield process
            finally:
                overdue.cancel()
                process.kill()

    def run(self, *words, input=b""):
        with self.running(*words) as process:
            out, err = process.communicate(input)
        result = Result(subprocess.CompletedProcess(words, process.returncode, out, err))
        assert not re.search(r"Linux|Landlock|Traceback.*\n.*site-packages", result.text), result
        return result

    def judge(self, *words, input=b""):
        return self.run(PYTHON, "-m", "judge", *words, input=input)

    def pasted(self, line):
        """At cmd's prompt, where `%` is not as in a batch file."""
        self.write("judge.bat", "@python -m judge %*\n")
        return self.run("cmd", input=f"{line}\r\n".encode())


@pytest.fixture
def desk(tmp_path):
    """Neither its name nor the cache's can be spelled in the machine's code page."""
    desk = WindowsDesk(tmp_path / "раунд 1")
    desk.path.mkdir()
    desk.env = {"JUDGE_CACHE_DIR": f"Z:{tmp_path}/李 cache"}
    return desk


def read_until(stream, pattern):
    seen = b""
    while not (found := re.search(pattern, seen)):
        line = stream.readline()
        assert line, seen.decode()
        seen += line
    return found


HABITS_CPP = r"""
#include <bits/stdc++.h>
#include "lib/own.h"
int deep(int n) { volatile char frame[200]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }
int main() {
    std::string habit;
    std::cin >> habit;
    volatile int zero = 0;
    if (habit == "wrong") return puts("4"), 0;
    if (habit == "spins") while (clock() < 600 * CLOCKS_PER_SEC) zero = 0;
    if (habit == "hoards") for (int i = 0; i < 900; i++) memset(malloc(1 << 20), 1, 1 << 20);
    if (habit == "floods") for (int i = 0; i < 9000; i++) printf("%1000d\n", i);
    if (habit == "null") *(volatile int *) (size_t) zero = 1;
    if (habit == "divides") zero = 7 / zero;
    if (habit == "asserts") assert(zero);
    if (habit == "returns") return -1;
    if (habit == "deep") deep(500000);
    if (habit == "endless") deep(1 << 30);
    printf("%lld\n%.1Lf\n", THREE + 0LL * getchar_unlocked(), 0.5L);
}
"""
HABITS_PY = """
import subprocess, sys, threading, time
habit = input()
def spin():
    while time.process_time() < 60:
        pass
if habit == "spins":
    threading.Thread(target=spin).start()
if habit == "hoards":
    kept = [b"x" * (1 << 20) for _ in range(900)]
if habit == "floods":
    print("x" * 9000000)
if habit == "divides":
    1 / 0
if habit in ("null", "deep"):  # Wine itself ends a program whose stack overflows with code 0
    import ctypes
    ctypes.windll.kernel32.ExitProcess(0xC0000005 if habit == "null" else 0xC00000FD)
if habit == "asserts":
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", __file__])
print(4 if habit == "wrong" else "3\\n0.5")
"""
HABITS = {  # the verdict and its message, in C++ and in Python
    "right": ("AC", "AC"),
    "wrong": ("WA", "WA"),
    "spins": ("TLE", "TLE"),
    "hoards": ("MLE", "MLE"),
    "floods": ("OLE", "OLE"),
    "null": ("RE access violation (0xC0000005)",) * 2,
    "divides": ("RE integer division by zero", "RE exit code 1"),
    "asserts": ("RE aborted", "AC"),
    "returns": ("RE exit code 255", "AC"),
    "deep": ("AC", "RE stack overflow (0xC00000FD)"),
    "endless": ("MLE", "AC"),
}


def processes_of(desk):
    """Those whose command names one of its files."""
    mark = desk.path.parent.name
    every = psutil.process_iter(["cmdline"])
    return [one for one in every if mark in " ".join(one.info["cmdline"] or ())]


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_verdicts(desk):
    desk.files({"解 1.cpp": HABITS_CPP, "lib/own.h": "#define THREE 3\n", "a.py": HABITS_PY})
    for habit in HABITS:
        desk.files({f"tests/{habit}.in": f"{habit}\n", f"tests/{habit}.out": "3\n0.5\n"})
    keys = "time_limit: 2s, output_limit: 1MiB, tests: tests, checker: exact"
    desk.write("problems.yaml", f"problems: {{habits: {{{keys}}}}}")
    result = desk.judge("run", "habits", "解 1.cpp", "a.py", "--all", "--json")
    assert result.code == 1, result
    for at, solution in enumerate(result.json["solutions"]):
        tests = {test["name"].rpartition("/")[2]: test for test in solution["tests"]}
        for habit, expected in HABITS.items():
            assert f"{tests[habit]['verdict']} {tests[habit]['message']}".startswith(expected[at])
    assert "ZeroDivisionError at a.py:13" in solution["diagnosis"]
    assert "threading.stack_size" in tests["deep"]["doubt"]["remedy"]
    assert "\\r" not in result.out
    wait_until(lambda: not processes_of(desk))


def test_an_old_compiler(desk):
    desk.files(
        {
            "1.in": "",
            "1.out": "1\n",
            "slip.cpp": "int main() {\n  return x;\n}\n",
            "new.cpp": "#include <utility>\nint main() { auto [a, b] = std::make_pair(1, 2); }\n",
            "old.c": '#include <stdio.h>\nmain() { printf("%zu\\n", sizeof(char)); }\n',
        }
    )
    result = desk.judge("run", "slip.cpp", "new.cpp", "old.c", "--json")
    slip, new, old = result.json["solutions"]
    assert (slip["outcome"], new["outcome"], old["outcome"]) == ("failed", "undecided", "passed")
    assert "\nslip.cpp:2:10: error" in slip["message"]
    assert "this machine lacks C++17" in new["message"]


def test_stress_and_its_commands_in_cmd(desk):
    source = '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }'
    desk.files(
        {
            "a $1.cpp": source,
            "brute.py": "print(sum(map(int, input().split())))\n",
            "gen.py": "import random\nprint(random.randint(1, 2 * 10**9), random.randint(1, 2 * 10**9))\n",
        }
    )
    found = desk.judge(
        "stress", "a $1.cpp", "-v", "-n", 500, "--shrink-for", "1s", "--seed", 1, "-t", 20
    )
    assert found.code == 1, found
    difference = re.search(r"expected '\d+', found '-\d+'", found.out)[0]
    assert not re.search(r"\.py (gets a process|starts cold)", found.err)
    assert all(b"\r" not in path.read_bytes() for path in desk.path.glob("failures/**/*.*"))
    again = desk.pasted(re.search("Reproduce  (.*)", found.out)[1] + "  # with a remark")
    assert difference in again.out, again


STATEMENT = """
# Largest

Print the largest of the numbers.

## Input

The first line contains one integer $n$ ($1 \\le n \\le 10$).

The second line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($-9 \\le a_i \\le 9$).

## Output

Print one integer.
"""


def test_stress_from_a_statement(desk):
    desk.files({"a.md": STATEMENT, "a_brute.py": "def solve(a):\n    return max(a)\n"})
    desk.write("a.py", "input()\nprint(max(0, *map(int, input().split())))\n")
    found = desk.judge("stress", "a.py", *PATIENT, "--seed", 1, "-t", 20, "--json")
    assert found.code == 1 and found.json["failure"]["input"] == "1\n-1\n", found


def test_any_word_survives_cmd(desk):
    words = [
        "a b",
        "",
        "1 <= n & m | (k) ^ 2",
        'say "<hi>"',
        "%PATH%",
        "$x`",
        "a b\\",
        'b\\"',
        "5%",
    ]
    script = f"""
        import subprocess, sys
        from judge.model import shell
        words = {words!r}
        if sys.argv[1:]:
            print("same" if shell.as_meant(sys.argv[1:]) == words else sys.argv)
        else:
            line = shell.command("judge", *words).replace("judge", "python echoes.py", 1)
            subprocess.run("cmd", input=shell.remarked(line, "or: so").encode() + b"\\r\\n")
    """
    desk.write("echoes.py", script)
    assert "same" in (result := desk.run(PYTHON, "echoes.py")).out, result


GUESS_CPP = r"""
#include <cstdio>
int main() {
    int low = 1, high;
    char reply = 0;
    for (scanf("%d", &high); reply != '='; ) {
        int guess = (low + high) / 2;
        printf("%d\n", guess), fflush(stdout);
        if (scanf(" %c", &reply) != 1) return 1;
        if (reply == '<') high = guess - 1; else low = guess + 1;
    }
}
"""
TWICE_CPP = r"""
#include <cstdio>
int main() {
    char task[9];
    int x;
    scanf("%s %d", task, &x);
    printf("%d\n", task[0] == 'e' ? x + 1 : x - 1);
}
"""
DIALOGUES = {
    "problems.yaml": """
        problems:
          guess:
            time_limit: 20s
            samples: [{input: "1000 77"}]
            interactor: {path: guess_interactor.py, protocol: testlib}
          twice:
            time_limit: 20s
            samples: [{input: "5"}]
            interactor: twice_interactor.py
    """,
    "guess_interactor.py": """
        import sys
        n, secret = map(int, open(sys.argv[1]).read().split())
        print(" " * 200000, n, flush=True)
        for _ in range(10):
            guess = int(sys.stdin.readline() or sys.exit(1))
            print("=" if secret == guess else "<" if secret < guess else ">", flush=True)
            if guess == secret:
                sys.exit(0)
        sys.exit(1)
    """,
    "twice_interactor.py": """
        def interact(input, launch):
            x = input.int()
            with launch() as first:
                first.send("encode", " " * 200000, x)
                code = first.int()
            with launch() as second:
                second.send("decode", code)
                return second.int() == x
    """,
    "class/ann/guess.cpp": GUESS_CPP,
    "class/ann/twice.cpp": TWICE_CPP,
    "class/Zoë Б/guess.py": "input()\nfor guess in range(70, 78):\n    print(guess, flush=True)\n    input()\n",
    "class/Zoë Б/twice.py": "print(input().split()[1])\n",
    "class/cy/guess.py": "input()\nprint(5, flush=True)\nraise SystemExit(7)\n",
    "class/cy/twice.py": "print(0)\n",
}


def test_grading_dialogues_and_playing_one(desk):
    desk.files(DIALOGUES)
    graded = desk.judge("grade", "class")
    rows = re.findall(r"(?m)^(\S.*?) +([A-Z]+) +\d+ +([A-Z]+) ", graded.out)
    assert rows == [("ann", "AC", "AC"), ("cy", "RE", "WA"), ("Zoë Б", "AC", "AC")], graded
    played = desk.judge("try", "guess", "class\\ann\\guess.cpp", input=b"9\r\n<\r\n=\r\n")
    assert played.code == 0 and re.search(r"5\n.*2\n", played.out), played


def test_typing_at_a_console_that_is_not_utf_8(desk):
    desk.write("a.py", "print(input()[::-1] + '!')\n")
    script = "import ctypes, judge.cli; k = ctypes.windll.kernel32; k.SetConsoleCP(866); k.SetConsoleOutputCP(866); judge.cli.main()"
    ours, theirs = os.openpty()
    tty.setraw(theirs)  # or this system would take the Ctrl-Z, until Wine first reads
    termios.tcsetwinsize(theirs, (50, 200))
    words = (PYTHON, "-c", script, "try", "a.py", "-t", "20s")
    with desk.running(*words, streams=theirs) as process, open(ours, "r+b", 0) as console:
        os.close(theirs)
        read_until(console, rb"Ctrl-Z")
        console.write("дé\r\x1a\r".encode())
        read_until(console, "éд!".encode())
        assert process.wait() == 0


POST = """
import http.client, json, sys
problem = {
    "name": "A. Сумма", "group": "Round 1", "url": "https://example.com/a", "timeLimit": 20000,
    "memoryLimit": 256, "tests": [{"input": "1 2\\n", "output": "3\\n"}], "batch": {"id": "x", "size": 1},
}
connection = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
connection.request("POST", "/", json.dumps(problem), {"Content-Type": "application/json"})
assert connection.getresponse().status == 200
"""
LINGERS = """
import subprocess, sys
subprocess.run([sys.executable, "-c", "import time; time.sleep(600)", __file__, "grandchild"])
"""


def test_a_round_from_listen_to_ctrl_c(desk):
    desk.files({"post.py": POST, "problems.yaml": "problems: {}\n"})
    with desk.running(PYTHON, "-m", "judge", "listen", "--port", 0, "--once", "--json") as server:
        port = read_until(server.stderr, rb"127\.0\.0\.1:(\d+)")[1].decode()
        assert desk.run(PYTHON, "post.py", port).code == 0
        assert "Сумма" in json.dumps(json.loads(server.communicate()[0]), ensure_ascii=False)
    desk.write("a.py", "print(4)\n")

    def lingers():
        return any("grandchild" in one.info["cmdline"] for one in processes_of(desk))

    with desk.running(PYTHON, "-m", "judge", "run", "a.py", "--watch", "-t", "200s") as watch:
        read_until(watch.stdout, rb"\nfailed")
        desk.write("a.py", "print(3)\n")
        read_until(watch.stdout, rb"\npassed")
        desk.write("a.py", LINGERS)
        wait_until(lingers)
        watch.send_signal(signal.SIGINT)  # which Wine makes a Ctrl-C
        assert b"Traceback" not in watch.communicate()[1]
        assert watch.returncode == 130
    wait_until(lambda: not processes_of(desk))
