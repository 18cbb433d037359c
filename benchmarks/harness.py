"""What the benchmarks share: a scratch folder, and timing that takes turns to even out noise."""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

JUDGE = str(Path(sys.executable).with_name("judge"))
WITHOUT = str(Path(__file__).absolute().with_name("without.py"))
ADD = "#include <iostream>\nint main() { long long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n"


@contextlib.contextmanager
def workshop():
    """Works in an empty folder with an empty cache, and this Python as `python3`."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["JUDGE_CACHE_DIR"] = os.path.join(folder, ".cache")
        os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as if installed, with its bytecode
        yield Path(folder)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(textwrap.dedent(text).lstrip("\n"))


def judge_without(part):
    """The command, less one of the parts in without.py."""
    return [sys.executable, WITHOUT, part] if part else [JUDGE]


def judge(*words, ok=(0, 1)):
    done = subprocess.run([JUDGE, *map(str, words), "--json"], capture_output=True)
    assert done.returncode in ok, done.stderr.decode() + done.stdout.decode()[:2000]
    return json.loads(done.stdout)


def seconds(command):
    began = time.perf_counter()
    null = subprocess.DEVNULL
    subprocess.run(command, stdout=null, stderr=null, check=True)
    return time.perf_counter() - began


def medians(commands, rounds):
    """Each command's median time, after one round that is not counted."""
    times = [[seconds(command) for command in commands] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:])]


def edit(name):
    """As a contestant does before each search, so that no build of it is in the cache."""
    with open(name, "a") as file:
        file.write(f"{'#' if name.endswith('.py') else '//'} {time.time_ns()}\n")


def await_headers():
    """Until the headers that a judge has left to compile in the background are whole."""
    cache = Path(os.environ["JUDGE_CACHE_DIR"])
    for _ in range(3000):
        if len(list(cache.glob("*/*/started"))) == len(list(cache.glob("*/*/bits/*.gch"))):
            return
        time.sleep(0.1)


def oj():
    """The command for online-judge-tools, with no network where that can be arranged."""
    path = shutil.which(os.environ.get("OJ", "oj"))
    if path is None:
        sys.exit("this benchmark needs oj (online-judge-tools) on PATH, or its path in OJ")
    for prefix in (["unshare", "-n"], ["unshare", "-rn"]):
        if shutil.which("unshare") and not subprocess.run([*prefix, "true"]).returncode:
            return [*prefix, path]
    return [path]
