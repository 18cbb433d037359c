"""How many slow programs `judge profile` exposes from their constraints alone.

Each program in slow/ is efficient where FAST is 1. Otherwise it is too slow on the input that its
third line names. A language model wrote them. They are split at random into a half that the search
was tuned on and a half that it was not.

    python benchmarks/worst_case.py [tuning | held-out | NAME ...] [--for 20s] [--only slow]
"""

import argparse
import os
import random
import time
from pathlib import Path

from harness import judge, workshop

PROGRAMS = sorted(Path(__file__).resolve().with_name("slow").glob("*.*"))
SPLIT_SEED = 15
LIMITS = {".cpp": "1s", ".py": "2s"}
SWITCHES = {".cpp": "#define FAST {}\n", ".py": "FAST = {}\n"}


def chosen(words):
    tuning = random.Random(SPLIT_SEED).sample(PROGRAMS, len(PROGRAMS) // 2)
    return [
        path
        for path in PROGRAMS
        if path.stem in words or ("tuning" if path in tuning else "held-out") in words
    ]


def cpu_seconds():
    return os.times().children_user + os.times().children_system


def verdict(path, version, options):
    source = path.read_text()
    input, constraints = (line.partition(": ")[2] for line in source.splitlines()[:2])
    file = Path(f"{version}-{path.name}")
    file.write_text(SWITCHES[path.suffix].format(int(version == "fast")) + source)
    words = ["--input", input, "--constraints", constraints, "-t", LIMITS[path.suffix]]
    began, used = time.monotonic(), cpu_seconds()
    words += ["--seed", options.seed, "--for", options.budget]
    found = judge("profile", file, *words)
    print(
        f"{path.name:<24}{version}  {found['verdict']:<4}"
        f"uniform {found['predicted_ms'] or 0:5.0f} ms, worst {found['worst']['cpu_ms']:5.0f} ms, "
        f"after {time.monotonic() - began:4.1f} s ({cpu_seconds() - used:4.1f} s of CPU) "
        f"and {found['inputs_tried']} inputs",
        flush=True,
    )
    return found["verdict"]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("programs", nargs="*", default=["held-out"])
    parser.add_argument("--for", dest="budget", default="20s")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--only", choices=["slow", "fast"])
    options = parser.parse_args()
    paths = chosen(options.programs)
    with workshop():
        for version, expected in (("slow", "TLE"), ("fast", "AC")):
            if options.only in (None, version):
                right = sum(verdict(path, version, options) == expected for path in paths)
                print(f"{right} of {len(paths)} {version} programs got {expected}", flush=True)


if __name__ == "__main__":
    main()
