"""Scored problems, as a heuristic contestant uses them."""

import json
import re
import shutil
import signal
import sys
import time

import pytest
from support import PATIENT, ROOT

import judge

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its programs are shell scripts")

CHECK = "def check(input, output):\n    return output.int(0, input.int(), 'the pick')\n"
VIS = """
    [ $# = 2 ] || { echo "Usage: vis <input> <output>"; exit; }
    read most <"$1"; read pick <"$2"
    if [ "$pick" -le "$most" ] 2>&-; then echo "Score = $pick"; else echo "Too large"; echo "Score = 0"; fi
"""
TESTER = """
    import subprocess, sys
    most = int(input())
    solution = subprocess.Popen(sys.argv[1:], stdin=-1, stdout=-1, text=True)
    print(most, file=solution.stdin, flush=True)
    pick = solution.stdout.readline()
    if not pick or int(pick) > most:
        print("Too large", "Score = 0", sep="\\n", file=sys.stderr)
    else:
        print("bye", file=solution.stdin, flush=True)
        print("Score =", int(pick), file=sys.stderr)
"""
TESTER_WITH_INPUT = TESTER.replace("input()", "open(sys.argv[1]).read()").replace("[1:]", "[2:]")
TESTER_WITH_NO_ZERO = TESTER.replace('"Too large", "Score = 0"', '"[WA] too large"')
LOOSE = ("--tests", "in", "--objective", "max", "--no-diagnose", "--json")


@pytest.fixture(autouse=True)
def pick(desk):
    """Print a number up to the one in the input."""
    desk.files(
        {
            "problems.yaml": "problems: {pick: {objective: max, generator: gen.py, checker: score.py}}",
            "gen.py": "def generate(rng):\n    return str(4 * rng.randint(1, 10**9))\n",
            "score.py": CHECK,
            "in/0000.txt": "40\n",
            "in/0001.txt": "400\n",
            "all.sh": "read n; echo $n",
            "half.sh": "read n; echo $((n / 2))",
            "over.sh": "read n; echo $((n > 99 ? n + 1 : n / 4))",
        }
    )


def scores(result):
    return [[test["score"] for test in one["tests"]] for one in result.json["solutions"]]


def stored(desk):
    paths = desk.path.glob("best-scores/*")
    return [json.loads(line) for path in paths for line in path.read_text().splitlines()]


def test_two_versions_on_many_seeds(desk):
    result = desk.judge("run", "pick", "half.sh", "all.sh", "-n", 25, "-j", 1, "--json")
    old, new = result.json["solutions"]
    assert (result.code, result.json["objective"]) == (0, "max")
    assert 2 * old["score"] == new["score"] == sum(test["best"] for test in old["tests"])
    assert [(one["relative"], one["new_bests"]) for one in (old, new)] == [(0.5, 0), (1, 25)]
    assert (len(old["worst_tests"]), new["worst_tests"]) == (5, [])
    match = {
        "wins": 25,
        "ties": 0,
        "losses": 0,
        "difference": 0.5,
        "noise": 0,
        "beyond_noise": True,
    }
    assert new["against_first"] == match
    # Fewer seeds are the same tests, and their best scores outlast the cache.
    elsewhere = {"JUDGE_CACHE_DIR": str(desk.path / "cache")}
    again = desk.judge("run", "pick", "half.sh", "-n", 2, "--json", env=elsewhere)
    assert [(t["name"], t["best"]) for t in again.solution["tests"]] == [
        (test["name"], test["score"]) for test in new["tests"][:2]
    ]
    assert [line["test"] for line in stored(desk)] == [f"random-{n}" for n in range(1, 26)]


def test_the_terminal_and_the_page(desk):
    shutil.copy(desk.path / "all.sh", desk.path / "<b>.sh")
    words = ("half.sh", "<b>.sh", "over.sh", "-n", 6, "--no-diagnose", "--html", "r.html")
    result = desk.judge("run", "pick", *words, "--objective", "min")
    assert result.code == 1
    assert re.search(r"(?m)^<b>\.sh +[\d,]+ +50\.000% +0 +0 +0 +6$", result.out), result
    assert re.search(r"(?m)^over\.sh +- +0\.000%", result.out)
    assert re.search(r"(?m)^over\.sh +random-1 +WA +[\d,]+ +0\.000%$", result.out)
    assert "judge run pick over.sh --test random-1 --objective min -n 6" in result.out
    conclusion = ".sh is worse than half.sh: -50.000% ± 0.000%, beyond noise"
    page = (desk.path / "r.html").read_text("utf-8")
    assert f"<b>{conclusion}" in result.out
    assert f"&lt;b&gt;{conclusion}" in page
    assert (page.count("<polyline"), page.count("Worst tests of")) == (5, 2)


