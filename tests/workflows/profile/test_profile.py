"""Where a program is to be exposed, it crashes on the input in question: a crash needs no clock."""

import shlex
from pathlib import Path

import pytest
from support import needs

pytestmark = needs("gcc")

ARRAY = ("--input", "n; a[n]", "--constraints", "1 <= n <= 300; 1 <= a <= 1e9")


def program(desk, body):
    desk.write(
        "my.c",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint n, a[100000];\n"
        'int main(void) {\nscanf("%d", &n);\nfor (int i = 0; i < n; i++) scanf("%d", a + i);\n'
        f'{body}\nprintf("%d\\n", n);\n}}\n',
    )


def replayed(desk, result):
    (line,) = (line for line in result.out.splitlines() if line.startswith("Replay"))
    return desk.judge(*shlex.split(line)[2:], "--json", "--no-diagnose")


def test_a_quick_solution_passes_and_its_slowest_input_replays(desk):
    program(desk, "")
    result = desk.judge("profile", "my.c", *ARRAY, "--for", "1s")
    assert result.code == 0, result
    assert (
        "within the limits" in result.out
        and "measured for a random input with n = 300" in result.out
    )
    again = replayed(desk, result)
    assert (again.code, len(again.solution["tests"])) == (0, 1)
    assert not list(desk.path.glob("failures/my/*.in"))


def test_a_slow_solution_fails_and_its_input_replays(desk):
    program(desk, "for (volatile long i = 0; i < (long)n * n; i++);")
    bounds = "1 <= n <= 1e5; 1 <= a <= 9"
    result = desk.judge("profile", "my.c", *ARRAY[:3], bounds, "-t", "50ms", "--for", "2s")
    assert result.code == 1 and "TLE" in result.out, result
    assert replayed(desk, result).solution["verdict"] == "TLE"


def test_memory_over_the_limit_is_a_failure(desk):
    program(
        desk, "volatile char *p = malloc(n << 17); for (int i = 0; i < n << 5; i++) p[i << 12] = 1;"
    )
    found = desk.judge(
        "profile", "my.c", *ARRAY, "-m", "16", "--for", "100s", "--seed", 1, "--json"
    ).json
    assert (found["ok"], found["worst"]["verdict"], found["memory_growth"]) == (False, "MLE", "n")
    assert found["predicted_memory_kib"] > 16 * 1024


def test_the_search_combines_edits_that_do_nothing_alone(desk):
    program(
        desk,
        "int rising = n == 150; for (int i = 0; i < n; i++) rising &= a[i] == i + 1;\n"
        "if (rising) abort();",
    )
    result = desk.judge("profile", "my.c", *ARRAY, "--for", "100s", "--json")
    worst = result.json["worst"]
    assert (result.code, worst["verdict"], worst["diagnosis"]) == (1, "RE", "abort at my.c:9")
    assert Path(worst["path"]).read_text().startswith("150\n1 2 3 ")


GENERATORS = {
    "a size": """
        def generate(rng):
            n = rng.size(1, 700)
            return f"{n}\\n" + " ".join(map(str, rng.array(n, 1, 900)))
    """,
    "a script": """
        import random
        n = random.randint(1, 700)
        print(n)
        print(*(random.randint(1, 900) for _ in range(n)))
    """,
}


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_largest_size_is_found_in_the_generator(desk, kind):
    program(desk, "if (n == 700) return 3;")
    desk.write("gen.py", GENERATORS[kind])
    found = desk.judge("profile", "my.c", "--for", "100s", "--no-diagnose", "--json").json
    assert (found["largest"], found["verdict"]) == (700, "RE")
    assert [point["size"] for point in found["points"]][:3] == [1, 2, 4]


def test_a_generator_with_no_size_gets_a_warning(desk):
    program(desk, "")
    desk.write("gen.sh", "echo 1; echo $1\n")
    result = desk.judge("profile", "my.c", "--for", "500ms", "--json")
    assert (result.code, result.json["growth"]) == (0, None)
    assert "has no size that the judge can set" in result.json["warnings"][0]


