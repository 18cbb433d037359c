import json
import shlex
import textwrap

import pytest
from support import PATIENT

import judge
from judge.formats import companion
from judge.formats.yaml.workspace import Workspace
from judge.model import caps
from judge.programs.cache import Cache
from judge.statements.reading import read_statement

STATEMENT = """\
# A. Largest

time limit per test 3 seconds

It is guaranteed that the <b>wind</b> is calm.

## Input

The first line contains $n$ ($1 \\le n \\le 9$).

The second line contains $n$ integers $a_1, \\dots, a_n$ ($-9 \\le a_i \\le 9$).

## Output

Print the largest, with an error of at most $10^{-4}$. If there are several answers, print any.

```input1
2
1 5
```

```output1
5
```
"""
UNBOUNDED = STATEMENT.replace("($-9 \\le a_i \\le 9$)", "")
UNREAD = "It is guaranteed that the wind is calm."


@pytest.fixture
def folder(desk):
    desk.files(
        {
            "a.md": STATEMENT,
            "brute.py": "input()\nprint(max(map(int, input().split())))\n",
            "a.py": "input()\nprint(max(0, *map(int, input().split())))\n",
        }
    )
    return desk


def test_stress_from_standard_input_shows_its_doubts_and_can_be_reproduced(folder):
    saved = STATEMENT.replace("\n", "\r\n").encode("utf-16")
    words = ["--statement", "-", "--seed", 1, *PATIENT, "--html", "a.html"]
    result = folder.judge("stress", "a.py", *words, input=saved)
    assert result.code == 4, result
    for shown in (result.out, (folder.path / "a.html").read_text()):
        assert UNREAD in shown and "several answers may be right" in shown
    command = shlex.split(result.out.partition("Reproduce")[2].splitlines()[0])
    assert command[-6:] == ["-t", "3s", "-m", "256MiB", "--checker", "float:0.0001"]
    again = folder.judge(*command[1:], "--json")
    assert again.solution["verdict"] == "WA"


def test_an_entry_keeps_what_was_not_understood(folder):
    added = folder.judge("new", "big", "--statement", "a.md", "-m", "64MiB", "--json")
    assert added.json["unread"] == [UNREAD]
    entry = (folder.path / "problems.yaml").read_text()
    assert f"      # unread: {UNREAD}\n" in entry
    assert "time_limit: 3s\n    memory_limit: 64MiB\n" in entry
    found = folder.judge("stress", "big", "a.py", "--seed", 1, *PATIENT, "--json")
    assert (found.json["failure"]["verdict"], found.json["unread"]) == ("WA", [UNREAD])
    assert [doubt["kind"] for doubt in found.json["doubts"]] == ["several_answers", "unread"]
    assert folder.judge("run", "big", "a.py", "--brute", "brute.py").code == 4


def test_an_entry_keeps_every_caveat(folder):
    said = "The total weight does not exceed $9000$. $n \\oplus 2 > 0$.\n\n## Output"
    text = STATEMENT.replace("## Output", said).replace("$1 \\le n", "$n")
    folder.write(
        "a.md", text.replace("print any.", "print any. If there is none, print -1.").encode()
    )
    caveats = read_statement((folder.path / "a.md").read_text()).caveats
    assert caveats.no_answer and caveats.guesses[0].keeps and any(c.names for c in caveats.unread)
    assert folder.judge("new", "a", "--statement", "a.md").code == 0
    stored = Workspace(folder.path / "problems.yaml").problem("a", Cache(folder.path / "cache"))
    assert stored.stated_caveats == caveats


def test_a_missing_bound_is_assumed_and_shown(folder):
    folder.write("a.md", UNBOUNDED.encode())
    made = folder.judge("gen", "--statement", "a.md")
    assert made.code == 0 and "assumed: 1 <= a <= 5, as in the samples" in made.err
    assert "read as: n; a[n] | 1 <= n <= 9; 1 <= a <= 5" in made.err
    given = folder.judge("gen", "--statement", "a.md", "--constraints", "a = 70; n = 1")
    assert given.out == "1\n70\n"


def test_samples_are_judged_before_there_is_a_brute_force(folder):
    folder.judge("new", "a", "--statement", "a.md")
    result = folder.judge("run", "a.py", "--json")
    assert (result.code, [test["name"] for test in result.solution["tests"]]) == (0, ["sample-1"])
    assert any("no random test is run" in warning for warning in result.json["warnings"])