def test_version_1_of_the_best_scores_opens(desk):
    line = '{"version": 1, "key": "e736c0be94754df3f21cf46a", "score": 32, "test": "x", "solution": "y"}'
    desk.write("best-scores/max-90c9d069c760.jsonl", f"{line}\n<<<<<<< HEAD\n")
    result = desk.judge("run", "pick", "half.sh", *LOOSE)
    assert [test["best"] for test in result.solution["tests"]] == [32, 200]
    (warning,) = result.json["warnings"]
    assert warning.startswith("line 2 of best-scores/")


@pytest.mark.slow
def test_an_edited_test_or_checker_starts_afresh_and_loses_nothing(desk):
    def best():
        result = desk.judge("run", "half.sh", "--checker", "weighed.py", *LOOSE)
        return [test["best"] for test in result.solution["tests"]], result.json["warnings"]

    desk.write("weighed.py", f"from weights import WEIGHT\n{CHECK.rstrip()} * WEIGHT\n")
    desk.write("weights.py", "WEIGHT = 10\n")
    desk.judge("run", "all.sh", "--checker", "weighed.py", *LOOSE)
    (first,) = desk.path.glob("best-scores/*")
    desk.write("weights.py", "WEIGHT = 1\n")
    found, (warning,) = best()
    assert found == [20, 200] and first.name in warning
    desk.write("weights.py", b"WEIGHT = 10\r\n")
    desk.files({"in/0000.txt": "400\n", "in/0001.txt": "8\n"})
    assert best() == ([4000, 40], [])


def test_scores_that_cannot_be_kept_are_still_shown(desk):
    desk.write("best-scores", "a file of that name")
    result = desk.judge("run", "pick", "all.sh", *LOOSE)
    assert (result.code, result.solution["score"]) == (0, 440)
    assert "not remembered: cannot write best-scores" in result.json["warnings"][0]


def test_ctrl_c_gives_the_result_so_far_and_keeps_every_score(desk):
    desk.files({f"in/{n:04}.txt": f"{n + 1}\n" for n in range(22)})
    desk.write("waits.sh", f"read n; [ $n = 22 ] && touch {desk.path}/late && sleep 30; echo 1")
    words = ("all.sh", "waits.sh", *LOOSE, "-j", 1, "-t", "60s", "--no-confine")
    with desk.start("run", "pick", *words) as process:
        while process.poll() is None and not (desk.path / "late").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        document = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, document["interrupted"], document["ok"]) == (130, True, False)
    assert [one["score"] for one in document["solutions"]] == [sum(range(22)), 21]
    assert sorted(line["score"] for line in stored(desk)) == list(range(1, 23))


def test_ctrl_c_gives_a_comparison_soon_after_the_start(desk):
    desk.files({f"seeds/{n:04}.txt": f"{n + 1}\n" for n in range(22)})
    desk.write("waits.sh", f"read n; [ $n = 3 ] && touch {desk.path}/late && sleep 30; echo 1")
    words = ("waits.sh", "all.sh", *LOOSE, "--tests", "seeds", "-j", 1, "-t", "60s", "--no-confine")
    with desk.start("run", "pick", *words) as process:
        while process.poll() is None and not (desk.path / "late").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        document = json.loads(process.communicate(timeout=60)[0])
    assert document["interrupted"]
    assert [one["tests"][0]["score"] for one in document["solutions"]] == [1, 1]


def test_time_outs_skip_no_test(desk):
    desk.files({f"in/{n:04}.txt": f"{n + 1}\n" for n in range(5)})
    desk.write("slow.sh", "read n; for ((i = 0; n < 5 && i < 10000000; i++)); do :; done; echo $n")
    result = desk.judge("run", "pick", "slow.sh", *LOOSE, "-t", "50ms", "-j", 1)
    assert scores(result) == [[None, None, None, None, 5]]


@pytest.mark.parametrize(
    ("options", "program"),
    [
        ("--checker x.sh --protocol atcoder", VIS),
        (
            "--checker x.sh --protocol atcoder",
            VIS.replace("Score = ", "").replace('e";', 'e" >&2;'),
        ),
        ("--interactor x.py --protocol atcoder", TESTER),
        ("--interactor x.py --protocol atcoder", TESTER_WITH_INPUT),
        ("--interactor x.py --protocol atcoder", TESTER_WITH_NO_ZERO),
        (
            "--checker x.sh --protocol icpc",
            "read most <$1; read pick; [ $pick -le $most ] || exit 43; echo $pick >$3/score.txt; exit 42",
        ),
        (
            "--interactor x.sh",
            'read most <$1; echo $most; read pick; [ $pick -le $most ] || exit 1; echo bye; echo "Score = $pick" >&2',
        ),
        (
            "--interactor x.py",
            "def interact(input, launch):\n with launch() as run:\n  run.send(most := input.int())\n  pick = run.int(0, most)\n  run.send('bye')\n return pick",
        ),
    ],
    ids=[
        "vis",
        "a bare number",
        "tester",
        "tester INPUT",
        "[WA]",
        "score.txt",
        "an interactor's line",
        "an interact function",
    ],
)
def test_each_way_to_give_a_score(desk, options, program):
    desk.write(options.split()[1], program)
    if "--interactor" in options:
        desk.write("all.sh", "read n; echo $n; read last; [ $last = bye ]")
    result = desk.judge("run", "all.sh", "over.sh", *options.split(), *LOOSE)
    assert scores(result) == [[40, 400], [10, None]], result
    assert result.verdicts == {"all.sh": "AC", "over.sh": "WA"}


