"""Writes MathML as TeX. It is all that a page saved with MathJax 3 keeps of its formulas."""

import unicodedata

from selectolax.lexbor import LexborNode

_FORMS = {
    "msub": "{}_{{{}}}",
    "munder": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "mover": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}
_OPERATORS = {"{": r"\{", "}": r"\}", "mod": r"\bmod ", "′": "'"}
_MOST_DEPTH = 30


def tex_of(node: LexborNode, depth: int = 0) -> str:
    if node.tag == "mspace":
        return " "
    if node.tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if node.tag in ("mi", "mn", "mo", "mtext") or depth > _MOST_DEPTH:
        return _token(node)
    parts = [tex_of(child, depth + 1) for child in node.iter()]
    form = _FORMS.get(node.tag or "", "")
    if form and len(parts) == 2 + ("_" in form and "^" in form):
        return form.format(*parts)
    return rf"\sqrt{{{''.join(parts)}}}" if node.tag == "msqrt" else "".join(parts)


def _token(node: LexborNode) -> str:
    text = "".join(sign for sign in node.text() if unicodedata.category(sign) != "Cf")
    if node.attributes.get("mathvariant") == "monospace":
        return rf"\texttt{{{text}}}"
    if text in ("min", "max", "gcd"):
        return f"\\{text}"
    return _OPERATORS.get(text, text)
