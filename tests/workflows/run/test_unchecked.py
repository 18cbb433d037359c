"""Nothing that was not checked looks like a pass."""

from xml.etree import ElementTree

import pytest

import judge

PROBLEM = """
    problems:
      p:
        input: n
        constraints: 1 <= n <= 1000000
        reference: brute.py
        program_time_limit: 0.3s
        plan: 3
        subtasks:
          small: {points: 30, constraints: n <= 9}
          all: {points: 70}
        solutions: {right.py: {verdict: AC, score: 100}}
"""
SLOW = "n = int(input())\nwhile n > 9 and __import__('time').process_time() < 20: pass\nprint(n)"


@pytest.fixture
def slow(desk):
    desk.files({"problems.yaml": PROBLEM, "brute.py": SLOW, "right.py": "print(input())"})
    return desk


def test_unchecked_tests_are_counted_apart_everywhere_and_earn_nothing(slow):
    result = slow.judge("run", "p", "--json", "--junit", "r.xml", "--html", "r.html")
    solution = result.solution
    unchecked = sum(not test["checked"] for test in solution["tests"])
    assert 0 < unchecked == solution["tests_unchecked"] < len(solution["tests"])
    assert (result.code, solution["score"]) == (0, 30)
    assert len(ElementTree.parse(slow.path / "r.xml").findall(".//skipped")) == unchecked
    assert f"and {unchecked} not checked" in (slow.path / "r.html").read_text()
    row = next(line for line in slow.judge("run", "p").out.splitlines() if "right.py" in line)
    checked = len(solution["tests"]) - unchecked
    assert row.split()[1:6] == ["AC?", "AC", "AC?", "30", f"{checked}/{checked}"]
    assert row.endswith("not checked")


def test_a_reference_that_checks_nothing_is_exit_3(slow):
    result = slow.judge("run", "p", "right.py", "--test", "all-3")
    assert result.code == 3
    assert "brute.py is too slow" in result.text


def test_a_reference_that_was_held_up_once_is_tried_again(slow):
    busy = slow.write("busy")
    slow.write(
        "brute.py", SLOW.replace("n > 9", f"n > 9 and __import__('os').path.exists({str(busy)!r})")
    )
    slow.write("wrong.py", "print(min(int(input()), 9))")
    assert slow.judge("run", "p", "wrong.py", "--json").solution["tests_unchecked"]
    busy.unlink()
    assert slow.judge("run", "p", "wrong.py", "--json").solution["verdict"] == "WA"


def test_a_reference_that_runs_out_of_memory_is_not_called_slow(slow):
    slow.write("brute.py", "n = int(input())\nif n > 9: bytearray(1 << 62)\nprint(n)")
    (warning,) = slow.judge("run", "p", "--json").json["warnings"]
    assert "runs out of memory" in warning
    assert "slow" not in warning
    assert "program_time_limit" not in warning


def test_an_input_with_no_answer_has_its_output_shown(desk):
    desk.files({"a.py": "print(7 * int(input()))", "1.in": "1", "1.out": "7", "2.in": "6"})
    result = desk.judge("run", "a.py")
    assert result.code == 0
    assert "a.py: not checked on 2" in result.out
    assert "Output\n  42\n" in result.out
    assert "2.in has no answer" in result.err


CHECKERS = {
    "reads the jury's answer": ("open(sys.argv[3]).read().split() != ['7']", 3, "--protocol boj"),
    "accepts anything": ("0", 4, "1 answer not checked"),
    "takes no tokens for right": (
        "any(t != '7' for t in open(sys.argv[2]).read().split())",
        0,
        "accepts empty output",
    ),
}


@pytest.mark.parametrize("name", CHECKERS)
def test_a_checker_that_accepts_empty_output_is_caught(desk, name):
    rejects, code, words = CHECKERS[name]
    desk.files(
        {
            "a.py": "print(7)",
            "1.in": "1",
            "1.out": "7",
            "spj.py": f"import sys\nsys.exit({rejects})",
        }
    )
    result = desk.judge("run", "a.py", "--checker", "spj.py")
    assert (result.code, words in result.text) == (code, True), result


