"""The files that a program consists of, for copying it elsewhere."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.formats.errors import Inexpressible
from judge.model import files
from judge.model.problem import Source
from judge.model.text import unix_text
from judge.programs import functions, languages
from judge.programs.folders import linked_run
from judge.programs.recipe import with_driver

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]+)[">]', re.M)


def folder_files(folder: Path) -> dict[str, Path]:
    """By name inside the folder. Links are followed, but not round in a circle."""
    found = {}
    for root, folders, names in os.walk(folder, followlinks=True):
        here = Path(root)
        above = {path.resolve() for path in (here, *here.parents)}
        folders[:] = sorted(
            name
            for name in folders
            if name not in (".git", "__pycache__") and (here / name).resolve() not in above
        )
        for path in (here / name for name in sorted(names)):
            if path.is_file():
                found[path.relative_to(folder).as_posix()] = path
    return found


def program_files(source: Source, include: Sequence[Path]) -> dict[str, bytes]:
    """A folder's files, or one file with the headers or modules that it takes from nearby."""
    path = source.path
    paths = folder_files(path) if path.is_dir() else {path.name: path}
    language = None if path.is_dir() else languages.by_extension(path)
    if language and language.family == "python":
        modules = functions.sibling_modules(path, files.read(path))
        paths |= {module.relative_to(path.parent).as_posix(): module for module in modules}
    pending = list(paths) if path.is_dir() or (language and language.family == "c") else []
    for name in pending:  # which grows as headers are found
        for match in _INCLUDE.finditer(files.read(paths[name])):
            header = os.fsdecode(match[1])
            places = (folder / header for folder in (paths[name].parent, *include))
            found = next((place for place in places if os.path.isfile(place)), None)
            target = Path(os.path.normpath(Path(name).parent / header))
            if found is None or target.as_posix() in paths:
                continue
            if target.is_absolute() or target.parts[0] == "..":
                raise Inexpressible(f"the header {header}, outside the folder of {path.name}")
            paths[target.as_posix()] = found
            pending.append(target.as_posix())
    contents = {name: files.read(file) for name, file in paths.items()} | linked_run(path)
    if source.driver:
        contents[path.name] = with_driver(unix_text(contents[path.name]), source.driver)
    for constant, value in source.constants:
        mark = f"{{{{{constant}}}}}".encode()
        contents = {name: data.replace(mark, value.encode()) for name, data in contents.items()}
    return contents
