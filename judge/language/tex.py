"""Gives the signs of TeX and Unicode one spelling, for statements and descriptions alike."""

from __future__ import annotations

import re
import unicodedata

GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"

_SIGNS = {
    "<=": r"≤ ≦ ⩽ \le \leq \leqq \leqslant",
    ">=": r"≥ ≧ ⩾ \ge \geq \geqq \geqslant",
    "<": r"\lt",
    ">": r"\gt",
    "!=": r"≠ \ne \neq",
    "∈": r"\in",
    " => ": r"⇒ ⟹ \Rightarrow \implies",
    " or ": r"∨ \lor \vee",
    " and ": r"∧ \land \wedge",
    "-": "− – —",
    "*": r"· ⋅ × ∙ ∗ \cdot \times \ast",
    "%": r"\bmod \mod \%",
    "|": r"∣ \vert \lvert \rvert \mid \|",
    "...": r"… ⋯ ⋮ ︙ ‥ \dots \ldots \cdots \vdots \ddots \dotsc \dotsb \dotsm",
    "∑": r"Σ \sum \Sigma",
    " min": r"\min",
    " max": r"\max",
    " gcd": r"\gcd",
    " floor(": r"⌊ \lfloor",
    " ceil(": r"⌈ \lceil",
    ")": r"⌋ ⌉ \rfloor \rceil",
    "⦃": r"\{ \lbrace",
    "⦄": r"\} \rbrace",
    "#": r"\#",
    "ell": r"\ell ℓ",
    " ": r"\; \: \, \quad \qquad \enspace \space \thinspace ~ \\",
    "": r"$ \( \) \! \left \right \displaystyle \textstyle \limits \big \Big \bigl \bigr "
    r"\rm \it \tt \bf",
}
_PLAIN = {sign: plain for plain, signs in _SIGNS.items() for sign in signs.split()}
_PLAIN |= {"\\ ": " ", "\N{ZERO WIDTH SPACE}": ""}
_PLAIN |= {f"\\{word}": word for word in ("alpha", "beta", "gamma", "theta", "delta", "lambda")}
_FONT = r"\\(?:math(?:rm|it|bf|sf|tt)|text(?:rm|it|bf|sf|tt)?|operatorname)\s*\{([^{}]*)\}"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ", "0123456789ijn")
_BEFORE_SIGNS = (
    (r"\\[hv](?:space|phantom)\*? ?\{[^{}]*\}", " "),
    (r"\\(?:text)?color ?\{[^{}]*\}|\\boldsymbol|\\bm\b", ""),
    (rf"(?<=_){_FONT}", r"{\1}"),
    (_FONT, r"\1"),
    (r"(?<=\d)\\,(?=\d{3})", ""),
    (r"(?<!\*)\*\*(?!\*)", "^"),
)
_AFTER_SIGNS = (
    (r"\s+", " "),
    (r"\\not ?=", "!="),
    (r"\{,\}", ""),
    (r"\.(?: ?\.)+|\*(?: ?\*){2,}|・{2,}", "..."),
    (r" ?([_^]) ?", r"\1"),
    (r"\^\{ ?([^{}_]*)\}", r"^(\1)"),
    (r"\\[dt]?frac ?(\w) ?(\w)", r"((\1)/(\2))"),
    (rf"\\[dt]?frac ?{GROUP} ?(\w)", r"((\1)/(\2))"),
    (rf"\\[dt]?frac ?{GROUP} ?{GROUP}", r"((\1)/(\2))"),
    (r"(?<=\d) ?x ?(?=10\^)", "*"),
)


def respelled(text: str) -> str:
    """With `<=`, `...`, `10^(5)`, `((a)/(b))`, and no TeX that is only looks.

    A set's braces become ⦃ and ⦄, to differ from TeX's groups until `with_braces`.
    """
    text = re.sub("[⁰¹²³⁴-⁹⁻ⁿ]+", lambda power: f"^{{{power[0].translate(_RAISED)}}}", text)
    text = re.sub("[₀-₉ᵢⱼₙ]+", lambda index: f"_{{{index[0].translate(_LOWERED)}}}", text)
    for pattern, replacement in _BEFORE_SIGNS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"\\[A-Za-z]+|\\.|[^ -}]|\$", _plain_sign, text)
    for pattern, replacement in _AFTER_SIGNS:
        text = re.sub(pattern, replacement, text)
    return text


def with_braces(text: str) -> str:
    return text.replace("⦃", "{").replace("⦄", "}")


def _plain_sign(match: re.Match[str]) -> str:
    sign = match[0]
    if sign in _PLAIN:
        return _PLAIN[sign]
    # NFKC makes wide and italic letters plain, but would turn the power 2ᵏ into the product 2k.
    is_shifted = unicodedata.decomposition(sign[0]).startswith(("<super>", "<sub>"))
    return sign if is_shifted else unicodedata.normalize("NFKC", sign)
