"""An input format together with its constraints."""

from __future__ import annotations

from dataclasses import dataclass, field

from judge.language.algebra import Poly
from judge.language.model.input_format import InputFormat, Level
from judge.language.model.rules import RowRule, Total
from judge.language.model.structure import Structure


@dataclass(eq=False)
class Model(InputFormat):
    rules: list[RowRule] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    structures: list[Structure] = field(default_factory=list)
    shifts: dict[Level, Poly] = field(default_factory=dict)  # -1 where subscripts start at 0
