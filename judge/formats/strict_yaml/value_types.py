"""Kinds of YAML value. Each reads a node strictly and describes itself as JSON Schema."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from judge.formats.strict_yaml.nodes import Node
from judge.model.errors import suggest


class ValueType(NamedTuple):
    read: Callable[[Node], Any]
    schema: dict[str, Any]
    shapes: tuple[type, ...]  # which of str, list and dict it reads


def _shaped(node: Node, shape: type, what: str) -> Any:
    if not isinstance(node.value, shape):
        names = {str: "a single value", list: "a list", dict: "keys and values"}
        raise node.error(f"expected {what}, found {names[type(node.value)]}")
    return node.value


def scalar(convert: Callable[[str], Any], what: str, **schema: Any) -> ValueType:
    """`convert` raises ValueError with the remedy."""

    def read(node: Node) -> Any:
        try:
            return convert(_shaped(node, str, what))
        except ValueError as error:
            raise node.error(str(error)) from None

    return ValueType(read, schema or {"type": ["string", "number", "boolean"]}, (str,))


def _word(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("this value is empty; fill it in or remove its key")
    return text


def _number(text: str) -> float:
    if not re.fullmatch(r"\d{1,15}(\.\d*)?([eE][-+]?\d{1,2})?|\.\d+", text, re.ASCII):
        raise ValueError(f"'{text}' is not a number of 0 or more")
    return float(text)


def _boolean(text: str) -> bool:
    if text.lower() not in ("true", "false", "yes", "no"):
        raise ValueError(f"expected true or false, found '{text}'")
    return text.lower() in ("true", "yes")


TEXT = scalar(str, "text")
WORD = scalar(_word, "a name")
NUMBER = scalar(_number, "a number", type="number", minimum=0)
BOOLEAN = scalar(_boolean, "true or false", type="boolean")


def integer(low: int, high: int) -> ValueType:
    def convert(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,15}", text) or not low <= int(text) <= high:
            raise ValueError(f"expected a whole number from {low} to {high:,}, found '{text}'")
        return int(text)

    return scalar(convert, "a whole number", type="integer", minimum=low, maximum=high)


def choice(what: str, options: Sequence[str]) -> ValueType:
    by_lower = {option.lower(): option for option in options}

    def convert(text: str) -> str:
        if text.lower() not in by_lower:
            raise ValueError(f"'{text}' is not {what}; choose from {', '.join(options)}")
        return by_lower[text.lower()]

    return scalar(convert, what, enum=list(options))


def list_of(item: ValueType) -> ValueType:
    def read(node: Node) -> tuple[Any, ...]:
        return () if node.empty else tuple(map(item.read, _shaped(node, list, "a list")))

    return ValueType(read, {"type": ["array", "null"], "items": item.schema}, (list,))


def one_or_more(item: ValueType) -> ValueType:
    return either(then(item, lambda value, _: (value,)), list_of(item))


def map_of(value: ValueType) -> ValueType:
    def read(node: Node) -> dict[str, Any]:
        entries = {} if node.empty else _shaped(node, dict, "names with a value each")
        for name, entry in entries.items():
            WORD.read(entry.at_key._replace(value=name))
        return {name: value.read(entry) for name, entry in entries.items()}

    schema = {"type": ["object", "null"], "additionalProperties": value.schema}
    return ValueType(read, schema, (dict,))


def record(fields: Mapping[str, tuple[ValueType, str]], required: Sequence[str] = ()) -> ValueType:
    """`fields` gives each key's kind and description."""

    def read(node: Node) -> dict[str, Any]:
        entries = {} if node.empty else _shaped(node, dict, f"keys such as '{next(iter(fields))}:'")
        for key, entry in entries.items():
            if key not in fields:
                raise entry.at_key.error(f"unknown key '{key}'; {suggest(key, fields)}")
        for key in required:
            if key not in entries:
                raise node.error(f"'{key}' is missing here; add it")
        return {key: fields[key][0].read(entry) for key, entry in entries.items()}

    schema = {
        "type": "object" if required else ["object", "null"],
        "properties": {
            key: {"description": text, **kind.schema} for key, (kind, text) in fields.items()
        },
        "additionalProperties": False,
        **({"required": list(required)} if required else {}),
    }
    return ValueType(read, schema, (dict,))


def either(*kinds: ValueType) -> ValueType:
    """The one that suits the node's shape."""

    def read(node: Node) -> Any:
        suitable = (kind for kind in kinds if isinstance(node.value, kind.shapes))
        return next(suitable, kinds[0]).read(node)

    shapes = tuple(shape for kind in kinds for shape in kind.shapes)
    return ValueType(read, {"anyOf": [kind.schema for kind in kinds]}, shapes)


def then(kind: ValueType, convert: Callable[[Any, Node], Any]) -> ValueType:
    return kind._replace(read=lambda node: convert(kind.read(node), node))


def located(kind: ValueType) -> ValueType:
    """The value together with its node, for errors that come later."""
    return then(kind, lambda value, node: (value, node))
