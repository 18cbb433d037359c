"""Task folders of other systems, of which only the stored tests and the limits are read."""

import contextlib
import json
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from judge.formats.strict_yaml import nodes
from judge.model import caps, files, units
from judge.model.errors import ConfigError
from judge.model.problem import Limits
from judge.model.text import printable


class _Format(NamedTuple):
    title: str
    file: str
    marks: tuple[str, ...]  # one of these keys tells it from other files of that name
    time: tuple[str, str]  # its key and unit
    memory: tuple[str, str] | None
    programs: tuple[str, ...]  # where its checker, graders and generators are


_FORMATS = (
    _Format(
        "a CMS task",
        "task.yaml",
        ("time_limit", "timeout", "n_input", "infile", "score_type"),
        ("time_limit", "s"),
        ("memory_limit", "MiB"),
        ("check", "cor", "gen", "sol"),
    ),
    _Format(
        "a TPS task",
        "problem.json",
        ("code", "task_type", "has_grader"),
        ("time_limit", "s"),
        None,
        ("checker", "grader", "graders", "subtasks", "subtasks.json"),
    ),
    _Format(
        "a Library Checker problem",
        "info.toml",
        ("timelimit", "tests"),
        ("timelimit", "s"),
        None,
        ("gen", "sol", "grader", "verifier.cpp"),
    ),
    _Format(
        "a Sinol package",
        "config.yml",
        ("time_limit", "time_limits", "memory_limit", "scores", "sinol_task_id"),
        ("time_limit", "ms"),
        ("memory_limit", "KiB"),
        ("prog",),
    ),
    _Format(
        "a UOJ problem",
        "problem.conf",
        ("n_tests", "use_builtin_judger"),
        ("time_limit", "s"),
        ("memory_limit", "MiB"),
        ("chk.cpp", "val.cpp", "interactor.cpp", "require"),
    ),
)


class OlympiadTask(NamedTuple):
    place: str  # the folder or zip, as the user named it
    folder: Path
    format: _Format
    settings: dict[str, str]

    def use(self, has_tests: bool, with_limits: bool) -> tuple[Limits, str]:
        """Its limits, and a note on all that is not used."""
        form, limits, unused = self.format, Limits(), dict(self.settings)
        if not has_tests:
            raise ConfigError(
                f"{self.place} is {form.title} with no stored tests; generate them with its own "
                "tools first"
            )
        used = ["stored tests"]
        readers = (
            ("time", form.time, units.parse_time_limit),
            ("memory", form.memory, units.parse_size),
        )
        for field, place, parse in readers if with_limits else ():
            if place and place[0] in unused:
                with contextlib.suppress(ValueError):  # then it is named as not used
                    amount: Any = parse(unused[place[0]] + place[1])
                    limits = limits._replace(**{field: amount})
                    used.append(place[0])
                    del unused[place[0]]
        names = [*unused, *(name for name in form.programs if (self.folder / name).exists())]
        note = f"{self.place} is {form.title} ({form.file}). Used: {', '.join(used)}"
        return limits, printable(note + (f". Not used: {', '.join(names)}" if names else ""))


def find(folder: Path, place: str) -> OlympiadTask | None:
    for form in _FORMATS:
        if (folder / form.file).is_file():
            settings = _settings(folder / form.file)
            if settings.keys() & set(form.marks):
                return OlympiadTask(place, folder, form, settings)
    return None


def _settings(path: Path) -> dict[str, str]:
    """The keys at the top, with their values as text."""
    data, origin = files.read(path, caps.YAML_BYTES), files.shown(path)
    if path.suffix == ".json":
        with contextlib.suppress(ValueError, AttributeError, RecursionError):
            return {key: str(value) for key, value in json.loads(data).items()}
        return {}  # many tools leave a file of this name
    if path.suffix in (".yaml", ".yml"):
        entries = nodes.parse(data, origin).entries
        return {key: n.value if isinstance(n.value, str) else "" for key, n in entries.items()}
    text = nodes.decode(data, origin)
    if path.suffix == ".conf":
        return {words[0]: words[-1] for words in map(str.split, text.splitlines()) if words}
    try:
        return {key: str(value) for key, value in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{origin} is not valid TOML: {error}; correct or remove it") from None
