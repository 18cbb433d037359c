"""A generator script under the judge is repeatable, and otherwise as it is without it."""

import glob
import marshal
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from judge.engine.jury.generator import split_record
from judge.inputs.draws import tape

OLD = sorted(glob.glob(os.path.expanduser("~/.pyenv/versions/3.8*/bin/python")))
PYTHONS = [sys.executable, *OLD[:1], *filter(None, [shutil.which("pypy3")])]
HEAD = "import copy, datetime, hashlib, os, pickle, random, secrets, sys, time, uuid\n"
SEEDS = [
    "None",
    "os.getpid()",
    "str(datetime.datetime.now())",
    "datetime.datetime.now().microsecond",
    "int(time.time()) ^ os.getpid()",
    "time.time_ns() % 1000003",
    "time.perf_counter()",
    "os.urandom(8)",
    "uuid.uuid4().int",
    "secrets.randbits(64)",
]
ORDINARY = """
random.seed(hashlib.md5(sys.argv[1].encode()).digest())
print(random.randint(1, 10**9), random.gauss(0, 1))
for clone in (pickle.loads(pickle.dumps(random.Random(5))), copy.deepcopy(random.Random(6))):
    print(clone.random())
try:
    print(random.sample({1: 2, 3: 4, 5: 6}.keys(), 2))
except TypeError:
    print("refused")
random.seed(int(sys.argv[1]) + 1_700_000_000)
print(random.random(), isinstance(datetime.datetime.now(), datetime.datetime))
"""


def recorded(desk, source, order, python=sys.executable, replay=None):
    """With no `order`, without the judge."""
    script = desk.write("gen.py", HEAD + source)
    hooked = [ROOT / "judge/process/script.py", script, ROOT / "judge/inputs/draws/hook.py", order]
    words = [python, "-Wignore", *(hooked if order else [script]), "1"]
    request = marshal.dumps((replay, None, 0), tape.FORMAT)
    done = subprocess.run(words, cwd=desk.path, input=request, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return split_record(done.stdout)


def run(*args, **named):
    return recorded(*args, **named)[0].decode().splitlines()


@pytest.mark.parametrize(
    "printing",
    [
        "print(n); print(n)",
        "print(n, flush=True); print(n)",
        "print(n); print(n); sys.stdout.close()",
        "out = open(1, 'w'); print(n, n, sep='\\n', file=out)",
        "print(n); print(str(n) + sys.stdin.read())",
    ],
)
def test_the_record_is_no_part_of_the_test(desk, printing):
    text, record = recorded(desk, f"n = random.randint(1, 10**9)\n{printing}\n", "record 1,")
    ((n,),) = record.values.values()
    assert text == b"%d\n%d\n" % (n, n)


def test_seeds_from_outside_follow_from_the_tests(desk):
    source = "".join(f"random.seed({seed})\nprint(random.random())\n" for seed in SEEDS)
    first, other = run(desk, source, "plain 1,"), run(desk, source, "plain 2,")
    assert run(desk, source, "record 1,") == first
    assert len({*first, *other}) == 2 * len(SEEDS)


def test_numpy_too(desk):
    pythons = (sys.executable, os.path.realpath(sys.executable))
    having = (p for p in pythons if not subprocess.run([p, "-c", "import numpy"]).returncode)
    python = next(having, None) or pytest.skip("numpy is not installed")
    source = "import numpy.random as r\nprint(r.rand(), r.default_rng().random())\nr.seed(int(time.time()))\nprint(r.rand())"
    first = run(desk, source, "plain 1,", python)
    assert run(desk, source, "plain 1,", python) == first
    assert not set(first) & set(run(desk, source, "plain 2,", python))


@pytest.mark.parametrize("python", PYTHONS)
def test_as_without_the_judge(desk, python):
    alone = run(desk, ORDINARY, "", python)
    assert [run(desk, ORDINARY, f"{mode} 1,", python) for mode in ("plain", "record")] == [
        alone
    ] * 2


def test_equal_seeds_give_equal_draws_however_they_are_edited(desk):
    draw = "random.seed(s)\nprint([random.randint(1, 10**9) for _ in range(700)], random.sample(range(9), 3))\n"
    source = "s = int(time.time())\n" + draw + draw
    small = run(desk, source, "plain 1,3")
    assert small[0] == small[1]
    assert run(desk, source, "record 1,3") == small
    streams = recorded(desk, source, "record 1,3")[1].values
    edited = run(desk, source, "record 1,", replay={next(iter(streams)): [77] * 700})
    assert edited[0] == edited[1]
    assert edited[0].startswith("[77, 77, ")
