import signal
import time

import pytest
from support import needs

from judge.workflows.author.strengthen.spares import farthest_first

pytestmark = needs("gcc")
RIGHT = """
    #include <stdio.h>
    int main() {
        int n, first, last = 0;
        scanf("%d %d", &n, &first);
        while (scanf("%d", &last) == 1) n += last > first;
        if (first == 377) n = 0;
        printf("%d\\n", n);
    }
"""
IN_PYTHON = "n = int(input())\na = list(map(int, input().split()))\nprint(max(a) + (n == 3))\n"
PROBLEM = """
    problems:
      top:
        input: "n; a[n]"
        constraints: "1 <= n <= 6; 1 <= a <= 1000"
        reference: right.c
"""
BRIEF = ("--seed", 1, "-n", 700)


def set_up(desk, more="", **programs):
    desk.write("problems.yaml", PROBLEM + more)
    desk.files({"right.c": RIGHT, **{f"{name}.c": text for name, text in programs.items()}})


def kept(desk):
    paths = (path for path in (desk.path / "strengthened").rglob("*") if path.is_file())
    return {path.relative_to(desk.path).as_posix(): path.read_bytes() for path in paths}


def test_a_wrong_solution_is_killed_for_every_later_command(desk):
    listed = "        solutions: {right.c: AC, wrong.c: WA}\n"
    set_up(desk, listed, wrong=RIGHT.replace("377", "0"))
    assert desk.judge("run", "top").code == 1
    result = desk.judge("strengthen", "top", *BRIEF, "--json")
    assert result.code == 0, result
    assert result.verdicts == {"right.c": "AC", "wrong.c": "WA"}
    first = result.json["added"][0]
    assert first["note"].startswith("kills wrong.c; right.c:6, a dropped special case")
    assert (desk.path / first["path"]).read_text().splitlines()[1].split()[0] == "377"
    needed = [test for test in result.json["added"] if ".c:" in test["note"]]
    assert 0 < len(needed) < 6 and result.json["mutants"] > 10
    assert not [one for one in result.json["survivors"] if one["changed"] == "if (0) n = 0;"]

    assert desk.judge("run", "top").code == 0
    assert desk.judge("gen", "top", "--out", "all").code == 0
    assert (desk.path / "all" / f"{first['name']}.ans").is_file()
    desk.write("strengthened/top/mine.in", "1\n5\n")
    before = kept(desk)
    again = desk.judge("strengthen", "top", *BRIEF)
    assert again.code == 0 and "Added no test" in again.out
    assert kept(desk) == before and before["strengthened/top/mine.in"] == b"1\n5\n"


def test_a_seed_gives_the_same_tests_with_any_number_of_workers(desk):
    set_up(desk)
    found = []
    for jobs in (1, 3):
        assert desk.judge("strengthen", "top", *BRIEF, "-j", jobs).code == 0
        found.append(kept(desk))
        (desk.path / "strengthened").rename(desk.path / f"with-{jobs}")
    assert found[0] and found[0] == found[1]


def test_a_solution_is_killed_in_each_subtask_that_it_should_not_pass(desk):
    more = """\
        subtasks:
          one: {points: 10, constraints: n <= 1}
          even: {points: 20, constraints: n = 2}
          all: {points: 70}
        solutions:
          wrong.c: {subtasks: {one: WA, even: WA, all: WA}}
          never.c: WA
    """
    set_up(desk, more, wrong=RIGHT.replace("377", "0"), never=RIGHT)
    result = desk.judge("strengthen", "top", "--seed", 1, "-n", 2500, "--json")
    wrong, never, _ = result.json["solutions"]
    assert [part["verdict"] for part in wrong["subtasks"]] == ["WA"] * 3
    assert (result.code, wrong["ok"], never["ok"]) == (1, True, False)
    inputs = [text for name, text in kept(desk).items() if name.endswith(".in")]
    assert len(inputs) == len(set(inputs))


def test_a_wrong_solution_gives_its_own_feedback(desk):
    wrong = RIGHT.replace("first == 377", "first == 377 || first == 735911")
    set_up(desk, "        solutions: {wrong.c: WA}\n", wrong=wrong)
    desk.write("problems.yaml", (desk.path / "problems.yaml").read_text().replace("1000", "10^9"))
    result = desk.judge("strengthen", "top", "--seed", 1, "-n", 1500, "--keep", 1, "--json")
    assert (result.code, result.verdicts["wrong.c"]) == (0, "WA"), result


def test_a_mutant_that_was_not_tried_is_no_survivor(desk):
    set_up(desk)
    result = desk.judge("strengthen", "top", "--for", "1ms")
    assert "mutants at all" in result.err and "survived" not in result.out, result


@needs("g++")
def test_a_slow_solution_gets_the_input_that_it_is_slow_on(desk):
    desk.write(
        "problems.yaml",
        """
        problems:
          kinds:
            time_limit: 300ms
            input: "n; a[n]"
            constraints: "1 <= n <= 60000; 1 <= a <= 10^18"
            plan: 3
            reference: sorted.sh
            solutions: {hashed.cpp: TLE}
        """,
    )
    desk.write("sorted.sh", "tail -n 1 | tr ' ' '\\n' | sort -u | wc -l\n")
    desk.write(
        "hashed.cpp",
        """
        #include <cstdio>
        #include <unordered_set>
        int main() {
            std::unordered_set<long long> seen;
            long long n, x;
            for (scanf("%lld", &n); n-- && scanf("%lld", &x) == 1;) seen.insert(x);
            printf("%d\\n", (int) seen.size());
        }
        """,
    )
    result = desk.judge("strengthen", "kinds", "--seed", 1, "-n", 1, "--json")
    assert result.json["added"][0]["note"] == "kills hashed.cpp"
    assert result.verdicts["hashed.cpp"] == "TLE"


