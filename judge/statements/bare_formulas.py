"""Finds the formulas in a line that has no `$`, and gives flattened ones their subscripts."""

import re
import unicodedata

_ITALIC = "\U0001d400-\U0001d7ff\N{PLANCK CONSTANT}"
_PIECE = re.compile(rf"\$[^$\n]*\$|`[^`\n]*`|(?:[!-#%-_a-~]|[≤≥≠≦≧⩽⩾−×⋅·…∣∈∑⋮⋯²³⁰-₉ᵢⱼ{_ITALIC}])++")
_SIGN = re.compile(rf"[<>=≤≥≠≦≧⩽⩾×⋅·…∣|∈∑⋮⋯^_\\−{_ITALIC}]|\.\.\.|^[-+*/]$")
_VALUE = re.compile(
    r"[(]?(?:[A-Za-z]{1,3}\d{1,2}|[A-Za-z]|\d[\d,]*[a-z²³⁴-⁹]?|[A-HJ-Za-z][ij])"
    r"(?:[-+*/,][A-Za-z\d]+)*[,.;:)]*"
)
_LAST_OF_LIST = re.compile(r"[A-Za-z][A-Za-z][,.;:)]*")
_BEFORE_NAME = re.compile(r"(?:integers?|numbers?|string|array|sequence|and|,) $")
# A copy loses the typeface that marks a letter of an alphabet.
_BARE_LETTERS = re.compile(
    r"(?:(?<=consisting of )|(?<=consists of )|(?<=characters )|(?<=one of )|(?<=either )"
    r"|(?<=is )(?=(?:., )*.,? or ))[^\s$`](?:(?:,? and|,? or|,) [^\s$`]){1,30}(?=[.,]?(?: |$))"
)
_SUBSCRIPTS = (
    (r"∑([ij])=1([A-Za-z])(?=[A-Za-z|])", r"∑_{\1=1}^{\2} "),
    (r"([A-Za-z])(\d)(?=\1\d)", r"\1_{\2} "),
    # a1,1,…,a1,m and ai,1,…,ai,m
    (r"(?<![A-Za-z\\])([A-Za-z])([\di]), ?(\d)(?=, ?(?:\1\2,|…|\.\.\.))", r"\1_{\2,\3}"),
    (r"([A-Za-z])(_\{([\di]),\d\}, ?(?:…|\.\.\.),? ?)\1\3, ?(\w)", r"\1\2\1_{\3,\4}"),
    (r"(?<![A-Za-z\\])(?!e\d)([A-Za-z]|min|max)(\d+|i, ?j|ij|[ij])(?![A-Za-z])", r"\1_{\2}"),
    (
        r"((?:[…⋯]|\.\.\.) ?[,<≤>≥+]? ?[A-Za-z])([^\W_](?: ?[-−+] ?\d|[a-z])?)(?![A-Za-z_])",
        r"\1_{\2}",
    ),
    # No statement compares a_i with a_i + 1.
    (r"(([A-Za-z])_\{i\} ?[<>≤≥≠] ?\2_\{i)\} ?([-−+]) ?1\b", r"\1\g<3>1}"),
    (r"(([A-Za-z])_\{i)\} ?([-−+]) ?1(?= ?[<>≤≥≠] ?\2_\{i\})", r"\1\g<3>1}"),
    # A fraction loses its bar.
    (r"(([A-Za-z]) ?[⋅·×]? ?\(\2 ?[-−+] ?1\))2(?!\d)", r"\1/2"),
)


def with_subscripts(formula: str) -> str:
    for pattern, replacement in _SUBSCRIPTS:
        formula = re.sub(pattern, replacement, formula)
    return formula


def with_dollars(line: str, flat: bool) -> str:
    """Puts `$` around each run of words that are not language."""
    line = _BARE_LETTERS.sub(lambda found: re.sub(r"(?<!\S)(\S)(?=,? |$)", r"`\1`", found[0]), line)
    line = re.sub(r"(?<=\.\.\., \w\w)(?=\()", " ", line)
    spans: list[list[int]] = []
    for piece in _PIECE.finditer(line):
        word = piece[0].removesuffix("-th")
        start, end = piece.start(), piece.start() + len(word)
        before, after = line[max(0, start - 12) : start], line[end : end + 6]
        if not _is_formula(_single(word) if flat else word, before, after):
            continue
        if spans and line[spans[-1][1] : start] == " " and not re.search(r"(?<!\.)[.:] $", before):
            spans[-1][1] = end
        else:
            spans.append([start, end])
    out, position = "", 0
    for start, end in spans:
        out += line[position:start] + _formula(line[start:end], flat)
        position = end
    return out + line[position:]


def _is_formula(word: str, before: str, after: str) -> bool:
    if word[:1] in "$`" or before.endswith("’"):
        return False
    if word == "-":  # a minus, or a dash
        return not re.match(r" [A-Za-z]{3}|$", after)
    if word.lstrip("(") in ("a", "A", "I") and re.match(
        " [a-z]{2}", after
    ):  # an article, or a name
        return bool(_BEFORE_NAME.search(before) or re.match(" (?:is|ar)", after))
    if re.search(r"(?:…|\.\.\.),? $", before) and _LAST_OF_LIST.fullmatch(word):
        return word[0] in before.split()[0] or "," in before[-2:]
    compared = re.search("[≤≥≦≧<>] $", before) or re.match(" [≤≥≦≧<>]", after)
    return bool(compared or _SIGN.search(word) or _VALUE.fullmatch(word))


def _single(word: str) -> str:
    """`nn` as `n`."""
    doubled = re.fullmatch(r"(\(?)(.{1,80})\2([,.;:)]*)", word)
    return "".join(doubled.groups()) if doubled and doubled[2].strip(".0123456789") else word


def _formula(text: str, flat: bool) -> str:
    text = re.sub(f"[{_ITALIC}]", lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    if flat:
        text = " ".join(map(_single, text.split(" ")))
    text = with_subscripts(text) if "_" not in text else text
    # Brackets around a comparison, and punctuation, belong to the sentence.
    body = text if text.endswith("...") else text.rstrip(",.;:")
    end = text[len(body) :]
    aside = re.fullmatch(r"([^()<=≤]*?) ?\((.*[<>=≤≥≠].*)\)", body)
    if aside and "^" not in aside[1]:
        return f"{f'${aside[1]}$ ' if aside[1] else ''}(${aside[2]}$){end}"
    surplus = body.count("(") - body.count(")")
    if surplus > 0:
        head, _, rest = body.partition("(")
        return f"{f'${head}$ ' if head else ''}(${rest}$" + end
    if surplus < 0 and body.endswith(")"):
        return f"${body[:-1]}$){end}"
    return f"${body}${end}" if body else text
