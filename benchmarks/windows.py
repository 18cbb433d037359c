"""`stress` on Windows beside a batch-file loop, taking turns: tests a second, and their ratio.

Run it with the Python that has the judge. Under Wine: .ci/wine python benchmarks/windows.py
Both sides have their programs built already. The judge's time includes its start.
"""

import json
import statistics
import subprocess
import sys
import time

from harness import ADD, seconds, workshop, write

SECONDS, LOOPS, ROUNDS = 10, 20, 3
FILES = {
    "a.cpp": ADD,
    "b.cpp": ADD + "// the reference\n",
    "a.py": "a, b = map(int, input().split())\nprint(a + b)\n",
    "b.py": "print(sum(map(int, input().split())))\n",
    "gen.py": "import random, sys\nrandom.seed(sys.argv[1])\n"
    "print(random.randint(1, 10**9), random.randint(1, 10**9))\n",
}
PAIRS = [("a.cpp", "b.py"), ("a.py", "b.py"), ("a.cpp", "b.cpp")]
LOOP = """
    @echo off
    for /l %%i in (1, 1, {loops}) do (
        python gen.py %%i > in.txt
        {solution} < in.txt > out.txt
        {reference} < in.txt > ans.txt
        fc out.txt ans.txt > nul
    )
    exit /b 0
"""


def loop_rate(solution, reference):
    def command(name):
        return f"python {name}" if name.endswith(".py") else name.replace(".cpp", ".exe")

    text = LOOP.format(loops=LOOPS, solution=command(solution), reference=command(reference))
    write("loop.bat", text)
    return LOOPS / seconds(["cmd", "/c", "loop.bat"])


def judge_rate(solution, reference, *budget):
    words = ["stress", solution, "--reference", reference, "--generator", "gen.py", *budget]
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "judge", *words, "--json"], capture_output=True)
    elapsed = time.perf_counter() - began
    assert done.returncode == 0, done.stderr.decode() + done.stdout.decode()[:2000]
    return json.loads(done.stdout)["distinct_inputs"] / elapsed


def main():
    with workshop():
        for name, text in FILES.items():
            write(name, text)
        for name in "ab":
            seconds(["g++", "-O2", "-static", f"{name}.cpp", "-o", f"{name}.exe"])
        print("solution  reference  loop/s  judge/s  ratio (each round)")
        for pair in PAIRS:
            judge_rate(*pair, "-n", "2")
            rounds = [
                (loop_rate(*pair), judge_rate(*pair, "--for", f"{SECONDS}s")) for _ in range(ROUNDS)
            ]
            loop, judge = map(statistics.median, zip(*rounds))
            ratios = [ours / theirs for theirs, ours in rounds]
            each = ", ".join(f"{ratio:.1f}" for ratio in ratios)
            figures = f"{loop:6.1f}  {judge:7.1f}  {statistics.median(ratios):5.1f} ({each})"
            print(f"{pair[0]:8}  {pair[1]:9}  {figures}", flush=True)


if __name__ == "__main__":
    main()
