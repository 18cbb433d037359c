"""What a contestant waits for in a round: the first search on a machine, an easy WA, and `run`.

Arguments are other `judge` executables, to measure in the same turns.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time

from harness import JUDGE, await_headers, edit, medians, seconds, workshop, write
from stress_speed import FILES, search

ROUNDS = 3
DESCRIPTION = ["--input", "n; a[n]", "--constraints", "1 <= n <= 30; |a| <= 10^9"]
WRONG = FILES["sort.cpp"].replace("a.begin(), a.end()", "a.begin() + n / 4, a.end()")


def empty_the_cache():
    await_headers()
    shutil.rmtree(os.environ["JUDGE_CACHE_DIR"], ignore_errors=True)


def first_and_later(judge, reference):
    empty_the_cache()
    first = search(judge, "array.py", "sort.cpp", reference)["distinct_inputs"]
    await_headers()
    return first, search(judge, "array.py", "sort.cpp", reference)["distinct_inputs"]


def easy_wrong_answer(judge):
    """Until the prompt is back, as a multiple of what g++ takes alone."""
    edit("wrong.cpp")
    shutil.rmtree("failures", ignore_errors=True)
    await_headers()
    compiling = seconds(["g++", "-O2", "wrong.cpp", "-o", "wrong"])
    began = time.perf_counter()
    command = [judge, "stress", "wrong.cpp", "--brute", "heap.py", *DESCRIPTION]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 1 and b"WA" in done.stdout, done
    return (time.perf_counter() - began) / compiling


def first_searches(judges):
    for reference in ("heap.py", "tree.cpp"):
        rounds = [[first_and_later(judge, reference) for judge in judges] for _ in range(ROUNDS)]
        for judge, pairs in zip(judges, zip(*rounds)):
            first, later = map(statistics.median, zip(*pairs))
            print(f"{judge}, {reference}: first {first}, later {later}, {first / later:.2f}")


def easy_wrong_answers(judges):
    for judge in judges:
        empty_the_cache()
        first, *later = (easy_wrong_answer(judge) for _ in range(2 + ROUNDS))
        print(f"{judge}: easy WA in {statistics.median(later):.1f} times g++; first {first:.1f}")


def astral(judges):
    times = medians([[judge, "run", "astral"] for judge in judges], ROUNDS)
    for judge, took in zip(judges, times):
        print(f"{judge}: run astral in {took:.1f} s ({times[0] / took:.2f})")


if __name__ == "__main__":
    with workshop():
        for name, text in {**FILES, "wrong.cpp": WRONG}.items():
            write(name, text)
        for part in (first_searches, easy_wrong_answers, astral):
            part([JUDGE, *sys.argv[1:]])
