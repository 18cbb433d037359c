"""The format's own tools on exported packages. `.ci/install-package-tools` installs them."""

import os
import subprocess
from pathlib import Path

import pytest
from support import ROOT

HOME = Path(os.environ.get("JUDGE_PACKAGE_TOOLS", ROOT / ".venv/package-tools"))
# Each tool renders the statement, and feeds the validators a hundred pieces of junk. That takes
# minutes in all, so as a rule only the plain problem is rendered, and only problemtools feeds it.
WHOLE = bool(os.environ.get("JUDGE_WHOLE_VERIFICATION"))
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (HOME / "ready").exists(), reason="the package tools are not installed"),
]

PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"
)
FILES = {
    "problems.yaml": """
        problems:
          plain:
            title: Sums & 1% more
            author: Ada Lovelace and Émile Borel
            statement: plain.md
            input: n; a[n]
            constraints: 1 <= n <= 5; 1 <= a <= 9
            samples: [{input: "2\\n1 2", output: "3"}]
            plan: 0
            tests: lists
            reference: sums.py
            solutions: {first.py: WA, crash.py: [RE, TLE]}
          checker:
            author: Ada Lovelace
            statement: checker.html
            input: n
            constraints: 2 <= n <= 9
            checker: split.py
            samples: [{input: "4"}]
            plan: 0
            tests: numbers
            solutions: {halves.py: AC, ones.py: WA}
          interactive:
            statement: interactive.tex
            input: n
            constraints: 2 <= n <= 9
            interactor: ask.py
            samples: [{input: "4"}]
            plan: 0
            tests: numbers
            solutions: {echo.py: AC, ones.py: WA}
          scored:
            input: n
            constraints: 2 <= n <= 9
            checker: share.py
            samples: [{input: "4"}]
            plan: 0
            tests: numbers
            subtasks:
              small: {points: 40, constraints: n <= 4}
              all: {points: 60, requires: [small]}
            solutions: {echo.py: AC, capped.py: {subtasks: [small], score: 70}, ones.py: WA}
    """,
    "plain.md": """
        # Sums & 1% more

        Add $n$ numbers, 100% of them: a_1 + a_2 ≤ 2*10^5, {really} #1 ~ `x\\y`, if a<b and c>d.

        ![A dot](a%20dot.png)

        ## Input

        - $1 \\le n \\lt 6$, **always**

        | Size | Сумма |
        |---|---|
        | $|a|$ | $$\\sum_i a_i$$ |

        ```
        n
        a_1 ... a_n
        ```
    """,
    "a dot.png": PICTURE,
    "checker.html": "<h1>Split</h1><p>Split <var>n</var> in two.<br>Use <b>any</b> \\(a+b\\).",
    "interactive.tex": "\\problemname{Echo}\nSay $n$ again.\n",
    "lists/1.in": "3\n4 4 2\n",
    "numbers/1.in": "8\n",
    "sums.py": """
        def solve(a):
            return sum(a)

        def valid(a):
            return a != [9]
    """,
    "first.py": "input()\nprint(input().split()[0])\n",
    "crash.py": "print(1 // 0)\n",
    "split.py": "def check(n, output):\n    return output.int(1, n) + output.int(1, n) == n\n",
    "halves.py": "n = int(input())\nprint(n // 2, n - n // 2, '')\n",
    "ones.py": "print(1, 1)\n",
    "ask.py": "def interact(n, solution):\n    solution.send(n)\n    return solution.int() == n\n",
    "echo.py": "print(input())\n",
    "share.py": "def check(n, output):\n    return {4: 0.5, n: 1}.get(output.int(), 0)\n",
    "capped.py": "print(min(4, int(input())))\n",
}


def without_network(desk, tool, *args):
    scratch = desk.path / "scratch"
    scratch.mkdir(exist_ok=True)
    command = ["unshare", "-n" if os.geteuid() == 0 else "-rn", HOME / "bin" / tool, *args]
    done = subprocess.run(
        command,
        cwd=desk.path / "export",
        env={**os.environ, "TMPDIR": str(scratch), "XDG_CONFIG_HOME": str(scratch)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stdout
    print(done.stdout)


KINDS = pytest.mark.parametrize("kind", ["plain", "checker", "interactive", "scored"])


@KINDS
def test_problemtools_finds_no_error(desk, kind):
    desk.files(FILES)
    assert desk.judge("export", kind, "--format", "legacy").code == 0
    parts = () if WHOLE or kind == "plain" else ("-p", "config", "graders", "data", "submissions")
    without_network(desk, "verifyproblem", kind, *parts)


@KINDS
def test_bapctools_finds_no_error_and_gives_no_warning(desk, kind):
    desk.files(FILES)
    assert desk.judge("export", kind).code == 0
    parts = [["validate", "--input", "--answer"], ["run"], *[["pdf"]] * (kind == "plain")]
    for part in [["all"]] if WHOLE else parts:
        without_network(desk, "bt", *part, "--problem", kind, "--no-bar")
