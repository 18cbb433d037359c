"""Writes a report, but never over a file of another kind."""

import re
from pathlib import Path

from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown

# By option: the usual extension, and how a report of that kind begins.
_KINDS = {
    "html": (".html", rb"<!doctype html>\s<html.{0,400}<title>[^<]*: judge \w+</title>"),
    "junit": (".xml", rb"(<\?xml[^>]*>\s*)?<testsuites?\b"),
    "csv": (".csv", rb'(\xef\xbb\xbf)?"person",'),
}
OPTIONS = tuple(_KINDS)


def require_replaceable(path: Path, option: str) -> None:
    if not path.is_file() or path.parts[1:2] == ("dev",):
        return
    extension, beginning = _KINDS[option]
    with open(path, "rb") as file:
        head = file.read(4096)
    is_placeholder = not head and path.suffix in ("", extension)
    if not is_placeholder and not re.match(beginning, head, re.S):
        raise ConfigError(
            f"--{option} would replace {shown(path)}, which is not such a report; give it the "
            f"name of the file to write, as in --{option} report{extension}"
        )


def write(path: Path, option: str, report: bytes) -> None:
    require_replaceable(path, option)
    files.write(path, report)
