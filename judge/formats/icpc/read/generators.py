"""BAPCtools' generators.yaml, for the settings that it holds. Its generators are not run."""

import re
from pathlib import Path

from judge.formats.icpc.read.settings import Constants, Settings
from judge.formats.strict_yaml.nodes import Node
from judge.model.errors import ConfigError

FILE = "generators/generators.yaml"
_NOTHING = Node(FILE, 1, "")


def read(package: Path, constants: Constants, notes: list[str]) -> Node:
    """The entry of the `data` folder."""
    try:
        return Settings.load(package / FILE, constants).node
    except ConfigError as error:
        notes.append(f"{error}; until then, the settings in this file are not used")
        return _NOTHING


def entry(folder: Node, name: str) -> Node:
    """That of a test or folder, by its name on disk."""
    parts = folder.entries.get("data", _NOTHING)
    if not isinstance(parts.value, list):
        return parts.entries.get(name, _NOTHING)
    # What stands in a list gets a number before its name: a folder's is its place in the list.
    numbered = re.fullmatch(r"(\d{1,9})(?:-(.*))?", name)
    if not numbered:
        return _NOTHING
    key = numbered[2] or ""
    found: dict[int, Node] = {
        at: one.entries[key] for at, one in enumerate(parts.value, 1) if key in one.entries
    }
    if len(found) == 1:
        return next(iter(found.values()))
    here = found.get(int(numbered[1]), _NOTHING)
    return here if here.entries.keys() & {"data", "include"} else _NOTHING
