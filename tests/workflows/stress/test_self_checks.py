"""What a solution's own runs show."""

import pytest
from support import needs

from judge.workflows.problem import instrumented

CASES = ["--input", "t; t cases:; n; a[n]", "--constraints", "1 <= t <= 9; 1 <= n, a <= 9"]
ARRAY = ["--input", "n; a[n]", "--constraints", "1 <= n <= 100; 1 <= a <= 10^9"]
QUICKLY = ["-n", 60, "--seed", 1, "--shrink-for", "100s", "--no-diagnose", "-j", 1]
LEAKS = """
seen = set()
for case in range(int(input())):
    input()
    seen |= set(input().split())
    print(f"Case #{case + 1}:", len(seen))
"""
SUM = """
#include <stdio.h>
int a[SIZE], room[100];
int main(void) {
    int n;
    TYPE sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        int x;
        scanf("%d", &x);
        a[i] = x;
        sum += x;
    }
    printf("%d\\n", ANSWER);
}
"""


def in_c(size=101, type="long long", answer="n"):
    return SUM.replace("SIZE", str(size)).replace("TYPE", type).replace("ANSWER", answer)


def test_a_case_that_depends_on_those_before_it(desk):
    desk.write("my.py", LEAKS)
    doubted = desk.judge("stress", "my.py", *CASES, *QUICKLY, "--shrink-for", "1ms")
    assert doubted.code == 4
    assert "otherwise with each case alone" in doubted.out and "--checker tokens" in doubted.out
    assert desk.judge("drop", "my.py").code == 0

    failure = desk.judge("stress", "my.py", *CASES, *QUICKLY, "--checker", "tokens", "--json").json[
        "failure"
    ]
    assert (failure["verdict"], len(failure["input"].split())) == ("WA", 5)
    assert not list(desk.path.rglob("*.ans"))  # nothing says that the other answer is right
    again = desk.judge("stress", "my.py", *CASES, *QUICKLY, "-n", 1, "--checker", "tokens")
    assert again.code == 1 and "pass now" not in again.err

    desk.write("my.py", LEAKS.replace("|=", "="))
    mended = desk.judge("stress", "my.py", *CASES, *QUICKLY, "--checker", "tokens")
    assert mended.code == 0
    assert "alone" not in mended.text


@needs("gcc")
def test_a_write_out_of_bounds_fails_under_a_right_answer(desk):
    desk.files({"my.c": in_c(size=100, type="int"), "brute.py": "print(input())"})
    result = desk.judge("stress", "my.c", *ARRAY, *QUICKLY[:4], "--shrink-for", "1s")
    assert result.code == 1
    assert "RE: writes out of bounds in the checked build" in result.out
    assert "global array at my.c:10" in result.out  # and not the overflow before it
    assert "--sanitize" in result.out
    assert "Shadow" not in result.out

    small = ["--seed", 2, "-n", 1, "--shrink-for", "1ms", "--no-diagnose"]
    again = desk.judge("stress", "my.c", *ARRAY, *small)
    assert again.code == 1 and "pass now" not in again.err


@needs("gcc")
@pytest.mark.slow
@pytest.mark.parametrize("statement", ["a[i]++;", "sum += a[i - 2]; a[i] = x;"])
def test_a_bad_read_does_not_hide_a_bad_write(desk, statement):
    program = in_c(size=100).replace("a[i] = x;", statement)
    desk.files({"my.c": program, "brute.py": "print(input())"})
    result = desk.judge("stress", "my.c", *ARRAY, *QUICKLY, "--shrink-for", "1ms")
    assert result.code == 1
    assert "writes out of bounds" in result.out and "my.c:10" in result.out


@needs("g++")
@pytest.mark.slow
def test_a_vector_that_is_used_beyond_its_size_is_a_warning(desk):
    program = in_c().replace("int a[101], ", "#include <vector>\nstd::vector<int> a; int ")
    program = program.replace("int n;", "int n; a.reserve(200);")
    desk.files({"my.cpp": program, "brute.py": "print(input())"})
    result = desk.judge("stress", "my.cpp", *ARRAY, *QUICKLY)
    assert result.code == 0
    assert "access beyond a vector's size at my.cpp:11" in result.err


@pytest.mark.parametrize(
    ("checker", "frame"),
    [
        ("tokens", 'for n, answer in enumerate(answers, 1): print(f"Game {n}:", answer)'),
        ("exact", r'print("\n\n".join(answers))'),
        ("tokens", r'print("\n---\n".join(answers))'),
        ("tokens", r'print("Sums:", *answers, "END OF OUTPUT", sep="\n")'),
    ],
)
def test_lines_around_the_cases_are_no_contradiction(desk, checker, frame):
    desk.write("my.py", f"answers = [input() + input()[0] for _ in range(int(input()))]\n{frame}")
    result = desk.judge("stress", "my.py", *CASES, *QUICKLY, "--checker", checker)
    assert result.code == 0


