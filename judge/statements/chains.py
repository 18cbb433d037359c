"""Cuts a formula into chains of comparisons."""

import re
from typing import NamedTuple

from judge.statements import tex

_RUN = re.compile(
    r"(?<![A-Za-z])([A-Za-z]+'*)_\{([^{}]*)\}(?:[, ]*+\1_\{[^{}]*\})*+[, ]*+\.\.\.[, ]*+"
    r"(?:\1_\{[^{}]*\}[, ]*+(?=\1_))*+\1_\{([^{}]*)\}"
)


class Comparisons(NamedTuple):
    """Such as `1 <= l, r <= n`: tiers of operands, and the relations between them."""

    tiers: list[list[str]]
    relations: list[str]

    @property
    def text(self) -> str:
        signs = ["", *self.relations]
        return "".join(sign + ",".join(tier) for sign, tier in zip(signs, self.tiers))


def runs_as_names(formula: str) -> str:
    """`a_1, ..., a_n` as `a_i`."""
    return _RUN.sub(lambda run: run[1] + ("_{i,j}" if "," in run[2] else "_{i}"), formula)


def chains(formula: str) -> list[Comparisons]:
    """The comma in `1 <= n, m <= 9` is within a chain; that in `1 <= n <= 9, 1 <= m` is not."""
    found: list[Comparisons] = []
    formula = re.sub(
        r"^\{([^{}]*(?:\{[^{}]*\}[^{}]*)*[<=][^{}]*)\}", r"\1", formula
    )  # once coloured
    pieces = tex.split(runs_as_names(formula), r"[,;]| and ")
    for separator, piece in zip([";", *pieces[1::2]], pieces[::2]):
        parts = tex.split(piece, tex.RELATION)
        new = Comparisons([[operand] for operand in parts[::2]], parts[1::2])
        if separator == "," and _continues(found[-1], new):
            found[-1].tiers[-1] += new.tiers[0]
            found[-1].tiers.extend(new.tiers[1:])
            found[-1].relations.extend(new.relations)
        elif piece or not found:
            found.append(new)
    return found


def _continues(chain: Comparisons, new: Comparisons) -> bool:
    """In doubt it does, since one chain says all that two would and more."""
    last, first = chain.tiers[-1][-1], new.tiers[0][0]
    if not chain.relations:
        return True
    if not new.relations:
        return bool(first) and (chain.relations[-1] == "=" or bool(re.search("[A-Za-z]", last)))
    seen = set(re.findall(tex.NAME, chain.text))
    return (
        chain.relations[-1][0] == new.relations[0][0]
        and new.relations[0][0] in "<>"
        and bool(re.fullmatch(rf"\|?{tex.NAME}\|?", last))
        and not seen.issuperset(re.findall(tex.NAME, first))
    )
