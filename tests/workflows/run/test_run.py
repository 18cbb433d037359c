"""`judge run`, `gen`, `check` and `list`."""

import os
import pty
import shlex
from xml.etree import ElementTree

import pytest

import judge

SUM = "print(sum(map(int, input().split())))\n"
GENERATED = """
problems:
  p:
    generator: gen.py
    validator: gen.py
    reference: right.py
    plan: 4
"""
GENERATOR = """
def generate(rng, top=100):
    return f"{rng.size(1, top)} {rng.randint(1, 9)}"

def validate(input, top=100):
    input.row(2, 1, max(top, 9))
"""


@pytest.fixture
def sums(desk):
    desk.files({"right.py": SUM, "1.in": "1 2\n", "1.out": "3\n", "2.in": "5 5\n", "2.ans": "10\n"})
    desk.files({"10.in": "0 0\n", "10.out": "0\n"})
    return desk


@pytest.fixture
def generated(desk):
    desk.files({"problems.yaml": GENERATED, "gen.py": GENERATOR, "right.py": SUM})
    return desk


def test_the_json_document(sums):
    result = sums.judge("run", "right.py", "--json")
    assert result.code == 0
    assert result.json.items() >= {"schema": 1, "problem": "right", "ok": True}.items()
    assert result.solution.items() >= {"path": "right.py", "verdict": "AC", "score": None}.items()
    tests = result.solution["tests"]
    assert [test["name"] for test in tests] == ["1", "2", "10"]
    assert list(tests[0]) == [
        "name",
        "verdict",
        "cpu_ms",
        "wall_ms",
        "memory_kib",
        "message",
        "checked",
        "doubt",
        "machine",
    ]


def test_the_first_failure_in_test_order_decides(sums):
    sums.write("a.py", "import time\nif input() == '1 2':\n    time.sleep(0.3)\nelse:\n    exit(1)")
    solution = judge.run(sums.path / "a.py", jobs=3, diagnose=False)["solutions"][0]
    assert (solution["verdict"], [t["verdict"] for t in solution["tests"]]) == (
        "WA",
        ["WA", "RE", "RE"],
    )


def test_a_failure_is_explained_and_can_be_reproduced(sums):
    sums.write("my a.py", "import sys\nprint('[/red]\\x1b[2J', file=sys.stderr)\nprint(3)")
    result = sums.judge("run", "my a.py", "-t", "1500ms")
    assert result.code == 1
    assert (
        "WA on 2: line 1, token 1: expected '10', found '3'\nInput\n  5 5\nOutput\n  3\nAnswer\n  10\n"
        in result.out
    )
    assert "[/red]\\x1b[2J" in result.out
    assert "\x1b" not in result.text
    command = result.out.partition("Reproduce")[2].splitlines()[0].strip()
    assert command == "judge run 'my a.py' --test 2 -t 1.5s"
    again = sums.judge(*shlex.split(command)[1:], "--json")
    assert [(t["name"], t["verdict"]) for t in again.solution["tests"]] == [("2", "WA")]


@pytest.mark.parametrize("plain", [False, True])
def test_on_a_terminal(sums, plain):
    sums.write("a.py", "import time\ntime.sleep(0.3)\n" + SUM)
    ours, theirs = pty.openpty()
    process = sums.start(
        "run", "a.py", stdout=theirs, stderr=theirs, env={"TERM": "xterm", "NO_COLOR": "1" * plain}
    )
    assert process.wait(60) == 0
    screen = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"\r[" in screen  # the progress bar
    assert (b"\x1b" not in screen) == plain


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["astrl"], "did you mean 'astral'?"),
        (["gone.cpp"], "gone.cpp: no such file"),
        (["empty/a.py"], "there are no tests"),
        (["right.py", "--input", "n", "--constraints", "1 <= n <= 5"], "has no answer"),
        (["right.py", "--test", "3"], "there is no test '3'"),
        (["right.py", "--checker", "flaot"], "did you mean 'float'?"),
        (["1.in"], "no language has the extension '.in'"),
    ],
)
def test_bad_use_is_exit_2_with_a_document(sums, words, message):
    sums.files({"empty/a.py": SUM})
    result = sums.judge("run", *words, "--json")
    assert (result.code, result.json["ok"]) == (2, False)
    assert message in result.err


