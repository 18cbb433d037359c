"""A quick start never changes a result."""

import pytest

import judge
from judge.quickstart import audit
from judge.workflows.stress.minimize import Minimizer

RIGHT = "input()\nprint(max(map(int, input().split())))\n"
DESCRIBED = {"input": "n; a[n]", "constraints": "1 <= n <= 50; 1 <= a <= 1000"}
WORDS = ["--input", DESCRIBED["input"], "--constraints", DESCRIBED["constraints"]]
# A cold Python program has no frame below its own.
QUICK = "import sys\nquick = sys._getframe().f_back is not None\n"
READ = "n = int(input())\nbest = max(map(int, input().split()))\n"


@pytest.fixture
def maxima(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.write("brute.py", RIGHT)
    return desk


def stress(**options):
    usual = {"seed": 1, "count": 60, "jobs": 1, "diagnose": False, **DESCRIBED}
    return judge.stress("my.py", **{**usual, **options})


def test_a_failure_only_in_a_quick_run_is_none(maxima):
    maxima.write("my.py", QUICK + READ + "print(best + (quick and n > 5))")
    result = maxima.judge("stress", "my.py", *WORDS, "-n", 30, "--seed", 1, "-j", 1, "-v")
    assert result.code == 0
    assert "my.py starts cold for each test" in result.err


def test_a_reference_that_is_wrong_only_in_a_quick_run_blames_nobody(maxima):
    maxima.files({"my.py": RIGHT, "brute.py": QUICK + READ + "print(best + (quick and n > 5))"})
    assert stress(count=30)["failure"] is None


def test_the_first_tests_are_run_cold(maxima):
    maxima.write("my.py", QUICK + READ + "print(best + (not quick))")
    assert stress()["tests_run"] == 1


def test_later_audits_find_what_passes_only_in_a_quick_run(maxima, monkeypatch):
    maxima.write("my.py", QUICK + READ + "print(best + (not quick and n > 2))")
    monkeypatch.setattr(audit, "_SHARE", 1)
    monkeypatch.setattr(Minimizer, "shrink", lambda *_: None)
    result = stress(count=500)
    assert (result["failure"]["verdict"], result["failure"]["flaky"]) == ("WA", False)


def test_a_thread_falls_back_and_says_so_when_asked(maxima):
    maxima.write(
        "my.py", f"import threading\nthreading.Thread(target=exec, args=[{RIGHT!r}]).start()"
    )
    words = ["stress", "my.py", *WORDS, "-n", 10, "-j", 1]
    told, quiet = maxima.judge(*words, "-v"), maxima.judge(*words)
    assert (told.code, quiet.code) == (0, 0)
    assert "my.py gets a process for each test, as it starts a thread" in told.err
    assert "thread" not in quiet.err


def test_a_rerun_is_confined(maxima):
    secret = maxima.write("failures/other/x.ans", "1")
    maxima.write("my.py", QUICK + READ + f"if quick:\n    open({str(secret)!r})\nprint(best)")
    result = maxima.judge("stress", "my.py", *WORDS, "-n", 3, "-j", 1, "-v")
    assert "a quick run differed" in result.err


def test_no_input_is_run_twice(maxima):
    log = maxima.path / "log"
    maxima.write(
        "check.py",
        f"def check(input, output):\n    print(input.int(), output.int(), file=open({str(log)!r}, 'a'))",
    )
    maxima.files(
        {
            "my.py": "print(input())",
            "gen.py": "def generate(rng):\n    return str(rng.randint(1, 20))",
        }
    )
    result = judge.stress("my.py", checker="check.py", seed=1, count=400, jobs=1, diagnose=False)
    assert (result["tests_run"], result["distinct_inputs"]) == (400, 20)
    assert len(log.read_text().splitlines()) < 60  # with the audits of the solution and the checker


def stored_tests(desk):
    for number in range(1, 13):
        desk.files({f"{number}.in": f"{number}\n", f"{number}.out": f"{number}\n"})


def verdicts():
    tests = judge.run("my.py", jobs=1, diagnose=False)["solutions"][0]["tests"]
    return [test["verdict"] for test in tests]


def test_run_confirms_a_failure_cold(maxima):
    stored_tests(maxima)
    maxima.write("my.py", QUICK + "n = int(input())\nprint(n + (quick and n == 11))")
    assert verdicts() == ["AC"] * 12


def test_a_failure_in_a_subtask_that_is_not_yet_lost_is_confirmed(maxima):
    for number in range(1, 13):
        maxima.files({f"t/{number}.in": f"{number}\n", f"t/{number}.out": f"{number}\n"})
    maxima.write(
        "problems.yaml",
        "problems: {p: {tests: t, subtasks: {a: {points: 1, tests: ['?']}, b: {points: 2, tests: ['1?']}}}}",
    )
    maxima.write("my.py", QUICK + "n = int(input())\nprint(n + (n == 1 or (quick and n == 11)))")
    assert judge.run("p", "my.py", jobs=1, diagnose=False)["solutions"][0]["score"] == 2


def test_run_judges_all_again_once_a_fork_has_differed(maxima):
    stored_tests(maxima)
    maxima.write("my.py", QUICK + "n = int(input())\nprint(n + (n == (11 if quick else 9)))")
    assert verdicts() == ["AC"] * 8 + ["WA"] + ["AC"] * 3


def test_an_audit_learns_what_starting_costs():
    checked = audit.Audit()
    cold, quick = audit.Observation("a", 0.25, 900), audit.Observation("a", 0.05, 100)
    assert checked.run_both(lambda: cold, lambda: quick, lambda run: run) == (cold, False)
    assert (checked.start_cpu, checked.start_memory) == (0.2, 800)


@pytest.mark.parametrize("cold, differs", [("aa", True), ("ac", False)], ids=["steady", "random"])
def test_an_audit_blames_a_quick_start_only_if_cold_ones_agree(cold, differs):
    outputs = iter(cold)
    found = audit.Audit().run_both(
        lambda: next(outputs), lambda: "b", lambda output: audit.Observation(output, 0, 0)
    )
    assert found == ("a", differs)


def test_a_quick_run_near_its_limit_is_measured_cold(maxima):
    stored_tests(maxima)
    hoard = "hoard = b'x' * (40 << 20) if n == 11 else b''\n"
    maxima.write(
        "my.py", QUICK + "n = int(input())\n" + hoard + "print(n + (n == 11 and not quick))"
    )
    tests = judge.run("my.py", jobs=1, diagnose=False, memory_limit="80MiB")["solutions"][0][
        "tests"
    ]
    assert [test["name"] for test in tests if test["verdict"] != "AC"] == ["11"]
