"""The built-in languages, as data that a workspace can extend or override."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from judge.model.errors import ConfigError, suggest
from judge.model.files import shown
from judge.model.problem import Language


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_PYTHON_CHECK = (
    "-S",
    "-c",
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), "
    "sys.argv[1], 'exec')",
    "{source}",
)
_PYTHON_MEMORY = (
    r'File "[^\n]*\n(?: [^\n]*\n)*(?:[\w.]+\._Array)?MemoryError[^\n]*\n'
    r"(?:in case \d+: [^\n]*\n)?\Z"  # see case_driver.py.txt
)
_JVM_ITSELF = 48  # MiB that are resident beside the heap
_JVM = (
    "java -XX:+UseSerialGC -XX:-UsePerfData -Xms{heap_start}m -Xmn{heap_young}m -Xmx{jvm_heap}m "
    "-Xss{jvm_stack}m -Djava.io.tmpdir=. -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true"
)
_SHORT_LIVED = "-J-XX:TieredStopAtLevel=1"  # javac ends before the optimiser would pay
_JVM_MEMORY = r'Exception in thread "[^\n]*" java\.lang\.OutOfMemoryError|thrown from the Uncaught'

BUILT_IN = (
    Language(
        "c",
        "C",
        (".c",),
        compile=_words("gcc -O2 -DONLINE_JUDGE {flags} {sources} -o {binary} -lm"),
        run=("{binary}",),
        family="c",
    ),
    Language(
        "cpp",
        "C++",
        (".cpp", ".cc", ".cxx", ".c++", ".C"),
        compile=_words("g++ -O2 -DONLINE_JUDGE {flags} {sources} -o {binary}"),
        run=("{binary}",),
        family="c",
        out_of_memory=r"terminate called after throwing an instance of 'std::bad_alloc'\n",
    ),
    Language(
        "python",
        "Python",
        (".py", ".py3"),
        compile=("python3", *_PYTHON_CHECK),
        run=_words("python3 {flags} {source}"),
        family="python",
        out_of_memory=_PYTHON_MEMORY,
    ),
    Language(
        "pypy",
        "PyPy",
        (".pypy",),
        compile=("pypy3", *_PYTHON_CHECK),
        run=_words("pypy3 {flags} {source}"),
        family="python",
        out_of_memory=_PYTHON_MEMORY,
    ),
    Language(
        "java",
        "Java",
        (".java",),
        compile=_words(f"javac {_SHORT_LIVED} -encoding UTF-8 {{flags}} -d {{build}} {{sources}}"),
        run=_words(_JVM + " -cp {build} {main}"),
        family="java",
        out_of_memory=_JVM_MEMORY,
    ),
    Language(
        "kotlin",
        "Kotlin",
        (".kt",),
        compile=_words("kotlinc {flags} {sources} -include-runtime -d {build}/main.jar"),
        run=_words(_JVM + " -jar {build}/main.jar"),
        family="kotlin",
        out_of_memory=_JVM_MEMORY,
    ),
    Language(
        "rust",
        "Rust",
        (".rs",),
        compile=_words(
            "rustc -O --cfg ONLINE_JUDGE --crate-name main {flags} {source} -o {binary}"
        ),
        run=("{binary}",),
        family="rust",
        out_of_memory=r"(?m)^memory allocation of \d+ bytes failed$",
    ),
    Language(
        "go",
        "Go",
        (".go",),
        compile=_words("go build -tags ONLINE_JUDGE {flags} -o {binary} {sources}"),
        run=("{binary}",),
        family="go",
        out_of_memory=r"(?m)^fatal error: runtime: out of memory$",
    ),
    Language(
        "javascript",
        "JavaScript",
        (".js", ".mjs", ".cjs"),
        compile=_words("node --check {source}"),
        run=_words("node --stack-size={stack_kib} --max-old-space-size={heap} {flags} {source}"),
        family="javascript",
        out_of_memory=r"FATAL ERROR: [^\n]*JavaScript heap out of memory",
    ),
    Language(
        "csharp",
        "C#",
        (".cs",),
        compile=_words(
            "mcs -optimize+ -debug -unsafe -define:ONLINE_JUDGE -r:System.Numerics {flags} "
            "-out:{build}/main.exe {sources}"
        ),
        run=_words("mono --debug {build}/main.exe"),
        family="csharp",
        out_of_memory=r"Unhandled Exception:\s+(?:System\.)?OutOfMemoryException",
    ),
    Language(
        "ruby",
        "Ruby",
        (".rb",),
        compile=_words("ruby -c {source}"),
        run=_words("ruby {flags} {source}"),
        family="ruby",
        out_of_memory=r"failed to allocate memory \(NoMemoryError\)",
    ),
    Language(
        "haskell",
        "Haskell",
        (".hs",),
        compile=_words(
            "ghc -v0 -O2 -DONLINE_JUDGE -outputdir {build}/objects {flags} {sources} -o {binary}"
        ),
        run=("{binary}",),
        family="haskell",
        out_of_memory=r"(?m)^main: (?:[Oo]ut of memory|[Hh]eap (?:overflow|exhausted))",
    ),
    Language("shell", "Shell", (".sh",), run=_words("bash {flags} {source}")),
)

EXECUTABLE = Language("executable", "an executable", (), run=("{source}",))
# A package's program may be a folder with `build` and `run` scripts.
SCRIPTED = Language("scripted", "a folder with scripts", (), run=("{build}/src/run",))


def memory_words(memory: int, frugal: bool = False) -> dict[str, int]:
    """The placeholders that depend on the memory limit.

    No one layout of the JVM's heap suits every program. The usual one is fast: it has its full
    size from the start, and garbage cannot take it past the limit. The frugal one is for huge
    arrays and deep stacks: it is nearly all old generation, and is collected before it grows.
    """
    mib = max(1, memory >> 20)
    heap = max(mib, 32)
    if frugal:
        jvm_heap, young = heap, min(heap // 10, 64)
        start = 2 * young
    else:
        jvm_heap = max(mib - _JVM_ITSELF, 16)
        young = min(jvm_heap // 3, 340)  # this leaves too little for one huge array
        start = min(jvm_heap, 1024)  # the JVM does not start if the machine lacks this much
    return {
        "memory": mib,
        "memory_kib": mib * 1024,
        "stack_kib": min(mib, 1024) * 1024,  # Node's own count overflows at 2 GiB
        "heap": heap,
        "jvm_heap": jvm_heap,
        "heap_young": young,
        "heap_start": start,
        "jvm_stack": min(mib, 1024),
    }


def available(overrides: Sequence[Language]) -> dict[str, Language]:
    """By name; a workspace's own come first, so that they win an extension."""
    found: dict[str, Language] = {}
    for language in (*overrides, *BUILT_IN):
        found.setdefault(language.name, language)
    return found


def by_name(name: str, overrides: Sequence[Language]) -> Language:
    known = available(overrides)
    if name not in known:
        raise ConfigError(f"unknown language '{name}'; {suggest(name, known)}")
    return known[name]


def by_extension(path: Path, overrides: Sequence[Language] = ()) -> Language | None:
    known = available(overrides).values()
    for suffix in (path.suffix, path.suffix.lower()):
        for language in known:
            if suffix in language.extensions:
                return language
    return None


def unknown(path: Path) -> ConfigError:
    return ConfigError(
        f"{shown(path)}: no language has the extension '{path.suffix}'; "
        "pass --language, or add one under 'languages' in problems.yaml"
    )
