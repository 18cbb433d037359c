"""YAML as the user typed it: every scalar is text, and every node knows its line."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from judge.model import caps, files
from judge.model.errors import ConfigError
from judge.model.text import printable, unix_text

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"nested deeper than the limit of {caps.YAML_DEPTH} levels; is a bracket left open?"


class Node(NamedTuple):
    origin: str
    line: int
    value: str | list[Node] | dict[str, Node]
    style: str = ""  # of a scalar: "" when plain, else its quote or block mark
    key_line: int = 0  # of the key that it stands under

    @property
    def empty(self) -> bool:
        return self.value in ("", "~", "null") and not self.style

    @property
    def entries(self) -> dict[str, Node]:
        """Empty unless this is a mapping."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def at_key(self) -> Node:
        """The same value, for an error that should point at its key."""
        return self._replace(line=self.key_line)

    def error(self, message: str) -> ConfigError:
        return ConfigError(f"{self.origin}:{self.line}: {printable(message)}")


def load(path: Path) -> Node:
    return parse(files.read(path, caps.YAML_BYTES), files.shown(path))


def decode(data: bytes, origin: str) -> str:
    data = unix_text(data)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = "this line is not UTF-8; save the file as UTF-8"
        raise ConfigError(f"{origin}:{line}: {problem}") from None


def parse(data: bytes, origin: str) -> Node:
    text = decode(data, origin)
    # YAML refuses a tab on a line that holds nothing else.
    text = re.sub(r"(?m)^ *\t[ \t]*$", "", text)
    if odd := re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", text):
        line = text.count("\n", 0, odd.start()) + 1
        raise ConfigError(f"{origin}:{line}: remove the control character {printable(odd[0])}")
    loader = _Loader(text)
    try:
        return _Composer(loader, origin).document()
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        lines = text.split("\n")
        line = min(mark.line if mark else 0, len(lines) - 1)
        if re.match(r" *\t", lines[line]):
            problem = "this line is indented with a tab; YAML needs spaces"
        elif lines[line].startswith("```"):
            problem = "remove the ``` lines around the YAML"
        elif spaces := [at for at in range(line + 1) if "\xa0" in lines[at]]:
            line, problem = spaces[-1], "this line has a no-break space; retype it as a space"
        elif "nesting depth" in str(error):
            problem = _TOO_DEEP
        else:
            start = getattr(error, "context_mark", None)
            within = f" ({error.context} from line {start.line + 1})" if start else ""  # type: ignore[union-attr]
            problem = (
                f"{getattr(error, 'problem', None) or error}{within}; check the indentation, and "
                "quote text that holds ': ' or starts with a bracket"
            )
        raise ConfigError(f"{origin}:{line + 1}: {printable(problem)}") from None
    finally:
        loader.dispose()


class _Composer:
    """Builds nodes. PyYAML's composer drops repeated keys, and limits neither depth nor aliases."""

    def __init__(self, loader: Any, origin: str) -> None:
        self.next, self.at = loader.get_event, loader.check_event
        self.origin = origin
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.nodes = self.characters = 0

    def document(self) -> Node:
        self.next()
        if self.at(yaml.StreamEndEvent):
            return Node(self.origin, 1, "")
        self.next()
        root = self.node(0)
        self.next()
        if not self.at(yaml.StreamEndEvent):
            second = Node(self.origin, self.next().start_mark.line + 1, "")
            raise second.error("a second document starts here; remove the '---'")
        return root

    def node(self, depth: int) -> Node:
        event = self.next()
        node = Node(self.origin, event.start_mark.line + 1, "")
        if depth > caps.YAML_DEPTH:
            raise node.error(_TOO_DEEP)
        nodes, characters = self.nodes, self.characters
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise node.error(
                    f"*{event.anchor} refers to no finished &{event.anchor}; quote it if it is text"
                )
            found, more_nodes, more_characters = self.anchors[str(event.anchor)]
            self.count(node, more_nodes, more_characters)
            return found
        self.count(node, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            node = node._replace(value=event.value, style=event.style or "")
        elif isinstance(event, yaml.SequenceStartEvent):
            items = []
            while not self.at(yaml.SequenceEndEvent):
                items.append(self.node(depth + 1))
            self.next()
            node = node._replace(value=items)
        else:
            node = node._replace(value=self.mapping(depth))
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - nodes, self.characters - characters
        return node

    def count(self, node: Node, nodes: int, characters: int) -> None:
        self.nodes += nodes
        self.characters += characters
        if self.nodes > caps.YAML_NODES or self.characters > caps.YAML_TEXT:
            raise node.error(
                f"with its aliases expanded the file is over the limit of {caps.YAML_NODES:,} "
                f"values or {caps.YAML_TEXT // caps.MIB} MiB; move tests into files"
            )

    def mapping(self, depth: int) -> dict[str, Node]:
        own: dict[str, Node] = {}
        while not self.at(yaml.MappingEndEvent):
            key = self.node(depth + 1)
            if not isinstance(key.value, str):
                raise key.error("a key must be plain text")
            if key.value in own:
                first = own[key.value].key_line
                raise key.error(f"'{key.value}' is repeated (first on line {first}); keep one")
            own[key.value] = self.node(depth + 1)._replace(key_line=key.line)
        self.next()
        if (merged := own.pop("<<", None)) is None:
            return own
        for base in merged.value if isinstance(merged.value, list) else [merged]:
            if not isinstance(base.value, dict):
                raise base.error("'<<' can only merge mappings")
            own |= {key: value for key, value in base.value.items() if key not in own}
        return own
