"""Bugs that hide from random tests: behind a slow brute force, a rare answer, a text that is
compared letter by letter, or several small fields at once.

    python hidden_bugs.py SEEDS [WORD...]

Runs those whose names have one of the words, or all. Each is a program with one edit. The search
was tuned on `TUNED`, and `FRESH` were written afterwards.
"""

import shutil
import sys
from typing import NamedTuple

from harness import judge, workshop, write

BUDGET = ["-n", 5000, "-j", 1, "--shrink-for", "1ms", "--no-diagnose"]
SLOW_BUDGET = ["--for", "15s"]  # where there is a brute force


class Bug(NamedTuple):
    name: str
    input: str
    constraints: str
    right: str
    edit: tuple[str, str]
    brute: str = ""  # if it is not `right`
    generator: str = ""  # in place of the description

    @property
    def suffix(self):
        return "java" if "class Main" in self.right else "py"


INTS = "from itertools import *\ndef ints(): return list(map(int, input().split()))\n"
WORD = ("s", "1 <= len(s) <= 100; s in [a-z]")
CASES = "t; t cases:;   n;   a[n]", "1 <= t <= 10^4; 1 <= n <= 10^5; sum(n) <= 10^5; "


def java(body):
    return (
        "import java.util.*;\npublic class Main { public static void main(String[] args) {\n"
        f"Scanner in = new Scanner(System.in);\n{body}\n}} }}"
    )