def test_each_solution_in_a_folder_gets_its_own_tests(desk):
    desk.files(
        {
            "a.py": "print(1)",
            "b.py": "print(2)",
            "a1.in": "",
            "a1.out": "1",
            "b1.in": "",
            "b1.out": "2",
        }
    )
    assert [test["name"] for test in desk.judge("run", "b.py", "--json").solution["tests"]] == [
        "b1"
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / 0", "crashed at c.py:3: ZeroDivisionError"),
        ("sys.exit(0)", "SystemExit"),
        ("os._exit(0)", "ended the process"),
        ("time.sleep(30)", "did not finish within 0.5 s"),
        ("sum(range(3 * 10**9))", "did not finish within 0.5 s"),
        ("input.ints(3)", "the input, line 1"),
        ("return 'wrong'", "it returned 'wrong'"),
        ("return False", "rejects the output of the reference"),
    ],
)
def test_a_broken_checker_is_je_once(generated, body, message):
    generated.write("c.py", f"import os, sys, time\ndef check(input, output):\n    {body}\n")
    generated.write(
        "problems.yaml", GENERATED + "    checker: c.py\n    program_time_limit: 0.5s\n"
    )
    result = generated.judge("run", "p", "right.py", "right.py")
    assert result.code == 3
    assert result.text.count(message) == 1, result
    assert "the checker c.py" in result.out


def test_a_checker_may_print_and_give_partial_points(desk):
    desk.write(
        "c.py",
        "def check(input, output):\n    print('debug')\n    return output.int() / input.int()\n",
    )
    desk.files(
        {
            "a.py": "print(2)",
            "t/a1.in": "2",
            "t/a2.in": "4",
            "t/b1.in": "2",
            "t/b2.in": "8",
            "t/c1.in": "2",
        }
    )
    desk.write(
        "problems.yaml",
        """
        problems:
          p:
            tests: t
            checker: c.py
            subtasks:
              a: {points: 40, tests: a*}
              b: {points: 40, tests: b*, scoring: sum}
              c: {points: 20, tests: c*, requires: a}
        """,
    )
    solution = desk.judge("run", "p", "a.py", "--json").solution
    assert [subtask["score"] for subtask in solution["subtasks"]] == [20, 25, 0]
    assert (solution["verdict"], solution["score"]) == ("WA", 45)
    picked = desk.judge("run", "p", "a.py", "--subtask", "b", "--json").solution
    assert [test["name"] for test in picked["tests"]] == ["b1", "b2"]


def test_subtasks_that_only_add_constraints(desk):
    desk.files({"right.py": "print(input())", "small.py": "print(min(int(input()), 5))"})
    desk.write(
        "problems.yaml",
        """
        problems:
          p:
            input: n
            constraints: 1 <= n <= 1000
            reference: right.py
            subtasks:
              small: {points: 30, constraints: n <= 5}
              full: {points: 70}
            solutions:
              small.py: {verdict: WA, score: 30}
        """,
    )
    assert desk.judge("run", "p").code == 0
    desk.write("small.py", "print(min(int(input()), 4))")
    result = desk.judge("run", "p")
    assert result.code == 1
    assert "expected 30 points, not 0" in result.out


def test_generation_is_deterministic_cached_and_follows_its_sources(generated):
    def tests(*words):
        out = generated.path / f"out{len(list(generated.path.glob('out*')))}"
        assert generated.judge("gen", "p", "--out", out, *words).code == 0
        return {path.name: path.read_text() for path in out.iterdir()}

    generated.write(
        "gen.py", "import extra\n" + GENERATOR.replace("rng.randint(1, 9)", "extra.draw(rng)")
    )
    log = generated.path / "log"
    generated.write(
        "extra.py",
        f"def draw(rng):\n    open({str(log)!r}, 'a').write('x')\n    return rng.randint(1, 9)",
    )
    first = tests()
    assert first["random-4.in"].startswith("100 ")
    assert int(first["random-4.ans"]) == sum(map(int, first["random-4.in"].split()))
    assert tests() == first
    assert log.read_text() == "xxxx"
    assert tests("--seed", 5) != first
    generated.write("extra.py", "def draw(rng):\n    return 7")
    assert tests()["random-4.in"] == "100 7\n"


def test_an_invalid_generated_test_is_je(generated):
    generated.write("gen.py", GENERATOR.replace("rng.randint(1, 9)", "0"))
    result = generated.judge("run", "p", "right.py", "--json")
    assert (result.code, result.solution["verdict"]) == (3, "JE")
    assert "made an invalid test (seed 1, size 0): line 1, column 3" in result.json["error"]


