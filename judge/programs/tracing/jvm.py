"""Makes a traced copy of a Java program, with the JDK's own library for class files."""

import os
import re
import shutil
from pathlib import Path

from judge.programs import helpers
from judge.programs.cache import Cache
from judge.programs.executable import Executable

_SOURCES = [Path(__file__).with_name(f"{name}.java") for name in ("Instrumenter", "JudgeTracer")]
_LIBRARY = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED"
_SHORT_LIVED = "-XX:TieredStopAtLevel=1"
_EXACT_TEST = re.compile(r"==|'.'|\bcase\b|\.(?:equals|contains|startsWith|endsWith)\(")
_LEAST_EXACT_TESTS = 4


def is_worth_tracing(source: str) -> bool:
    """Warming up more JVMs halves a search's tests. That pays only where several exact tests
    could hide a bug from random inputs."""
    return len(_EXACT_TEST.findall(source)) >= _LEAST_EXACT_TESTS


def traced(code: Executable, cache: Cache) -> Executable | None:
    """None if it is not a folder of classes, or the JDK lacks the library."""
    *java, option, classes, main = code.argv
    if option != "-cp" or not os.path.isdir(classes):
        return None
    javac = shutil.which("javac", path=os.path.dirname(os.path.realpath(java[0])))
    tools = helpers.built(
        cache, javac, _SOURCES, [f"-J{_SHORT_LIVED}", _LIBRARY, "-d", ".", *_SOURCES]
    )
    if not tools:
        return None
    step = [
        _SHORT_LIVED,
        _LIBRARY,
        f"-Dkey={code.key}",
        "-cp",
        str(tools),
        "Instrumenter",
        classes,
        main,
    ]
    if not (copy := helpers.built(cache, java[0], [], step)):
        return None
    argv = (*java, "-cp", str(copy), "JudgeTracer")
    return code._replace(argv=argv, needed=(*code.needed, str(copy)))