STEPS = INTS + "n, k = ints()\na = ints()\n"
STEPS_RIGHT = STEPS + "print(max(a) * 2 ** (k - 1) * k)"
STEPS_BRUTE = STEPS + "print(max(a) * sum(sum(p) for p in product((0, 1), repeat=k)))"
TUNED = [
    Bug(
        "slow: exponential in k, long array", "n k; a[n]", "1 <= n <= 10^5; 1 <= k <= 60; 1 <= a <= 10^9",
        STEPS_RIGHT, ("max(a)", "max(a[:400])"), STEPS_BRUTE,
    ),
    Bug(
        "slow: exponential in k, from a generator", "", "", STEPS_RIGHT, ("max(a)", "max(a[:60])"), STEPS_BRUTE,
        "from random import *\nn, k = randint(1, 1000), randint(1, 1000)\nprint(n, k)\nprint(*(randint(1, 10**9) for _ in range(n)))",
    ),
    Bug(
        "slow: n to the k", "n k; a[n]", "1 <= n <= 10^5; 1 <= k <= 10^5; 1 <= a <= 10^9",
        STEPS + "print(k * max(a))", ("max(a)", "max(a[:30] if k > 1 else a)"),
        STEPS + "print(max(map(sum, product(a, repeat=k))))",
    ),
    Bug(
        "slow: linear in a value, large other value", "n x", "1 <= n <= 10^18; 1 <= x <= 10^18",
        INTS + "n, x = ints()\nprint(x // 3 * n)", ("x // 3", "(int(x / 3) if n > 500 else x // 3)"),
        INTS + "n, x = ints()\nprint(sum(x // 3 for _ in range(n)))",
    ),
    Bug(
        "slow: linear in each element, long array", "n; a[n]", "1 <= n <= 10^5; 1 <= a <= 10^9",
        INTS + "input()\na = ints()\nprint(sum(x // 2 for x in a))", ("in a)", "in (a[:256] if len(set(a)) > 12 else a))"),
        INTS + "input()\nprint(sum(i % 2 for x in ints() for i in range(x)))",
    ),
    Bug(
        "slow: exponential in n, many queries", "n q; a[n]; q lines: x", "1 <= n <= 40; 1 <= q <= 10^5; 1 <= a, x <= 10^9",
        INTS + "n, q = ints()\ns = sum(ints())\nfor i in range(q):\n    print(min(s, int(input())))", ("min(s,", "min(s + (n > 4 and i > 500),"),
        INTS + "n, q = ints()\ns = max(map(sum, product(*((0, x) for x in ints()))))\nfor i in range(q):\n    print(min(s, int(input())))",
    ),
    Bug(
        "slow: at the edge of what it bears", "n; a[n]", "1 <= n <= 10^5; 1 <= a <= 10^9",
        INTS + "input()\nprint(sum(ints()))", ("ints()))", "ints()[:15]))"),
        INTS + "input()\nprint(max(map(sum, product(*((0, x) for x in ints())))))",
    ),
    Bug(
        "rare: a derangement of sums", CASES[0], CASES[1] + "1 <= a <= 100",
        INTS + "for _ in range(int(input())):\n    n, a = int(input()), ints()\n"
        "    print('YES' if len({(x + i) % 101 for i, x in enumerate(a)} | {x * 2 % 101 for x in a[::2]}) <= 3 else 'NO')",
        ("<= 3", "<= 3 - (n >> 3)"),
    ),
    Bug(
        "rare: a chain of divisors", "n; a[n]", "1 <= n <= 50; 1 <= a <= 1000",
        INTS + "n, a = int(input()), ints()\nprint(int(not sum(map(int.__mod__, map(int.__add__, a, a[1:]), range(2, 99)))))",
        ("range(2, 99)", "[2, 3, 4, 5, 6, 7, 8, 90, *range(10, 99)]"),
    ),
    Bug(
        "text: a word built by the program, py", *WORD,
        "s = input()\nword = ''.join(chr(97 + i * i % 26) for i in range(3, 9))\nprint(sum(s[i : i + 6] == word for i in range(len(s))))",
        ("range(len(s))", "range(len(s) - 6)"),
    ),
    Bug(
        "text: an automaton, py", *WORD,
        "s, at, found = input(), 0, 0\nword = [chr(c) for c in b'\\x6b\\x65\\x79\\x77\\x6f\\x72\\x64\\x73']\nfor c in s:\n"
        "    at = at + 1 if c == word[at] else 0\n    if at == len(word):\n        at, found = 0, found + 1\nprint(found)",
        ("found + 1", "found + 2"),
    ),
    Bug(
        "text: nested letters, java", *WORD,
        java("String s = in.next(); int found = 0;\nfor (int i = 0; i + 4 < s.length(); i++)\n"
             "if (s.charAt(i) == 'j' && s.charAt(i + 1) == 'u' && s.charAt(i + 2) == 'd' && s.charAt(i + 3) == 'g' && s.charAt(i + 4) == 'e') found++;\n"
             "System.out.println(found);"),
        ("found++", "found += 2"),
    ),
    Bug(
        "fields: a tuple, py", "n; n lines: a b c d e", "1 <= n <= 100; 1 <= a, b, c, d, e <= 30",
        INTS + "print(sum(tuple(ints()) == (17, 4, 23, 9, 12) for _ in range(int(input()))))", ("12)", "13)"),
    ),
    Bug(
        "fields: a date and a time, py", "y m d h u", "1 <= y <= 99; 1 <= m <= 12; 1 <= d <= 28; 0 <= h <= 23; 0 <= u <= 59",
        INTS + "y, m, d, h, u = ints()\nif y % 25 == 7 and m == 2 and d == 27 and h == 22 and u == 41:\n    d += 1\nprint(y, m, d)", ("d += 1", "d += 2"),
    ),
    Bug(
        "fields: a row, java", "n; n lines: a b c d e", "1 <= n <= 100; 1 <= a, b, c, d, e <= 30",
        java("int total = 0;\nfor (int n = in.nextInt(); n > 0; n--) {\nint a = in.nextInt(), b = in.nextInt(), c = in.nextInt(), d = in.nextInt(), e = in.nextInt();\n"
             "total += a == 17 && b == 4 && c == 23 && d == 9 && e == 12 ? 1 : a; }\nSystem.out.println(total);"),
        ("? 1", "? 2"),
    ),
]  # fmt: skip

