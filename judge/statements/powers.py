"""Restores the powers that lost their height in copying: `105` for 10^5, and `230` for 2^30.

Statements bound a value by 10^3 to 10^18 all the time, and hardly ever by 103 to 1018. But 250
and 256 are common, so a power of 2 needs a usual exponent, a strict bound, or 1 taken from it.
"""

import re

_NUMBER = re.compile(
    r"(?<![\d.^{_])(?<!\d[, ])(?<!\d\\,)(?:(10)([-−]\d\d?|[1-9]\d*)|(2)([1-6]\d|[1-9]0{2,5}))"
    r"(?![\d^]|[ ,.]\d{3}|\.\d|\\,\d)"
)
_SUMMED_SQUARE = re.compile(r"(?<=sum of \$)([nmNM])_\{2\}(?=\$)")
_POWER_OF_NAME = re.compile(r"(?:(?<=[<≤])|(?<=[<≤] ))2([a-z])(?=(?: ?[-−] ?1)?[$,;)])")
_TIMES = re.compile(r"\d ?(?:[⋅·×*x]|\\cdot|\\times) ?$")
_BOUND = re.compile(
    r"(?:[≤≦⩽<]=?|\\l[et]q?|…|\.\.|exceed\w*|most|than|to|and|пре[вс]\w+|бол\w+|до|超过|不大于)"
    r" ?\$?[-−]?$"
)
_STRICT = re.compile(r"(?:<|less than|smaller than) \$?$|<$")
_ERROR = re.compile(r"(?i)error|precision|accura|differ|погрешност|точност|误差|誤差|오차")
_USUAL_BITS = {16, 17, 18, 20, 30, 31, 32, 60, 61, 62, 63, 64}


def with_powers(text: str, doubtful: dict[str, str], *, surely_flat: bool) -> str:
    """Adds to `doubtful` each power that may be the number that it looks like."""

    def restored(number: re.Match[str]) -> str:
        start, end = number.span()
        line = text[text.rfind("\n", 0, start) + 1 : start]
        if line.count("$") % 2 == 0:
            return number[0]
        base, exponent = number[1] or number[3], (number[2] or number[4]).replace("−", "-")
        after = text[end : end + 200].partition("\n")[0]
        judged = _of_ten if base == "10" else _of_two
        is_sure = judged(exponent, line[-200:], after)
        if is_sure is None:
            return number[0]
        if not (is_sure and surely_flat):
            doubtful[f"{base}^{exponent}"] = number[0]
        return f"{base}^{{{exponent}}}"

    def of_name(power: re.Match[str]) -> str:
        if not re.search(rf"(?<![a-z]){power[1]} ?≤ ?(?:1[1-9]|2\d|30|6[0-3])(?!\d)", text):
            return power[0]  # only a name that counts bits is likely to be an exponent
        doubtful[f"2^{power[1]}"] = f"2*{power[1]}"
        return f"2^{power[1]}"

    text = _SUMMED_SQUARE.sub(r"\1^2", text)
    return _NUMBER.sub(restored, _POWER_OF_NAME.sub(of_name, text))


def _of_ten(exponent: str, before: str, after: str) -> bool | None:
    """Whether it is surely a power; None if it is none."""
    if exponent.startswith("-"):
        is_bound = re.search(r"[≤<] ?$|\$$", before) and re.match(" ?[≤<]", after)
        return True if is_bound or _ERROR.search(before + after) else None
    if len(exponent) > 8 or exponent == "1":
        return None
    if _TIMES.search(before) or re.match(r" ?\+ ?[79]\b", after):
        return True
    if int(exponent) <= 18:
        is_bound = _BOUND.search(before) or re.match(r"\$? ?(?:[≤<]|(?:to|and|до) \$)", after)
        return bool(is_bound) and exponent not in ("2", "10")
    if re.fullmatch("100+|[1-9]0{3,}|10[3-6]", exponent):  # a number of that many digits
        return False
    return False if exponent.endswith("0") and _STRICT.search(before) else None


def _of_two(exponent: str, before: str, after: str) -> bool | None:
    is_usual = int(exponent) in _USUAL_BITS
    if re.match(r" ?[-−] ?1\b", after):
        return is_usual
    if _STRICT.search(before):
        return None if exponent in ("00", "55", "56") else is_usual
    is_bound = _BOUND.search(before) or before.endswith(("-", "−"))
    return False if is_usual and is_bound else None