def test_constraints_add_to_the_statement(folder, monkeypatch):
    monkeypatch.chdir(folder.path)
    narrow = "a >= 0"
    result = judge.stress("a.py", statement="a.md", constraints=narrow, count=10, jobs=1)
    assert (result["ok"], result["unread"]) == (True, [UNREAD])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (UNBOUNDED.partition("```")[0], "a has no bounds"),
        ("x" * (caps.STATEMENT_BYTES + 1), "a.md is over the limit of 1"),
        ("x " * caps.STATEMENT_TEXT, "a.md: its text is over the limit"),
        ("n is 1.\n" * 1501, "over the limit of 1,500 paragraphs"),
        ("", "holds no text"),
    ],
    ids=["no bound", "bytes", "text", "paragraphs", "empty"],
)
def test_a_statement_that_is_not_enough(folder, monkeypatch, text, message):
    monkeypatch.chdir(folder.path)
    folder.write("a.md", text.encode())
    with pytest.raises(judge.ConfigError, match=message):
        judge.stress("a.py", statement="a.md")


def test_atcoders_notation_as_the_input(desk):
    made = desk.judge("gen", "--input", "N; A_1 ... A_N", "--constraints", "N = 3; 7 <= A_i <= 7")
    assert made.out == "3\n7 7 7\n"


def test_a_problem_with_only_samples_gets_a_draft_without_bounds():
    offer = companion.parse(json.dumps({"name": "A", "tests": [{"input": "3\n5 6 7\n"}]}).encode())
    assert offer.entry("a")[0].endswith("# input: |\n#   n\n#   a[n]\n# constraints: |\n")


@pytest.mark.parametrize("name", ["a.md", "A.txt"])
def test_a_statement_is_found_by_its_name(folder, name):
    (folder.path / "a.md").rename(folder.path / name)
    result = folder.judge("run", "a.py", "--json")
    assert [test["name"] for test in result.solution["tests"]] == ["sample-1"]
    assert result.json["time_limit_ms"] == 3000 and f"using {name} as the statement" in result.err
    assert folder.judge("stress", "a.py", "--seed", 1, *PATIENT, "--json").json["failure"]
    tried = folder.judge("try", "a.py", "--json", input=b"1\n99\n")
    assert (tried.code, tried.json["outcome"], tried.json["valid"]) == (4, "undecided", False)


@pytest.mark.parametrize("text", ["", "2\n1 5\n", "Notes: use a segment tree."])
def test_another_file_of_that_name_is_no_statement(desk, text):
    desk.files({"a.txt": text, "a.py": "print(1)", "1.in": "1", "1.out": "1"})
    assert desk.judge("run", "a.py").code == 0


def test_an_entry_from_the_browser_is_filled_in(folder):
    sent = {"name": "A. Big", "timeLimit": 1500, "tests": [{"input": "1\n7\n", "output": "7\n"}]}
    body, _ = companion.parse(json.dumps(sent).encode()).entry("a")
    entry = textwrap.indent(f"a:\n{textwrap.indent(body, '  ')}", "  ")
    folder.write("problems.yaml", f"problems:\n{entry}\n  b: {{title: B}}  # mine\n".encode())
    assert folder.judge("gen", "a").code == 0  # by a.md, which is beside it
    assert "filled in" in folder.judge("new", "a", "--statement", "a.md").out
    shown = folder.judge("show", "a", "--json").json
    assert (shown["title"], shown["time_limit_ms"], len(shown["samples"])) == ("A. Big", 1500, 1)
    text = (folder.path / "problems.yaml").read_text()
    assert "a[n]" in shown["input"] and "# mine" in text and "A guess" not in text
    assert folder.judge("new", "a", "--statement", "a.md").code == 2


@pytest.mark.parametrize(("holds", "code"), [("n < 10**8", 0), ("n == 424242", 4)])
def test_the_reference_may_fail_on_a_test_that_may_not_be_valid(desk, holds, code):
    desk.files(
        {
            "problems.yaml": """
                problems:
                  p:
                    input: n
                    constraints: |
                      1 <= n <= 10^9
                      # unread: n is small enough.
                    samples: [{input: "424242", output: "424242"}]
                    reference: brute.py
            """,
            "brute.py": f"n = int(input())\nassert {holds}\nprint(n)",
            "a.py": "print(input())",
        }
    )
    result = desk.judge("run", "p", "a.py")
    assert result.code == code and "left out as the input may break" in result.text, result
