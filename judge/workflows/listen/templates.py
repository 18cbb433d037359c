"""What a new solution starts as: the user's template, or a plain one."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.formats.yaml import location, settings
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.model.problem import Language
from judge.programs import languages

_PLAIN = {
    ".cpp": "#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {\n"
    "    ios::sync_with_stdio(false);\n    cin.tie(nullptr);\n\n}\n",
    ".c": "#include <stdio.h>\n\nint main(void) {\n\n}\n",
    ".py": "import sys\n\ninput = sys.stdin.readline\n",
    ".java": "import java.io.*;\nimport java.util.*;\n\nclass Main {\n"
    "    public static void main(String[] args) throws IOException {\n\n    }\n}\n",
    ".kt": "fun main() {\n\n}\n",
    ".rs": "fn main() {\n\n}\n",
    ".go": "package main\n\nfunc main() {\n\n}\n",
}


class Template(NamedTuple):
    suffix: str
    text: bytes


def template(name: str | None, overrides: tuple[Language, ...]) -> Template:
    """For the language of that name, or else the user's preferred one."""
    path = location.settings_file()
    user = settings.read(Path(path)) if os.path.exists(path) else None
    name = name or (user.language if user else None)
    language = languages.by_name(name, overrides) if name else None
    if language and language.name == "pypy":  # judges want .py files, so a shebang marks them
        own = _own(user, language.extensions)
        suffix, text = own or template("python", overrides)
        return Template(suffix, text if own else b"#!/usr/bin/env pypy3\n" + text)
    if own := _own(user, language.extensions if language else None):
        return own
    suffix = language.extensions[0] if language else ".cpp"
    return Template(suffix, _PLAIN.get(suffix, "").encode())


def _own(user: settings.UserSettings | None, suffixes: tuple[str, ...] | None) -> Template | None:
    for path, node in user.templates if user else ():
        if suffixes is None or path.suffix in suffixes:
            if not path.suffix:
                raise node.error(f"{shown(path)} needs an extension, such as .cpp")
            try:
                return Template(path.suffix, files.read(path))
            except ConfigError as error:
                raise node.error(f"{error}; paths start from this file's folder") from None
    return None
