"""What a cluster costs: against the local pool on the same cores, and for each job.

It needs the extra `cluster`. The scheduler and the workers are processes on loopback.
"""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil
from harness import ADD, JUDGE, workshop, write

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
CORES = len(os.sched_getaffinity(0))
FEW, SHORT = 8, 10_000
# Tests that sleep let these few cores stand in for many workers.
SLOW, SLOW_WORKERS, SLOW_THREADS = (1000, 5000), 4, 4
IDLE_SECONDS = 10
STRESS = [
    "stress",
    "add.cpp",
    "--reference",
    "brute.cpp",
    "--generator",
    "gen.py",
    "--seed=1",
    "-n",
]
GENERATOR = "def generate(rng):\n    return f'{rng.randint(1, 10**9)} {rng.randint(1, 10**9)}'\n"
SLEEPY = ADD.replace("{ long", "{ usleep(100000); long").replace("\n", "\n#include <unistd.h>\n", 1)


@contextlib.contextmanager
def cluster(workers, threads):
    """The scheduler's address, and its process followed by the workers'."""
    processes, file = [], Path("scheduler.json")

    def start(*words, **env):
        argv, null = [*DASK, *map(str, words), *LOOPBACK], subprocess.DEVNULL
        processes.append(subprocess.Popen(argv, env=os.environ | env, stdout=null, stderr=null))

    os.environ["DASK_TEMPORARY_DIRECTORY"] = os.getcwd()
    try:
        file.unlink(missing_ok=True)
        start("scheduler", "--port", 0, "--scheduler-file", file)
        while not file.exists() or not file.read_text().endswith("}"):
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        for number in range(workers):
            cache = os.path.abspath(f".cache{number}")
            start("worker", address, "--nthreads", threads, "--no-nanny", JUDGE_CACHE_DIR=cache)
        yield address, [psutil.Process(process.pid) for process in processes]
    finally:
        for process in reversed(processes):
            process.kill()
            process.wait()


class Cost(NamedTuple):
    """In seconds. All but the first are CPU time."""

    wall: float
    client: float
    scheduler: float
    total: float  # with the workers, and the programs that were judged


def on_tests(solution, tests):
    return ["run", solution, "--tests", f"tests{tests}"]


def run(words, daemons, *more):
    argv = [JUDGE, *words, *more]
    before, began = [sum(one.cpu_times()[:4]) for one in daemons], time.perf_counter()
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        wall, client = time.perf_counter() - began, psutil.Process(process.pid).cpu_times()
    assert process.returncode == 0
    used = [sum(one.cpu_times()[:4]) - earlier for one, earlier in zip(daemons, before)]
    return Cost(wall, sum(client[:2]), sum(used[:1]), sum(client[:4]) + sum(used))


def against_the_pool(rounds):
    with cluster(CORES, 1) as (address, daemons):
        ways = {"local pool": [[]], "cluster": [daemons, "--cluster", address]}
        for title, warm_up, words in (
            ("short tests", on_tests("add.cpp", FEW), on_tests("add.cpp", SHORT)),
            ("tests of stress", [*STRESS, "1000"], [*STRESS, str(SHORT)]),
        ):
            for way in ways.values():  # builds
                run(warm_up, *way)
            turns = [[run(words, *way) for way in ways.values()] for _ in range(rounds)]
            for at, name in enumerate(ways):
                show(f"{SHORT:,} {title}, {name}", turns, at)


def show(title, turns, at):
    cost = Cost(*map(statistics.median, zip(*(turn[at] for turn in turns))))
    ratios = [turn[at].wall / turn[0].wall for turn in turns]
    print(
        f"{title}: {cost.wall:.1f} s, {statistics.median(ratios):.2f} times the local pool "
        f"({min(ratios):.2f} to {max(ratios):.2f}); CPU {cost.total:.1f} s, of which the client "
        f"{cost.client:.1f} s and the scheduler {cost.scheduler:.1f} s"
    )


def cost_of_a_job():
    """From the difference between a small run and a large one, so without start-up."""
    with cluster(SLOW_WORKERS, SLOW_THREADS) as (address, daemons):
        _, small, large = (
            run(on_tests("sleepy.cpp", tests), daemons, "--cluster", address)
            for tests in (FEW, *SLOW)
        )
        before = sum(daemons[0].cpu_times()[:2])
        time.sleep(IDLE_SECONDS)
        idle = (sum(daemons[0].cpu_times()[:2]) - before) / IDLE_SECONDS
    print(f"with no jobs, the scheduler takes {idle:.1%} of a core")
    more = Cost(*(after - earlier for earlier, after in zip(small, large)))
    for name, cpu, share in (("client", more.client, 0), ("scheduler", more.scheduler, idle)):
        each = (cpu - share * more.wall) / (SLOW[1] - SLOW[0])
        print(
            f"tests of 100 ms: the {name} takes {each * 1e3:.2f} ms of CPU for each, "
            f"so it is the limit at {0.1 * (1 - share) / each:.0f} workers"
        )


with workshop():
    write("add.cpp", ADD)
    write("brute.cpp", ADD.replace("a + b", "b + a"))
    write("gen.py", GENERATOR)
    write("sleepy.cpp", SLEEPY)
    for tests in (FEW, SHORT, *SLOW):
        for number in range(tests):
            write(f"tests{tests}/{number}.in", f"{number} 1\n")
            write(f"tests{tests}/{number}.ans", f"{number + 1}\n")
    if rounds := int(sys.argv[1]) if sys.argv[1:] else 3:
        against_the_pool(rounds)
    cost_of_a_job()
