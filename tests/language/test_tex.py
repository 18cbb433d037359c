"""A statement and a description understand the same TeX."""

import pytest

from judge.language.model import Place
from judge.language.parse import notation
from judge.statements import tex


def in_a_description(text):
    return notation.plain(text, Place("constraints", 1, text))


@pytest.mark.parametrize("plain", [tex.plain, in_a_description])
@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"$n \leqslant 2 \ast 10^{5}$", "n<=2*10^(5)"),
        (r"\(n \not = 200\,000\)", "n!=200000"),
        ("n\N{ZERO WIDTH SPACE} ≤ 2 x 10⁵", "n<=2*10^(5)"),
        ("ｎ ＜ 2**30", "n<2^30"),
        ("𝑘 < 2ⁿ", "k<2^(n)"),
        (r"\|s\| \le \ell \enspace + \alpha", "|s|<=ell+alpha"),
        (r"\mathsf{n} \le \bigl(\textbf{m}\bigr) \vspace{1em}", "n<=(m)"),
        (r"\frac n2 < \dfrac{\lfloor n \rfloor}{2^{k}}", "((n)/(2))<((floor(n))/(2^(k)))"),
        (r"\gcd(a, b) > 1 \implies a < b", "gcd(a,b)>1=>a<b"),
        (r"a < 1 \lor b < 1 \wedge c < 1", "a<1orb<1andc<1"),
        (r"1 \ddots 2 ‥ 3 \cdot\cdot\cdot 4 . . . 5", "1...2...3...4...5"),
        (r"x \in \lbrace 1 \}", "x∈{1}"),
    ],
)
def test_a_spelling(plain, written, expected):
    assert plain(written).replace(" ", "") == expected


@pytest.mark.parametrize("plain", [tex.plain, in_a_description])
def test_an_unknown_power_does_not_become_a_product(plain):
    assert plain("2ᵏ") == "2ᵏ"


def test_what_each_keeps_to_itself():
    written = r"\sum_{i=1}^n a_{ i } \ne \texttt{x}"
    assert tex.plain(written) == "∑_{i=1}^n a_{i} != `x`"
    assert in_a_description(written) == "sum _{i=1}^(n) a_i != x"
