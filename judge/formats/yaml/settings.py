"""settings.yaml: one user's templates, and defaults for every workspace."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.formats.strict_yaml import nodes
from judge.formats.strict_yaml.nodes import Node
from judge.formats.strict_yaml.value_types import WORD, located, one_or_more, record
from judge.formats.yaml import schema
from judge.formats.yaml.workspace import Workspace
from judge.model.errors import suggest
from judge.programs import languages

SETTINGS = record(
    {
        "template": (one_or_more(located(WORD)), "What new solutions start as, by extension."),
        "language": (located(WORD), "Their language; by default, that of the first template."),
        "version": (schema.VERSION_KIND, "The version of this file's format."),
        **schema.BUILD_FIELDS,
    }
)


class UserSettings(NamedTuple):
    defaults: Workspace  # it has no problems
    language: str | None
    templates: tuple[tuple[Path, Node], ...]  # they need to exist only when they are used


def read(path: Path) -> UserSettings:
    root = nodes.load(path)
    data = SETTINGS.read(root)
    shared = {key: node for key, node in root.entries.items() if key in schema.BUILD_FIELDS}
    defaults = Workspace(path, root._replace(value=shared))
    language, node = data.get("language", (None, root))
    known = languages.available(defaults.languages)
    if language is not None and language not in known:
        raise node.error(f"unknown language '{language}'; {suggest(language, known)}")
    templates = tuple(
        (defaults.home / os.path.expanduser(text), node) for text, node in data.get("template", ())
    )
    return UserSettings(defaults, language, templates)
