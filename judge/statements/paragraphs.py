"""Puts each paragraph on one line, where an editor or a site's source has broken it."""

import re

_ITEM = re.compile(r"[-*•+] |\d{1,2}[.)] |#|```|\|")
_ENDS = re.compile(r"""[.!?:;。：；][)"»”$`]*$""")
_GOES_ON = re.compile(r"[a-zа-яё]{2,}\b(?![_^(\[])|a [a-z]|[,;)—]|\.(?: |$)")
_WAITS = re.compile(
    r"(?:[a-z$)],|\b(?:the|an?|of|and|or|to|by|with|in|is|are|that|than|contains?|exceed))$"
)
_FULL_LINE = range(55, 125)  # how long a line is that was broken for want of room


def unwrapped(text: str, *, is_list: bool) -> str:
    """`is_list`: a line with no full stop is more likely an item than half a sentence."""
    lines: list[str] = []
    fenced, last = False, ""
    for line in text.split("\n"):
        fenced ^= line.startswith("```")
        line = line.strip()
        if not fenced and last and line and _continues(lines[-1], last, line, is_list):
            lines[-1] += line if line[0] in ",.;)" else f" {line}"
        else:
            lines.append(line)
        last = "" if line.startswith(("```", "#")) else line
    return "\n".join(lines)


def _continues(paragraph: str, last: str, line: str, is_list: bool) -> bool:
    if paragraph.count("$") % 2 and "$" in line and "`$`" not in paragraph:
        return True
    if _ITEM.match(line) or not re.search(r"[^\W\d_]{2,} ", paragraph + " "):
        return False
    if re.search(r"\([^()]{0,80}$", paragraph) and re.match(r"[^(]*\)", line):
        return True
    if _ENDS.search(last) or not re.search(r"(?<![\\\w])[^\W\d_]{3}", paragraph):
        return False
    if len(last) > _FULL_LINE.stop and last.endswith(","):
        return False
    if _WAITS.search(last):
        return True
    if is_list:
        return bool(_GOES_ON.match(line)) and len(last) in _FULL_LINE
    return bool(_GOES_ON.match(line)) or (
        len(last) in _FULL_LINE and not re.match("[A-Z][a-z]+ ", line)
    )
