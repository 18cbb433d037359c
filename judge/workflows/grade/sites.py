"""Whose a file is, by the name that a course site's bulk download gives it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

_MOODLE = r"(?P<person>.+?)_(?:(?P<id>\d+)_)?assign(?:submission|feedback)_[a-z]+_?(?P<file>.*)"
_BLACKBOARD = r"(?P<head>.+)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
_BRIGHTSPACE = (
    r"(?P<id>\d+)-\d+ - (?P<person>.+?) - (?P<when>\w{3,4}\.? \d+, \d{4} \d+(?: [AP]M)?)"
    r"(?: - (?P<file>.+))?"
)
_CANVAS = r"(?P<person>.+?)(?:_LATE|_late)?_(?P<id>\d{3,})_\d{3,}_(?P<file>.+)"


class Owned(NamedTuple):
    person: str
    name: str  # as its owner gave it; empty for a folder that is theirs, or the site's receipt
    folders: tuple[str, ...] = ()  # the assignment and the attempt, where the name has them
    renumbered: bool = False  # the site adds -1 to a name that is handed in again


def owners(folder: str, names: Sequence[str]) -> dict[str, Owned]:
    """For those of a folder's entries that a site has named."""
    found = _github(folder, names) | _blackboard(names)
    ids: dict[str, dict[str, str]] = defaultdict(dict)
    for name in (name for name in names if name not in found):
        matches = (re.fullmatch(form, name) for form in (_MOODLE, _BRIGHTSPACE, _CANVAS))
        if match := next(filter(None, matches), None):
            person, when = match["person"].strip(), match.groupdict().get("when")
            attempt = (_attempt(when),) if when else ()
            found[name] = Owned(person, match["file"] or "", attempt, match.re.pattern == _CANVAS)
            ids[person][name] = match["id"] or ""
    for person, by_name in ids.items():
        if len(set(by_name.values())) > 1:  # namesakes
            found |= {n: found[n]._replace(person=f"{person} {id}") for n, id in by_name.items()}
    return found


def _attempt(when: str) -> str:
    return "".join(filter(str.isdigit, when))


def _github(folder: str, names: Sequence[str]) -> dict[str, Owned]:
    """`gh classroom clone` makes ASSIGNMENT-submissions/ASSIGNMENT-USER."""
    prefix = folder.removesuffix("submissions")
    if prefix == folder or not prefix.endswith("-"):
        return {}
    own = (name for name in names if name.startswith(prefix) and name != prefix)
    return {name: Owned(name.removeprefix(prefix), "") for name in own}


def _blackboard(names: Sequence[str]) -> dict[str, Owned]:
    """ASSIGNMENT_USER_attempt_…, where both may hold underscores: the assignment is what all
    the names begin with."""
    matches = {name: match for name in names if (match := re.fullmatch(_BLACKBOARD, name))}
    heads = {name: match["head"].split("_") for name, match in matches.items()}
    columns = zip(*(head[:-1] for head in heads.values()))
    shared = max(1, len(list(takewhile(lambda words: len(set(words)) == 1, columns))))
    found = {}
    for name, match in matches.items():
        assignment, person = "_".join(heads[name][:shared]), "_".join(heads[name][shared:])
        folders = (assignment, _attempt(match["when"]))
        found[name] = Owned(person or assignment, match["file"] or "", folders)
    return found
