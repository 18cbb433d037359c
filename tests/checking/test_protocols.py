from pathlib import Path

import pytest
from support import needs

from judge.checking import protocols
from judge.model.problem import Source
from judge.model.results import Usage

TESTS = {"t/1.in": "3\n", "t/1.ans": "6\n", "double.py": "print(2 * int(input()))\n"}


def decide(folder, status, message=b"", worth=None, feedback=(), **source):
    files = protocols.Files(folder, b"", b"")
    files.feedback.mkdir()
    for name, text in dict(feedback).items():
        (files.feedback / name).write_text(text)
    usage = Usage(status=status, stderr=message)
    decision = protocols.decide(Source(Path("check"), **source), usage, b"", files, worth)
    return decision.accepted, decision.share


@pytest.mark.parametrize(
    ("status", "message", "scale", "worth", "expected"),
    [
        (0, b"ok fine", "auto", None, (True, 1)),
        (1, b"wrong answer no", "auto", None, (False, 0)),
        (2, b"wrong output format no", "auto", None, (False, 0)),
        (8, b"unexpected eof no", "auto", None, (False, 0)),
        (7, b"points 0.25 some", "auto", None, (False, 0.25)),
        (7, b"points 40", "auto", None, (False, 0.4)),
        (7, b"points 1", "percent", None, (False, 0.01)),
        (7, b"points 100", "percent", None, (True, 1)),
        (7, b"points 5", "absolute", 20, (False, 0.25)),
        (7, b"points 0", "absolute", None, (False, 0)),
        (7, b"points 0", "absolute", 0, (True, 1)),
        (3, b"partially correct (3) some", "auto", None, (False, 0.03)),
        (0, b"partially correct (0) none", "auto", None, (False, 0)),
        (90, b"partially correct (40) some", "auto", None, (False, 0.4)),
    ],
)
def test_testlib_results(tmp_path, status, message, scale, worth, expected):
    assert decide(tmp_path, status, message, worth, points=scale) == expected


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (3, b"FAIL the answer is wrong"),
        (-11, b""),
        (1, b"Traceback (most recent call last):"),
        (7, b"points points_info=x"),
        (7, b"points 101"),
    ],
)
def test_a_testlib_fault_is_not_blamed_on_the_solution(tmp_path, status, message):
    with pytest.raises(protocols.Broken):
        decide(tmp_path, status, message)


@pytest.mark.parametrize(
    ("status", "feedback"),
    [
        (0, {}),
        (42, {"score.txt": "many"}),
        (42, {"score_multiplier.txt": "1.5"}),
        (42, {"score_multiplier.txt": "-1"}),
        (42, {"score.txt": "1", "score_multiplier.txt": "1"}),
        (43, {"nextpass.in": ""}),
    ],
)
def test_an_icpc_fault_is_not_blamed_on_the_solution(tmp_path, status, feedback):
    with pytest.raises(protocols.Broken):
        decide(tmp_path, status, feedback=feedback, protocol="icpc")


@needs("gcc")
def test_testlib_h_is_asked_for_and_then_found(desk):
    desk.files(TESTS)
    desk.write("jury/check.c", "#include <testlib.h>\nint main(void) { return WRONG; }\n")
    words = ("run", "double.py", "--tests", "t", "--checker", "jury/check.c", "--json")
    missing = desk.judge(*words)
    assert missing.code == 2 and "needs testlib.h: put it in jury" in missing.err
    desk.write("lib/testlib.h", "#define WRONG 0\n")
    desk.write("problems.yaml", "include: lib\n")
    assert desk.judge(*words).solution["verdict"] == "AC"
    desk.write("problems.yaml", "version: 1\n")
    desk.write("jury/testlib.h", "#define WRONG 1\n")
    assert desk.judge(*words).solution["verdict"] == "WA"


def test_an_icpc_validator_runs_outside_a_package(desk):
    desk.files(TESTS)
    desk.write(
        "validate.py",
        """
        import sys
        given, answer = (open(path).read().strip() for path in sys.argv[1:3])
        with open(sys.argv[3] + "judgemessage.txt", "w") as message:
            message.write(f"saw {given} {answer} {input()}")
        sys.exit(43)
        """,
    )
    words = ("--tests", "t", "--checker", "validate.py", "--protocol", "icpc")
    result = desk.judge("run", "double.py", *words)
    assert result.code == 1 and "WA on 1: saw 3 6 6" in result.out