@pytest.mark.parametrize(
    ("options", "program", "code", "message"),
    [
        ("--checker x.py", "def check(input, output):\n output.int()", 3, "no score: return it"),
        ("--checker x.py", "def check(input, output):\n return float('nan')", 3, "finite number"),
        ("--checker x.sh", VIS, 3, "needs --protocol atcoder"),
        ("--interactor x.sh --protocol atcoder", "exit 1", 3, "did not start the solution"),
        ("--checker x.sh --objective min", "echo Score = 0", 4, "nonsense the perfect score"),
        ("--checker tokens", "", 2, "nothing gives a score"),
        ("--checker score.py -n 5", CHECK, 2, "this run has none"),
    ],
)
def test_mistakes_are_named_and_store_nothing(desk, options, program, code, message):
    desk.write(options.split()[1] if program else "unused", program)
    result = desk.judge("run", "all.sh", *LOOSE, *options.split())
    assert result.code == code and message in result.out, result
    assert stored(desk) == []


@pytest.mark.slow
def test_the_other_commands(desk):
    desk.write("out", "7\n")
    assert "out: AC, score 7" in desk.judge("check", "pick", "in/0000.txt", "out").out
    assert "AC, score 20" in desk.judge("try", "pick", "half.sh", "in/0000.txt").out
    assert "higher scores are better" in desk.judge("show", "pick").out
    assert "no place for an objective" in desk.judge("export", "pick").err
    desk.write("class/ann/pick.sh", "echo 1")
    assert "100 points for the class's best score" in desk.judge("grade", "class").out
    verified = desk.judge("verify", "pick", "--tests", "in", "--reference", "all.sh")
    assert verified.code == 0 and "score.py rejects all" in verified.out, verified
    found = desk.judge("stress", "pick", "over.sh", *PATIENT, "--no-diagnose", "--json")
    assert found.json["failure"]["verdict"] == "WA"
    saved, generated = desk.judge("run", "pick", "all.sh", "-n", 1, "--json").solution["tests"]
    assert (saved["verdict"], saved["relative"], generated["relative"]) == ("AC", None, 1)


@pytest.mark.slow
def test_the_manuals_example_from_python(desk, monkeypatch):
    page = (ROOT / "docs" / "scores.md").read_text("utf-8")
    desk.files(dict(re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", page, re.S)))
    desk.write("plain.sh", "read n; seq 0 $((n - 1))")
    monkeypatch.chdir(desk.path)
    (solution,) = judge.run("tour", "plain.sh", count=3)["solutions"]
    assert (len(solution["tests"]), solution["verdict"], solution["relative"]) == (3, "AC", 1)


def test_a_rejected_output_for_an_input_that_looks_like_several_cases(desk):
    desk.files({"pairs/1.in": "2\n5\n7\n", "big.sh": "echo 3"})
    desk.write("score.py", CHECK.replace("input.int()", "input.ints(2)[0]"))
    result = desk.judge("run", "pick", "big.sh", "--tests", "pairs")
    assert (result.code, "big.sh: WA on 1" in result.out) == (1, True), result


def test_with_no_checker_a_solution_claims_its_own_score(desk):
    desk.write("says.sh", 'read n; echo 1; echo "Score = 1" >&2; echo "Score = $n" >&2')
    result = desk.judge("run", "says.sh", *LOOSE)
    assert (result.code, result.solution["score"], result.json["scores_claimed"]) == (0, 440, True)
    assert result.solution["tests_unchecked"] == 2
    shown = desk.judge("run", "says.sh", *LOOSE[:-1], "--html", "page.html")
    assert re.search(r"says.sh +440 ", shown.out) and "the solution's own claim" in shown.out
    assert "Output" not in shown.out
    assert "own claim; to check" in (desk.path / "page.html").read_text()

    checked = desk.judge("run", "says.sh", *LOOSE, "--checker", "score.py")
    assert (checked.solution["relative"], checked.json["scores_claimed"]) == (1, False)
    assert checked.json["warnings"] == []
    silent = desk.judge("run", "all.sh", *LOOSE)
    assert silent.code == 3 and "'Score = 123' on standard error" in silent.out
