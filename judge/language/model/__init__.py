"""A parsed description.

An input is a tree of levels. The root has one row; each repeated line, block, array, form of a
line and string is a level with some rows for each row of its parent. A variable is one flat column
of integers with a value for each row of its level, so that many tiny cases cost what one large
array does.
"""

from judge.language.model.description import Model
from judge.language.model.input_format import (
    Block,
    InputFormat,
    InputLine,
    Level,
    Variable,
    VariableKind,
)
from judge.language.model.place import USE_GENERATOR, Place
from judge.language.model.rules import ListElement, RowRule, Total, Unmet, Violation, breaking
from judge.language.model.structure import Aim, Draft, Step, Structure
from judge.language.model.table import Table, compile_values

__all__ = [
    "USE_GENERATOR",
    "Aim",
    "Block",
    "Draft",
    "InputFormat",
    "InputLine",
    "Level",
    "ListElement",
    "Model",
    "Place",
    "RowRule",
    "Step",
    "Structure",
    "Table",
    "Total",
    "Unmet",
    "Variable",
    "VariableKind",
    "Violation",
    "breaking",
    "compile_values",
]
