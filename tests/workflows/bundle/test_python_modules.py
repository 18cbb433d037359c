"""A bundle does alone what the solution did among its modules."""

import shutil
import subprocess
import sys

import pytest

from judge.workflows.bundle.python_modules import bundle

LIBRARY = {
    "lib/__init__.py": "__all__ = ['x', 'NAME']\nNAME = 'lib'\nprint('loading', __name__)",
    "lib/x.py": "from . import NAME\nfrom .deep.y import g\nN = 1\ndef f(): return NAME, N, g()",
    "lib/math.py": "raise SystemExit('not the standard one')",
    "lib/deep/y.py": "import math\nN = 2\ndef g():\n    from ..z import N as M\n    return N + M",
    "lib/z.py": "N = 3\nif __name__ == '__main__':\n    import unused\n    print('tried')",
    "lib/unused.py": "UNUSED = 1",
    "unused.py": "UNUSED = 1",
    "debug.py": "UNUSED = 1",
    "ping.py": "import pong\ndef f(): return pong.N",
    "pong.py": "import ping\nN = 4",
    "quotes.py": "A = '''a\\n\n\\''''" + '\nB = """\\\\"""\nC = r"\\d" # \\',
    "doc.py": "'''It\\'s.'''\nC = '\\t'",
    "latin.py": "# coding: latin-1\r\nC = 'é'\r\n".encode("latin-1"),
    "shapes.py": "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass P:\n    x: Later",
    "flat/__init__.py": "import os\n__path__.append(os.path.join(os.path.dirname(__file__), 'graphs'))",
    "flat/graphs/bfs.py": "N = 5",
    "far/away/util.py": "N = 6",
    "random/notes.py": "UNUSED = 1",
}


def output(python, path):
    return subprocess.check_output([python, "-B", "-E", path.name], cwd=path.parent)


@pytest.mark.parametrize(
    "source",
    [
        "import lib.x as y\nN = 9\nprint(y.f(), y.__name__)",
        "from lib import *\nprint(x.f(), NAME)",
        "def main():\n    from lib.z import N\n    print(N)\nprint('first')\nif __name__ == '__main__': main()",
        "import ping, random\nprint(ping.f(), random.Random(1).random())",
        "import quotes as q, doc, latin\nprint(ascii([q.A, q.B, q.C, doc.__doc__, doc.C, latin.C]))",
        '#!/usr/bin/python3\n"""Doc."""\nfrom __future__ import (\n annotations)\nimport ping\nprint(__doc__)',
        "from __future__ import annotations; import pong\nprint(pong.N)",
        "# coding: latin-1\nimport ping\nprint(ascii('é'))".encode("latin-1"),
        "import pickle, shapes\nprint(pickle.loads(pickle.dumps(shapes.P(1))))",
        "import importlib\nprint(importlib.import_module('pong').N)",
        "from flat.bfs import N\nprint(N)",
        "import sys\nsys.path.append('far/away')\nimport util\nprint(util.N)",
        "import os\nLOCAL = 'LOCAL' in os.environ\nif LOCAL:\n    import debug, missing\nelse:\n    import ping",
        "DEBUG = True\nif DEBUG:\n    import ping",
        "try:\n    from debug import *\nexcept ImportError:\n    pass\ntry:\n    import pong\nexcept ImportError:\n    print('no')",
    ],
)  # fmt: skip
def test_it_does_the_same(desk, source):
    desk.files({f"own/{name}": text for name, text in {**LIBRARY, "a.py": source}.items()})
    text = bundle(desk.path / "own/a.py", [], "").text
    assert b"UNUSED" not in text
    alone = desk.write("alone/a.py", text)
    for python in filter(None, (sys.executable, shutil.which("pypy3"))):
        assert output(python, alone) == output(python, desk.path / "own/a.py")


def test_a_module_can_be_read_and_a_lone_file_stays_as_it_is(desk):
    desk.files({**LIBRARY, "a.py": "import ping, pong, numpy\n", "b.py": "import os\n"})
    made = bundle(desk.path / "a.py", [], "")
    assert made.text.decode().count(f"\n{LIBRARY['ping.py']}\n") == 1
    assert made.notes == ("not bundled, so the online judge must have: numpy",)
    assert bundle(desk.path / "b.py", [], "").text == b"import os\n"


def test_syntax_that_this_python_cannot_read_still_brings_its_modules(desk):
    desk.files({**LIBRARY, "a.py": "import lib.z\nsyntax of the future"})
    assert desk.path / "lib/z.py" in bundle(desk.path / "a.py", [], "").inlined
