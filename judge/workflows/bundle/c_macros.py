"""What can be told of a preprocessor's conditions on an online judge, without its compiler."""

import operator
import re
from collections.abc import Callable, Collection

from judge.workflows.bundle.result import sounds_local

Branches = tuple[object, ...]  # the open branches of conditions, the outermost first

_TOKEN = re.compile(r"\w+|&&|\|\||[=!<>]=|<<|>>|\S")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_LOOSEST_FIRST = (("?", ","), ("||",), ("&&",), ("|", "^", "&"), ("==", "!="), _COMPARISONS)


def is_within(inner: Branches, outer: Branches) -> bool:
    return inner[: len(outer)] == outer


class Macros:
    """An answer of None means that it cannot be told."""

    def __init__(self, own: Collection[str]) -> None:
        """`own` are defined by the contestant's flags, and so not on the judge."""
        self._own = own
        self._last: dict[str, tuple[str | None, Branches]] = {"ONLINE_JUDGE": ("1", ())}
        self.uncertain: Branches = ()  # those that the judge may or may not take

    def set(self, name: str, text: str | None) -> None:
        """None undefines it."""
        self._last[name] = text, self.uncertain

    def text(self, name: str) -> str | None:
        return self._last[name][0] if self._is_defined(name) else None

    def _is_defined(self, name: str) -> bool | None:
        if name not in self._last:
            return False if name in self._own or sounds_local(name) else None
        text, branches = self._last[name]
        return text is not None if is_within(self.uncertain, branches) else None

    def holds(self, directive: str, condition: str) -> bool | None:
        if directive == "else":
            return True
        if directive.endswith("def"):
            condition = f"{'!' if directive.endswith('ndef') else ''}defined {condition}"
        value = self._value(_TOKEN.findall(condition))
        return None if value is None else bool(value)

    def _value(self, tokens: list[str]) -> int | None:
        outside, depth = [], 0
        for at, token in enumerate(tokens):
            depth += (token == "(") - (token == ")")
            outside += [at] if depth == 0 else []
        for signs in _LOOSEST_FIRST:
            for at in (at for at in reversed(outside) if tokens[at] in signs):
                left, right = self._value(tokens[:at]), self._value(tokens[at + 1 :])
                return _combined(tokens[at], left, right)
        match tokens:
            case ["defined", name] | ["defined", "(", name, ")"]:
                return self._is_defined(name)
            case ["!", *rest]:
                value = self._value(rest)
                return None if value is None else not value
            case ["(", *inner, ")"] if len(outside) == 1:
                return self._value(inner)
            case [word] if self._is_defined(word) is False:
                return 0
            case [word] if re.fullmatch(r"0|[1-9]\d{0,17}", number := self.text(word) or word):
                return int(number)
        return None


def _combined(sign: str, left: int | None, right: int | None) -> int | None:
    if sign == "||" and (left or right):
        return 1
    if sign == "&&" and 0 in (left, right):
        return 0
    if left is None or right is None:
        return None
    if sign in _COMPARISONS:
        return _COMPARISONS[sign](left, right)
    return {"||": 0, "&&": 1}.get(sign)