@pytest.mark.parametrize("slip", ["print('Yes'); break", "print('No' if case else 'Yes')"])
def test_words_that_go_missing_or_change_are_a_contradiction(desk, slip):
    desk.write("my.py", f"for case in range(int(input())):\n    {slip}")
    assert desk.judge("stress", "my.py", *CASES, *QUICKLY, "--checker", "tokens").code == 1


@needs("gcc")
def test_undefined_behaviour_under_a_right_answer_passes(desk):
    desk.files({"my.c": in_c(type="int"), "brute.py": "print(input())"})
    result = desk.judge("stress", "my.c", *ARRAY, *QUICKLY)
    assert result.code == 0
    assert "signed overflow at my.c:11" in result.err
    assert ", on the input " in result.err


@needs("gcc")
@pytest.mark.slow
def test_an_answer_that_changes_with_the_build(desk):
    desk.write(
        "my.c",
        "#ifdef __OPTIMIZE__\n#define EXTRA (n > 2)\n#else\n#define EXTRA 0\n#endif"
        + in_c(answer="EXTRA"),
    )
    doubted = desk.judge("stress", "my.c", *ARRAY, *QUICKLY)
    assert doubted.code == 4 and "in a checked build" in doubted.out
    result = desk.judge("stress", "my.c", *ARRAY, *QUICKLY, "--checker", "tokens", "--json")
    assert result.json["failure"]["input"] == "3\n1 1 1\n"


@needs("gcc")
def test_undefined_behaviour_under_an_unchecked_answer_is_undecided(desk):
    desk.write("my.c", in_c(type="int", answer="sum"))
    result = desk.judge("stress", "my.c", *ARRAY, *QUICKLY, "--json")
    assert (result.code, result.json["doubts"][0]["kind"]) == (4, "undefined_behaviour")
    assert "signed overflow at my.c:11" in result.json["doubts"][0]["message"]
    assert result.json["failure"]["input"].startswith("3\n")
    assert desk.judge("run", "my.c").code == 4
    assert desk.judge("confirm", "my.c").code == 0
    confirmed = desk.judge("stress", "my.c", *ARRAY, *QUICKLY)
    assert confirmed.code == 1 and "signed overflow at my.c:11" in confirmed.out, confirmed
    desk.write("my.c", in_c(answer="(int) sum"))
    assert desk.judge("stress", "my.c", *ARRAY, *QUICKLY).code == 0
    assert desk.judge("run", "my.c").code == 0


@needs("gcc")
@pytest.mark.slow
def test_an_overflow_is_shrunk_until_the_brute_force_can_answer(desk):
    brute = (
        "import time\ntime.sleep(9 * (int(input()) > 40))\nprint(sum(map(int, input().split())))"
    )
    desk.files({"my.c": in_c(size=1000, type="int", answer="sum"), "brute.py": brute})
    bounds = ["--input", "n; a[n]", "--constraints", "1 <= n <= 999; 1 <= a <= 10^8"]
    words = ["-n", 2, "--seed", 1, "--shrink-for", "100s", "--no-diagnose", "--json"]
    result = desk.judge("stress", "my.c", *bounds, *words)
    assert (result.code, result.json["failure"]["verdict"]) == (1, "WA"), result


@needs("gcc")
@pytest.mark.slow
def test_undefined_behaviour_in_the_reference_is_a_doubt(desk):
    desk.write("my.py", "input()\nprint(sum(map(int, input().split())))")
    desk.write("my_brute.c", in_c(type="int", answer="sum"))
    result = desk.judge("stress", "my.py", *ARRAY, *QUICKLY, "--shrink-for", "1ms", "--json")
    (doubt,) = result.json["doubts"]
    assert (result.code, doubt["kind"]) == (4, "reference") and "my_brute.c:11" in doubt["message"]


@needs("gcc")
@pytest.mark.slow
@pytest.mark.skipif(not instrumented.can_fill("gcc"), reason="it cannot fill unset variables")
def test_an_unset_variable_that_happens_to_be_right(desk):
    desk.write("my.c", in_c(answer="(int)(sum % 7)").replace("sum = 0", "sum"))
    desk.write("my_brute.py", "input()\nprint(sum(map(int, input().split())) % 7)")
    assert desk.judge("stress", "my.c", *ARRAY, *QUICKLY, "--shrink-for", "1ms").code in (1, 4)
