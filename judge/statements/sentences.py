"""Cuts a paragraph into sentences, with each formula whole and spelled plainly."""

import re

from judge.statements import tex

_SENTENCE_PIECE = re.compile(
    r"\$[^$]*\$|`[^`]*`|\b(?:i\. ?e|e\. ?g)\.|['\"].['\"]|\.{2,}|[.!?] |[。()]"
)
# a_1, a_2, ..., a_n with each term perhaps a formula of its own
_TERMS = re.compile(r"\$([A-Za-z]+)_\{[^{}$]*\}(?:(?:[ ,$]|\.\.\.){1,12}+\1_\{[^{}$]*\}){1,9}\$")
# min, with its brackets and commas outside the formulas
_CALL = re.compile(r"(?:min|max)\$ ?\(\$[^$]+\$, ?\$[^$]+\$\)")
_QUOTED_NAMES = re.compile(r"(?<!\$)`((?:[A-Za-z]_\{\w{1,3}\} ?){2,9})`(?!\$)")
_ASIDES = re.compile(rf"(\([^()]*(?:{tex.RELATION})[^()]*\)), ?(?=[A-Za-z])")
_UPPER_BOUND = re.compile(rf"{tex.NAME} ?<")
_RESPELLINGS = (
    (r"(?<=\w)\$ ?(!?=) ?(?=`)", r"\1$ "),  # $a$=`H`
    (r"\{\$([^$`]+)\$\}", r"$(\1)$"),  # {$1, ..., n$}
    (r"\{\$((?:`[^`]+`,? ?)+)\$\}", r"{\1}"),  # $s ∈ {$`0`, `1`$}$
    (r"\bgu?[art]{2,5}[ae]nte+d\b", "guaranteed"),
    (r" \(\$=[\d^*() ]+\$\)", ""),  # 1000 (= 10^3)
    (r"(?i)\((?=[^()]*\d\d:\d\d)[^()$]*(?:added|JST)[^()$]*\)", ""),
)


def sentences_of(line: str) -> list[str]:
    pieces = re.split(r"(\$[^$]*\$|`[^`]*`)", line.replace("\N{ZERO WIDTH SPACE}", ""))
    line = "".join(f"${tex.plain(p[1:-1])}$" if p[:1] == p[-1:] == "$" else p for p in pieces)
    found, start, depth = [], 0, 0
    for piece in _SENTENCE_PIECE.finditer(line):
        depth = max(0, depth + {"(": 1, ")": -1}.get(piece[0], 0))
        if piece[0] in (". ", "! ", "? ", "。") and not depth:
            found.append(line[start : piece.end()])
            start = piece.end()
    mended = (_mended(s.strip()) for s in (*found, line[start:]) if s.strip(" ."))
    return list(filter(None, mended))


def _mended(sentence: str) -> str:
    """Joins formulas that were typeset in pieces, and parts those that hold a bracketed aside."""
    sentence = _TERMS.sub(_as_run, sentence.replace("’", "'"))
    sentence = _QUOTED_NAMES.sub(r"$\1$", sentence)
    sentence = _CALL.sub(lambda call: f"{call[0].replace('$', '')}$", sentence)
    pieces = re.split(r"\$([^$]*)\$", sentence)
    out = pieces[:1]
    for formula, after in zip(pieces[1::2], pieces[2::2]):
        if len(out) > 1 and (whole := _joined(out[-2], tex.plain(out[-1]), formula)):
            out[-2:] = [whole, after]
        else:
            out += [formula, after]
    sentence = "".join(_with_aside(piece) if at % 2 else piece for at, piece in enumerate(out))
    for pattern, replacement in _RESPELLINGS:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence.strip()


def _as_run(terms: re.Match[str]) -> str:
    return f"${terms[0].replace('$', '')}$" if "..." in terms[0] else terms[0]


def _joined(left: str, gap: str, right: str) -> str | None:
    """Two formulas and the text between them as one formula, if that is what they are."""
    if not re.fullmatch(rf"(?:[ ,]|\.\.\.|{tex.RELATION})*", gap):
        return None
    if not gap and left[-1:].isdigit() and re.match(r"\d{3}\b", right):  # 200 000
        return left + right
    if re.fullmatch(rf"\(?\d+ ?<=? ?{tex.NAME} ?,", left + gap) and _UPPER_BOUND.match(right):
        return f"{left}{gap} {right}"  # 1 <= a, b <= n
    dots = "..." in left[-3:] + gap + right[:3]
    starts_run = re.match(r"[^,]*, ?\.\.\.", right) and left[:2] in (right[:2], "0", "1")
    open_ended = re.search(r"[<>=∈]$", left + gap) or re.match(tex.RELATION, right)
    return left + (gap or " ") + right if dots or (starts_run and gap) or open_ended else None


def _with_aside(formula: str) -> str:
    if re.fullmatch(r"`[^`]*`", formula):
        return formula
    if re.match(rf"{tex.NAME} ?\(", formula) and (aside := _ASIDES.search(formula)):
        return f"{_with_aside(formula[: aside.end(1)])}, {_with_aside(formula[aside.end() :])}"
    trail = re.search(r"[,.;]?$", formula.replace("...", "___"))
    end = trail[0] if trail else ""
    body = formula[: len(formula) - len(end)].strip()
    if body.count("(") > body.count(")") and body.startswith("("):
        return f"(${body[1:].strip()}${end}"
    if body.count(")") > body.count("(") and body.endswith(")"):
        return f"${body[:-1].strip()}$){end}"
    depth = 0
    for at in range(len(body) - 1, -1, -1) if body.endswith(")") else ():
        depth += {")": 1, "(": -1}.get(body[at], 0)
        if depth == 0:
            if re.search(tex.RELATION, body[at:]):
                head = body[:at].strip(" ,")
                return f"{f'${head}$ ' if head else ''}(${body[at + 1 : -1].strip()}$){end}"
            break
    return f"${body}${end}" if body else end
