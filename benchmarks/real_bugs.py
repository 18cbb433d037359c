"""How many wrong solutions `stress` finds with its defaults.

    python real_bugs.py CASE... [--against-itself] [--judge EXECUTABLE] [--without PART] [OPTION...]

Each case is a folder with wrong.EXT, statement.md and mended.EXT, which is the reference. Another
`--judge` takes turns with this one. The parts are in without.py, and other options go to `stress`.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from harness import await_headers, judge_without, workshop


def outcome(judge, case, against_itself, options):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        shutil.copytree(case, folder, dirs_exist_ok=True)
        wrong, mended = (next(case.glob(f"{name}.*")).name for name in ("wrong", "mended"))
        if against_itself:
            shutil.copy(case / mended, Path(folder, wrong))
        words = ["stress", wrong, "--statement", "statement.md", "--brute", mended, "--seed", "1"]
        words += ["--shrink-for", "1ms", "--no-diagnose", "--json", *options]
        done = subprocess.run([*judge, *words], capture_output=True, cwd=folder)
    await_headers()
    result = json.loads(done.stdout)
    failure = result.get("failure") or {"verdict": "error" if result.get("error") else "passed"}
    return failure["verdict"], result.get("tests_run"), round(result.get("elapsed_ms", 0))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("cases", type=lambda word: Path(word).absolute(), nargs="+")
    parser.add_argument("--against-itself", action="store_true")
    parser.add_argument("--judge")
    parser.add_argument("--without")
    given, options = parser.parse_known_args()
    judges = [judge_without(given.without), *([[given.judge]] if given.judge else [])]
    verdicts = [Counter() for _ in judges]
    with workshop():
        for case in given.cases:
            found = [outcome(judge, case, given.against_itself, options) for judge in judges]
            print(case.name, *found, flush=True)
            for counter, (verdict, *_) in zip(verdicts, found):
                counter[verdict] += 1
    print(*map(dict, verdicts), sep="\n")


if __name__ == "__main__":
    main()
