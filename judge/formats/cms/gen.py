"""The tests and subtasks that gen/GEN, or task-maker's gen/cases.gen, lists."""

import math
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from judge.formats.cms import programs
from judge.formats.strict_yaml.nodes import Node
from judge.model import caps, files
from judge.model.errors import suggest
from judge.model.files import shown
from judge.model.problem import Source
from judge.model.text import unix_text


class GenLine(NamedTuple):
    """One test: a file to copy, or a generator's arguments."""

    place: Node
    copy: Path | None = None
    generator: Source | None = None
    args: tuple[str, ...] = ()


@dataclass
class GenGroup:
    name: str
    points: float | None  # None: the file has no subtasks
    tests: list[int] = field(default_factory=list)
    validator: Source | None = None  # with its arguments for this subtask


class GenFile:
    def __init__(self, folder: Path) -> None:
        """Empty if the task has neither file."""
        self.folder = folder
        self.lines: list[GenLine] = []
        self.groups: list[GenGroup] = []
        self.notes: list[str] = []
        self.validator = programs.find(folder, "gen/validator", "gen/valida")
        self._generator = programs.find(folder, "gen/generator", "gen/generatore")
        self._defined: dict[str, dict[str, Source]] = {"GEN": {}, "VAL": {}}
        self._includes: list[tuple[GenGroup, str, Node]] = []
        for name, read in (("cases.gen", self._cases_line), ("GEN", self._gen_line)):
            if (path := folder / "gen" / name).is_file():
                text = os.fsdecode(unix_text(files.read(path, caps.YAML_BYTES)))
                for number, line in enumerate(text.split("\n"), 1):
                    read(line.strip(), Node(shown(path), number, ""))
                break
        self._include()

    def _gen_line(self, line: str, place: Node) -> None:
        args, _, comment = line.partition("#")
        command = re.match(r"\s*(ST|COPY):([^#]*)|(STNAME|STDEP):([^#]*)", comment)
        if args:
            self._add(GenLine(place, generator=self._generator, args=tuple(args.split())))
        elif command and command[1] == "ST":
            self._open(command[2].strip(), place)
            self._validate_with(self.validator, (str(len(self.groups)),))
        elif command and command[1]:
            self._add(GenLine(place, self._path(command[2].strip(), place)))
        elif command and command[3] == "STNAME":
            self._name(command[4].strip(), place)
        elif command:
            self._includes += ((self._current(place), name, place) for name in command[4].split())

    def _cases_line(self, line: str, place: Node) -> None:
        line = line.partition("#")[0]
        try:
            words = shlex.split(line.removeprefix(":"))
        except ValueError:
            raise place.error("close the quote on this line") from None
        if not line.startswith(":"):
            if words:
                self._add(GenLine(place, generator=self._generator, args=tuple(words)))
            return
        match words:
            case ["GEN" | "VAL" as kind, name, path, *args]:
                source = programs.source(self._existing(path, place))
                self._defined[kind][name] = source._replace(args=tuple(args) * (kind == "VAL"))
            case ["GEN", name]:
                self._generator = self._named("GEN", name, place)
            case ["VAL", name]:
                self._choose_validator(self._named("VAL", name, place), place)
            case ["SUBTASK", points, *name]:
                self._open(points, place)
                self._name("".join(name), place)
                self._generator = self._default("GEN")
                self._choose_validator(self._default("VAL"), place)
            case ["STDEP", *names]:
                self._includes += ((self._current(place), name, place) for name in names)
            case ["COPY", path]:
                self._add(GenLine(place, self._path(path, place)))
            case ["RUN", name, *args]:
                self._add(
                    GenLine(place, generator=self._named("GEN", name, place), args=tuple(args))
                )
            case ["CONSTRAINT", *_]:  # on a generator's arguments, so no verdict depends on it
                pass
            case _:
                raise place.error("expected GEN, VAL, SUBTASK, STDEP, COPY, RUN or CONSTRAINT")
        if words[0] == "GEN" and len(words) > 2 and not self.groups:
            self._generator = self._default("GEN")

    def _default(self, kind: str) -> Source | None:
        defined = self._defined[kind]
        return defined.get("default") or next(iter(defined.values()), None)

    def _named(self, kind: str, name: str, place: Node) -> Source:
        if name not in self._defined[kind]:
            raise place.error(f"there is no {kind} '{name}'; {suggest(name, self._defined[kind])}")
        return self._defined[kind][name]

    def _choose_validator(self, source: Source | None, place: Node) -> None:
        known = {"$ST_NUM": str(len(self.groups) - 1), "$ST_NAME": self._current(place).name}
        first, *args = (known.get(w, w) for w in (source and source.args) or ("$INPUT", "$ST_NUM"))
        if first != "$INPUT" or any(word.startswith("$") for word in args):
            reason = "its arguments must be $INPUT, and then $ST_NUM, $ST_NAME or plain words"
            self.notes.append(str(place.error(f"this subtask's validator is not run: {reason}")))
            source = None
        self._validate_with(source, tuple(args))

    def _validate_with(self, source: Source | None, args: tuple[str, ...]) -> None:
        self.groups[-1].validator = source and source._replace(args=args)

    def _current(self, place: Node) -> GenGroup:
        if not self.groups:
            raise place.error("this belongs to a subtask; start one above it")
        return self.groups[-1]

    def _open(self, points: str, place: Node) -> None:
        if not re.fullmatch(r"\d+(\.\d*)?", points) or math.isinf(float(points)):
            raise place.error(f"expected the subtask's points, found '{points}'")
        if self.groups and self.groups[0].points is None:
            raise place.error("the tests above are in no subtask; start one before them")
        self.groups.append(GenGroup(str(len(self.groups)), float(points)))

    def _name(self, name: str, place: Node) -> None:
        group = self._current(place)
        if any(other.name == name and other is not group for other in self.groups):
            raise place.error(f"there is another subtask '{name}'; rename one")
        group.name = name or group.name

    def _add(self, line: GenLine) -> None:
        if not self.groups:
            self.groups.append(GenGroup("tests", None))
        self.groups[-1].tests.append(len(self.lines))
        self.lines.append(line)

    def _path(self, text: str, place: Node) -> Path:
        if not text or "\0" in text:
            raise place.error("give the path of a file, from the task's folder")
        return Path(os.path.normpath(self.folder / text))

    def _existing(self, text: str, place: Node) -> Path:
        if not (path := self._path(text, place)).is_file():
            raise place.error(f"{shown(path)} is missing; restore it or remove the line")
        return path

    def _include(self) -> None:
        """A subtask has the tests of those that it depends on, and `*` names them all."""
        by_name, pairs = {group.name: group for group in self.groups}, []
        for group, name, place in self._includes:
            if name != "*" and name not in by_name:
                raise place.error(f"there is no subtask '{name}'; {suggest(name, by_name)}")
            pairs += [(group, other) for other in (self.groups if name == "*" else [by_name[name]])]
        for _ in self.groups if pairs else ():  # once for each link of a chain
            for group, other in pairs:
                group.tests = sorted({*group.tests, *other.tests})
