"""A description is understood or refused, never read as something else."""

from itertools import pairwise, product

import pytest
from language.descriptions import accepts, assert_means, describe, located, parse, render

from judge.inputs.draws.request import Request
from judge.model.errors import ConfigError, Reject


@pytest.mark.parametrize(
    ("constraints", "n", "m"),
    [
        ("1<=n<=100,100<=m<=10^6", (1, 100), (100, 10**6)),
        ("1<=n<=100 100<=m<=10^6", (1, 100), (100, 10**6)),
        ("1<=n<=100,000,1<=m<=200,500", (1, 100_000), (1, 200_500)),
        ("1<=n<=10^5,100<=m<=1'500", (1, 10**5), (100, 1500)),
        ("1 <= n <= 1,000 <= m <= min(2,000, 9 000)", (1, 1000), (1000, 2000)),
        (r"1 \le n \le 1{,}500 \le m \le 2\,500", (1, 1500), (1500, 2500)),
        ("1 <= n <= m, n*m <= 9; m <= 20", (1, 3), (1, 9)),
        ("1 <= n, m <= 5\nn and m are integers.", (1, 5), (1, 5)),
    ],
)
def test_commas(constraints, n, m):
    expected = [f"{name} = {end}" for name, ends in (("n", n), ("m", m)) for end in ends]
    assert list(describe("n m", constraints).bounds) == expected


@pytest.mark.parametrize(
    ("alphabet", "letters"),
    [
        ("[!-~]", "".join(map(chr, range(33, 127)))),
        ("[a-cX-Z0-1]", "01XYZabc"),
        ("[+-*/]", "*+-/"),
        ("[0-1+-]", "+-01"),
        (r"[+\-/]", "+-/"),
        ("[^v<>]", "<>^v"),
        ("[()[]{}]", "()[]{}"),
        ("[.,#!]", "!#,."),
    ],
)
def test_alphabets(alphabet, letters):
    spec = describe("s", f"s in {alphabet}\n|s| = 1")
    assert "".join(c for c in map(chr, range(33, 127)) if accepts(spec, render([c]))) == letters


def rising(a):
    return all(x < y for x, y in pairwise(a))


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        (r"a _ i = 0 (1 \le i \le k)", lambda k, a: not any(a[:k])),
        ("a = 0 (k < i <= n)", lambda k, a: not any(a[k:])),
        ("a_x = 0 for all 2 <= x <= n", lambda k, a: not any(a[1:])),
        ("a_i != i (i = 1, 2, ..., k)", lambda k, a: all(a[i] != i + 1 for i in range(k))),
        ("a_i <= i (0 <= i < n)", lambda k, a: all(v <= i for i, v in enumerate(a))),
        ("a_j < j", lambda k, a: all(v <= i for i, v in enumerate(a))),
        ("a_k = 0", lambda k, a: a[k - 1] == 0),
        ("a_k = 0 (1 <= k <= n)", lambda k, a: not any(a)),
        ("a_N = 2", lambda k, a: a[-1] == 2),
        ("a_1 < a_n or n = 1", lambda k, a: a[0] < a[-1] or len(a) == 1),
        ("a_i <= a_k", lambda k, a: a[k - 1] == max(a)),
        ("a_i != a_{i+1}", lambda k, a: all(x != y for x, y in pairwise(a))),
        ("|a[i] - a[i-1]| = 1", lambda k, a: all(abs(x - y) == 1 for x, y in pairwise(a))),
        ("a_i < a_{i+1} (1 <= i < n)", lambda k, a: rising(a)),
        ("a_i < a_{i+1} (1 <= i < k)", lambda k, a: rising(a[:k])),
        ("a_i = a_{n+1-i}", lambda k, a: a == a[::-1]),
        ("a_i > a_j (1 <= j < i <= n)", lambda k, a: rising(a)),
        (r"If $i \neq j$, then $a_i \neq a_j$.", lambda k, a: len(set(a)) == len(a)),
        ("0 = a_1 < a_2 < ... < a_n <= 2", lambda k, a: a[0] == 0 and rising(a)),
        ("a_1 + a_2 + ... + a_n = k", lambda k, a: sum(a) == k),
        ("1 <= a_1, ..., a_n", lambda k, a: all(a)),
        ("a = 1 if k = 2", lambda k, a: k != 2 or set(a) == {1}),
        ("count(a == k - 1) >= 1", lambda k, a: k - 1 in a),
        ("count(a % 2 == 0) = k", lambda k, a: sum(v % 2 == 0 for v in a) == k),
    ],
)
def test_subscripts_and_ranges(constraint, holds):
    spec = describe("n k\na[n]", "1 <= k <= n <= 3\n0 <= a <= 2", constraint)
    inputs = [(k, a) for n in (1, 2, 3) for k in range(1, n + 1) for a in product(*[range(3)] * n)]
    assert_means(spec, {render((len(a), k), a): holds(k, a) for k, a in inputs})


