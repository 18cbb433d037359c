"""Adds to problems.yaml as text, so that comments and order stay as they are."""

import codecs
import contextlib
import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from judge.formats.strict_yaml import nodes
from judge.formats.strict_yaml.nodes import Node
from judge.formats.yaml.workspace import Workspace
from judge.model import caps, files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.programs.cache import Cache, digest

_UNSAFE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_DRAFT = "# A guess from the samples. Check it, and add the bounds:"
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def scalar(text: str) -> str:
    """Any text as one YAML value, on one line."""
    if re.fullmatch(r"\w[\w./+-]*(?: [\w./+-]+)*", text, re.ASCII) and text != "null":
        return text
    quoted = json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
    return _UNSAFE_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def entry(fields: Mapping[str, Any]) -> str:
    """A problem's keys as YAML. Values are text, numbers, lists and mappings of these."""

    def flow(value: Any) -> str:
        if isinstance(value, Mapping):
            pairs = (f"{scalar(key)}: {flow(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, (list, tuple)):
            return "[" + ", ".join(map(flow, value)) + "]"
        return scalar(value) if isinstance(value, str) else json.dumps(value)

    lines = []
    for key, value in fields.items():
        if isinstance(value, Mapping) and key in ("solutions", "subtasks", "plan"):
            lines.append(f"{key}:")
            lines += (f"  {scalar(name)}: {flow(item)}" for name, item in value.items())
        elif key in ("samples", "dialogues") and value:
            lines += [f"{key}:", *(f"  - {flow(item)}" for item in value)]
        else:
            lines.append(f"{key}: {flow(value)}")
    return "".join(f"{line}\n" for line in lines)


def draft(samples: Sequence[str]) -> str:
    """The likely `input` of a problem that has only samples, as comments; or nothing."""
    from judge.statements.inference import draft_input

    if not (likely := draft_input(samples)):
        return ""
    text = f"input: |\n{textwrap.indent(likely, '  ')}constraints: |\n"
    return f"{_DRAFT}\n{textwrap.indent(text, '# ')}"


@contextlib.contextmanager
def locked(path: Path, cache: Cache) -> Iterator[Workspace | None]:
    """Keeps other judges from editing the file, and gives it as it now is, if it exists."""
    import filelock

    with filelock.FileLock(cache.root / "drafts" / f"{digest(path.resolve())}.lock"):
        yield Workspace(path) if path.exists() else None


def add_problem(
    path: Path, cache: Cache, name: str, body: str, new_files: Mapping[str, bytes]
) -> list[Path]:
    """`body` is the problem's keys, unindented. `new_files` are relative to the file's folder.

    Nothing is overwritten, and on an error nothing is left changed. Returns the files written.
    """
    with locked(path, cache) as workspace:
        if workspace and name in workspace.entries:
            raise ConfigError(f"{shown(path)} already has a problem '{name}'; choose another name")
        old = files.read(path, caps.YAML_BYTES) if workspace else b""
        data = _with_problem(old, shown(path), name, body)
        targets = {path.parent / relative: content for relative, content in new_files.items()}
        for target, content in targets.items():
            if target.exists() and (target.is_dir() or files.read(target) != content):
                raise ConfigError(
                    f"{shown(target)} already exists; move it away, or choose another name"
                )
        written = [target for target in targets if not target.exists()]
        made = {
            folder for file in (*written, path) for folder in file.parents if not folder.exists()
        }
        try:
            for target in written:
                files.write(target, targets[target])
            files.write(path, data)
        except BaseException:
            for target in written:
                with contextlib.suppress(OSError):
                    target.unlink()
            for folder in sorted(made, reverse=True):
                with contextlib.suppress(OSError):
                    folder.rmdir()
            raise
    return written


def _with_problem(old: bytes, origin: str, name: str, body: str) -> bytes:
    root = nodes.parse(old, origin)
    text = nodes.decode(old, origin)
    lines = text.removesuffix("\n").split("\n") if text else []
    keys = root.entries
    if not keys:
        lines.append("version: 1")
    problems, indent = keys.get("problems"), "  "
    if problems is None:
        end = lines.index("...") if "..." in lines else len(lines)
        lines.insert(end, "problems:")
        end += 1
    else:
        head = problems.key_line - 1
        if problems.entries:
            first = lines[min(node.key_line for node in problems.entries.values()) - 1]
            indent = first[: len(first) - len(first.lstrip(" "))]
        else:
            lines[head] = re.sub(r": *(\{ *\}|null|~)", ":", lines[head], count=1)
        later_keys = (node.key_line - 1 for node in keys.values() if node.key_line > head + 1)
        end = min(later_keys, default=len(lines))
        # Blank lines, and comments at the left edge, belong to what follows them.
        while end > head + 1 and re.match(r"\s*$|#|\.\.\.", lines[end - 1]):
            end -= 1
    block = f"{scalar(name)}:\n{textwrap.indent(body, '  ')}"
    added = textwrap.indent(block, indent).removesuffix("\n")
    gap = [""] if problems and problems.entries else []
    new = "\n".join([*lines[:end], *gap, *added.split("\n"), *lines[end:], ""])
    if not _only_adds(root, new, origin, name):
        raise ConfigError(
            f"{origin} is laid out in a way that cannot be extended safely; add this under "
            f"'problems:' yourself:\n{added}"
        )
    return _encoded_as(old, new)


def fill_in(path: Path, cache: Cache, name: str, body: str) -> bool:
    """Gives a problem that has no `input` those keys of `body` that it lacks. False if there is
    no such problem."""
    with locked(path, cache) as workspace:
        if not workspace or name not in workspace.entries or "input" in workspace.entries[name][0]:
            return False
        keys = set(workspace.entries[name][0])
        keys |= {"samples"} if keys & {"tests", "dialogues"} else set()
        # Each key with its lines, and each comment at the left edge.
        parts = re.findall(r"(?m)^\S.*\n(?:[ \t].*\n|\n)*", body)
        more = "".join(part for part in parts if part.partition(":")[0] not in keys)
        old = files.read(path, caps.YAML_BYTES)
        files.write(path, _with_keys(old, shown(path), name, more))
    return True


def _with_keys(old: bytes, origin: str, name: str, more: str) -> bytes:
    root = nodes.parse(old, origin)
    lines = nodes.decode(old, origin).removesuffix("\n").split("\n")
    entry = root.entries["problems"].entries[name]
    start = end = entry.key_line
    depth = _indent_of(lines[start - 1])
    while end < len(lines) and (not lines[end].strip() or _indent_of(lines[end]) > depth):
        end += 1
    while not lines[end - 1].strip():
        end -= 1
    own = "".join(f"{line}\n" for line in lines[start:end])
    own = re.sub(
        rf" *{re.escape(_DRAFT)}\n(?: *#   .*\n| *# (?:input|constraints): \|\n)*", "", own
    )
    first_key = min((node.key_line for node in entry.entries.values()), default=0)
    indent = _indent_of(lines[first_key - 1]) if first_key else depth + 2
    block = own + textwrap.indent(more, " " * indent)
    new = "\n".join([*lines[:start], *block.removesuffix("\n").split("\n"), *lines[end:], ""])
    if not _only_adds(root, new, origin, name):
        raise ConfigError(
            f"{origin} is laid out in a way that cannot be extended safely; add this under "
            f"'{name}:' yourself:\n{more}"
        )
    return _encoded_as(old, new)


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _encoded_as(old: bytes, new: str) -> bytes:
    mark = next((mark for mark in _MARKS if old.startswith(mark)), b"")
    encoding = _MARKS.get(mark, "utf-8")
    newline = "\r\n" if "\r\n".encode(encoding) in old else "\n"
    return mark + new.replace("\n", newline).encode(encoding)


def _only_adds(old: Node, new: str, origin: str, name: str) -> bool:
    try:
        root = nodes.parse(new.encode(), origin)
        Workspace(Path(origin), root)
    except ConfigError:
        return False
    before, after = _plain(old) or {}, _plain(root)
    problems, earlier = after.get("problems") or {}, before.get("problems") or {}
    entry, kept = problems.pop(name, None), earlier.pop(name, None) or {}
    if entry is None or problems != earlier or any(entry.get(key) != kept[key] for key in kept):
        return False
    return all(after.get(key) == value for key, value in before.items() if key != "problems")


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(item) for key, item in node.value.items()}
    if isinstance(node.value, list):
        return [_plain(item) for item in node.value]
    return "" if node.empty else node.value.rstrip("\n")
