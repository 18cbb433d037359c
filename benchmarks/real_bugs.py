"""What `stress` says of real programs, from their raw statements.

    python real_bugs.py CASE... [--keep FOLDER] [--judge EXECUTABLE] [--without PART] [OPTION...]

Each case is a folder named SITE-..., with statement.md, the program wrong.EXT and the reference
mended.EXT. With two accepted programs, it measures false alarms. `--keep` takes each case's JSON,
for reading the failures. Another `--judge` takes turns with this one. The parts are in without.py,
and other options go to `stress`.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from harness import JUDGE, await_headers, judge_without, workshop

ENDINGS = {0: "passed", 1: "failed", 2: "refused", 3: "JE", 4: "undecided"}


def stress(judge, case, options):
    """How it ended, and its document."""
    with tempfile.TemporaryDirectory(dir=".") as folder:
        shutil.copytree(case, folder, dirs_exist_ok=True)
        wrong, mended = (next(case.glob(f"{name}.*")).name for name in ("wrong", "mended"))
        words = [wrong, "--statement", "statement.md", "--no-diagnose", "--json"]
        search = ["--brute", mended, "--seed", "1", "--shrink-for", "1s", *options]
        samples = subprocess.run([JUDGE, "run", *words], capture_output=True, cwd=folder)
        done = subprocess.run([*judge, "stress", *words, *search], capture_output=True, cwd=folder)
    await_headers()
    document = json.loads(done.stdout) | {"fails_a_sample": samples.returncode == 1}
    failure = document.get("failure") or {}
    return "CE" if failure.get("verdict") == "CE" else ENDINGS.get(done.returncode), document


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("cases", type=lambda word: Path(word).absolute(), nargs="+")
    parser.add_argument("--keep", type=lambda word: Path(word).absolute())
    parser.add_argument("--judge")
    parser.add_argument("--without")
    given, options = parser.parse_known_args()
    judges = [judge_without(given.without), *([[given.judge]] if given.judge else [])]
    counts = defaultdict(Counter)
    with workshop():
        for case in given.cases:
            for number, judge in enumerate(judges):
                ending, document = stress(judge, case, options)
                kinds = [doubt["kind"] for doubt in document.get("doubts", ())]
                print(case.name, number, ending, *kinds, document.get("tests_run"), flush=True)
                site = case.name.partition("-")[0]
                counts[number, site, "all"][ending] += 1
                if not document["fails_a_sample"]:
                    counts[number, site, "those that pass their samples"][ending] += 1
                if given.keep:
                    given.keep.mkdir(exist_ok=True)
                    (given.keep / f"{case.name}.{number}.json").write_text(json.dumps(document))
    for group, counter in sorted(counts.items()):
        print(*group, counter.total(), dict(counter))


if __name__ == "__main__":
    main()
