"""`judge try`."""

import json
import subprocess
import time

import pytest

import judge
from judge.model.problem import Test as Case
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import resolve
from judge.workflows.run.by_hand import PreparedTrial, file_test, split_words

FILES = {
    "problems.yaml": """
        problems:
          a: {input: n, constraints: 1 <= n <= 9, plan: 0, samples: [{input: "1", output: "2"}]}
          b: {dialogues: [], time_limit: 300ms}
    """,
    "a.py": "import sys\nn = int(input())\nprint('n is', n, file=sys.stderr)\nprint(n * 2 + (n == 5))",
    "b.py": "for _ in range(2):\n    print('?', input(), flush=True)",
}
BRUTE = "n = int(input())\nassert n != 6\nprint(2 * n)"


@pytest.fixture(autouse=True)
def contest(desk):
    desk.files(FILES)


def tried(context, input, *words):
    trial = PreparedTrial(
        context, resolve(context, words or ["a.py"], Options(), True), Options(), False
    )
    return trial, trial.on_input(input if isinstance(input, Case) else Case("try", input))


def test_where_the_answer_comes_from(desk, context):
    def outcome(input):
        result = tried(context, input)[1].result
        return result.verdict, result.checked

    assert outcome(b"5") == ("AC", False)
    assert outcome("1\r\n".encode("utf-16")) == ("AC", True)
    desk.write("t/9.out", "7")
    assert outcome(file_test(desk.write("t/9.in", "3"))) == ("WA", True)
    desk.write("a_brute.py", BRUTE)
    assert outcome(b"5") == ("WA", True)
    _, broken = tried(context, b"6")
    assert "a_brute.py failed" in broken.error
    assert (broken.result.checked, broken.result.evidence.output.head) == (False, b"12\n")


def test_an_invalid_input_is_run_but_not_checked_or_saved(desk, context):
    desk.write("a_brute.py", BRUTE)
    trial, done = tried(context, b"10")
    assert done.invalid and not done.conclusion.ok and not done.result.checked
    assert done.result.evidence.output.head == b"20\n"
    assert trial.save(done).saved is None and not (desk.path / "failures").exists()


def test_a_saved_input_is_a_test_of_later_runs(desk, context):
    desk.write("a_brute.py", BRUTE)
    result = desk.judge("try", "a.py", "--save", "--json", input=b"5\n")
    seen = [result.json[key] for key in ("verdict", "output", "answer", "stderr", "valid")]
    assert (result.code, seen) == (1, ["WA", "11\n", "10\n", "n is 5\n", True])
    (desk.path / "a_brute.py").unlink()
    tests = judge.run("a.py")["solutions"][0]["tests"]
    assert sorted(test["verdict"] for test in tests) == ["AC", "WA"]


def test_what_a_person_sees(desk):
    result = desk.judge("try", "a", "a.py", "-", input=b"4")
    assert result.code == 0
    assert result.out.startswith(
        "Output\n  8\nStandard error\n  n is 4\na.py: ran; the output is not checked"
    )
    desk.write("a.py", "(")
    result = desk.judge("try", "a.py", "--json", input=b"")
    assert (result.code, result.json["verdict"]) == (1, "CE")


def test_the_words(context):
    assert split_words(["a", "a.py"]) == (["a", "a.py"], None)
    assert split_words(["a.py", "a"]) == (["a.py"], "a")
    assert split_words(["a", "a.py", "in"]) == (["a", "a.py"], "in")


def test_a_person_may_think_for_longer_than_the_idleness_limit(desk):
    with desk.start("try", "b.py", stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"\x1b1\n")
        assert process.stdout.readline() == b"solution: ? \\x1b1\n"
        time.sleep(2)
        process.stdin.write(b"2\n")
        assert process.wait(60) == 0  # with its input still open
        assert process.stdout.readline() == b"solution: ? 2\n"


def test_the_time_limit_holds_in_a_dialogue(desk):
    desk.write("b.py", "import time\nwhile time.process_time() < 5: pass")
    with desk.start("try", "b.py", "--json", stdin=subprocess.PIPE) as process:
        result = json.loads(process.stdout.read())
    assert (process.returncode, result["verdict"]) == (1, "TLE")
    assert result["message"].startswith("stopped after")


def test_with_an_input_the_interactor_plays(desk, context):
    desk.write("six.py", "input()\nprint(1, 2, 3, 4, 5 if len(input()) > 9 else '', flush=True)")
    _, done = tried(context, b"1 2 3 4 5 6", "sixdraft", "six.py")
    assert done.result.verdict == "WA" and done.result.evidence.transcript
    _, done = tried(context, b"1 1 1", "sixdraft", "six.py")
    assert done.invalid and done.result is None