@pytest.mark.parametrize(
    ("status", "message", "accepted"),
    [
        (0, b"", True),
        (1, b"", False),
        (255, b"", False),
        (-6, b"spj: spj.c:9: main: Assertion `a == b' failed.", False),
        (-6, b"Assertion failed: (a == b), function main, file spj.c, line 9.", False),
        (1, b"Traceback (most recent call last):\n  ...\nAssertionError", False),
        (-11, b"", None),
        (1, b"Traceback (most recent call last):\n  ...\nNameError: x", None),
    ],
)
def test_a_boj_checker_rejects_by_its_exit_code_or_an_assert(tmp_path, status, message, accepted):
    if accepted is None:
        with pytest.raises(protocols.Broken):
            decide(tmp_path, status, message, protocol="boj")
    else:
        assert decide(tmp_path, status, message, protocol="boj")[0] is accepted


def test_a_boj_checker_gets_the_output_last_also_when_exported(desk):
    checker = "import sys\nassert open(sys.argv[3]).read() == '6\\n'\n"
    problem = "{tests: t, checker: {path: spj.py, protocol: boj}, solutions: {double.py: AC}}"
    desk.files(TESTS | {"spj.py": checker, "wrong.py": "print(7)\n"})
    desk.write("problems.yaml", f"problems:\n  p: {problem}\n")
    assert desk.judge("export", "p").code == 0
    for words in (["t", "--checker", "spj.py", "--protocol", "boj"], ["p"], ["export/p"]):
        result = desk.judge("run", *words, "double.py", "wrong.py", "--json", "--no-diagnose")
        assert result.verdicts == {"double.py": "AC", "wrong.py": "WA"}


@pytest.mark.parametrize(
    ("protocol", "status", "stdout", "stderr", "expected"),
    [
        ("testlib", 7, b"", b"points 59892.0 fine", (True, 59892)),
        ("testlib", 7, b"", b"points 0", (True, 0)),
        ("testlib", 0, b"Score = 1\r\nScore = -2.5e1\r\n", b"Score = 9", (True, -25)),
        ("testlib", 0, b"", b"ok Score = 0\nwell done", (True, 0)),
        ("testlib", 0, b"", b"ok 12 numbers", (True, None)),
        ("testlib", 1, b"Score = 5", b"", (False, None)),
        ("boj", 0, b"score: 12345678901234567891", b"", (True, 12345678901234567891)),
        ("icpc", 42, b"", b"steps: 0\nScore = 0", (True, 0)),
        ("atcoder", 0, b"Score = 0\n", b"", (True, 0)),
        ("atcoder", 0, b"Out of range\nScore = 0\n", b"", (False, None)),
        ("atcoder", 0, b"Parse error: \nScore = 99\nScore = 0\n", b"", (False, None)),
        ("atcoder", 0, b"Score = 0\n", b"Out of range", (False, None)),
        ("atcoder", 1, b"", b"Score = 0\n", (False, None)),
        ("atcoder", 0, b"823090\n", b"rectangle 3 does not contain point 3", (True, 823090)),
        ("atcoder", 0, b"0\n", b"rectangles 1 and 2 overlap", (False, None)),
        ("atcoder", 0, b"", b"[WA] the cell is outside", (False, None)),
        ("atcoder", 0, b"", b"Your program has terminated unexpectedly", (False, None)),
        ("atcoder", 0, b"", b"Score = 5\nNumber of wrong answers = 2", (True, 5)),
        ("atcoder", 0, b"", b"Usage: vis <input> <output>", (True, None)),
        ("testlib", 0, b"WA\nScore = 5", b"", (False, None)),
        ("atcoder", 101, b"", b"panicked", None),
        ("atcoder", 0, b"Score = 1e999", b"", None),
    ],
)
def test_scores(tmp_path, protocol, status, stdout, stderr, expected):
    source, usage = Source(Path("check"), protocol=protocol), Usage(status=status, stderr=stderr)
    arguments = source, usage, stdout, protocols.Files(tmp_path, b"", b"")
    if expected is None:
        with pytest.raises(protocols.Broken):
            protocols.decide_with_score(*arguments)
    else:
        decision = protocols.decide_with_score(*arguments)
        assert (decision.accepted, decision.score) == expected


