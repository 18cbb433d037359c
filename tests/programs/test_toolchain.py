"""Finding tools where macOS and Windows put them, with stand-ins for those tools."""

import sys

import pytest
from support import needs

import judge
from judge.programs import compiler as compiler_runs
from judge.programs import languages, toolchain
from judge.programs.cache import Cache

CLANG = "#!/bin/sh\necho 'Apple clang version 15.0.0 (clang-1500.3.9.4)'"
GCC = "#!/bin/sh\necho 'g++ (GCC) 14.1.0'"
STORE_STUB = "#!/bin/sh\necho 'Python was not found; run without arguments to install' >&2; exit 49"


@pytest.fixture
def found(desk, monkeypatch):
    def find(language, tools):
        for name, text in tools.items():
            desk.write(f"bin/{name}", text).chmod(0o755)
        monkeypatch.setenv("PATH", str(desk.path / "bin"))
        known = languages.by_name(language, ())
        return toolchain.find(known.tools[0], known, Cache.open(desk.path / "cache"))

    return find


@pytest.mark.parametrize(
    ("tools", "chosen"),
    [
        ({"g++": CLANG, "g++-9": GCC, "g++-14": GCC}, "g++-14"),
        ({"g++": CLANG}, "g++"),
        ({"g++": GCC, "g++-15": GCC}, "g++"),
    ],
)
def test_gcc_is_preferred_to_clang(desk, found, tools, chosen):
    assert found("cpp", tools) == str(desk.path / "bin" / chosen)


@pytest.mark.parametrize("stub", [STORE_STUB, ""])
def test_the_stores_stub_is_no_python(found, stub):
    assert found("python", {"python3": stub}) == sys.executable


def compiled(desk, name, text):
    desk.files({"1.in": "", "1.out": ""})
    return judge.run(desk.write(name, text), diagnose=False)["solutions"][0]


@pytest.mark.parametrize("compiler", [pytest.param(c, marks=needs(c)) for c in ("g++", "clang++")])
@pytest.mark.parametrize(
    ("header", "remedy"), [("bits/stdc++.h", "brew install gcc"), ("atcoder/all", "ac-library")]
)
def test_a_missing_header_ends_with_the_remedy(desk, monkeypatch, compiler, header, remedy):
    command = f"{compiler} -nostdinc {{source}} -o {{binary}}"
    desk.write("problems.yaml", f"languages:\n  cpp: {{compile: '{command}'}}\n")
    monkeypatch.chdir(desk.path)
    solution = compiled(desk, "a.cpp", f"#include <{header}>\nint main() {{}}")
    assert solution["verdict"] == "CE"
    assert remedy in solution["message"].splitlines()[-1]


@pytest.mark.parametrize(
    ("language", "name", "flag"),
    [
        ("cpp", "a.cpp", "-Wl,-stack_size,0x20000000"),
        ("rust", "a.rs", "-Clink-arg=-Wl,-stack_size,0x20000000"),
    ],
)
def test_macos_links_a_large_stack(desk, monkeypatch, language, name, flag):
    class MacOS:
        platform = "darwin"

    for module in (compiler_runs, toolchain):
        monkeypatch.setattr(module, "sys", MacOS)
    desk.write("cc", '#!/bin/sh\necho "$@"; exit 1').chmod(0o755)
    desk.write("problems.yaml", f"languages:\n  {language}: {{compile: './cc {{flags}}'}}\n")
    monkeypatch.chdir(desk.path)
    assert flag in compiled(desk, name, "")["message"].split()
