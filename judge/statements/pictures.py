"""What stands in the text for a picture, so that its sentence is not taken as understood."""

import re

PICTURE = "[image]"
LOST_FORMULA = "[lost formula]"

_FILE_NAME = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|eps|pdf)\b|includegraphics|://")
_FORMULA = re.compile(r"[<>=≤≥≠^]|\\[a-z]{2}|^[\d ,]+$")
# A copy keeps nothing of a picture but the brackets and commas around it.
_GAP = re.compile(
    r"(?m)(?<= \()(?=[,;] |\)(?: —|[.,]|$))"
    r"|(?:(?<=[,;≤<] )|(?<=that )|(?<=exceed ))(?=[,;).](?: |\.?$))"
)


def picture(description: str, *, in_formula: bool = False) -> str:
    """`description` is its alternative text."""
    text = " ".join(description.split()).strip("$")
    if _FILE_NAME.search(text):
        return PICTURE
    if _FORMULA.search(text) and not re.search(r"(?<![\\\w])[a-z]{2,} [a-z]{2}", text):
        return text if in_formula else f"${text}$"
    return text if len(text.split()) > 2 and not in_formula else PICTURE


def with_gaps_marked(copied: str) -> str:
    return _GAP.sub(PICTURE, copied)
