"""How many wrong solutions `stress` finds with its defaults.

    python real_bugs.py FOLDER [--against-itself] [--judge EXECUTABLE | --without PART] [OPTION...]

Each case is a folder in FOLDER with wrong.EXT, mended.EXT and a problems.yaml, whose problem `p`
has the mended one as its reference. The parts are in without.py, and other options go to `stress`.
"""

import argparse
import contextlib
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from harness import judge_without, workshop


def outcome(judge, case, against_itself, options):
    with contextlib.chdir(shutil.copytree(case, case.name)):
        wrong = next(Path().glob("wrong.*"))
        if against_itself:
            shutil.copy(wrong.with_stem("mended"), wrong)
        words = ["stress", "p", wrong, "--shrink-for", "1ms", "--no-diagnose", "--json"]
        done = subprocess.run([*judge, *words, "--seed", "1", *options], capture_output=True)
    result = json.loads(done.stdout)
    verdict = (result.get("failure") or {}).get(
        "verdict", "error" if result.get("error") else "passed"
    )
    print(case.name, verdict, result.get("tests_run"), result.get("elapsed_ms"), flush=True)
    return verdict


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against-itself", action="store_true")
    parser.add_argument("--judge")
    parser.add_argument("--without")
    given, options = parser.parse_known_args()
    judge = [given.judge] if given.judge else judge_without(given.without)
    cases = sorted(given.folder.absolute().iterdir())
    with workshop():
        print(dict(Counter(outcome(judge, case, given.against_itself, options) for case in cases)))


if __name__ == "__main__":
    main()
