"""A package's YAML files and folders, read so that an error names the file and line."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from pathlib import Path

from judge.formats.strict_yaml import nodes, value_types
from judge.formats.strict_yaml.nodes import Node
from judge.model import caps, files
from judge.model.errors import suggest

Constants = tuple[tuple[str, str], ...]


class Settings:
    """A mapping. A key with no value counts as absent."""

    def __init__(self, node: Node) -> None:
        if not node.empty and not isinstance(node.value, dict):
            raise node.error("expected keys and values here")
        self.node = node
        self.entries = {key: entry for key, entry in node.entries.items() if not entry.empty}

    @staticmethod
    def load(path: Path, constants: Constants = ()) -> Settings:
        """A file that is not there is empty."""
        data = files.read(path, caps.YAML_BYTES) if path.is_file() else b""
        for name, value in constants:
            data = data.replace(f"{{{{{name}}}}}".encode(), value.encode())
        return Settings(nodes.parse(data, files.shown(path)))

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def __getitem__(self, key: str) -> Node:
        return self.entries[key]

    def section(self, key: str) -> Settings:
        return Settings(self.entries.get(key, self.node._replace(value="", style="")))

    def text(self, key: str, default: str = "") -> str:
        return str(value_types.TEXT.read(self[key])) if key in self else default

    def choice(self, key: str, options: Sequence[str], default: str) -> str:
        kind = value_types.choice(f"a value for '{key}'", options)
        return str(kind.read(self[key])) if key in self else default

    def words(self, key: str, known: Collection[str] | None = None) -> tuple[str, ...]:
        found = words(self[key]) if key in self else ()
        for word in found:
            if known is not None and word not in known:
                raise self[key].error(f"'{word}' is not known in '{key}'; {suggest(word, known)}")
        return found

    def number(self, key: str, default: float) -> float:
        return number(self.text(key), self[key]) if key in self else default

    def amount(self, key: str, default: float) -> float:
        value = self.number(key, default)
        if not 0 < value <= 1e6:
            raise self[key].error(f"'{key}' must be above 0 and at most 1,000,000")
        return value

    def others(self, known: Collection[str]) -> list[str]:
        """A note for each key that is not known."""
        return [
            f"{node.origin}:{node.key_line}: '{key}' is not supported, so it has no effect"
            for key, node in self.entries.items()
            if key not in known
        ]


def words(node: Node) -> tuple[str, ...]:
    """A list, or one string with blanks between its words."""
    if isinstance(node.value, str):
        found = tuple(node.value.split())
    else:
        found = value_types.list_of(value_types.TEXT).read(node)
    if any("\0" in word for word in found):
        raise node.error("remove the NUL character")
    return found


def number(text: str, node: Node) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise node.error(f"expected a number, found '{text}'")
    return value


def listed(folder: Path) -> list[Path]:
    """A folder's entries by name, without those that the format ignores."""
    entries = folder.iterdir() if folder.is_dir() else ()
    kept = (p for p in entries if not p.name.startswith((".", "-")) and p.name != "__pycache__")
    return sorted(kept, key=lambda path: path.name)
