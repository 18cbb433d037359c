"""How many real wrong submissions a problem's tests kill, before and after `strengthen`.

    python strengthen.py PROBLEM... --keep FOLDER [--only-survivors] [OPTION...]

Each problem is a folder with statement.md, the accepted reference.EXT, which is all that the judge
sees, and the programs wrong*.EXT and accepted*.EXT. Those that fail a sample are left out.
`--keep` takes each problem's results and new tests; the default tests' results are reused.
`--only-survivors` passes over the problems whose default tests kill all. Other options go to
`strengthen`.
"""

import argparse
import contextlib
import json
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from harness import JUDGE, await_headers, workshop

from judge.statements.reading import read_statement

ENDINGS = {0: "passed", 1: "failed", 2: "refused", 3: "JE", 4: "undecided"}


def judged(*words):
    done = subprocess.run([JUDGE, *words, "--json"], capture_output=True)
    await_headers()
    return json.loads(done.stdout) | {"ending": ENDINGS.get(done.returncode)}


def on_tests(program, *options):
    document = judged("run", "p", program, "--no-diagnose", *options)
    solution = (document.get("solutions") or [{}])[0]
    failed = [test for test in solution.get("tests", ()) if test["verdict"] != "AC"]
    return {"ending": document["ending"], "failed": failed[:1], "doubts": document.get("doubts")}


def passing_samples(pattern):
    for program in sorted(path.name for path in Path().glob(pattern)):
        if judged("run", program, "--statement", "p.md", "--no-diagnose")["ending"] == "passed":
            yield program


def default_tests():
    return {program: on_tests(program) for program in passing_samples("wrong*")}


def strengthened_tests(before, options):
    document = judged("strengthen", "p", "--seed", "1", *options)
    alive = [program for program, result in before.items() if result["ending"] != "failed"]
    programs = [*alive, *passing_samples("accepted*")] if document.get("added") else []
    results = {program: on_tests(program, "--test", "strengthened") for program in programs}
    return {"strengthen": document, "after": results}


def measure(problem, kept, only_survivors, options):
    record = {"before": json.loads(kept.read_text())["before"]} if kept.exists() else {}
    with tempfile.TemporaryDirectory(dir=".") as folder, contextlib.chdir(folder):
        shutil.copytree(problem, ".", dirs_exist_ok=True)
        Path("statement.md").rename("p.md")
        reference = next(Path().glob("reference.*"))
        Path("problems.yaml").write_text(f"problems:\n  p:\n    reference: {reference}\n")
        before = record["before"] if record else record.setdefault("before", default_tests())
        endings = {result["ending"] for result in before.values()}
        if endings - {"failed"} or (endings and not only_survivors):
            record |= strengthened_tests(before, options)
        if Path("strengthened").is_dir():
            shutil.copytree("strengthened/p", kept.with_suffix(""), dirs_exist_ok=True)
    kept.write_text(json.dumps(record))
    return record


def is_understood(problem):
    """Whether the judge reads all of the statement, and one answer is right."""
    reading = read_statement((problem / "statement.md").read_text(encoding="utf-8"))
    caveats = reading.caveats
    return reading.is_complete and not (caveats.unread + caveats.guesses or caveats.several_answers)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("problems", type=lambda word: Path(word).absolute(), nargs="+")
    parser.add_argument("--keep", type=lambda word: Path(word).absolute(), required=True)
    parser.add_argument("--only-survivors", action="store_true")
    given, options = parser.parse_known_args()
    given.keep.mkdir(exist_ok=True)
    counts, understood = Counter(), Counter()
    with workshop():
        for problem in given.problems:
            kept = given.keep / f"{problem.name}.json"
            record = measure(problem, kept, given.only_survivors, options)
            after = {name: result["ending"] for name, result in record.get("after", {}).items()}
            own = Counter(
                f"wrong: {result['ending']}, then {after.get(name, result['ending'])}"
                for name, result in record["before"].items()
            )
            own.update(f"accepted: {after[name]}" for name in after if name.startswith("accepted"))
            added = len(record.get("strengthen", {}).get("added", ()))
            print(problem.name, f"{added} added", dict(own), flush=True)
            counts += own
            if is_understood(problem):
                understood += own
    for name, number in sorted(counts.items()):
        print(number, f"({understood[name]} where all is understood)", name)


if __name__ == "__main__":
    main()
