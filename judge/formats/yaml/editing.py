"""Adds a problem to problems.yaml as text, so that comments and order stay as they are."""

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
    return "# A guess from the samples. Check it, and add the bounds:\n" + textwrap.indent(
        text, "# "
    )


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
    problems = after.get("problems") or {}
    if problems.pop(name, None) is None or problems != (before.get("problems") or {}):
        return False
    return all(after.get(key) == value for key, value in before.items() if key != "problems")


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(item) for key, item in node.value.items()}
    if isinstance(node.value, list):
        return [_plain(item) for item in node.value]
    return "" if node.empty else node.value.rstrip("\n")
