"""A DMOJ problem's tests, listed in `init.yml` or guessed from its archive."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.formats import archive
from judge.formats.loose.namings import merged, paired, walk
from judge.formats.strict_yaml import nodes
from judge.formats.strict_yaml.nodes import Node
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Test
from judge.programs.cache import Cache


def read(folder: Path, cache: Cache) -> tuple[tuple[Test, ...], str]:
    """The tests, and a note on what else the file holds."""
    listing = folder / "init.yml"
    keys = nodes.load(listing).entries
    if "archive" in keys:
        path = folder / str(keys["archive"].value)
        if not archive.is_archive(path):
            raise keys["archive"].error(f"{shown(path)} is not there; put the zip beside init.yml")
        folder = archive.unpacked(path, cache)
    listed = list(_cases(keys["test_cases"], folder)) if "test_cases" in keys else []
    tests = merged([listed]) or paired(folder, list(walk(folder))) or _guessed(folder)
    if not tests:
        raise ConfigError(f"{shown(listing)} leads to no tests; list them under 'test_cases'")
    ignored = ", ".join(["points", *sorted(keys.keys() - {"archive", "test_cases", "points"})])
    return tests, f"only the tests of {shown(listing)} are used, not its {ignored}"


def _guessed(folder: Path) -> tuple[Test, ...]:
    """DMOJ pairs an input and an answer by their last two numbers alone."""
    found: dict[str, dict[tuple[int, ...], Path]] = {"in": {}, "out": {}}
    for path in sorted(folder.rglob("*")):
        numbers = tuple(map(int, re.findall(r"[0-9]{1,15}", path.name)[-2:]))
        marks = re.findall(r"(?:^|\.)(in|out)", path.name.lower())
        if numbers and marks and path.is_file():
            found[marks[-1]][numbers] = path
    return tuple(
        Test("-".join(map(str, numbers)), path, found["out"].get(numbers))
        for numbers, path in sorted(found["in"].items())
    )


def _cases(node: Node, folder: Path) -> Iterator[Test]:
    for case in node.value if isinstance(node.value, list) else ():
        fields = case.entries
        if "batched" in fields:
            yield from _cases(fields["batched"], folder)
        elif "generator_args" in fields:
            raise case.error("generated tests are not supported; store them and name their 'in'")
        elif "in" in fields:
            input = _file(fields["in"], folder)
            answer = _file(fields["out"], folder) if "out" in fields else None
            yield Test(input.name.removesuffix(".in"), input, answer)


def _file(node: Node, folder: Path) -> Path:
    # `folder` may be the archive's only folder, while the name starts from the archive's top.
    for path in (folder / str(node.value), folder.parent / str(node.value)):
        if path.is_file():
            return path
    raise node.error(f"there is no file {node.value}; check its name")