@needs("g++")
def test_mutants_that_do_not_compile_leave_the_others(desk):
    desk.write("problems.yaml", PROBLEM.replace(".c\n", ".cpp\n"))
    desk.write(
        "right.cpp",
        """
        #include <cstdio>
        struct Box { int value; bool operator<(Box other) const { return value < other.value; } };
        int main() {
            int n; Box best{0}, one;
            for (scanf("%d", &n); n--;) {
                scanf("%d", &one.value);
                if (best < one) best = one;
            }
            if (best.value == 377) best.value = 5;
            printf("%d\\n", best.value);
        }
        """,
    )
    result = desk.judge("strengthen", "top", *BRIEF)
    assert result.code == 0 and "kills right.cpp:9" in result.out, result
    assert "return value <= other.value;" in result.out.partition("survived")[2]


def test_ctrl_c_keeps_what_has_been_found(desk):
    # The second wrong solution is killed by nothing, and tells when the first round is over.
    told = desk.path / "told"
    tell = f'if (first == 377) fputc(46, fopen("{told}", "a"));\n    printf'
    telling = RIGHT.replace("printf", tell)
    listed = "        solutions: {wrong.c: WA, never.c: WA}\n"
    set_up(desk, listed, wrong=RIGHT.replace("377", "0"), never=telling)
    process = desk.start("strengthen", "top", "--seed", 1, "--for", "200s", "--no-confine", "-j", 1)
    while process.poll() is None and not (told.exists() and told.stat().st_size > 3):
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    out, _ = process.communicate(timeout=100)
    assert process.returncode == 130 and b"kills wrong.c" in out and b"survived" not in out
    assert desk.judge("run", "top", "--json").verdicts["wrong.c"] == "WA"


def test_a_brute_force_is_enough(desk):
    keys = "        time_limit: 200ms\n        plan: 0\n        solutions: {wrong.py: WA}\n"
    desk.write("problems.yaml", PROBLEM.replace(".c\n", ".py\n") + keys)
    desk.write("right.py", IN_PYTHON + "__import__('time').sleep(2 * (a == [999] * 6))\n")
    desk.files({"strengthened/top/slow.in": "6\n" + "999 " * 6, "strengthened/top/one.in": "1\n5"})
    desk.write("wrong.py", IN_PYTHON.replace("n == 3", "n == 2"))
    result = desk.judge("strengthen", "top", "--seed", 1, "-n", 1, "--json")
    assert (result.code, result.verdicts) == (0, {"wrong.py": "WA", "right.py": "ILE"}), result
    assert result.json["mutants"] > len(result.json["survivors"])


def test_spare_tests_kill_a_mistake_that_no_mutant_makes(desk):
    desk.write(
        "problems.yaml",
        """
        problems:
          sum: {input: "t cases: a b", constraints: "1 <= t <= 500; 1 <= a, b <= 20", reference: a.c, plan: 0, samples: [{input: "1\\n1 2"}]}
        """,
    )
    right = """
        #include <stdio.h>
        int main() {
            int t, a, b;
            for (scanf("%d", &t); t-- && scanf("%d %d", &a, &b) == 2;) printf("%d\\n", a + b);
        }
    """
    desk.files({"a.c": right, "b.c": right.replace("a + b", "a + b + (a == 7 && b == 4)")})
    assert desk.judge("run", "sum", "b.c").code == 0
    result = desk.judge("strengthen", "sum", *BRIEF, "--keep", 4, "--json")
    assert result.code == 0 and len(result.json["added"]) <= 4
    assert desk.judge("run", "sum", "b.c").code == 1


def test_long_inputs_are_spare_tests_where_there_are_no_others(desk):
    set_up(desk, "        plan: 1\n")
    text = (desk.path / "problems.yaml").read_text()
    desk.write("problems.yaml", text.replace("1 <= n <= 6", "n = 2100"))
    result = desk.judge("strengthen", "top", "--seed", 1, "-n", 1, "--keep", 20, "--json")
    assert len(result.json["added"]) == 20, result


def test_spare_tests_begin_with_the_least_alike():
    usual, common, rare, unlike = map(frozenset, ("ab", "abc", "abd", "e"))
    order = farthest_first({usual: 60, common: 36, rare: 3, unlike: 1})
    assert list(order) == [unlike, rare, common, usual]


def test_bounds_that_only_the_samples_give_leave_it_undecided(desk):
    statement = "## Input\n\nOne line holds an integer $n$.\n\n## Output\n\nPrint $2n$.\n"
    sample = "\n```input1\n3\n```\n\n```output1\n6\n```\n"
    desk.files({"twice.md": statement + sample, "twice.py": "print(2 * int(input()))\n"})
    desk.write("problems.yaml", "problems: {twice: {reference: twice.py}}")
    result = desk.judge("strengthen", "twice", "--seed", 1, "-n", 1)
    assert result.code == 4 and "not all bounds were read" in result.out, result


def test_a_test_that_new_constraints_forbid_is_left_out(desk):
    set_up(desk)
    desk.write("strengthened/top/old.in", "1\n5000\n")
    result = desk.judge("run", "top")
    assert result.code == 0 and "old.in is left out" in result.err, result


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("{reference: right.c}", "nothing to make tests with"),
        ("{input: n, constraints: 1 <= n <= 5}", "has no right solution"),
        ("{input: n, constraints: 1 <= n <= 5, solutions: {right.c: AC}}", "'reference'"),
    ],
)
def test_what_it_needs_is_named(desk, keys, message):
    desk.files({"right.c": RIGHT, "problems.yaml": f"problems: {{top: {keys}}}"})
    result = desk.judge("strengthen", "top")
    assert result.code == 2 and message in result.err, result