def test_an_edit_that_the_validator_rejects_is_never_blamed_on_the_solution(desk):
    program(desk, "if (n > 50 && !memcmp(a, a + 1, 40 * sizeof *a)) abort();")
    desk.write(
        "gen.py",
        """
        def generate(rng):
            n = rng.size(1, 300)
            return f"{n}\\n" + " ".join(str(rng.randint(1, 900)) for _ in range(n))
        """,
    )
    desk.write(
        "valid.py",
        """
        def validate(input):
            a = input.ints(input.int())
            assert len(a) <= 50 or len(set(a[:41])) > 1
        """,
    )
    result = desk.judge("profile", "my.c", "--validator", "valid.py", "--for", "1s")
    assert result.code == 0, result


def test_errors_have_their_exit_codes(desk):
    program(desk, "")
    result = desk.judge("profile", "my.c")
    assert result.code == 2 and "give --generator" in result.err
    desk.write("broken.py", "def generate(rng):\n    return 1 / 0\n")
    result = desk.judge("profile", "my.c", "--generator", "broken.py")
    assert result.code == 3 and "broken.py:2" in result.err
    desk.write("bad.c", "int main(")
    result = desk.judge("profile", "bad.c", *ARRAY, "--json")
    assert (result.code, result.json["verdict"]) == (1, "CE")


def test_an_edited_input_keeps_the_layout_and_is_not_called_valid(desk):
    array = "n = int(input())\na = list(map(int, input().split()))\n"
    start = "from random import *\nn = randint(2, 50)\nprint(n)\n"
    start += "print(*[randint(1, 10**18) for _ in range(n)])\n"
    desk.files(
        {
            "gen.py": start + "print(*{randint(1, 10**18) for _ in range(n)})",
            "sol.py": array + "input().split()[n - 1]\nassert len(set(a)) > 1",
        }
    )
    worst = desk.judge("profile", "sol.py", "--for", "60s", "--no-diagnose", "--json").json["worst"]
    with open(worst["path"]) as saved:
        (n,), first, second = (line.split() for line in saved)
    assert (len(set(first)), len(second)) == (1, int(n))
    assert (worst["basis"], "equal values" in worst["unusual"]) == ("edited", True)


@needs("g++")
@pytest.mark.slow
def test_collisions_for_unordered_map_are_tried_and_named(desk):
    desk.write(
        "my.cpp",
        """
        #include <cstdio>
        #include <unordered_set>
        int main() {
            std::unordered_set<int> seen;
            int n, x;
            for (scanf("%d", &n); n--;) scanf("%d", &x), seen.insert(x);
            return seen.bucket_size(0) > 100;
        }
        """,
    )
    result = desk.judge("profile", "my.cpp", *ARRAY, "--for", "100s", "--no-diagnose")
    assert "on an input with collisions for unordered_map" in result.out, result
    assert replayed(desk, result).solution["verdict"] == "RE"


def test_a_grid_is_tried_against_spfa(desk):
    desk.write(
        "my.c",
        """
        #include <stdio.h>
        int n, m, u[2000], v[2000], w[2000], queue[20000] = {1}, queued[1001], end = 1;
        long long d[1001] = {0, 1};
        int main(void) {
            scanf("%d %d", &n, &m);
            for (int e = 0; e < m; e++) scanf("%d %d %d", u + e, v + e, w + e);
            for (int at = 0; at < end; at++) {
                if (end > 6000) return 1;
                int x = queue[at];
                queued[x] = 0;
                for (int e = 0; e < m; e++) {
                    int y = u[e] == x ? v[e] : v[e] == x ? u[e] : 0;
                    if (!y || (d[y] && d[y] <= d[x] + w[e])) continue;
                    d[y] = d[x] + w[e];
                    if (!queued[y]++) queue[end++] = y;
                }
            }
        }
        """,
    )
    bounds = "2 <= n <= 1000; 1 <= m <= 2000; connected(n, u, v); 1 <= w <= 1e9"
    graph = ("--input", "n m; m lines: u v w", "--constraints", bounds)
    result = desk.judge("profile", "my.c", *graph, "--for", "100s", "--seed", 1, "-j", 1)
    assert result.code == 1 and "on an input with a grid against SPFA" in result.out, result
