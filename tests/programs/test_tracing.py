"""Which lines of a C++ solution no test has reached."""

import platform

import pytest
from support import needs

SOLUTION = """
#include <cstdio>
#include <vector>
int twice(int n) {
    return 2 * n;
}
int main() {
    long long a, b[3] = {};
    scanf("%lld", &a);
    std::vector<int> v(1, 2 * a);
    printf("%lld", v[0] + b[0]);
}
"""


@needs("g++")
@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 is traced")
def test_a_functions_first_line_goes_with_its_body(desk):
    desk.files({"a.cpp": SOLUTION, "a_brute.py": "print(2 * int(input()))"})
    described = ("--input", "n", "--constraints", "0 <= n <= 10^6")
    result = desk.judge("stress", "a.cpp", *described, "-n", 3000, "--seed", 1, "--json")
    assert result.json["unreached_lines"] == [3, 4]
