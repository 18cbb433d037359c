"""What the large judges have and this machine may lack, known by the error that it causes."""

import re
from typing import NamedTuple

from judge.model.outcome import Doubt

_MARK = "this machine lacks "
_ABSENT = r"'?:? (?:No such file|file not found)"
_PACKAGES = {  # by module
    **{name: name for name in ("numpy", "scipy", "numba", "networkx", "sympy", "mpmath", "pandas")},
    **{name: name for name in ("sortedcontainers", "bitarray", "gmpy2", "shapely", "ortools")},
    "more_itertools": "more-itertools",
    "sklearn": "scikit-learn",
    "pulp": "PuLP",
    "atcoder": "git+https://github.com/not522/ac-library-python",
    "acl_cpp": "acl-cpp-python",
}
_CRATES = (
    "proconio|itertools|ac_library|num|num_(?:traits|integer|bigint|rational|complex)|superslice|"
    "rand|petgraph|regex|ordered_float|rustc_hash|bitset_fixed|fixedbitset|maplit|lazy_static|"
    "once_cell|indexmap|nalgebra|ndarray|text_io|whiteread|permutohedron"
)
_NEW_HEADERS = (
    "print|format|flat_map|flat_set|generator|mdspan|expected|stdfloat|ranges|bit|numbers|span|"
    "concepts|compare|optional|variant|string_view"
)
_NEW_IN_STD = (
    "print|println|format|flat_map|flat_set|generator|mdspan|to|fold_left|fold_right|contains|"
    "enumerate|zip|zip_transform|adjacent|pairwise|chunk|chunk_by|slide|stride|repeat|"
    "cartesian_product"
)
_NEW_IN_PYTHON = "batched|pairwise|sumprod|fma|cbrt|exp2|lcm|bit_count|cache|Self|override"


class Lack(NamedTuple):
    what: str
    remedy: str

    @property
    def doubt(self) -> Doubt:
        return Doubt("toolchain", f"{_MARK}{self.what}", self.remedy)

    def __str__(self) -> str:
        return f"{_MARK}{self.what}: {self.remedy}"


class _Sign(NamedTuple):
    family: str
    message: str  # a pattern; what its groups match is {} in the two texts
    what: str
    remedy: str
    source: str = ""  # a pattern that the program's text must hold too


