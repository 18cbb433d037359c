"""`judge stress` and `judge shrink`."""

import signal
import time

import pytest
from support import PATIENT, needs

import judge

RIGHT = "input()\nprint(max(map(int, input().split())))\n"
# Wrong when a value is greater than both of two before it.
WRONG = "input()\nprint(max(list(map(int, input().split()))[:2]))\n"
SMALLEST = "3\n1 1 2\n"
SCRIPT = """
import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 50)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
"""
VALIDATOR = "def validate(input):\n    input.row(input.row(1, 1, 50)[0], 1, 1000)\n"
DESCRIBED = ["--input", "n; a[n]", "--constraints", "1 <= n <= 50; 1 <= a <= 1000"]
IN_C = """
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int n = 10 + rand() % 40;
    printf("%d\\n", n);
    while (n--) printf("%d%c", 1 + rand() % 1000, n ? ' ' : '\\n');
}
"""


@pytest.fixture
def maxima(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.files({"brute.py": RIGHT, "my.py": WRONG, "gen.py": SCRIPT})
    return desk


def failure(solution="my.py", **options):
    usual = {"seed": 1, "count": 500, "jobs": 1, "diagnose": False}
    return judge.stress(solution, **{**usual, **options})["failure"]


def test_found_shrunk_saved_and_replayed(maxima):
    result = maxima.judge("stress", "my.py", "--seed", 1, *PATIENT)
    assert result.code == 1
    assert "using brute.py as the reference" in result.err
    assert "using gen.py as the generator" in result.err
    assert "Input\n  3\n  1 1 2\nOutput\n  1\nAnswer\n  2\n" in result.out
    (saved,) = (maxima.path / "failures" / "my").glob("*.in")
    assert (saved.read_text(), saved.with_suffix(".ans").read_text()) == (SMALLEST, "2\n")

    again = maxima.judge("stress", "my.py", "--json").json
    assert (again["tests_run"], again["failure"]["path"]) == (1, str(saved))
    maxima.files({"0.in": "1\n1\n", "0.out": "1\n"})
    tests = maxima.judge("run", "my.py", "--json").solution["tests"]
    assert [(t["name"], t["verdict"]) for t in tests] == [
        (f"failures/original/{saved.stem}", "WA"),
        ("0", "AC"),
    ]


def test_a_pass_tells_what_was_tried(maxima):
    maxima.write("my.py", RIGHT)
    result = maxima.judge("stress", "my.py", "-n", 30, "--seed", 1)
    assert result.code == 0
    assert "no failure in 30 different inputs with checked answers, of up to " in result.out
    assert "30 tests in all, of 4 B to " in result.out and result.out.endswith("\npassed\n")
    assert judge.stress("my.py", seconds="200ms")["tests_run"] > 0


@pytest.mark.parametrize(
    "draws",
    [
        "from random import *\nn = randrange(3, 40)\na = choices(range(1, 99), k=n)",
        "import random\nr = random.Random(sys.argv[1])\nn = r.choice(range(1, 9))\na = [1 + r.getrandbits(9) for _ in range(n)]",
        "import random, time\nrandom.seed(time.time())\nn = 1 + int(random.random() * 8)\na = [int(random.uniform(1, 99)) for _ in range(n)]",
        "import random\ndef generate(r):\n    return [r.randint(1, 99) for _ in range(r.randint(1, 8))]\na = generate(random.SystemRandom())\nn = len(a)",
    ],
)
def test_a_contestants_script_shrinks_unchanged(maxima, draws):
    maxima.write("gen.py", f"import sys\n{draws}\nprint(n)\nprint(*a)")
    assert failure()["input"] == SMALLEST


def test_on_the_portable_path(maxima, monkeypatch):
    monkeypatch.setenv("JUDGE_PORTABLE", "1")
    maxima.write("gen.py", SCRIPT.replace("1, 50", "1, 3").replace("1, 1000", "1, 99"))
    maxima.write("my.py", "input()\nprint(min(9, max(map(int, input().split()))))")
    assert failure()["input"] == "1\n10\n"


def test_a_generate_function_and_a_description(maxima):
    maxima.write(
        "gen.py",
        "def generate(rng):\n    n = rng.size(1, 999)\n    return f'{n}\\n' + ' '.join(map(str, rng.array(n, 1, 10**9)))",
    )
    assert failure()["input"] == SMALLEST
    maxima.write("other.py", WRONG)
    result = maxima.judge("stress", "other.py", *DESCRIBED, "--seed", 1, *PATIENT, "--json")
    assert result.json["failure"]["input"] == SMALLEST


LONG_RUN = """
import random, sys
q = random.randint(1, 3000)
if q > 40 and hasattr(random.Random(), "tape"):
    sys.exit("too slow to record")
print(q)
live = []
for _ in range(q):
    if live and random.randrange(4) == 3:
        print("-", live.pop(random.randrange(len(live))))
    else:
        live.append(random.randint(1, 10**9))
        print("+", live[-1])
"""


@pytest.mark.slow
def test_a_long_run_of_operations_shrinks_without_being_recorded(maxima, monkeypatch):
    monkeypatch.setattr("judge.inputs.shrink.choices._GUESSES", 0)  # most of the time, to no end
    monkeypatch.setattr("judge.workflows.stress.minimize._ROUND", 5)
    right = "size = 0\nfor _ in range(int(input())):\n    size += int(input()[0] + '1')\n    print(size)"
    wrong = right.replace("print(size)", "print(min(size, 11))")
    maxima.files({"gen.py": LONG_RUN, "brute.py": right, "my.py": wrong})
    assert failure(time_limit=20)["input"] == "12\n" + "+ 1\n" * 12


@needs("gcc")
def test_a_generator_that_cannot_be_recorded(maxima):
    maxima.files({"g.c": IN_C, "v.py": VALIDATOR, "a.py": WRONG, "b.py": WRONG})
    assert failure("a.py", generator="g.c", validator="v.py")["input"] == SMALLEST
    result = maxima.judge(
        "stress", "b.py", "--generator", "g.c", "-n", 1000, "--shrink-for", "500ms", "--json"
    )
    assert "no input is made up" in result.err
    assert int(result.json["failure"]["input"].split()[0]) >= 10


@pytest.mark.parametrize("words", [DESCRIBED, ["--validator", "v.py"]])
def test_shrinking_a_given_input(maxima, words):
    (maxima.path / "gen.py").unlink()
    maxima.files(
        {"v.py": VALIDATOR, "big": "8\r\n500 77 3 9 41 903 12 6", "fine": "1\n1\n", "bad": "2\n1\n"}
    )
    result = maxima.judge("shrink", "my.py", "big", *words, "--shrink-for", "200s", "--json")
    assert result.json["failure"]["input"] == SMALLEST
    assert [maxima.judge("shrink", "my.py", name, *words).code for name in ("fine", "bad")] == [
        0,
        2,
    ]


def test_the_same_failure_for_any_number_of_jobs(maxima):
    results = []
    for jobs in (1, 3):
        maxima.write(
            f"{jobs}.py",
            "input()\nbest = max(map(int, input().split()))\nprint(best + (best % 29 == 23))",
        )
        result = judge.stress(f"{jobs}.py", seed=5, count=1000, jobs=jobs, diagnose=False)
        results.append((result["tests_run"], result["failure"]["input"]))
    assert results[0] == results[1]
    assert results[0][0] > 1


def test_the_checker_decides_and_needs_no_reference(maxima):
    maxima.write(
        "c.py",
        "def check(input, output, answer):\n    a = input.ints(input.int())\n    return output.int() in a\n",
    )
    maxima.write("brute.py", "raise SystemExit('must not run')")
    assert failure(checker="c.py", count=20) is None
    maxima.files({"my.py": "print(1)", "brute.py": RIGHT})  # a rejection is tried on it too
    assert failure(checker="c.py").items() >= {"input": "1\n2\n", "answer": None}.items()


def test_with_neither_it_hunts_for_crashes_and_says_so(maxima):
    (maxima.path / "brute.py").unlink()
    result = maxima.judge("stress", "my.py", "-n", 5)
    assert (result.code, "answers were not checked" in result.out) == (0, True)
    maxima.write("my.py", "assert int(input()) < 4")
    assert failure().items() >= {"verdict": "RE", "input": "4\n1 1 1 1\n"}.items()


def test_a_hang_shrinks_and_outlasts_the_budget(maxima):
    maxima.write("my.py", "import time\nwhile time.process_time() < 9:\n    pass")
    assert (
        failure(time_limit=0.35, seconds=0.1, count=None).items()
        >= {"verdict": "TLE", "input": "1\n1\n"}.items()
    )


def test_the_largest_size_comes_early(maxima):
    maxima.write("my.py", "assert int(input()) < 5000\nprint(max(map(int, input().split())))")
    words = [
        "--input",
        "n; a[n]",
        "--constraints",
        "1 <= n <= 5000; 1 <= a <= 9",
        "--shrink-for",
        "0.01",
    ]
    result = maxima.judge("stress", "my.py", *words, "--seed", 1, "-n", 1000, "--json").json
    assert result["failure"]["verdict"] == "RE"
    assert result["tests_run"] < 100


def test_a_slow_reference_is_no_failure(maxima):
    maxima.write(
        "brute.py",
        "import time\nif int(input()) > 8:\n    while time.process_time() < 30:\n        pass\nprint(max(map(int, input().split())))",
    )
    maxima.write("my.py", RIGHT)
    result = judge.stress("my.py", count=100, seed=1, jobs=1)
    assert result["ok"]
    assert 20 < result["answers_checked"] < result["tests_run"] == 100
    assert "too slow" in result["warnings"][0]


@pytest.mark.parametrize(
    ("name", "text"), [("brute.py", "1 / 0"), ("gen.py", "print(0)"), ("gen.py", "exit(1)")]
)
def test_a_broken_problem_is_je_with_the_seed(maxima, name, text):
    maxima.files({name: text, "v.py": VALIDATOR})
    result = maxima.judge("stress", "my.py", "--validator", "v.py", "--seed", 0, "--json")
    assert (result.code, result.json["failure"]["verdict"]) == (3, "JE")
    assert name in result.json["error"]
    assert "(seed 1," in result.json["error"]
    assert not (maxima.path / "failures").exists()


def test_a_generator_that_ignores_its_seed(maxima):
    maxima.files({"my.py": RIGHT, "gen.py": SCRIPT.replace("int(sys.argv[1])", "42")})
    assert "same input for every seed" in judge.stress("my.py", count=20)["doubts"][0]["message"]


def test_a_flaky_solution(maxima):
    # It fails until a set moment, which is after the search and before the confirmation.
    from judge.workflows.stress import minimize

    flag = maxima.write("flag.py", "")
    maxima.write("my.py", f"import os\nassert not os.path.exists({str(flag)!r})\n" + RIGHT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(minimize.Minimizer, "shrink", lambda *_: flag.unlink())
        assert failure().items() >= {"verdict": "RE", "flaky": True}.items()


def test_a_failure_only_in_a_warm_fork_is_none(maxima):
    maxima.write("my.py", "import sys\nassert sys._getframe().f_back is None\n" + RIGHT)
    assert failure(count=3) is None


def test_ctrl_c_while_shrinking_keeps_the_best(maxima):
    log = maxima.path / "log"
    maxima.write(
        "v.py",
        f"import time\ndef validate(input):\n    open({str(log)!r}, 'a').write('x')\n    time.sleep(0.2)\n    input.ints(input.int())",
    )
    maxima.write("big", "40\n" + " ".join(map(str, range(100, 140))))
    (maxima.path / "gen.py").unlink()
    process = maxima.start("shrink", "my.py", "big", "--validator", "v.py", "--shrink-for", "100s")
    for _ in range(1200):
        if log.exists() and len(log.read_text()) > 4:
            break
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    out, _ = process.communicate(timeout=60)
    assert process.returncode == 130
    assert b"interrupted" in out
    (saved,) = (maxima.path / "failures" / "my").glob("*.in")
    assert 3 <= int(saved.read_text().split()[0]) < 40


def test_a_generator_that_counts_on_large_draws_is_not_blamed(maxima):
    maxima.files(
        {
            "my.py": RIGHT,
            "gen.py": "from random import *\nprint(5)\nprint(*sample(range(randint(1, 10**9)), 5))",
        }
    )
    assert failure(count=10) is None


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_reference_that_hangs_on_the_least_input_still_checks_the_rest(maxima, jobs):
    maxima.write(
        "brute.py",
        "import time\nn = int(input())\nwhile not n and time.process_time() < 9:\n    pass\nprint(n)",
    )
    maxima.write("my.py", "print(0)")
    maxima.write("gen.py", "def generate(rng):\n    return str(rng.size(0, 100))")
    assert failure(count=30, jobs=jobs, time_limit=1)["input"] == "1\n"


def test_a_reference_that_changes_its_answer_is_je(maxima):
    maxima.files({"my.py": RIGHT, "brute.py": "import os\nprint(os.urandom(8).hex())"})
    found = failure()
    assert (found["verdict"], "brute.py gives both" in found["message"]) == ("JE", True)


def test_a_reference_that_changes_its_answer_fails_nobody_in_run_or_try(desk):
    desk.files({"my.py": "print(1)", "brute.py": "import os\nprint(os.urandom(8).hex())"})
    keys = "input: n, constraints: 1 <= n <= 9, plan: 2, reference: brute.py"
    desk.write("problems.yaml", f"problems: {{p: {{{keys}}}}}")
    for result in desk.judge("run", "p", "my.py"), desk.judge("try", "p", "my.py", input=b"3\n"):
        assert result.code == 3 and "brute.py gives both" in result.text, result


def test_saved_failures_keep_to_their_solution_and_follow_the_reference(maxima):
    maxima.files({"A/main.py": RIGHT, "A/gen.py": SCRIPT, "A/brute.py": "print(-1)"})
    assert failure("A/main.py")["path"].startswith(str(maxima.path / "failures" / "A" / "main"))
    maxima.files({"B/main.py": "print(7)", "B/1.in": "", "B/1.out": "7", "A/brute.py": RIGHT})
    assert judge.run("B/main.py")["ok"]
    assert failure("A/main.py", count=1) is None
    assert judge.run("A/main.py")["ok"]


def test_a_subtask_leaves_out_other_saved_failures(maxima):
    maxima.write("failures/p/old.in", SMALLEST)
    maxima.write(
        "problems.yaml",
        """
        problems:
          p:
            input: "n\\na[n]"
            constraints: 1 <= n, a <= 9
            subtasks: {two: {points: 1, constraints: n <= 2}}
        """,
    )
    assert judge.stress("p", "my.py", subtask="two", count=10)["ok"]
    assert not judge.stress("p", "my.py", count=10, diagnose=False)["ok"]
