"""The search finds what random tests miss, and says how much a pass means."""

import itertools

import pytest
from support import needs

import judge
from judge.programs.tracing import jvm

POWERS = {"input": "b", "constraints": "1 <= b <= 10^18"}
BRUTE = "b = int(input())\nprint(next((a for a in range(1, 20) if a**a + 5 == b), -1))\n"
IN_C = """
#include <stdio.h>
void _Exit(int); int main(void) {
    long long b;
    if (scanf("%lld", &b) != 1) {
        puts("no input");
        return 1;
    }
    for (int a = 1; a < LIMIT; a++) {
        long long power = 1;
        for (int i = 0; i < a; i++) power *= a;
        if (power + 5 == b) return !printf("%d\\n", a);
    }
    puts("-1");
}
"""


@pytest.fixture
def folder(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    return desk


def stress(solution, **options):
    usual = {"seed": 1, "count": 4000, "jobs": 1, "diagnose": False}
    return judge.stress(solution, **{**usual, **options})


def test_a_computed_value_is_found_on_the_same_test_for_any_number_of_workers(folder):
    hasty = BRUTE + "import os, sys\nsys.stdout.flush()\nos._exit(0)\n"  # which skips `atexit`
    folder.files({"brute.py": hasty, "my.py": hasty.replace("20", "15")})
    found = []
    for jobs in (1, 3):
        result = stress("my.py", jobs=jobs, **POWERS)
        found.append((result["tests_run"], result["failure"]["input"]))
        next((folder.path / "failures" / "my").glob("*.in")).unlink()
    assert found[0] == found[1]
    assert found[0][1] == f"{15**15 + 5}\n"


@needs("gcc")
@pytest.mark.slow
def test_the_same_in_c_and_then_its_unreached_lines(folder):
    folder.files({"brute.c": IN_C.replace("LIMIT", "16"), "my.c": IN_C.replace("LIMIT", "15")})
    assert stress("my.c", **POWERS)["failure"]["input"] == f"{15**15 + 5}\n"
    hasty = IN_C.replace('puts("-1");', 'puts("-1"); fflush(stdout); _Exit(0);')
    folder.write("my.c", hasty.replace("LIMIT", "16"))
    result = stress("my.c", count=2000, **POWERS)
    assert result["ok"]
    assert {5} <= set(result["unreached_lines"]) <= {5, 6}


def test_a_word_from_the_source(folder):
    program = "print('yes' if {} in input() else 'no')"
    folder.files({"brute.py": program.format("'qwerty'"), "my.py": program.format("'?'")})
    result = stress("my.py", input="s", constraints="1 <= len(s) <= 100; s in [a-z]")
    assert "qwerty" in result["failure"]["input"]


WORD = {"input": "s", "constraints": "1 <= len(s) <= 100; s in [a-z]"}
SPELT = "s, word = input(), ''.join(chr(97 + i * i % 26) for i in range(3, 9))\n"  # jqzkxm
AUTOMATON = """at = 0
for c in s:
    at = at + 1 if c == word[at % 6] else at // 6 * 6
print(at // 6)"""


@pytest.mark.parametrize("test", ["print(word in s)", "print(s[:6] == word)", AUTOMATON])
def test_a_word_that_the_program_builds(folder, test):
    never = "print(0)" if test == AUTOMATON else "print(False)"
    folder.files({"brute.py": SPELT + test, "my.py": never})
    assert "jqzkxm" in stress("my.py", **WORD)["failure"]["input"]


def test_a_tuple_of_small_fields(folder):
    right = "print(tuple(map(int, input().split())) in {(17, 4, 23, 9, 12)})"
    folder.files({"brute.py": right, "my.py": "print(False)"})
    result = stress("my.py", input="a b c d e", constraints="1 <= a, b, c, d, e <= 30")
    assert result["failure"]["input"] == "17 4 23 9 12\n"


@needs("javac")
@pytest.mark.slow
def test_letters_and_words_in_java_with_its_work_in_a_thread(folder):
    program = """
    public class Main {
        public static void main(String[] args) { new Thread(Main::solve).start(); }
        static void solve() {
            String s = new java.util.Scanner(System.in).next();
            String word = new StringBuilder("egd").reverse().toString();
            boolean is = s.length() > 4L && s.charAt(0) == 'j' && s.charAt(1) == 'u';
            System.out.println(is && s.substring(2).startsWith(word) ? 1 : 0);
            System.exit(0);
        }
    }
    """
    folder.files({"brute.py": "print(0)", "Main.java": program})
    assert stress("Main.java", **WORD)["failure"]["input"].startswith("judge")


def test_a_pass_names_the_lines_that_were_not_reached(folder):
    folder.write("brute.py", "input()\nprint(sum(map(int, input().split())))")
    folder.write(
        "my.py",
        """
        n, total = int(input()), 0
        for x in map(int, input().split()):
            if x < 0:
                x = -x
                n = 0
            total += x
        if n > 900:
            n = 0
        print(total)
        """,
    )
    words = ["--input", "n; a[n]", "--constraints", "1 <= n <= 1000; 0 <= a <= 1000"]
    result = folder.judge("stress", "my.py", *words, "-n", 1500, "--seed", 1)
    assert "no traced test reached lines 4-5\n" in result.out


def trees(n):
    """Edges are written in any order, and either way round."""
    return n ** (n - 2) * 2 ** (n - 1) * len(list(itertools.permutations(range(n - 1))))


@pytest.mark.parametrize(
    ("layout", "constraints", "inputs"),
    [
        ("a b", "1 <= a < b <= 20", 190),
        ("n; a[n]", "1 <= n <= 3; -1 <= a <= 2", 4 + 16 + 64),
        ("n; p[n]", "1 <= n <= 4; permutation(p)", 1 + 2 + 6 + 24),
        ("s", "1 <= len(s) <= 5; s in [ab]", 62),
        ("n; n - 1 lines: u v", "2 <= n <= 3; tree(n, u, v)", trees(2) + trees(3)),
    ],
)
def test_a_small_space_is_covered_whole(folder, layout, constraints, inputs):
    folder.files({"brute.py": "print(1)", "my.py": "print(1)"})
    result = stress("my.py", input=layout, constraints=constraints)
    assert (result["exhaustive"], result["distinct_inputs"]) == (True, inputs)


@pytest.mark.slow
def test_a_slow_reference_gets_the_time_that_a_small_space_leaves(folder):
    slow = (
        "import time\nn = int(input())\nwhile n == 3 and time.process_time() < 1.2: pass\nprint(n)"
    )
    folder.files({"brute.py": slow, "my.py": "n = int(input())\nprint(n + (n == 3))"})
    words = ["--input", "n", "--constraints", "1 <= n <= 3", "--for", "100s", "--shrink-for", "1ms"]
    result = folder.judge(
        "stress", "my.py", *words, "--no-diagnose", "--seed", 1, "-j", 1, "--json"
    )
    assert result.json["failure"]["input"] == "3\n"


def test_a_large_space_is_not_called_covered(folder):
    folder.files({"brute.py": "print(1)", "my.py": "print(1)"})
    assert not stress("my.py", count=700, input="a b", constraints="1 <= a, b <= 100")["exhaustive"]


def test_java_is_traced_only_with_several_exact_tests():
    assert jvm.is_worth_tracing("if (s.charAt(0) == 'j' && s.charAt(1) == 'u') found++;")
    assert not jvm.is_worth_tracing("for (int i = 0; i < n; i++) if (a[i] == 0) zeros++;")