def test_a_slow_reference_leaves_large_answers_unchecked(generated):
    generated.write(
        "slow.py",
        "import time\na, b = map(int, input().split())\nwhile a == 100 and time.process_time() < 9:\n    pass\nprint(a + b)",
    )
    generated.write(
        "problems.yaml", GENERATED.replace("right.py", "slow.py") + "    program_time_limit: 0.3s\n"
    )
    result = generated.judge("run", "p", "right.py")
    assert result.code == 0
    assert "only the limits are checked" in result.err
    assert "not checked" in result.out
    assert generated.judge("run", "p", "right.py", "--test", "random-4").code == 3


def test_time_outs_skip_the_rest_unless_all_are_wanted(desk):
    desk.files({f"{n}.{kind}": "1" for n in range(6) for kind in ("in", "out")})
    desk.write("a.py", "import time\nwhile time.process_time() < 5:\n    pass")
    solution = desk.judge("run", "a.py", "-t", "50ms", "--json").solution
    assert (len(solution["tests"]), solution["tests_not_run"]) == (3, 3)
    assert len(desk.judge("run", "a.py", "-t", "50ms", "--all", "--json").solution["tests"]) == 6


def test_gen_and_check(generated):
    text = generated.judge("gen", "p", "--seed", 3, "--size", "max").out
    assert text.startswith("100 ")
    generated.files(
        {"in": text, "bad": "1 2 3\n", "right": str(sum(map(int, text.split()))), "wrong": "0"}
    )
    codes = [
        generated.judge("check", "p", *words).code
        for words in (["in"], ["in", "right"], ["in", "wrong"], ["in", "wrong", "wrong"])
    ]
    assert codes == [0, 0, 1, 0]
    result = generated.judge("check", "p", "bad", "--json")
    assert (result.code, result.json["valid"]) == (1, False)
    assert result.json["message"] == "line 1, column 1: expected 2 values on this line, found 3"


def test_a_workspace_is_found_from_below_and_its_names_win(desk):
    desk.files({"problems.yaml": "problems:\n  astral: {title: Mine}\n", "sub/.keep": ""})
    problems = desk.judge("list", "--json", cwd=desk.path / "sub").json["problems"]
    assert [(p["name"], p["title"]) for p in problems][:2] == [
        ("astral", "Mine"),
        ("mastermind", "Mastermind II"),
    ]


def test_junit(sums):
    sums.files({"a<&.py": "print('\\x00]]>' if input() == '5 5' else 3)", "ce.py": "("})
    assert sums.judge("run", "right.py", "a<&.py", "ce.py", "--junit", "out/j.xml").code == 1
    root = ElementTree.parse(sums.path / "out/j.xml").getroot()
    assert [(s.get("name"), s.get("tests"), s.get("failures")) for s in root] == [
        ("right.py", "3", "0"),
        ("a<&.py", "3", "2"),
        ("ce.py", "1", "1"),
    ]
    assert set(root.attrib) == {"name", "tests", "failures", "errors", "time"}
    assert "\\x00]]>" in root.find(".//failure").get("message")


def test_the_api_returns_what_json_prints(sums, monkeypatch):
    def shape(value):
        if isinstance(value, dict):
            return {
                k: shape(v)
                for k, v in value.items()
                if k not in ("cpu_ms", "wall_ms", "memory_kib")
            }
        return [shape(item) for item in value] if isinstance(value, list) else (type(value), value)

    monkeypatch.chdir(sums.path)
    assert shape(judge.run("right.py", time_limit="3s")) == shape(
        sums.judge("run", "right.py", "-t", 3, "--json").json
    )
    with pytest.raises(judge.ConfigError, match="1000ms"):
        judge.run("right.py", time_limit=1000)


def test_a_reference_may_print_where_solutions_write_a_file(generated):
    generated.write("problems.yaml", GENERATED + "    output_file: x.out\n")
    generated.write("file.py", "print(sum(map(int, input().split())), file=open('x.out', 'w'))")
    result = generated.judge("run", "p", "file.py", "right.py", "--json")
    assert result.verdicts == {"file.py": "AC", "right.py": "WA"}
    generated.write("right.py", "")
    assert generated.judge("run", "p", "file.py").code == 3


def test_a_description_alone_gives_its_edge_cases_with_any_plan(desk):
    desk.write(
        "problems.yaml", "problems:\n  p: {input: n, constraints: 1 <= n <= 10^9, plan: 1}\n"
    )
    assert desk.judge("gen", "p", "--out", "out").code == 0
    assert {path.read_text() for path in (desk.path / "out").iterdir()} >= {"1\n", "1000000000\n"}
    assert desk.judge("verify", "p").code == 0
