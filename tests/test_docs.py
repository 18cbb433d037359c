"""The manual's examples are run, and the installed package works anywhere."""

import json
import re
import shlex
import subprocess
import sys
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import pytest
from support import ROOT, needs

from judge.formats.strict_yaml import nodes
from judge.formats.yaml import schema

BLOCK = re.compile(r"(?P<lead>[^\n]*)\n\n```(?P<kind>\w+)\n(?P<text>.*?)```", re.S)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ROUND = {
    "A. Best Streak": ("3\n4\n2 -1 3 -5\n2\n-4 -2\n1\n7\n", "4\n-2\n7\n"),
    "B. Odd One": ("3\n5 2 5\n", "2\n"),
    "C. Two Parts": ("5\n", "2 3\n"),
    "D. Guess": ("2\n1\n", "? 1\n! 1\n"),
}
ARRAY = r"The second line contains $n$ integers $a_1, \dots, a_n$ ({} \le a_i \le 10^9$)."
UNPRINTED = {
    "a.md": rf"""
        ## Input
        The first line contains the number of test cases $t$ ($1 \le t \le 100$).

        The first line of each test case contains $n$ ($1 \le n \le 1000$).

        {ARRAY.format("$-10^9")}
        ## Output
        For each test case, print the greatest sum.
    """,
    "b.md": rf"""
        ## Input
        The first line contains $n$ ($1 \le n \le 1000$).

        {ARRAY.format("$1")}

        It is guaranteed that exactly one number occurs an odd number of times.
        ## Output
        Print that number.
    """,
    "c.md": r"""
        ## Input
        The only line contains $n$ ($3 \le n \le 10^9$).
        ## Output
        Print two different positive integers. If there are several answers, print any.
    """,
    "d.md": r"""
        This is an interactive problem.
        ## Interaction
        First read $n$ ($1 \le n \le 100$). To ask, print "? y". To answer, print "! x".

        **Hacks**

        The only line contains two integers $n$ and $x$ ($1 \le x \le n \le 100$).
    """,
    "c.py": "n = int(input())\nprint(n // 2, n - n // 2)",
    "d.py": """
        low, high = 1, int(input())
        while low < high:
            print("?", middle := (low + high) // 2, flush=True)
            low, high = (low, middle) if input() == "1" else (middle + 1, high)
        print("!", low)
    """,
}
CODES = {"passed": 0, "failed": 1, "undecided": 4}


def click_on_the_round(desk):
    """Stands in for the browser, and returns what `judge listen` printed."""
    with desk.start("listen", "--port", 0, "--once") as process:
        try:
            port = int(re.search(rb"127\.0\.0\.1:(\d+)", process.stderr.readline())[1])
            for title, (input, output) in ROUND.items():
                problem = {
                    "name": title,
                    "url": f"https://example.com/{title[0]}",
                    "interactive": title.startswith("D"),
                    "timeLimit": 2000,
                    "memoryLimit": 256,
                    "tests": [{"input": input, "output": output}],
                    "batch": {"id": "round", "size": len(ROUND)},
                }
                with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
                    headers = {"Content-Type": "application/json"}
                    connection.request("POST", "/", json.dumps(problem), headers)
                    assert connection.getresponse().status == 200
            return process.communicate(timeout=60)[0].decode()
        finally:
            process.kill()


def apply_diff(path, diff):
    lines = diff.splitlines(keepends=True)
    old = "".join(line[1:] for line in lines if line[0] != "+")
    new = "".join(line[1:] for line in lines if line[0] != "-")
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def follow_command(desk, command, expected):
    words = shlex.split(command)[1:]
    if words == ["listen"]:
        text = click_on_the_round(desk)
    else:
        if words[0] == "stress":
            words += ["--seed", "1", "-n", "200", "--shrink-for", "100s"]
        result = desk.judge(*words)
        assert result.code == CODES[expected[-1].partition(":")[0]], result
        text = result.out
    shown = iter(text.splitlines())
    assert all(line in shown for line in expected), text


@needs("g++")
def test_the_tutorial(desk):
    desk.files(UNPRINTED)
    commands = 0
    for block in BLOCK.finditer((ROOT / "docs" / "tutorial.md").read_text("utf-8")):
        if block["kind"] == "console":
            for session in re.split(r"(?m)^\$ ", block["text"])[1:]:
                command, *expected = session.splitlines()
                follow_command(desk, command, expected)
                commands += 1
            continue
        name = re.search(r"`(\w+\.\w+)`:$", block["lead"])[1]
        if block["kind"] == "diff":
            apply_diff(desk.path / name, block["text"])
        else:
            desk.write(name, block["text"])
    assert commands == 7


def test_guarding_a_library_from_pytest(desk, monkeypatch):
    text = (ROOT / "docs" / "scripting.md").read_text()
    example = {}
    exec(next(b["text"] for b in BLOCK.finditer(text) if b["kind"] == "python"), example)
    start = "import bisect\ninput()\na, ends = list(map(int, input().split())), []\n"
    driver = (
        start
        + "for x in a:\n    i = bisect.bisect_left(ends, x)\n    ends[i : i + 1] = [x]\nprint(len(ends))"
    )
    brute = (
        start
        + "for x in a:\n    ends.append(1 + max([n for n, y in zip(ends, a) if y < x], default=0))\nprint(max(ends))"
    )
    desk.files({"drivers/lis.py": driver, "drivers/lis_brute.py": brute})
    monkeypatch.chdir(desk.path)
    example["test_longest_increasing_subsequence"]()
    desk.write("drivers/lis.py", driver.replace("_left", "_right"))
    with pytest.raises(AssertionError, match=r"2\\n0 0"):
        example["test_longest_increasing_subsequence"]()


def test_the_yaml_reference_is_complete_and_valid():
    text = (ROOT / "docs" / "problems-yaml.md").read_text()
    assert [key for key in schema.PROBLEM.schema["properties"] if f"`{key}`" not in text] == []
    for example in re.findall(r"```yaml\n(.*?)```", text, re.S):
        kind = (
            schema.PROBLEM
            if example.startswith(("subtasks", "plan", "solutions"))
            else schema.WORKSPACE
        )
        assert kind.read(nodes.parse(example.encode(), "example"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text()) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_wheel_works_in_an_empty_folder(desk):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", desk.path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(desk.path.glob("*.whl"))) as wheel:
        wheel.extractall(desk.path / "site")
    (desk.path / "empty").mkdir()
    desk.env["PYTHONPATH"] = str(desk.path / "site")
    solution = desk.path / "site/judge/bundled/solutions/astral/segments.py"
    assert (
        desk.judge("run", "astral", solution, "--test", "tiny-*", cwd=desk.path / "empty").code == 0
    )
    assert desk.judge("new", "p", "--checker", cwd=desk.path / "empty").code == 0
    (desk.path / "site/judge/bundled/problems.yaml").write_text("problems: {proof: {}}")
    assert "proof" in desk.judge("list", cwd=desk.path / "empty").out