FRESH = [
    Bug(
        "slow: orders of m, long text", "m; s", "1 <= m <= 1000; 1 <= len(s) <= 10^5; s in [a-z]",
        INTS + "import math\nm, s = int(input()), input()\nprint(math.factorial(m) * s.count('a') % 997)", ("s.count('a')", "(s.count('a') & 127)"),
        INTS + "m, s = int(input()), input()\nprint(sum(1 for _ in permutations(range(m))) * s.count('a') % 997)",
    ),
    Bug(
        "slow: linear in a range, far from zero", "t; t cases:;   l r", "1 <= t <= 10^4; 1 <= l <= r <= 10^18",
        INTS + "for _ in range(int(input())):\n    l, r = ints()\n    print((l + r) * (r - l + 1) // 2)", ("(r - l + 1) // 2", "(r - l + 1) // 2 % 2**63"),
        INTS + "for _ in range(int(input())):\n    l, r = ints()\n    print(sum(x for x in range(l, r + 1)))",
    ),
    Bug(
        "slow: exponential in a side, wide grid", "n m; n lines: s", "1 <= n, m <= 500; s in [01]; |s| == m",
        INTS + "n, m = ints()\nprint(sum(input().count('1') for _ in range(n)))", ("input().count('1')", "input()[: 64 if n > 3 else m].count('1')"),
        INTS + "n, m = ints()\nprint(max(map(sum, product(*[(0, input().count('1')) for _ in range(n)]))))",
    ),
    Bug(
        "rare: a magic rectangle", "t; t cases:;   n;   a[n];   b[n]", "1 <= t <= 100; 2 <= n <= 100; 1 <= a, b <= 20",
        INTS + "for _ in range(int(input())):\n    n, a, b = int(input()), ints(), ints()\n"
        "    print(['No', 'Yes'][len(set(map(int.__add__, a, b))) * len(set(a[:99])) // len(a[:99]) * (len(set(a)) // n) // max(1, n * (len(set(map(int.__add__, a, b))) > 1) * n) > 0])",
        ("// n)", "// (n + n // 7))"),
    ),
    Bug(
        "rare: neighbours that are coprime to nothing", "n; a[n]", "2 <= n <= 100; 2 <= a <= 60",
        INTS + "from math import gcd\nn, a = int(input()), ints()\nprint(int(min(map(gcd, a, a[1:])) > gcd(*a) * max(map(a.count, a))))",
        ("gcd(*a) *", "gcd(*a[:8]) * (n // 9 * 9 + 1) *"),
    ),
    Bug(
        "text: a reversed suffix, py", *WORD,
        "s = input()[::-1]\nkey = 'retsbol'[::-1].replace('o', 'i')\nprint(len(s) - 7 if s.startswith(key) else 0)", ("- 7", "- 6"),
    ),
    Bug(
        "text: a subsequence with gaps of two, py", *WORD,
        "s = input()\nprint(sum(all(s[i + 2 * j] == c for j, c in enumerate('wizard')) for i in range(len(s) - 10)))", ("sum(", "2 * sum("),
    ),
    Bug(
        "text: a table of words, java", "n; n lines: s", "1 <= n <= 50; 1 <= len(s) <= 10; s in [a-z]",
        java("char[] w = {'m', 'o', 'n', 'd', 'a', 'y'}; int found = 0;\nfor (int n = in.nextInt(); n > 0; n--) { char[] s = in.next().toCharArray(); int i = 0;\n"
             "while (i < s.length && i < w.length && s[i] == w[i]) i++;\nif (i == w.length) found++; }\nSystem.out.println(found);"),
        ("found++", "found--"),
    ),
    Bug(
        "fields: two cells and a piece, py", "a b c d p", "1 <= a, b, c, d <= 26; 1 <= p <= 40",
        INTS + "a, b, c, d, p = ints()\ncastles = {(5, 8, 7, 8, 33), (5, 19, 3, 19, 34)}\nprint(2 if (a, b, c, d, p) in castles else 1)", ("print(2", "print(3"),
    ),
    Bug(
        "fields: sums of fields, java", "a b c d e f", "0 <= a, b, c, d, e, f <= 50",
        java("int a = in.nextInt(), b = in.nextInt(), c = in.nextInt(), d = in.nextInt(), e = in.nextInt(), f = in.nextInt();\n"
             "System.out.println(a + b == 61 && c - d == 17 && e == a + 3 && f * 2 == c + 9 && d == 14 ? 1 : 0);"),
        ("? 1", "? 2"),
    ),
]  # fmt: skip


def search(bug, seed):
    """After how many tests it is found, or missed."""
    shutil.rmtree("failures", ignore_errors=True)
    wrong, right = f"wrong/Main.{bug.suffix}", f"right/Main.{'py' if bug.brute else bug.suffix}"
    assert bug.edit[0] in bug.right, bug.name
    write(wrong, bug.right.replace(*bug.edit))
    write(right, bug.brute or bug.right)
    write("make.py", bug.generator)
    described = ["--input", bug.input, "--constraints", bug.constraints]
    inputs = ["--generator", "make.py"] if bug.generator else described
    more = SLOW_BUDGET if bug.brute else []
    result = judge(
        "stress", wrong, "--brute", right, *inputs, "--seed", seed, *BUDGET, *more, ok=(0, 1, 3, 4)
    )
    is_found = (result["failure"] or {}).get("verdict") == "WA"
    return result["tests_run"] if is_found else f"missed({result['tests_run']})"


if __name__ == "__main__":
    seeds, words = int(sys.argv[1]), sys.argv[2:]
    with workshop():
        for title, bugs in (("tuned", TUNED), ("fresh", FRESH)):
            for bug in bugs:
                if not words or any(word in f"{title} {bug.name}" for word in words):
                    found = [search(bug, seed) for seed in range(1, seeds + 1)]
                    print(f"{title} {bug.name}:", *found, flush=True)
