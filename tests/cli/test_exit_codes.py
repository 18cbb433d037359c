"""What is no solution's fault never exits with 1."""

import json
import signal
import subprocess
import sys

import pytest


def with_patch(desk, patch, *words):
    program = f"import sys\n{patch}\nfrom judge.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", program, *words], cwd=desk.path, capture_output=True, text=True
    )


def test_a_fault_in_the_judge(desk):
    desk.files({"a.py": "print(1)", "1.in": "", "1.out": "1"})
    patch = "from judge.engine import verdict\nverdict.of_test = None"
    done = with_patch(desk, patch, "run", "a.py", "--json")
    assert done.returncode == 70
    assert "a fault in the judge itself" in json.loads(done.stdout)["error"]


def test_a_fault_before_a_command_starts(desk):
    assert (
        with_patch(desk, "sys.modules['judge.cli.options'] = None", "run", "a.py").returncode == 70
    )


@pytest.mark.parametrize("module", ["click", "judge.workflows.problem.target"])
def test_ctrl_c_during_start_up(desk, module):
    patch = f"import os\nsys.addaudithook(lambda e, a: e == 'import' and a[0] == {module!r} and os.kill(os.getpid(), {int(signal.SIGINT)}))"
    done = with_patch(desk, patch, "run", "a.py")
    assert (done.returncode, done.stderr) == (130, "")