@pytest.mark.parametrize("name", ["reads the jury's answer", "accepts anything"])
def test_in_stress_too(desk, name):
    desk.files(
        {
            "a.py": "print(8)",
            "brute.py": "print(7)",
            "spj.py": f"import sys\nsys.exit({CHECKERS[name][0]})",
        }
    )
    words = ("--input", "n", "--constraints", "1 <= n <= 9", "--checker", "spj.py", "-n", 3)
    assert desk.judge("stress", "a.py", *words).code == 3


@pytest.mark.parametrize(
    ("name", "try_code"), [("reads the jury's answer", 3), ("accepts anything", 4)]
)
def test_in_try_and_check_too(desk, name, try_code):
    desk.files({"a.py": "print(8)", "1.in": "1", "1.ans": "7", "mine.txt": "8"})
    desk.write("spj.py", f"import sys\nsys.exit({CHECKERS[name][0]})")
    desk.write("problems.yaml", "problems: {p: {checker: spj.py}}")
    tried = desk.judge("try", "p", "a.py", "1.in", "--json")
    assert (tried.code, tried.json["checked"]) == (try_code, False)
    assert desk.judge("check", "p", "1.in", "mine.txt", "1.ans").code == 3


@pytest.mark.parametrize(
    ("picked", "verdicts"), [({"subtask": "small"}, ["AC", None]), ({"test": "1"}, [None, None])]
)
def test_a_subtask_is_not_passed_on_some_of_its_tests(desk, context, picked, verdicts):
    desk.files({"a.py": "print(1)", "t/1.in": "1", "t/1.out": "1", "t/2.in": "2", "t/2.out": "2"})
    subtasks = "{small: {points: 30, tests: '1'}, all: {points: 70}}"
    desk.write("problems.yaml", f"problems: {{p: {{tests: t, subtasks: {subtasks}}}}}")
    (solution,) = judge.run("p", "a.py", **picked)["solutions"]
    assert [subtask["verdict"] for subtask in solution["subtasks"]] == verdicts
    assert solution["subtasks"][1]["score"] == 0


def test_a_checker_that_accepts_anything_is_caught_with_no_reference(desk, context):
    desk.files({"a.py": "print(8)", "1.in": "1", "spj.py": "def misnamed(input, output): pass"})
    assert judge.run("a.py", checker="spj.py")["solutions"][0]["tests_unchecked"] == 1
    result = judge.stress("a.py", checker="spj.py", input="n", constraints="1 <= n <= 9", count=3)
    assert "accepts anything" in result["error"]


def test_a_checker_with_nothing_to_read_on_one_test_still_checks_the_others(desk, context):
    checker = """
        import sys
        n = int(open(sys.argv[1]).read())
        sys.exit(open(sys.argv[2]).read().split()[:n] != ["7"] * n)
    """
    desk.files({"a.py": "print('7 ' * int(input()))", "1.in": "0", "2.in": "2", "spj.py": checker})
    tests = judge.run("a.py", checker="spj.py")["solutions"][0]["tests"]
    assert [test["checked"] for test in tests] == [False, True]


def test_a_stress_that_checks_no_answer_says_so_in_its_files(desk):
    desk.write("a.py", "print(8)")
    words = ("--input", "n", "--constraints", "1 <= n <= 9", "-n", 2)
    assert desk.judge("stress", "a.py", *words, "--junit", "r.xml", "--html", "r.html").code == 0
    assert ElementTree.parse(desk.path / "r.xml").find(".//skipped") is not None
    assert "answers were not checked" in (desk.path / "r.html").read_text()


def test_stress_does_not_blame_the_solution_for_a_checker_that_rejects_the_reference(desk):
    check = "def check(input, output, answer):\n    return output.int() == -5"
    desk.files({"a.py": "print(input())", "slow.py": "print(input())", "c.py": check})
    described = ["--input", "n", "--constraints", "1 <= n <= 3"]
    result = desk.judge("stress", "a.py", "--brute", "slow.py", "--checker", "c.py", *described)
    assert result.code == 3 and "reference" in result.text