def exits_with_0(folder, stdout, stderr=b"", **source):
    files = protocols.Files(folder, b"", b"")
    return protocols.decide(Source(Path("c"), **source), Usage(stderr=stderr), stdout, files, None)


@pytest.mark.parametrize("protocol", ["testlib", "boj"])
@pytest.mark.parametrize(
    ("stdout", "stderr", "share"),
    [
        (b"0.0\n", b"translate:wrong\n", 0),
        (b"0\r\nthe sum differs\r\n", b"", 0),
        (b"0.5\n", b"Output is partially correct", 0.5),
        (b"1.0\n", b"well done", 1),
        (b"100", b"", 1),
        *((word, b"", 0) for word in (b"WA", b"Wrong Answer on line 3", b"NO\n", b"False")),
        *((word, b"", 0) for word in (b"Incorrect: odd", b"OK\nWA\nOK", b"Verdict: WA", b"FAIL")),
        (b"", b"wrong answer expected 3", 0),
        *((word, b"", 1) for word in (b"", b"AC", b"OK, 3 numbers", b"YES", b"True", b"Correct!")),
        (b"NO\n", b"ok answer is NO", 1),
    ],
)
def test_a_printed_verdict_counts(tmp_path, protocol, stdout, stderr, share):
    decision = exits_with_0(tmp_path, stdout, stderr, protocol=protocol)
    assert (decision.accepted, decision.share, decision.unclear) == (share == 1, share, False)


@pytest.mark.parametrize(
    "stdout", [b"42", b"-1", b"0\n1\n", b"no errors", b"correct answer is 5", b"failed: 0", b"Nein"]
)
def test_other_words_are_unclear(tmp_path, stdout):
    assert exits_with_0(tmp_path, stdout).unclear


def test_a_printed_score_has_the_checkers_scale_and_must_agree_with_ok(tmp_path):
    assert exits_with_0(tmp_path, b"40", points="percent").share == 0.4
    with pytest.raises(protocols.Broken):
        exits_with_0(tmp_path, b"0.5", b"ok but long")


@pytest.mark.parametrize(
    ("ending", "verdicts"),
    [
        ("print(1.0 if right else 0.0)", ["AC", "WA"]),
        ("print(right)", ["AC", "WA"]),
        ("print('richtig' if right else 'falsch')", ["JE", "JE"]),
        ("print('compared 1 number'); sys.exit(not right)", ["AC", "WA"]),
        ("assert right", ["AC", "WA"]),
        ("assert not sys.argv", ["JE", "JE"]),
    ],
)
def test_a_checker_script_passes_no_wrong_output(desk, ending, verdicts):
    checker = f"import sys\nright = int(open(sys.argv[2]).read()) == 6\n{ending}\n"
    desk.files(TESTS | {"spj.py": checker, "wrong.py": "print(7)\n"})
    words = ("--tests", "t", "--checker", "spj.py", "--json", "--no-diagnose")
    results = [desk.judge("run", name, *words).solution for name in ("double.py", "wrong.py")]
    assert [one["verdict"] for one in results] == verdicts, results
    if ending == "assert right":
        assert results[1]["tests"][0]["message"] == "failed at spj.py:3: assert right"


def test_an_icpc_validators_reason_may_be_on_standard_output(desk):
    desk.files(TESTS | {"v.sh": "echo the sum is odd; exit 43"})
    words = ("--tests", "t", "--checker", "v.sh", "--protocol", "icpc")
    assert "WA on 1: the sum is odd" in desk.judge("run", "double.py", *words).out


def test_a_checker_that_keeps_its_verdict_to_itself_checks_nothing(desk):
    checker = "import sys\nopen('score', 'w').write(str(int(open(sys.argv[2]).read()) == 6))\n"
    desk.files(TESTS | {"spj.py": checker, "wrong.py": "print(7)\n"})
    result = desk.judge("run", "wrong.py", "--tests", "t", "--checker", "spj.py", "--json")
    assert result.solution["tests_unchecked"] == 1
