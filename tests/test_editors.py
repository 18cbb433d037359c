"""The recipes of docs/editors.md lead to the line, from any folder."""

import json
import re
import shlex
import subprocess

import pytest
from support import JUDGE, ROOT, needs

RECIPES = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.S))
MAIN = '#include "x.h"\nint main() { return f(2); }\n'
CASES = [
    pytest.param({"a.cpp": "int main() {\n  oops;\n}"}, "a.cpp", 2, marks=needs("g++")),
    pytest.param({"a.cpp": '// a\n#include "gone.h"'}, "a.cpp", 2, marks=needs("g++")),
    pytest.param(
        {"a.cpp": MAIN, "lib/x.h": "//\n//\nint f(int) { return oops; }", "problems.yaml": "languages: {cpp: {flags: -Ilib}}\nproblems: {}"},
        "lib/x.h", 3, marks=needs("g++"),
    ),
    pytest.param({"a.cpp": MAIN, "x.h": "int a[2];\nint f(int i) {\n  return 1 + a[i];\n}"}, "x.h", 3, marks=needs("g++")),
    ({"a.py": "n = 1\nprint(n +)"}, "a.py", 2),
    ({"a.py": "n = 1\n\n  n = 2"}, "a.py", 3),
    ({"a.py": "n = 1\nassert n == 2"}, "a.py", 2),
    ({"a.py": "import sys\nprint('12:30:45: debug', file=sys.stderr)\nint('x at 10:20: y')"}, "a.py", 3),
    ({"a.py": "import m\nm.f()", "m.py": "def f():\n    return [][0]"}, "m.py", 2),
    ({"a.py": "import m", "m.py": "n = 1\nprint(n +)"}, "m.py", 2),
]  # fmt: skip


def contest(desk, files):
    for name, text in {"1.in": "1\n", "1.out": "1\n", **files}.items():
        desk.write(f"my round/{name}", text)
    return desk.path / "my round" / next(iter(files))


@needs("vim")
@pytest.mark.parametrize("start", [".", "far/from/it"])
@pytest.mark.parametrize(("files", "name", "line"), CASES)
def test_vim(desk, files, name, line, start):
    solution = contest(desk, files)
    desk.write("bin/judge", f'#!/bin/sh\nexec {shlex.join(JUDGE)} "$@"\n').chmod(0o755)
    vimrc = desk.write("vimrc", f"let $PATH = '{desk.path}/bin:' . $PATH\n{RECIPES['vim']}")
    (desk.path / start).mkdir(parents=True, exist_ok=True)
    record = f"call writefile([resolve(expand('%:p')), line('.')], '{desk.path}/place')"
    keys = ["-c", 'execute "normal \\<F5>"', "-c", record, "-c", "qa!"]
    command = ["vim", "-N", "-n", "-i", "NONE", "-u", vimrc, "-es", *keys, solution]
    subprocess.run(command, cwd=desk.path / start, stdin=subprocess.DEVNULL, timeout=240)
    place = (desk.path / "place").read_text().splitlines()
    assert place == [str(solution.parent / name), str(line)]


@pytest.mark.parametrize(("files", "name", "line"), CASES)
def test_the_problem_matcher(desk, files, name, line):
    solution = contest(desk, files)
    (task,) = json.loads(RECIPES["json"])["tasks"]
    words = [word.replace("${file}", str(solution)) for word in task["args"]]
    places = [
        (solution.parent / found[pattern["file"]], int(found[pattern["line"]]))
        for text in desk.judge(*words, cwd=solution.parent).text.splitlines()
        for pattern in (matcher["pattern"] for matcher in task["problemMatcher"])
        if (found := re.search(pattern["regexp"], text))
    ]
    assert places == [(solution.parent / name, line)]
