import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs named pipes")

# It tells each process a number, closes that pipe, and passes the reply on to the next.
MANAGER = """
    import sys
    n = start = int(open("input.txt").read())
    assert int(input()) == n != 13
    pairs = list(zip(sys.argv[1::2], sys.argv[2::2]))
    for source, target in pairs:
        with open(target, "w") as pipe:
            print(n, file=pipe)
        n = int(open(source).readline())
    print(float(n == start * 2 ** len(pairs)))
"""
RIGHT = "import sys\nprint(2 * int(sys.stdin.read()))\n"
STUB = """
    import sys, solution
    print("standard output is not the pipe")
    n = int(open(sys.argv[1]).read())
    print(solution.step(int(sys.argv[3]), n), file=open(sys.argv[2], "w"))
"""


def run(desk, solutions, settings="", number=3):
    desk.write("t/task.yaml", "time_limit: 5\nmemory_limit: 256\n" + settings)
    desk.files({"t/check/manager.py": MANAGER, "t/input/input0.txt": f"{number}\n"})
    desk.files({f"t/sol/{name}": text for name, text in solutions.items()})
    return desk.judge("run", "t", "--json", "--no-diagnose")


def test_one_process_on_the_standard_streams(desk):
    solutions = {
        "right.py": RIGHT,
        "wrong.py": "print(5)",
        "crash.py": "1 / 0",
        "late_crash.py": "print(5, flush=True)\n1 / 0",
    }
    assert run(desk, solutions).verdicts == {
        "right.py": "AC",
        "wrong.py": "WA",
        "crash.py": "RE",
        "late_crash.py": "RE",
    }


def test_two_processes_that_open_their_pipes(desk):
    solutions = {
        "stub.py": STUB,
        "right.py": "def step(index, n): return n + 3 * (index + 1)",
        "wrong.py": "def step(index, n): return n + 3",
        "second_crashes.py": "def step(index, n): return n // (1 - index)",
    }
    assert run(desk, solutions, "num_processes: 2").verdicts == {
        "right.py": "AC",
        "wrong.py": "WA",
        "second_crashes.py": "RE",
    }


def test_a_manager_that_crashes_is_not_the_solutions_fault(desk):
    assert run(desk, {"right.py": RIGHT}, number=13).verdicts == {"right.py": "JE"}


@pytest.mark.slow
def test_a_deadlock(desk):
    desk.write("m.py", "import sys\nt = open(sys.argv[2], 'w')\nopen(sys.argv[1]).read()\nprint(0)")
    desk.files({"a.py": "input()", "1.in": "1\n"})
    result = desk.judge("run", "a.py", "--interactor", "m.py", "--protocol", "cms", "--json")
    assert result.verdicts == {"a.py": "ILE"}
