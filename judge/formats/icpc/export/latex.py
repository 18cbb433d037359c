"""A statement in Markdown, HTML or plain text as LaTeX, the one form that both tools render."""

import html
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborNode

from judge.statements import page

_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\N{NO-BREAK SPACE}": "~",
}
_SIGNS: dict[str, str] = dict(
    re.findall(
        r"(\S) (\S+)",
        r"≤ \le ≦ \le ⩽ \le ≥ \ge ≧ \ge ⩾ \ge ≠ \ne ≈ \approx ≡ \equiv − - × \times · \cdot "
        r"⋅ \cdot ÷ \div ± \pm ∈ \in ∉ \notin ⊂ \subset ⊆ \subseteq ∪ \cup ∩ \cap ∅ \emptyset "
        r"∑ \sum ∏ \prod √ \surd ∞ \infty ⊕ \oplus ∧ \wedge ∨ \vee ¬ \neg ∀ \forall ∃ \exists "
        r"→ \to ← \gets ↔ \leftrightarrow ⇒ \Rightarrow ⇔ \Leftrightarrow ⌊ \lfloor ⌋ \rfloor "
        r"⌈ \lceil ⌉ \rceil … \ldots ⋯ \cdots ⋮ \vdots ∣ \mid ′ ' ℓ \ell α \alpha β \beta "
        r"γ \gamma δ \delta ε \varepsilon θ \theta λ \lambda μ \mu π \pi ρ \rho σ \sigma τ \tau "
        r"φ \varphi ω \omega Δ \Delta Θ \Theta Σ \Sigma Ω \Omega",
    )
)
_FORMULA = (
    r"(?<!\\)(?:\${6}(?P<shown6>[^$]+)\${6}|\${3}(?P<inline3>[^$]+)\${3}"
    r"|\$\$(?P<shown>[^$]+)\$\$|\\\[(?P<bracketed>(?s:.{1,2000}?))\\\]"
    r"|\\\((?P<parenthesised>.{1,2000}?)\\\)"
    # In `$5 or $6` they are prices.
    r"|\$(?P<inline>(?! )(?:[^$\n\\]|\\.|\n(?!\n))+(?<! )| [^$\n]+ )\$(?!\d))"
)
_STYLES = {
    **dict.fromkeys(("b", "strong", "th", "dt"), "textbf"),
    **dict.fromkeys(("i", "em"), "emph"),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), "texttt"),
    "u": "underline",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}
_LISTS = {"ul": "itemize", "ol": "enumerate", "blockquote": "quote"}
_BLOCKS = ("p", "div", "li", "dd", "dt", "hr", "tr", "section", "center", "figure", "caption")
_TAGS = "|".join(
    (*_STYLES, *_LISTS, *_BLOCKS, "h[1-6]|a|br|img|pre|span|var|font|table|thead|tbody|td|dl")
)
# What Markdown would take for its own markup, where a statement means a sign.
_NOT_MARKUP = (
    rf"(?P<code>^ {{0,3}}```(?s:.*?)^ {{0,3}}```|`[^`\n]+`)|{_FORMULA}"
    rf"|(?<!\\)<(?!!--|https?:|/?(?:{_TAGS}|details|summary)(?:\s*/?>|\s+[\w:-]+\s*=))"
    r"|(?<=[^\W_])\*\*?(?=[A-Za-z0-9(])"
)
_HELD = "\ue000(\\d+)\ue001"
_MOST_DEPTH, _MOST_LISTS = 100, 4
_LINE = 70  # characters


def escaped(text: str) -> str:
    text = re.sub(r"(?<=-)(?=-)", "\0", "".join(map(_character, text)))
    return text.replace("\0", "{}")


def _character(sign: str) -> str:
    if sign in _ESCAPES:
        return _ESCAPES[sign]
    if math := _in_math(sign):
        return f"${math}$"
    return "" if unicodedata.category(sign) in ("Cc", "Cf") and not sign.isspace() else sign


def _in_math(sign: str) -> str:
    plain = unicodedata.normalize("NFKC", sign)
    for kind, mark in (("<super>", "^"), ("<sub>", "_")):
        if unicodedata.decomposition(sign).startswith(kind):
            return f"{{}}{mark}{{{_SIGNS.get(plain, plain)}}}"
    return _SIGNS.get(sign, "")


