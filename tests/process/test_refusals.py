"""Confinement lets pass what a real judge does, and says when it refuses something."""

import os
import subprocess
import sys

import pytest
from support import needs

from judge.engine.workers import worker
from judge.model.problem import Limits
from judge.process import syscalls
from judge.process.command import Hidden
from judge.process.confine import landlock_version
from judge.programs.executable import Executable
from judge.workflows.context import open_context
from judge.workflows.doctor import checks

pytestmark = pytest.mark.skipif(not landlock_version(), reason="this kernel has no Landlock")

INVALID_FILTER = "ff" * 8
TMPFILE = '#include <stdio.h>\nint main() { FILE *f = tmpfile(); fputs("3", f); rewind(f); putchar(fgetc(f)); }'
COMPILES = r"""
import os
open("a.c", "w").write('#include <stdio.h>\nint main() { puts("3"); }')
os.system("gcc a.c -o a && ./a")
"""
# As numba looks for a folder: it takes the first in which a temporary file can be made.
CACHES = """
import os, tempfile
beside = os.path.join(os.path.dirname(__file__), "__pycache__")
for folder in (os.environ["NUMBA_CACHE_DIR"], os.environ["XDG_CACHE_HOME"] + "/tool"):
    os.makedirs(folder, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    open(os.path.join(folder, "f.nbi"), "w").close()
try:
    tempfile.TemporaryFile(dir=beside)
except PermissionError:
    print(3)
"""


@needs("gcc")
@pytest.mark.parametrize("portable", ["", "1"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.c", TMPFILE), ("a.py", COMPILES)], ids=["tmpfile", "gcc"]
)
def test_the_scratch_folder_serves(judged, monkeypatch, portable, name, text):
    monkeypatch.setenv("JUDGE_PORTABLE", portable)
    assert judged(text, name)["verdict"] == "AC"


def test_caches_go_to_the_scratch_folder(desk, judged):
    desk.write("__pycache__/.keep")
    assert judged(CACHES)["verdict"] == "AC"


def test_chmod_reaches_only_files_of_the_scratch_folder(desk, judged):
    text = """
        import os
        os.symlink(__file__, "link")
        open("mine", "w").close()
        outside = os.open(os.path.dirname(__file__), os.O_RDONLY)
        for target in ("link", os.path.relpath(__file__), os.open(__file__, os.O_RDONLY), ".", ".."):
            os.chmod(target, 0o751)
        os.chmod("a.py", 0o751, dir_fd=outside)
        os.chmod(os.open("mine", os.O_RDONLY), 0o751)
        changed = [name for name in (__file__, ".", "..", "mine") if os.stat(name).st_mode & 0o777 == 0o751]
        print(3 if changed == ["mine"] else changed)
    """
    assert judged(text)["verdict"] == "AC"


@pytest.mark.parametrize("tests_at_home", [False, True])
def test_user_modules_in_a_crowded_home(desk, judged, monkeypatch, tests_at_home):
    home = desk.path if tests_at_home else desk.path / "home"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(home / ".cache"))
    monkeypatch.setenv("JUDGE_PORTABLE", "1")
    python = os.path.realpath(sys.executable)  # a virtual environment has no user site
    ask = [python, "-c", "import site; print(site.getusersitepackages(), end='')"]
    site = subprocess.check_output(ask, text=True)
    desk.files({f"{site}/one/__init__.py": "N = 1", home / "my-library/two/__init__.py": "N = 2"})
    desk.write(f"{site}/editable.pth", str(home / "my-library"))
    desk.write("problems.yaml", f"languages:\n  python: {{run: ['{python}', '{{source}}']}}\n")
    desk.files({home / f"note {number}.txt": "" for number in range(250)})
    assert judged("import one, two\nprint(one.N + two.N)")["verdict"] == "AC"
    assert judged(f"print(open('{desk.path}/1.out').read())")["verdict"] == "RE"


SILENT = "try:\n    open({!r}, {!r})\nexcept OSError:\n    pass\n"


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("open(__file__[:-4] + '1.out')", "denied a permission"),
        (SILENT.format("../out.txt", "w"), "did not let it write"),
        (SILENT.format("../no/such/folder", "w"), None),
        (SILENT.format("../no such file", "r+"), None),
        ("[open(name, 'w') for name in ('x', '/dev/null', '/dev/stdout')]; 1 / 0", None),
        (SILENT.format("../out.txt", "w") + "print(3)", None),
    ],
)
def test_a_refusal_is_named_only_on_evidence(judged, text, hint):
    message = judged(text)["message"]
    assert ("--no-confine" in message) == bool(hint)
    assert not hint or hint in message


def test_unconfined_nothing_is_blamed_on_confinement(judged):
    test = judged("raise PermissionError(13, 'Permission denied')", confine=False)
    assert test["message"] == "exit code 1"


def chmod_a_file():
    program = Executable.of_command("/bin/sh", "-c", ": > a && chmod 600 a")
    command = program._replace(needed=("/bin/sh",)).command(
        Limits().memory, hidden=Hidden(frozenset(), frozenset())
    )
    with worker.host().slot(command, Limits()) as slot:
        return slot.run((), Limits()).usage.status


def warnings_of_two_runs():
    with open_context(1) as context:
        for _ in range(2):
            assert list(context.pool.map(chmod_a_file, [()])) == [0]
        return [note.text for note in context.notes]


@pytest.mark.parametrize("portable", ["", "1"])
def test_without_a_listener_the_plain_filter_serves(monkeypatch, portable):
    plain = syscalls.seccomp_filters().partition(",")[2]
    monkeypatch.setattr(syscalls, "seccomp_filters", lambda: f"{INVALID_FILTER},{plain}")
    monkeypatch.setenv("JUDGE_PORTABLE", portable)
    with open_context(1) as context:
        assert context.pool.call(chmod_a_file) == 0
        assert not context.pool.unfiltered


@pytest.mark.parametrize("portable", ["", "1"])
def test_a_refused_filter_is_said_once(monkeypatch, tmp_path, portable):
    monkeypatch.setattr(syscalls, "seccomp_filters", lambda: f"{INVALID_FILTER},{INVALID_FILTER}")
    monkeypatch.setenv("JUDGE_PORTABLE", portable)
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path))
    (warning,) = warnings_of_two_runs()
    assert "refused the seccomp filter" in warning
    assert warnings_of_two_runs() == []


def test_the_doctor_shows_a_refused_filter(monkeypatch, tmp_path):
    monkeypatch.setattr(syscalls, "seccomp_filters", lambda: f"{INVALID_FILTER},{INVALID_FILTER}")
    monkeypatch.setattr(checks, "_toolchain", lambda *_: None)
    monkeypatch.setenv("JUDGE_PORTABLE", "1")
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path))
    with open_context(1) as context:
        findings = checks.examine(context, ()).protections
    assert checks.Finding("the seccomp filter", False, "this system refused it") in findings
