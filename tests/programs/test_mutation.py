import subprocess
import sys

import pytest
from support import needs

from judge.programs.mutation import operators, schema

CPP = """\
#include <cstdio>
#define rep(i, n) for (int i = 0; i < (n); i++)
const int N = 8;
int a[N];
int unused(int x) { return x < 12345; }
template <int K> int scaled(int x) { return K * x; }
int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, seen; long long sum;
        scanf("%d", &n);
        sum = 0;
        rep(i, n) { scanf("%d", &a[i]); sum += a[i]; }
        switch (n) { case 0: sum = 7; break; }
        if (n == 1) sum = scaled<3>(a[0]); // alone
        printf("%lld %lld\\n", sum, sum % 1000);
    }
    return 0;
}
"""
PYTHON = """\
from __future__ import annotations
def unused(x):
    return x < 12345
STEPS = ((0, 12345), (1, 0))
for _ in range(int(input())):
    n, *a = map(int, input().split())
    total = 0
    for i in range(n):
        total += a[i]
    if n == 1: total = 3 * a[0]  # é
    print(f"{total}", total % 1000)
"""
INPUT = b"3\n1 5\n2 2000000000 2000000000\n6 1 1 1 1 1 1\n"
RIGHT = b"15 15\n4000000000 0\n6 6\n"


def outputs(command, mutations, wanted):
    def output(number):
        done = subprocess.run([*command, str(number)], input=INPUT, capture_output=True, timeout=60)
        return done.stdout if not done.returncode else "crash"

    assert output(0) == RIGHT
    numbers = {(one.kind, one.new): number for number, one in enumerate(mutations, 1)}
    return {key: output(numbers[key]) for key in wanted}


@needs("g++")
def test_one_build_holds_each_kind_of_mutant_of_cpp(tmp_path):
    tree, mutations = operators.mutations("c", CPP.encode())
    (tmp_path / "a.cpp").write_bytes(schema.program(tree, mutations))
    subprocess.run(["g++", "-w", "a.cpp", "-o", "a"], cwd=tmp_path, check=True)
    wanted = {
        ("a comparison's edge", ">="): b"15 15\n1705032704 704\n3 3\n",
        ("off by one", "n - 1"): b"0 0\n4000000008 8\n6 6\n",
        ("a narrower integer for sum", "int32_t"): b"15 15\n-294967296 -296\n6 6\n",
        ("a smaller array", "N / 2"): "crash",
        ("a dropped modulus", "sum"): b"15 15\n4000000000 4000000000\n6 6\n",
        ("a dropped special case", "0"): b"5 5\n4000000000 0\n6 6\n",
        ("a dropped reset", "/* sum = 0; */;"): b"15 15\n4000000015 15\n4000000021 21\n",
    }
    assert outputs([tmp_path / "a"], mutations, wanted) == wanted


def test_one_file_holds_each_kind_of_mutant_of_python(tmp_path):
    tree, mutations = operators.mutations("python", PYTHON.encode())
    (tmp_path / "a.py").write_bytes(schema.program(tree, mutations))
    wanted = {
        ("a comparison's edge", ">="): b"15 15\n6000000000 0\n3 3\n",
        ("off by one", "n - 1"): b"15 15\n2000000000 0\n5 5\n",
        ("a narrower integer", "total = int32(total + a[i])"): b"15 15\n-294967296 704\n6 6\n",
        ("a dropped modulus", "total"): b"15 15\n4000000000 4000000000\n6 6\n",
        ("a dropped special case", "False"): b"5 5\n4000000000 0\n6 6\n",
        ("a dropped reset", "pass  # total = 0"): b"15 15\n4000000015 15\n4000000021 21\n",
    }
    assert outputs([sys.executable, tmp_path / "a.py"], mutations, wanted) == wanted


@pytest.mark.parametrize(("family", "source"), [("c", CPP), ("python", PYTHON)])
def test_code_that_nothing_uses_is_left_alone(family, source):
    tree, mutations = operators.mutations(family, source.encode())
    lines = {source.splitlines()[schema.line_at(tree, one.span[0]) - 1] for one in mutations}
    assert lines and not any("12345" in line for line in lines)


@pytest.mark.parametrize(
    ("family", "source"),
    [("c", "int add(int a) { return a + 1; }"), ("python", "def add(a):\n    return a + 1\n")],
)
def test_a_function_that_a_grader_calls_is_used(family, source):
    assert [one.new for one in operators.mutations(family, source.encode())[1]] == ["0", "2"]
