"""Spellings, and the errors in a description."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language.descriptions import (
    EXAMPLES,
    assert_means,
    describe,
    located,
    pieces,
    render,
)

from judge.inputs.draws.request import Request
from judge.language import compile_description
from judge.model.errors import ConfigError
from judge.model.problem import Description, Passage


@pytest.mark.parametrize(
    "constraint",
    [
        "-5 <= a <= 200000",
        "−5 ≤ a_i ≤ 2·10^5",
        "−5 ≦ aᵢ ≦ 2 × 10⁵",
        r"$$$-5 \le a_{i} \leq 2 \cdot 10^{5}$$$",
        r"\(-6 \lt A_{i,j} \le 2\times10^5\)",
        "200,000 >= a[i] >= -5",
        "-5\u2009≤\u2009a\u2009≤\u2009200\u2009000",
        r"-5 <= a <= 200\,000 (1 \le i \le n)",
        "-5 <= a <= 2e5.",
        "a >= -5, a <= 0.2e6  # a comment",
        "# a comment\n\n-5 <= a <= 2x10**5\nAll input values are integers.",
        r"-5 <= a <= \frac{4n \cdot 10^5}{2}",
        r"-5 <= a; \sum_{i=1}^{n} a_i \le \min(2 \cdot 10^5, 10^9)",
    ],
)
def test_pasted_spellings(constraint):
    bounds = located("n\na[n]", f"N = 1\n{constraint}").bounds
    assert bounds[:3] == ("n = 1", "a = -5", "a = 200000")


@pytest.mark.parametrize(
    ("layout", "constraints", "message"),
    [
        ("n\na[n]", "1 <= n <= 5", "11: a has no bounds; add a constraint such as `1 <= a <= 100`"),
        ("n", "1 <= n", "10: n has no upper bound"),
        ("s", "s in [a-z]", "10: len(s) has no upper bound"),
        ("size", "\n1 <= sise <= 5", "21: unknown name 'sise'; did you mean 'size'?"),
        ("n\na[m]", "", "11: unknown name 'm'"),
        ("", "", "10: the input format is empty"),
        ("n n", "", "10: 'n' is read twice"),
        ("t\nt cases:", "", "11: nothing is repeated here"),
        ("n\n  m", "", "11: unexpected indentation"),
        ("q\nq lines: 1 x | 1 y", "", "11: each form must start with a word or number of its own"),
        ("n", "5 <= n <= 3", "20: no input can satisfy `5 <= n <= 3`"),
        ("a b", "1 <= a < b <= 10^18\nb < a", ": no input can satisfy"),
        ("a[6]", "1 <= a <= 5\ndistinct(a)", "21: no input can satisfy `distinct(a)`"),
        ("n\nn lines: u v", "1 <= n <= 9\ntree(n, u, v)", "one edge fewer than vertices"),
        ("n\na[n]", "3 <= n <= 9\n2 <= a <= 9\nsum(a) <= 5", "22: no input can satisfy"),
        ("n", "1 <= n <= 10^1000", "20: a number here has over 120 digits"),
        ("n", "1 <= n <= 9^9^9^9", "20: a number here has over 120 digits"),
        ("n", "n in [1, 100]", "20: square brackets hold the letters of a string"),
        ("n\na[n]", "n in [a-z]", "20: n is a count, so it must be an integer"),
        ("n", "1 <= n <= i", "20: 'i' is a row number"),
        ("n\na[n]", "1 <= n <= 10^9\na = 1", "11: the input can have 1,000,000,000 values"),
        ("t\nt cases:\n n\n a[n]", "1 <= t, n <= 10^5\na = 1", "such as `sum(n) <= 2*10^5`"),
    ],
)
def test_mistakes_are_located(layout, constraints, message):
    with pytest.raises(ConfigError, match=r"^p\.yaml:\d+: ") as error:
        located(layout, constraints)
    assert message in str(error.value)


@pytest.mark.parametrize(
    "constraint",
    [
        "convex(a)",
        "n is even",
        "the graph is connected",
        "lcm(n, m) = 6",
        "a_i + a_j <= 9",
        "a <= b",
        "sum(a) % 2 = 0",
        "__import__('os')",
    ],
)
def test_the_unsupported_points_to_a_generator(constraint):
    with pytest.raises(ConfigError, match=r"^p\.yaml:21: .*`generator:`"):
        located("n m\na[n]\nb[m]", f"1 <= n, m, a, b <= 9\n{constraint}")


@pytest.mark.parametrize(
    "layout",
    [
        "t cases: n; a[n]",
        "t; t cases: n; a[n]",
        "T\nt cases:; n; a[n]",
        "t cases:;  n;  a[n]",
        r"t\nt cases:\n  n\n  a[n]",
        "t cases:\nn\na[n]",
        "t cases: n\n  a[n]",
        "t cases:\n  n; a[n]  # n first; then a",
        "t cases: n; 1 times:; a[n]",
    ],
)
def test_spellings_of_test_cases(layout):
    spec = describe(layout, r"t = 2; 1 <= n <= 2;1 <= a\; <= 3; a \ne 2")
    spec.validate(b"2\n1\n3\n2\n1 3\n")


def test_a_semicolon_may_be_a_letter():
    spec = describe('s ";"; 1 lines: c', "s in [a;]; once(s, ;); |s| = 1; c in {;}")
    assert spec.generate(Request(1)).text == b"; ;\n;\n"


def test_a_subtask_only_takes_options_away():
    layout, common = Passage("4 lines: 1 s | 2 c", ""), "s in [a-z]\n|s| <= 3\nc in {X, Y}"
    subtask = Passage("form in {1}\ns in [q#]\n|s| >= 3", "")
    spec = compile_description(Description(layout, (Passage(common, ""), subtask)))
    assert spec.generate(Request(1, 5)).text == b"1 qqq\n" * 4


def test_a_chain_bounds_a_form_that_lacks_its_middle():
    spec = describe("n\n1 lines: 1 l r | 2 l", "1 <= n <= 3\n1 <= l <= r <= n")
    verdicts = {render([n], (2, v)): 1 <= v <= n for n in (1, 2, 3) for v in range(5)}
    for n, a, b in product((1, 2, 3), range(5), range(5)):
        verdicts[render([n], (1, a, b))] = 1 <= a <= b <= n
    assert_means(spec, verdicts)


@EXAMPLES
@given(
    st.sampled_from(["n\na[n]\ns", "n s\nn lines: a u"])
    | pieces("n a s [ ] lines: cases: | 2 - i").map("".join),
    pieces("n a s i 0 1 9 <= < = != , ( ) | ^ * / % - sum( min( in [a-z] {1,2} distinct( or").map(
        "".join
    )
    | st.text(max_size=20),
)
def test_any_description_works_or_has_a_located_error(layout, constraint):
    try:
        spec = located(layout, f"0 <= n, a <= 4\ns in [ab]\n|s| <= 3\n{constraint}")
        spec.validate(spec.generate(Request(1, 3)).text)
    except ConfigError as error:
        assert re.match(r"p\.yaml:\d+: ", str(error))
