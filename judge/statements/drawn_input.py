"""Lets a description's `input` be written in AtCoder's notation."""

import re

from judge.model.errors import ConfigError
from judge.model.problem import Description, Passage
from judge.statements.atcoder import Unreadable, drawn_format
from judge.statements.input_format import readings
from judge.statements.names import Names, Untranslatable


def translated(description: Description) -> Description:
    """A blank line, or a line of words, parts the whole input from a case or a query."""
    passage = description.input
    place = f"{passage.origin}:{passage.first_line}"
    blocks: list[list[str]] = [[]]
    for line in re.split(r"\n|(?<!\\);", re.sub(r"(?m)(?:^| )#.*", "", passage.text)):
        if line.strip() and not re.search(r"\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b.*:\s*$", line):
            blocks[-1].append(line.lstrip("> "))
        elif blocks[-1]:
            blocks.append([])
    try:
        formats = readings(drawn_format([block for block in blocks if block], ()))
        names = Names(next(formats), joint="_")
        text = names.input()
        spelled = [field for field in names.uses if field.length]
        lengths = [f"len({names.of[f]}) == {names.count(f.length)}" for f in spelled]
    except (Unreadable, Untranslatable):
        raise ConfigError(
            f"{place}: these dots were not understood; write a list as `A_1 A_2 ... A_N` or "
            "`A[N]`, and repeated lines as `M lines: u v`"
        ) from None
    for field, name in names.of.items():
        if set(field.starts) - {"1"}:
            _refuse_numbering(name, description.constraints)
    more = (passage._replace(text="\n".join(lengths)),) if lengths else ()
    return Description(passage._replace(text=text), description.constraints + more)


def _refuse_numbering(name: str, constraints: tuple[Passage, ...]) -> None:
    """The language numbers a list from 1, unless a constraint's own range says otherwise."""
    for passage in constraints:
        for number, line in enumerate(passage.text.split("\n"), passage.first_line):
            code = re.sub(r"(?:^| )#.*| ?_ ?(?:[ij]\b|\{[ij, ]+\})", "", line)
            has_range = re.search(r"\(.*\b[ij]\b.*\)\W*$| for ", code)
            by_number = re.search(rf"\b[ij]\b|\b{name} ?_", code)
            if re.search(rf"\b{name}(?![A-Za-z0-9])", code) and by_number and not has_range:
                raise ConfigError(
                    f"{passage.origin}:{number}: {name} is not numbered from 1; give the range of "
                    "the index, as in `(0 <= i < N)`"
                )