@pytest.mark.parametrize(
    ("constraints", "holds"),
    [
        ("A_{i,i} = 0\n1 <= A_{i,j} <= 2 (i != j)", lambda a, b, c, d: a == d == 0 < min(b, c)),
        ("0 <= A <= 2\nA_{i,j} = A_{j,i}", lambda a, b, c, d: b == c),
        ("0 <= A <= 2\nA_{j,i} < i", lambda a, b, c, d: a == c == 0 and max(b, d) < 2),
        ("0 <= A <= 2\nA_{1,j} = 0", lambda a, b, c, d: a == b == 0),
        ("0 <= A <= 2\nA_ij < A_{i+1,j}", lambda a, b, c, d: a < c and b < d),
        ("0 <= A <= 2\nA_{x,y} = 1 (1 <= x < y <= 2)", lambda a, b, c, d: b == 1),
        ("0 <= A <= 2\ncount(A == 1) = 1", lambda *cells: cells.count(1) == 1),
        (
            r"A _ {i,j}\in\lbrace0,2\rbrace\ (1\leq i\leq2,1\leq j\leq2)",
            lambda *cells: 1 not in cells,
        ),
    ],
)
def test_grids(constraints, holds):
    verdicts = {render(c[:2], c[2:]): holds(*c) for c in product(range(3), repeat=4)}
    assert_means(describe("2 lines: A[2]", constraints), verdicts)


@pytest.mark.parametrize(
    ("constraint", "holds"),
    [
        ("s_1 != '0'", lambda s: s[0] != "0"),
        ("s_i != s_{i+1}", lambda s: all(x != y for x, y in pairwise(s))),
        ("s_i != s_j (i != j)", lambda s: len(set(s)) == len(s)),
        ("s_i = s_{|s|+1-i}", lambda s: s == s[::-1]),
        ("count(s == '1') >= 1\ncount(s == '#') >= 1", lambda s: "1" in s and "#" in s),
        ("s_i in {0, 1}", lambda s: "#" not in s),
    ],
)
def test_letters(constraint, holds):
    strings = ["".join(s) for n in (1, 2, 3) for s in product("01#", repeat=n)]
    spec = describe("s", "s in [01#]\n|s| <= 3", constraint)
    assert_means(spec, {render([s]): holds(s) for s in strings})


def test_a_range_as_long_as_its_list_numbers_it():
    spec = describe("n\np[n-1]", "2 <= n <= 3\n1 <= p_i < i (2 <= i <= n)")
    lists = [p for n in (1, 2) for p in product(range(4), repeat=n)]
    assert_means(spec, {render([len(p) + 1], p): p in [(1,), (1, 1), (1, 2)] for p in lists})


@pytest.mark.parametrize("differ", ["(x_i, y_i) != (x_j, y_j)", "x_i != x_j or y_i != y_j"])
def test_pairs(differ):
    constraints = f"0 <= x, y <= 1\n(x_i, y_i) != (0, 0)\n{differ} if i != j"
    points = list(product((0, 1), repeat=2))
    verdicts = {render(p, q): p != q and (0, 0) not in (p, q) for p in points for q in points}
    assert_means(describe("2 lines: x y", constraints), verdicts)


def test_many_intervals_in_order():
    spec = describe("300 lines: l r", "1 <= l <= r <= 10^9\nr_i < l_{i+1}")
    rows = parse(spec.generate(Request(1)).text)
    assert all(left <= right < later for (left, right), (later, _) in pairwise(rows))


def test_a_written_out_sum_of_lengths():
    spec = describe("2 lines: S", r"S in [a]; |S_1| + |S_2| + \dots + |S_2| \le 3")
    lengths = product((1, 2), repeat=2)
    assert_means(spec, {render(["a" * x], ["a" * y]): x + y <= 3 for x, y in lengths})


def test_each_index_has_its_own_range():
    spec = describe("n m\na[n]\nb[m]", "n = 1; m = 2\n0 <= a_i, b_j <= 1 (1<=i<=n, 1<=j<=m)")
    values = product(range(3), repeat=3)
    assert_means(spec, {render((1, 2), v[:1], v[1:]): 2 not in v for v in values})


