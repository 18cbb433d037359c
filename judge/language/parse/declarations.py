"""The constraints that say what a name is: a string, one of some words, a decimal, or padded."""

from __future__ import annotations

import re

from judge.language.algebra import call, constant, variable
from judge.language.expression import Comparison, Expression
from judge.language.formulas import meaning, plain_names
from judge.language.model import Level, Model, Place, RowRule, Variable, VariableKind
from judge.language.parse import comparisons, conditions, notation
from judge.language.parse.alphabet import letters_of
from judge.language.parse.syntax import Parser, parse_formulas, require_whole_lists

_MEMBERSHIP = re.compile(
    r"(.+?)(?:\sin\b|∈|\\in\b)[\s$]*(\[.*\]|\\?\{.*\})"
    r"((?:[\s$~,]|\\[ ,;]|\\quad)*(?:\(.*\))?)[\s$.]*"
)
_REAL = re.compile(r"(?:real|fixed) *\((.*), *([0-9]+) *\)")
_PADDED = re.compile(r"padded *\((.*), *([1-9][0-9]?) *\)")
_MOST_PLACES = 18
_TITLES = {"string": "a string", "word": "a word", "form": "a word", "real": "a decimal"}


def declare(model: Model, place: Place) -> bool:
    """Applies the line if it is a declaration, and says whether it was."""
    if real := _REAL.fullmatch(place.text):
        if not 1 <= int(real[2]) <= _MOST_PLACES:
            raise place.error(f"a decimal has 1 to {_MOST_PLACES} places; write `real(x, 6)`")
        for node in _subjects(model, real[1], place)[0]:
            for named in model.names[node.text]:
                _real(model, named, int(real[2]), place)
                if named.detail and place.text.startswith("fixed"):
                    named.detail.digits = named.places
        return True
    if padded := _PADDED.fullmatch(place.text):
        for node in _subjects(model, padded[1], place)[0]:
            for named in model.names[node.text]:
                _become(model, named, "integer", place)
                named.digits = int(padded[2])
                model.rules.append(RowRule((variable(named.id),), place))
        return True
    text = re.sub(r"\\left|\\right", "", place.text)
    membership = _MEMBERSHIP.fullmatch(text.replace("\\lbrace", "{").replace("\\rbrace", "}"))
    if not membership:
        return False
    subjects, members, ranges = membership.groups()
    nodes, stated = _subjects(model, subjects + ranges, place)
    for node, named in [(each, use) for each in nodes for use in model.names[each.text]]:
        if members.startswith("["):
            _string(model, named, letters_of(members[1:-1], place), place)
        else:
            _one_of(
                model, node, named, members.replace("\\{", "{").replace("\\}", "}")[1:-1], place
            )
    if stated:
        comparisons.require_each(model, nodes, stated, place)
    return True


def _subjects(model: Model, text: str, place: Place) -> tuple[list[Expression], list[Comparison]]:
    """The names that a declaration is about, and any ranges of their subscripts."""
    text, ranges, letters = conditions.split(notation.plain(text, place), model.names, place)
    nodes = Parser(text, place, model.names, letters).all_formulas()
    require_whole_lists(nodes, place)
    plain_names(nodes, model.names, place)
    return nodes, ranges


def _become(model: Model, named: Variable, kind: VariableKind, place: Place) -> None:
    if named.kind == kind:
        return
    if named.kind != "integer" or named.members or named.digits:
        was = _TITLES.get(named.kind, "an integer")
        raise place.error(f"{named.name} is already {was}; remove one of the two lines")
    if any(named.id in level.count.variables for level in model.levels):
        raise place.error(f"{named.name} is a count, so it must be an integer; remove this line")
    named.kind = kind


def _common(named: Variable, words: list[str], place: Place) -> tuple[str, ...]:
    """A second declaration, as in a subtask, can only take options away."""
    common = [word for word in named.words or dict.fromkeys(words) if word in words]
    if not common:
        raise place.error(f"this leaves no value for {named.name}; correct the constraints")
    return tuple(common)


def _real(model: Model, named: Variable, places: int, place: Place) -> None:
    _become(model, named, "real", place)
    named.places = min(places, named.places or places)
    if named.detail is None:
        named.detail = model.add_variable(f"places({named.stream})", "places", named.level, place)
    named.detail.places = named.places


def _string(model: Model, named: Variable, alphabet: list[str], place: Place) -> None:
    _become(model, named, "string", place)
    if named.detail is None:
        level = Level("letters", named.place, variable(named.id), named.level.path)
        model.levels.append(level)
        named.detail = model.add_variable(named.name, "letter", level, place)
        named.detail.stream, named.stream = named.stream, f"len({named.stream})"
    named.detail.words, named.detail.place = _common(named.detail, alphabet, place), place


def _one_of(model: Model, node: Expression, named: Variable, text: str, place: Place) -> None:
    parts = [part.strip() for part in text.split(",")]
    plain = [notation.plain(part, place) for part in parts]
    if any(re.search(r"\w\.\.|^\.\.\.$|^(\w-\w|[0-9]+-[0-9]+)$", part) for part in plain):
        raise place.error("list every member, or write a range such as `1 <= x <= n`")
    if re.search(r"(?<![0-9])[1-9][0-9]{0,2},000(?![0-9])", text) and "001" not in parts:
        raise place.error("a comma here separates members; write a number without commas")
    has_name = any(re.split("[-+*/ ]", part.lstrip("-"))[0] in model.names for part in plain)
    if has_name and any(re.search("^-?[0-9]|.[-+*/]|^-.", part) for part in plain):
        raise place.error(
            "members are numbers or words, not names; write `x = 1 or x = n`, or quote a word"
        )
    lists = [level for level in named.level.path if level.kind == "list"]
    words = [part[1:-1] if re.fullmatch("([\"'`]).+\\1", part) else part for part in parts]
    is_letter = len(node.args) > len(lists) and all(re.fullmatch("[!-~]", w) for w in words)
    if is_letter and (named.level.kind != "cases" or named.kind == "string"):
        _string(model, named, words, place)  # as in `S_i in {A, B}`, where S is one value
        return
    number = r"-? *(0|[1-9][0-9]*)([ ]*[-+*^e][ ()0-9]+)*"
    if named.kind == "integer" and all(re.fullmatch(number, part) for part in plain):
        nodes = parse_formulas(", ".join(plain), place, ())
        members = {meaning(member, {}, place).floor().offset for member in nodes}
        _restrict(model, named, sorted(members), place)
        return
    if not all(re.fullmatch("[!-~]+", word) for word in words):
        raise place.error("members are visible ASCII with no spaces; write them like {YES, NO}")
    if named.kind == "form":
        _restrict(model, named, [at for at, tag in enumerate(named.words) if tag in words], place)
    else:
        _become(model, named, "word", place)
        named.words = _common(named, words, place)


def _restrict(model: Model, named: Variable, allowed: list[int], place: Place) -> None:
    members = named.members = tuple(m for m in named.members or allowed if m in allowed)
    if not members:
        raise place.error(f"this leaves no value for {named.name}; correct the constraints")
    x = variable(named.id)
    limits = [x - members[0], -x + members[-1]]
    if members[-1] - members[0] >= len(members):
        limits.append(-call("gap", x, *map(constant, members)))
    model.rules += [RowRule((limit,), place) for limit in limits]
