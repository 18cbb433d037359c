"""Writes HTML in the plain markup: a whole saved page, or the tags among Markdown."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from judge.statements.headings import are_sample_columns
from judge.statements.mathml import tex_of
from judge.statements.pictures import LOST_FORMULA, picture

_BLOCKS = (
    "p div li ul ol dl dd dt hr tr td th table caption center section article main aside header "
    "blockquote figure figcaption details summary form"
)
_MARKS = {
    **dict.fromkeys(_BLOCKS.split(), ("\n\n", "\n\n")),
    **{f"h{level}": (f"\n\n{'#' * level} ", "\n\n") for level in range(1, 7)},
    **dict.fromkeys(("code", "tt", "kbd", "samp", ".tex-font-style-tt"), ("`", "`")),
    **dict.fromkeys(("var", ".tex-span", ".math"), ("$", "$")),
    "br": ("\n", ""),
    "sub": ("_{", "}"),
    "sup": ("^{", "}"),
}
_UNSEEN = (
    "style, noscript, template, nav, footer, button, select, textarea, svg, iframe, "
    "script:not([type^='math/tex']), .btn, .btn-copy, .div-btn-copy, .input-output-copier, "
    ".MathJax_Preview, #MathJax_Message"
)
_MATHJAX_2 = ".MathJax, .MathJax_Display, .MathJax_CHTML, .MathJax_SVG, .MathJax_MathML"
_MOST_DEPTH = 150


class _Place(NamedTuple):
    keeps_lines: bool  # a line break in the source is one in the text
    preformatted: bool = False
    marked: bool = False  # within a formula or literal text
    depth: int = 0


def page_text(source: str, *, whole: bool) -> str:
    body = visible(source if whole else f"<body>{source}")
    return _inside(body, _Place(keeps_lines=not whole)) if body else ""


def visible(source: str) -> LexborNode | None:
    """The page's body, without what is no part of the statement."""
    page = LexborHTMLParser(source)
    unseen = _UNSEEN
    if page.css_first("script[type^='math/tex']"):
        unseen += f", {_MATHJAX_2}"
    if page.css_first(".lang-en"):
        unseen += ", .lang-ja"
    for node in page.css(unseen):
        node.decompose(recursive=False)
    return page.body


def _inside(node: LexborNode, place: _Place) -> str:
    place = place._replace(depth=place.depth + 1)
    pieces = []
    for child in node.iter(include_text=True):
        if child.is_text_node or place.depth > _MOST_DEPTH:
            text = child.text()
            pieces.append(text if place.keeps_lines else re.sub(r"[ \t\n]+", " ", text))
        elif child.is_element_node:
            pieces.append(_element(child, place))
    return "".join(pieces)


def _element(node: LexborNode, place: _Place) -> str:
    tag = node.tag or ""
    classes = [f".{name}" for name in (node.attributes.get("class") or "").split()]
    if (tex := formula(node)) is not None:
        return _marked(tex, "$", place)
    if tag == "img":
        return picture(node.attributes.get("alt") or "", in_formula=place.marked)
    if tag == "pre" and not place.preformatted:
        return _fenced(node, place)
    if tag == "table" and (samples := _samples(node, place)):
        return samples
    if tag == "tr" and not node.css_first("pre, p, div, table, h1, h2, h3, h4"):
        return f"\n\n{' | '.join(_inside(cell, place).strip() for cell in node.iter())}\n\n"
    opening, closing = next((_MARKS[name] for name in (*classes, tag) if name in _MARKS), ("", ""))
    if opening == "$" or (opening == "`" and not node.css_first("pre")):
        text = _inside(node, place._replace(marked=True))
        return text if opening == "`" and place.preformatted else _marked(text, opening, place)
    if place.preformatted and closing == "\n\n":  # Codeforces puts each line of a sample in a div
        return _inside(node, place).removesuffix("\n") + "\n"
    text = _inside(node, place)
    return opening + (text.strip() if tag in ("sub", "sup") else text) + closing


def _marked(text: str, mark: str, place: _Place) -> str:
    if place.marked or not text.strip():
        return text
    return mark + (re.sub(r"\s*\n\s*", " ", text).strip("$") if mark == "$" else text) + mark


def formula(node: LexborNode) -> str | None:
    """Its TeX, if it is one."""
    is_rendered = {"katex", "MathJax"}.intersection((node.attributes.get("class") or "").split())
    if node.tag not in ("script", "math", "mjx-container") and not is_rendered:
        return None
    if node.tag == "script":
        return node.text()
    if source := node.css_first("annotation[encoding='application/x-tex']"):
        return source.text()
    math = node.css_first("math")
    return tex_of(math) if math else LOST_FORMULA


def _fenced(node: LexborNode, place: _Place) -> str:
    text = _inside(node, place._replace(keeps_lines=node.tag == "pre", preformatted=True))
    if node.tag != "pre" and not node.css_first("pre"):
        text = re.sub(" *\n *", "\n", text.strip())
    return f"\n```\n{text}\n```\n"


def _samples(table: LexborNode, place: _Place) -> str:
    """Those that stand side by side, one under the other; nothing for any other table."""
    rows = [list(row.iter()) for row in table.css("tr")]
    if not rows or not are_sample_columns([cell.text() for cell in rows[0]]):
        return ""
    return "".join(
        f"\n## Sample {kind}{_fenced(cell.css_first('pre') or cell, place)}"
        for row in rows[1:]
        if not are_sample_columns([cell.text() for cell in row])
        for kind, cell in zip(("input", "output"), row)
    )