_NEWER_GCC = "install GCC 14 or later, and put it first on PATH"
_JAVA_25 = "install JDK 25, and put it first on PATH"
_IN_BUILDS = (
    _Sign(
        "c",
        rf"bits/stdc\+\+\.h{_ABSENT}",
        "bits/stdc++.h, which comes only with GCC",
        "install that (on macOS, 'brew install gcc') and the judge will use it, or include the "
        "standard headers by name",
    ),
    _Sign(
        "c",
        rf"atcoder/[\w.]+{_ABSENT}",
        "the AtCoder Library",
        "download ac-library, and name the folder that holds atcoder/ under 'include', in "
        "problems.yaml or in your settings",
    ),
    _Sign(
        "c",
        rf"\b(boost|Eigen|gmp|gmpxx|absl)[/.][\w./]+{_ABSENT}",
        "the library {}, which AtCoder has",
        "install it, and name its folder under 'include', in problems.yaml or in your settings",
    ),
    _Sign(
        "c",
        rf"\b((?:conio|windows|intrin|io|tchar|process|mem)\.h){_ABSENT}|"
        r"(?:undefined reference to|error:) \W(strrev|strlwr|strupr|itoa|stricmp|strcmpi|scanf_s|"
        r"getch|_getchar_nolock)\W(?: was not declared|$)",
        "{}, which only judges on Windows have, such as Codeforces",
        "use standard C in its place",
    ),
    _Sign("c", rf"error: '?({_NEW_HEADERS}){_ABSENT}", "the header <{}>", _NEWER_GCC),
    _Sign(
        "c",
        rf"error: \W({_NEW_IN_STD})\W is not a member of \Wstd(?:::ranges)?(?:::views)?\W$",
        "C++23's '{}'",
        _NEWER_GCC,
        r"bits/stdc\+\+\.h",  # or a header was just forgotten
    ),
    _Sign("c", r"error: .*before \Wthis\W", "C++23's 'this auto'", _NEWER_GCC, r"\(\s*this\s+auto"),
    _Sign(
        "java",
        r"class, interface, (?:or )?enum.* expected|are a preview feature|^no class has a",
        "Java 25, which 'void main()' needs",
        _JAVA_25,
        r"(?m)^\s*(?:public\s+)?void\s+main\s*\(|static\s+void\s+main\s*\(\s*\)",
    ),
    _Sign("java", r"are a preview feature|symbol: +variable IO$", "Java 25", _JAVA_25),
    _Sign(
        "rust",
        rf"(?:unresolved import|crate(?: or module| for)?) `({_CRATES})`",
        "the crate {0}, which AtCoder has",
        "run 'cargo new crates; cd crates; cargo add {crate}; cargo build --release', and put "
        "'languages: {{rust: {{flags: -L crates/target/release/deps --extern {0}}}}}' in "
        "problems.yaml beside that folder",
    ),
    _Sign(
        "haskell",
        r"Could not (?:find|load) module \W(Data\.(?:Vector|HashMap|HashSet|Heap|List\.Split|"
        r"List\.Extra)|AtCoder|Control\.Monad\.(?:Extra|Primitive))\b",
        "the module {}, which AtCoder has",
        "install its package, as with 'cabal install --lib vector'",
    ),
    _Sign(
        "csharp",
        r"error CS(?:1525|1644|1519|1061|0117|0246|8025)",
        "today's .NET, and Mono knows only C# 7",
        "keep to C# 7, or give 'csharp' a command under 'languages' in problems.yaml",
        r"\bPriorityQueue<\w+, |\bnew\s*\(\)\s*[;,)]|\bswitch\s*\{|\?\?=|\[\^\d|"
        r"\busing (?:var |AtCoder)|"
        r"\bnamespace [\w.]+;|\brecord (?:struct )?\w+\(|\A(?![\s\S]*\bMain\s*\()",
    ),
)
_IN_RUNS = (
    _Sign(
        "python",
        rf"^ModuleNotFoundError: No module named '({'|'.join(_PACKAGES)})'\n\Z",
        "the module {0}, which AtCoder has",
        "{python} -m pip install {package}",
    ),
    _Sign(
        "python",
        r"^ModuleNotFoundError: No module named '(__pypy__|pypyjit|_continuation)'\n\Z",
        "PyPy as this program's Python, which {} needs",
        "install PyPy, and give --language pypy",
    ),
    _Sign(
        "python",
        r"^(?:AttributeError: (?:module '(?:math|itertools|functools|typing)'|'int' object) has "
        rf"no attribute '({_NEW_IN_PYTHON})'|ImportError: cannot import name '({_NEW_IN_PYTHON})' "
        r"from '(?:math|itertools|functools|typing)').*\n\Z",
        "a Python that has '{}'",
        "install a newer Python, and put it first on PATH",
    ),
    _Sign(
        "ruby",
        r"cannot load such file -- (ac-library-rb|rbtree|sorted_set|bitarray|faster_prime)\b",
        "the gem {}, which AtCoder has",
        "gem install {}",
    ),
)
_CRATE_NAMES = {"proconio": "proconio -F derive", "ac_library": "ac-library-rs"}


def in_build(family: str, errors: str, source: bytes) -> Lack | None:
    return _found(_IN_BUILDS, family, errors, source.decode(errors="replace"))


def in_run(family: str, stderr: bytes, runtime: str) -> Lack | None:
    """`runtime` is the path of the interpreter."""
    text = stderr.decode(errors="replace").replace("\r\n", "\n")
    return _found(_IN_RUNS, family, text, python=runtime)


def named_in(message: str) -> Lack | None:
    """A compile error ends with its lack, if it has one."""
    found = re.fullmatch(f"{_MARK}(.*?): (.*)", message.rpartition("\n")[2])
    return Lack(found[1], found[2]) if found else None


def _found(
    signs: tuple[_Sign, ...], family: str, message: str, source: str = "", python: str = ""
) -> Lack | None:
    for sign in signs:
        found = family == sign.family and re.search(sign.message, message, re.M)
        if found and re.search(sign.source, source):
            name = next(filter(None, found.groups()), "")
            crate = _CRATE_NAMES.get(name, name)
            remedy = sign.remedy.format(
                name, python=python, package=_PACKAGES.get(name), crate=crate
            )
            return Lack(sign.what.format(name), remedy)
    return None
