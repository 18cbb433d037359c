"""What a real judge leaves to chance is not frozen, and a generator's chance follows its seed."""

import platform
import subprocess
import sys
import time

import pytest
from support import PATIENT, needs

from judge.process.command import hash_seed

WORDS = "import random\nprint(''.join(random.choices('ab', k=random.randint(1, 8))))"
FIRST_COMMONEST = "s = input()\nprint(max(sorted(s, reverse={}), key=s.count))"


@pytest.mark.parametrize("reverse", [False, True])
def test_a_tie_in_a_set_is_found_and_comes_again(desk, reverse):
    desk.files({"a_gen.py": WORDS, "a_brute.py": FIRST_COMMONEST.format(reverse)})
    desk.write("a.py", "s = input()\nprint(max(set(s), key=s.count))")
    assert desk.judge("stress", "a.py", "--seed", 1, *PATIENT).code == 1
    for _ in range(2):
        assert desk.judge("run", "a.py", "--json").solution["verdict"] == "WA"


def test_two_runs_on_one_test_have_different_hashes():
    assert hash_seed(b"1\n") == hash_seed(b"1\n", 0) != hash_seed(b"1\n", 1)


C = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <sys/time.h>\n"
BY_TIME = C + 'int main() { srand(time(0)); printf("%d", rand()); }'
CLOCKED = {
    "time.c": ("gcc", BY_TIME),
    "day.c": ("gcc", C + 'int main() { struct timeval t; gettimeofday(&t, 0); printf("%ld", t.tv_sec * 1000 + t.tv_usec / 1000); }'),
    "file.c": ("gcc", C + 'int main() { freopen("data.in", "w", stdout); printf("%ld", time(0)); }'),
    "steady.cpp": ("g++", '#include <chrono>\n#include <cstdio>\nint main() { printf("%ld", std::chrono::steady_clock::now().time_since_epoch().count()); }'),
    "Millis.java": ("javac", "class Millis { public static void main(String[] a) { System.out.println(System.currentTimeMillis()); } }"),
    "now.js": ("node", "console.log(Math.floor(Date.now() / 1000))"),
    "date.sh": ("bash", "echo $(date +%s)"),
    "file.py": ("python3", "import sys, time\nsys.stdout = open('in.txt', 'w')\nprint(int(time.time()))"),
}  # fmt: skip
on_x86_linux = pytest.mark.skipif(
    sys.platform != "linux" or platform.machine() != "x86_64", reason="needs Linux on x86-64"
)


def follows_its_seed(desk, generator):
    desk.files({"a.py": "print(input())", "a_brute.py": "print(input())"})
    result = desk.judge("stress", "a.py", "--generator", generator, "-n", 20, "--json", "-v")
    assert result.json["distinct_inputs"] == 20, result
    assert "a quick run differed" not in result.text
    desk.write("problems.yaml", f"problems:\n  p: {{generator: {generator}}}\n")
    first, second, again = (desk.judge("gen", "p", "--seed", seed).out for seed in (1, 2, 1))
    assert first == again != second


@on_x86_linux
@needs("gcc")
@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(CLOCKED[n][0])) for n in CLOCKED])
def test_a_generators_clock_follows_its_seed(desk, name):
    desk.write(name, CLOCKED[name][1])
    follows_its_seed(desk, name)


@on_x86_linux
@needs("gcc")
@pytest.mark.parametrize("linking", [[], ["-static"]])
def test_so_does_that_of_a_binary(desk, linking):
    source = desk.write("source.c", BY_TIME)
    subprocess.run(["gcc", *linking, source, "-o", desk.path / "made"], check=True)
    follows_its_seed(desk, "made")


@needs("gcc")
def test_a_solutions_clock_is_the_real_one(desk):
    desk.files({"a_gen.c": BY_TIME, "a_brute.py": "print(1)"})
    desk.write("a.c", C + f'int main() {{ printf("%d", time(0) >= {int(time.time()) - 60}); }}')
    assert desk.judge("stress", "a.c", "-n", 30).code == 0


def test_a_generator_that_never_prints_is_an_error(desk):
    desk.files({"a.py": "print(1)", "a_brute.py": "print(1)", "a_gen.py": "pass"})
    assert "a_gen.py printed nothing" in desk.judge("stress", "a.py", "-n", 5).text
    desk.write("a_gen.py", "import random\nfor n in range(random.randint(0, 1)):\n    print(n)")
    assert "printed nothing" not in desk.judge("stress", "a.py", "-n", 20).text
