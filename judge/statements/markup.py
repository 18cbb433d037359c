"""Turns HTML and Markdown into one plain markup.

In it `$` surrounds a formula, a backquote surrounds literal text, a heading starts with `#`, and a
preformatted block is fenced as in Markdown.
"""

import html
import re

from judge.model import caps
from judge.model.errors import ConfigError
from judge.statements.headings import are_sample_columns
from judge.statements.page import page_text
from judge.statements.pictures import picture

_MARKDOWN = re.compile(r"(?m)^(?:#{1,6} |```)")
_CODE = re.compile(r"(?ms)^ {0,3}```.*?^ {0,3}```|`[^`\n]*`")
_TABLE = re.compile(r"(?m)^\|(.*)\| *\n\|[-:| ]+\n((?:\|.*\n?)+)")


def without_html(source: str) -> str:
    if source.count("<") + source.count("```") > caps.STATEMENT_TAGS:
        raise ConfigError(f"it has over {caps.STATEMENT_TAGS:,} tags; give only the statement")
    start = source.lstrip()[:20].lower()
    is_page = start.startswith(("<!doctype", "<html")) or (
        start.startswith("<") and "</" in source and not _MARKDOWN.search(source)
    )
    if is_page:
        text = page_text(source, whole=True)
    else:
        text = _TABLE.sub(_sample_table, source)
        if re.search(r"(?i)</[a-z]|<br\b|<img |<!--|&#?\w+;", text):
            text = page_text(_with_signs_escaped(text), whole=False)
    if len(text if text is source else "".join(text.split())) > caps.STATEMENT_TEXT:
        limit = f"{caps.STATEMENT_TEXT:,} characters"
        raise ConfigError(f"its text is over the limit of {limit}; give only the statement")
    return re.sub(r"[^\S\n\t]", " ", text)


def without_markdown(prose: str) -> str:
    """Not for a sample, in which `**` and `>` are data."""
    pieces = re.split(r"(?m)^ {0,3}(```[^`\n]*+)$", prose)
    pieces[::4] = map(_without_markdown, pieces[::4])
    return "".join(pieces)


def _with_signs_escaped(markdown: str) -> str:
    """To a parser, `a<b` opens an element. In Markdown it does so only if that is closed."""
    markdown = _CODE.sub(lambda code: _escaped(code[0]), markdown)
    closed = {"br", "hr", "img", *re.findall(r"</([\w-]{1,30})>", markdown)}
    names = "|".join(sorted(closed)[:200])
    return re.sub(rf"(?i)<(?!!--|/?(?:{names})(?:\s*/?>|\s+[\w:-]+\s*=))", "&lt;", markdown)


def _escaped(code: str) -> str:
    """Converters leave `&lt;` and `&amp;` in literal text, even escaped twice."""
    code = re.sub(r"&amp;(?=[lg]t;|amp;)", "&", code)
    return re.sub(r"&(?!#?\w+;)|<", lambda sign: html.escape(sign[0]), code)


def _sample_table(table: re.Match[str]) -> str:
    rows = [row.strip().strip("|").split("|") for row in (table[1], *table[2].splitlines())]
    if not are_sample_columns(rows[0]) or any(len(row) != 2 for row in rows):
        return table[0]
    cells = "".join(f"<tr><td>{given}</td><td>{answer}</td></tr>" for given, answer in rows)
    return f"<table>{cells.replace('`', '')}</table>"


def _with_dollars(text: str) -> str:
    # `$a$$b$` is two formulas, and `$$a$$` is one.
    text = re.sub(r"\${3,}+|(?<!\\)\\[()]", "$", text)
    return re.sub(r"(?<![^\s(])\$\$([^$]{1,2000})\$\$", _displayed, text).replace("$$", "$ $")


def _displayed(formula: re.Match[str]) -> str:
    return f"${' '.join(formula[1].split())}$"


def _without_markdown(text: str) -> str:
    text = _with_dollars(text)
    text = re.sub(r"!\[([^\[\]\n]*+)\]\([^()\n]*+\)", lambda image: picture(image[1]), text)
    text = re.sub(r"(?<![`*\d])\*\*(?![`*]{2})([^*\n]++)\*\*", r"\1", text)
    text = re.sub(r"\[([^\[\]\n]*+)\]\(https?://[^\s)]*+\)?", r"\1", text)
    text = re.sub(r"(?m)(?<=\S) ?(?<!\\)\\$", "", text)
    # A run of quoted lines is a preformatted block.
    return re.sub(r"(?m)^(?=> ?\S)(?:^>.*+\n?)++", _fenced, text)


def _fenced(quoted: re.Match[str]) -> str:
    lines = (line.lstrip("> ") for line in quoted[0].split("\n"))
    return "```\n" + "".join(f"{line}\n" for line in lines if line) + "```\n"
