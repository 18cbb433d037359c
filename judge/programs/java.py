"""What Java's files say: the name that one must have, those that it needs, and where it starts."""

import re
from pathlib import Path

from judge.model import files
from judge.model.text import unix_text

_NOISE = rb'(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\''
_PUBLIC = rb"[{}]|public\s+(?:\w+\s+)*?(?:class|record|enum|interface)\s+([^\s<({]+)"
_DECLARED = rb"\b(?:class|record|enum|interface)\s+(\w+)"
_HAS_MAIN = rb"\bvoid\s+main\s*\("
_MAIN, _TAKES_STRINGS = b"\x00\x04main", b"([Ljava/lang/String;)V"  # in a class file
_JAVA_25 = 69  # as its version


def in_utf8(source: bytes) -> bytes:
    """javac refuses other bytes even in a comment, where the author's own took them."""
    try:
        source.decode()
    except UnicodeDecodeError:
        return source.decode("latin-1").encode()
    return source


def file_name(name: str, source: bytes) -> str:
    """The one that its public class demands. A file with no class gives its name to one."""
    depth = 0
    for match in re.finditer(_PUBLIC, re.sub(_NOISE, b" ", source)):
        depth += {b"{": 1, b"}": -1}.get(match[0], 0)
        if match[1] and not depth:
            return match[1].decode(errors="replace").replace("/", "") + ".java"
    return name if Path(name).stem.isidentifier() else "Main.java"


def companions(path: Path) -> dict[str, Path]:
    """The files nearby whose classes it uses, directly or not. One with a `main` is another
    program, as when a contest's folder holds A.java and B.java."""
    found: dict[str, Path] = {}
    declared: set[bytes] = set()
    pending = [(path.parent, _code(path))]
    while pending:
        folder, code = pending.pop()
        declared.update(re.findall(_DECLARED, code))
        folders = [folder]
        for package in re.findall(rb"\bimport\s+(?:static\s+)?((?:[a-z_]\w*\.)+)", code):
            folders.append(path.parent.joinpath(*package.decode().split(".")))
        used = set(re.findall(rb"\w+", code)) - declared
        for file in sorted(file for one in set(folders) for file in one.glob("*.java")):
            name, stem = (
                file.relative_to(path.parent).as_posix(),
                file.stem.encode(errors="replace"),
            )
            if stem in used and name not in found and file != path and file.is_file():
                theirs = _code(file)
                if stem in re.findall(_DECLARED, theirs) and not re.search(_HAS_MAIN, theirs):
                    found[name] = file
                    pending.append((file.parent, theirs))
    return found


def _code(path: Path) -> bytes:
    return re.sub(_NOISE, b" ", unix_text(files.read(path)))


def main_class(folder: Path, preferred: tuple[str | None, ...]) -> str:
    """Among the class files in the folder; empty if none has a `main`."""
    classes = [
        ".".join(path.relative_to(folder).with_suffix("").parts)
        for path in sorted(folder.rglob("*.class"))
        if _starts(path.read_bytes())
    ]
    for wanted in preferred:
        for name in classes:
            if wanted in (name, name.rpartition(".")[2]):
                return name
    return next(iter(classes), "")


def _starts(class_file: bytes) -> bool:
    needs_no_strings = int.from_bytes(class_file[6:8]) >= _JAVA_25
    return _MAIN in class_file and (needs_no_strings or _TAKES_STRINGS in class_file)