def _formula(tex: str, shown: bool = False) -> str:
    """MathJax takes more than LaTeX does."""
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}") or not tex.strip():
        return escaped(tex)
    tex = re.sub(r"\\([lg])t(?![A-Za-z])", lambda m: "<" if m[1] == "l" else ">", tex)
    tex = re.sub(r"(?<!\\)[%#]" if "\\begin" in tex else r"(?<!\\)[%#&]", r"\\\g<0>", tex)
    tex = re.sub(r"[^\0-~]", lambda m: f"{_in_math(m[0]) or f'{{}}{m[0]}'} ", tex)
    tex = re.sub(r"[^\0-~]+", r"\\mbox{\g<0>}", " ".join(tex.split()))
    tex = re.sub(r"(\\(?:begin|end)\{)align\*?\}", r"\1aligned}", tex)
    return f"\n\\[ {tex} \\]\n" if shown else f"\\({tex}\\)"


def _matched_formula(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    return _formula(match[kind], kind in ("shown", "shown6", "bracketed"))


class Converted(NamedTuple):
    title: str  # the heading that it starts with, which `body` leaves out
    body: str


def converted(text: str, suffix: str, title: str, picture: Callable[[str], str]) -> Converted:
    """`picture` gives the LaTeX for an image's address, or nothing. A first heading that is not the
    problem's `title` stays in the body."""
    held: list[tuple[str, str]] = []

    def hold(match: re.Match[str]) -> str:
        if match.lastgroup == "code":
            return match[0]
        held.append((match[0], _matched_formula(match) if match.lastgroup else match[0]))
        return f"\ue000{len(held) - 1}\ue001"

    text, is_markdown = text.replace("\ue000", ""), suffix in (".md", ".markdown")
    if is_markdown:
        text = re.sub(_NOT_MARKUP, hold, text, flags=re.M)
        text = MarkdownIt("commonmark").enable("table").render(text)
    elif suffix not in (".html", ".htm"):
        text = re.sub(r"\n\s*\n", "<p>", html.escape(text.strip())).replace("\n", "<br>")
    body = page.visible(text)
    if body is None:
        return Converted("", "")
    writer = _Writer(None if not is_markdown else held, picture)
    headings, stated = body.css("h1, h2, h3, h4, h5, h6"), ""
    if headings and len(body.css("h1")) == 1 and headings[0].tag == "h1":
        heading = " ".join(writer.literal(headings[0].text()).split())
        if heading == title or not title:
            stated = heading
            headings.pop(0).decompose()
    writer.top = min((node.tag or "" for node in headings), default="")
    pieces = re.split(
        r"(?s)(\\begin\{verbatim\}.*?\\end\{verbatim\})", writer.inside(body, _Place())
    )
    pieces[::2] = (re.sub(r" *\n\s*\n *", "\n\n", piece) for piece in pieces[::2])
    return Converted(stated, "".join(pieces).strip() + "\n")


class _Place(NamedTuple):
    inline: bool = False  # in a command's argument or a table's cell, where no paragraph may end
    literal: bool = False
    lists: int = 0
    depth: int = 0


class _Writer:
    def __init__(self, held: list[tuple[str, str]] | None, picture: Callable[[str], str]) -> None:
        """`held` has the source and the LaTeX of each piece that was kept from Markdown."""
        self.held, self.picture = held, picture
        self.top = ""  # the tag of the largest headings

    def literal(self, text: str) -> str:
        held = self.held
        return re.sub(_HELD, lambda match: held[int(match[1])][0], text) if held else text

    def text(self, text: str, place: _Place) -> str:
        text = re.sub(r"[ \t\n]+", " ", text)
        if place.literal:
            return escaped(self.literal(text))
        held, pieces, start = self.held, [], 0
        for match in re.finditer(_FORMULA if held is None else _HELD, text):
            tex = _matched_formula(match) if held is None else held[int(match[1])][1]
            pieces += [escaped(text[start : match.start()]), _inlined(tex) if place.inline else tex]
            start = match.end()
        return "".join(pieces) + escaped(text[start:])

    def inside(self, node: LexborNode, place: _Place) -> str:
        place, pieces = place._replace(depth=place.depth + 1), []
        for child in node.iter(include_text=True):
            if child.is_text_node or place.depth > _MOST_DEPTH:
                pieces.append(self.text(child.text(), place))
            elif child.is_element_node:
                pieces.append(self.element(child, place))
        return "".join(pieces)

    def element(self, node: LexborNode, place: _Place) -> str:
        tag, inline = node.tag or "", place._replace(inline=True)
        if (tex := page.formula(node)) is not None:
            return _formula(tex)
        if tag == "var":
            return _formula(self.literal(node.text()).strip("$"))
        if tag == "br":
            return " " if place.inline else "\\mbox{}\\newline\n"
        if tag == "img":
            address, words = (self.literal(node.attributes.get(k) or "") for k in ("src", "alt"))
            return self.picture(address) or escaped(f"[{words or 'picture'}]")
        if tag == "a" and (address := node.attributes.get("href") or "").startswith("http"):
            said = "" if address == node.text() else f" (\\texttt{{{escaped(address)}}})"
            return self.inside(node, place) + said
        if tag in _STYLES:
            literal = place.literal or _STYLES[tag] == "texttt"
            return f"\\{_STYLES[tag]}{{{self.inside(node, inline._replace(literal=literal))}}}"
        if place.inline:
            is_block = tag in (*_BLOCKS, "pre", "td")
            return self.inside(node, place) + " " * is_block
        return self.block(node, tag, place)

    def block(self, node: LexborNode, tag: str, place: _Place) -> str:
        if re.fullmatch(r"h[1-6]", tag):
            heading = self.inside(node, place._replace(inline=True)).strip()
            return f"\n\n\\{'sub' * (tag != self.top)}section*{{{heading}}}\n\n"
        if tag == "pre":
            return self.preformatted(node, place)
        if tag == "table" and not node.css_first("pre, td table"):
            return self.table(node, place._replace(inline=True))
        if tag in _LISTS and place.lists < _MOST_LISTS:
            inner, name = place._replace(lists=place.lists + 1), _LISTS[tag]
            parts = [node] if name == "quote" else list(node.iter())
            items = "".join(f"\\item{{}} {self.inside(one, inner).strip()}\n" for one in parts)
            start = node.attributes.get("start") or ""
            if tag == "ol" and start.isdecimal() and not place.lists:
                items = f"\\setcounter{{enumi}}{{{int(start[:9]) - 1}}}\n{items}"
            return f"\n\\begin{{{name}}}\n{items}\\end{{{name}}}\n" if parts else ""
        text = self.inside(node, place)
        return f"\n\n{text.strip()}\n\n" if tag in (*_BLOCKS, "td") else text

    def preformatted(self, node: LexborNode, place: _Place) -> str:
        for line in node.css("br, div"):  # Codeforces puts each line of a sample in a div
            line.insert_after("\n")
        text = self.literal(node.text()).strip("\n")
        if text.isascii() and "\\end{verbatim}" not in text and not node.css_first("var"):
            return f"\n\n\\begin{{verbatim}}\n{text.expandtabs()}\n\\end{{verbatim}}\n\n"
        for variable in node.css("var"):
            variable.replace_with(f"\\({variable.text()}\\)")
        lines = self.literal(node.text()).strip("\n").split("\n")
        own, inline = _Writer(None, self.picture), place._replace(inline=True)
        rows = (f"\\mbox{{}}\\texttt{{{own.text(line, inline)}}}" for line in lines)
        return "\n\n\\noindent" + "\\newline\n".join(rows) + "\n\n"

    def table(self, node: LexborNode, place: _Place) -> str:
        cells = [list(row.iter()) for row in node.css("tr")]
        columns = max(map(len, cells), default=0)
        if not columns:
            return ""
        widths = [
            max(len(self.literal(row[at].text())) for row in cells if at < len(row)) + 5
            for at in range(columns)
        ]
        wraps = sum(widths) > _LINE
        shares = (
            f"p{{{(0.98 - 0.03 * columns) * w / sum(widths):.2f}\\linewidth}}" for w in widths
        )
        rows = (" & ".join(self.element(cell, place).strip() for cell in row) for row in cells)
        layout = "|".join(shares if wraps else "l" * columns)
        caption = "".join(f"{self.inside(one, place)}\n\n" for one in node.css("caption"))
        return (
            f"\n\n{caption}\\noindent\\begin{{tabular}}{{|{layout}|}}\n"
            + "".join(f"\\hline\n{row} \\\\\n" for row in rows)
            + "\\hline\n\\end{tabular}\n\n"
        )


def _inlined(tex: str) -> str:
    return f"\\({tex[3:-3]}\\)" if tex.startswith("\n") else tex
