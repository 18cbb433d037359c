"""JSON, read as the YAML that it nearly is, so that every value knows its line."""

from pathlib import Path

from judge.formats.icpc.read.settings import Settings
from judge.formats.strict_yaml import nodes
from judge.model import caps, files


def load(path: Path) -> Settings:
    return parse(files.read(path, caps.YAML_BYTES), files.shown(path))


def parse(data: bytes, origin: str) -> Settings:
    return Settings(nodes.parse(data.replace(b"\t", b" "), origin))
