"""A task's tests: those that `tps gen` has left in tests/, or else those that gen/data lists."""

import os
import shlex
import subprocess
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from judge.formats.strict_yaml.nodes import Node
from judge.model import caps, files
from judge.model.errors import ConfigError, suggest
from judge.model.files import shown
from judge.model.problem import Batch, Source, Test
from judge.model.text import first_few, last_lines, unix_text

_Commands = dict[str, tuple[str, Node]]  # by test, the line that makes it
_Members = dict[str, tuple[set[str], Node]]  # by subtask, its tests and where it is named
_SCRIPT_TIME = 30


def read(folder: Path, subtasks: Collection[str], notes: list[str]) -> list[Test | Batch]:
    is_stored = (folder / "tests" / "mapping").is_file()
    commands, members = _stored(folder / "tests") if is_stored else _listed(folder / "gen")
    for name, (_, place) in members.items():
        if name not in subtasks:
            raise place.error(f"subtasks.json has no '{name}'; {suggest(name, subtasks)}")
    header, footer = (folder / "gen" / f"input.{part}" for part in ("header", "footer"))
    frame = _text(header) if header.is_file() else b"", _text(footer) if footer.is_file() else b""
    found: list[Test | Batch] = []
    unused = []
    for name, (line, place) in commands.items():
        own = tuple(one for one in subtasks if one in members and name in members[one][0])
        test = Test(name, b"", subtasks=own, verbatim=True, sample="samples" in own)
        input, answer = (folder / "tests" / f"{name}{suffix}" for suffix in (".in", ".out"))
        if not own:
            unused.append(name)
        elif is_stored and input.is_file():
            found.append(test._replace(input=input, answer=answer if answer.is_file() else None))
        elif line:
            found.append(_made(folder / "gen", line, place, test, frame))
        else:
            raise place.error(f"{shown(input)} is missing; run 'tps gen'")
    if unused:
        notes.append(f"{shown(folder)}: in no subtask, so not run: {first_few(unused, 3)}")
    return found


def program(folder: Path, name: str, place: Node) -> Source:
    """By the name of its source, or of what is built from that."""
    for suffix in ("", ".sh", ".py", ".cpp"):
        path = folder / (name.removesuffix(".exe") + suffix)
        if path.suffix and os.path.isfile(path):
            return Source(path)
    known = [path.stem for path in folder.glob("*.cpp")]
    raise place.error(f"there is no program '{name}' in {shown(folder)}; {suggest(name, known)}")


def words(line: str, place: Node) -> list[str]:
    try:
        if (found := shlex.split(line)) and "\0" not in line:
            return found
    except ValueError:
        pass
    raise place.error(f"expected a command with its quotes closed, found '{line}'")


def _text(path: Path) -> bytes:
    return files.read(path).replace(b"\r\n", b"\n")


def _lines(data: bytes, origin: str) -> Iterator[tuple[str, Node]]:
    for number, line in enumerate(os.fsdecode(unix_text(data)).split("\n"), 1):
        if (line := line.strip()) and not line.startswith("#"):
            yield line, Node(origin, number, "")


def _stored(tests: Path) -> tuple[_Commands, _Members]:
    commands: _Commands = {}
    members: _Members = {}
    if (summary := tests / "gen_summary").is_file():
        for line, place in _lines(files.read(summary, caps.YAML_BYTES), shown(summary)):
            name, *rest = line.split(None, 2)
            commands[name] = "".join(rest[1:]), place
    mapping = tests / "mapping"
    for line, place in _lines(files.read(mapping, caps.YAML_BYTES), shown(mapping)):
        if len(pair := line.split()) != 2:
            raise place.error("expected a subtask and a test; run 'tps gen'")
        members.setdefault(pair[0], (set(), place))[0].add(pair[1])
        commands.setdefault(pair[1], ("", place))
    return commands, members


def _listed(gen: Path) -> tuple[_Commands, _Members]:
    commands: _Commands = {}
    members: _Members = {}
    sets: dict[str, set[str]] = {}
    current: set[str] | None = None
    prefix, made = "", 0
    for line, place in _lines(*_data(gen)):
        match line.split():
            case ["@subtask" | "@testset" as kind, name, *_]:
                if name in sets:
                    raise place.error(f"'{name}' is defined twice; rename one")
                current = sets[name] = set()
                prefix, made = str(len(members)) if kind == "@subtask" else name, 0
                if kind == "@subtask":
                    members[name] = current, place
            case _ if current is None:
                raise place.error("start a @subtask or a @testset above this line")
            case ["@include", *names]:
                for name in names:
                    if name not in sets:
                        raise place.error(f"there is no test set '{name}'; {suggest(name, sets)}")
                    current |= sets[name]
            case [word, *_] if word.startswith("@"):
                raise place.error("expected @subtask NAME, @testset NAME or @include NAME")
            case _:
                made += 1
                commands[name := f"{prefix}-{made:02}"] = line, place
                current.add(name)
    return commands, members


def _data(gen: Path) -> tuple[bytes, str]:
    """gen/data, and its name in errors. Some olympiads keep only the script that prints it."""
    data, script = gen / "data", gen / "data.py"
    if data.is_file():
        return files.read(data, caps.YAML_BYTES), shown(data)
    if not script.is_file():
        raise ConfigError(f"{shown(gen.parent)} has no tests; add gen/data")
    command = [sys.executable, "-B", script.name]
    try:
        done = subprocess.run(
            command, cwd=gen, input=b"", capture_output=True, timeout=_SCRIPT_TIME
        )
    except subprocess.TimeoutExpired:
        raise ConfigError(
            f"{shown(script)} did not end within {_SCRIPT_TIME} s; save its output as gen/data"
        ) from None
    if done.returncode:
        raise ConfigError(
            f"{shown(script)} failed; mend it, or add gen/data{last_lines(done.stderr)}"
        )
    return done.stdout, f"the output of {shown(script)}"


def _made(
    gen: Path, line: str, place: Node, test: Test, frame: tuple[bytes, bytes]
) -> Test | Batch:
    name, *args = words(line, place)
    if name not in ("manual", "copy"):
        generator = program(gen, name, place)._replace(frame=frame, folder=gen)
        return Batch(test.name, generator=generator, command=tuple(args), like=test)
    if len(args) != 1:
        raise place.error(f"'{name}' takes one file")
    path = Path(os.path.normpath((gen / "manual" if name == "manual" else gen) / args[0]))
    if not os.path.isfile(path):
        raise place.error(f"{shown(path)} is missing; restore it or remove the line")
    data = _text(path).join(frame)
    return test._replace(input=path if data == files.read(path) else data)