@pytest.mark.parametrize(
    ("layout", "size"), [("x", "|x|"), ("s", "abs(s)"), ("a[1]", "|a_i|"), ("t[1]", "|t|")]
)
def test_an_absolute_value_stays_one(layout, size):
    assert accepts(describe(layout, f"1 <= {size} <= 9"), b"-4\n")


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ("n<=100,100<=m", "'100,100' may be one number or two"),
        ("1 <= n <= 1,500 <= m <= 2,000", "'1,500' may be one number or two"),
        ("n <= max(m,100,200)", "'100,200' may be one number or two"),
        ("n <= 200.000", "may be a decimal or thousands"),
        ("1 <= n <= m, 2*k <= 9", "may separate two constraints or two names"),
        ("n in {1,000, 2,000}", "a comma here separates members"),
        ("k in {1, n}", "members are numbers or words, not names"),
        ("k in {1-5}", "list every member"),
        ("n = 1 and m = 1 or k = 1", "can be read in two ways"),
        ("n = 1 if k", "expected a comparison"),
        ("n != m != k", "leaves open whether"),
        ("n <= 5 (n % 2 = 0)", "is not a range of an index"),
        ("s in [+-/]", "+-/ is not a range"),
        ("s in [A-z]", "A-z is not a range"),
        ("s in [a,b,c]", "these commas would be letters"),
        ("s in [^#]", "cannot be negated"),
        (r"s in [\d]", "no regular expression"),
        ("s in [a-z][0-9]", "no regular expression"),
        ("s in ['a'-'z']", "has punctuation"),
        ("s in [1-100]", "for a range of numbers"),
        ("1 <= |s| <= 10^6", "|s| may be a length or an absolute value"),
        ("|s| <= 9; s != word", "|s| may be a length"),
        ("|word| = n", "|word| may be a length"),
        ("1 <= |B| <= 9", "|B| may be a length"),
        ("a_i != c_j", "every pair of elements is compared"),
        ("a_i + a_j <= 9", "every pair of elements is compared"),
        ("g_{i,j} - g_{i,j} = a_j", "every pair of elements is compared"),
        ("a_j <= i", "every pair of elements is compared"),
        ("a_i != a_j (1 <= i < j <= k)", "only some elements"),
        ("distinct(a) (1 <= i <= k)", "only some elements"),
        ("distinct(a_1)", "a single element where a whole list belongs"),
        ("a_i in {1, 2} (1 <= i <= k)", "only some elements"),
        ("a_1 < a_2 < ... < a_k", "not the whole list"),
        ("a_1 + a_3 + ... + a_n <= 9", "expected a number or a name"),
        (r"\sum_{i=1}^{k} a_i <= 9", "a sum of only some elements"),
        (r"\sum_{i=1}^{n} g_{i,j} <= 9", "a sum along an outer list"),
        ("a_0 = 1", "number the elements from 1"),
        ("a_{n+1} = 1", "number the elements from 1"),
        ("a_{i-1} < a_i (1 <= i < n)", "number the elements from 1"),
        ("a_i > i (0 <= i < n); a_1 = 1", "number the same elements differently"),
        ("a[n] != 1", "write a for every element"),
        ("g_1 = 1", "g takes two subscripts"),
        ("g_i = 1 (1 <= i <= k)", "which list 'i' runs along"),
        ("a_{c_i} = 1", "a subscript that is an element of a list"),
        ("n and m are even.", "words instead of a formula"),
        ("n and q are integers.", "unknown name 'q'"),
    ],
)
def test_what_has_two_readings_is_refused(constraint, message):
    layout = "n m k\na[n]\nc[n]\nn lines: g[m]\ns word B"
    with pytest.raises(ConfigError, match=r"^p\.yaml:21: ") as error:
        located(layout, f"1 <= n, m, k, a, c, g <= 9\n{constraint}")
    assert message in str(error.value)


def test_a_bound_on_some_elements_leaves_the_others_without_one():
    with pytest.raises(ConfigError, match="A has no bounds"):
        describe("N K\nA[N]", "1 <= K <= N <= 9\nA_i = 0 (1 <= i <= K)")


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ("a_1 = 0", "line 1, column 1: a = 1 breaks `a_1 = 0` (i = 1)"),
        (
            "a_i != a_{i+1}",
            "line 1, column 3: a = 2 breaks `a_i != a_{i+1}` (element 3 of a is 2)",
        ),
        ("s_2 = 'a'", "line 2, column 2: s = b breaks `s_2 = 'a'` (i = 2)"),
        ("count(a = 0) > 0", "line 1, column 5: a = 2 breaks `count(a = 0) > 0` (count(a==0) = 0)"),
    ],
)
def test_a_broken_rule_is_located(constraint, message):
    spec = describe("a[3]\ns", "0 <= a <= 2\ns in [ab]\n|s| = 2", constraint)
    with pytest.raises(Reject) as error:
        spec.validate(b"1 2 2\nab\n")
    assert str(error.value) == message
