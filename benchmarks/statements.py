"""How many real statements are read.

    python benchmarks/statements.py FOLDER [FOLDER ...]

A folder holds one site's statements, as *.md, */en.md or */problem.md. They are sorted, shuffled by the
seed, and taken from --skip on until there are --count that are not interactive.
"""

import argparse
import random
import time
from pathlib import Path

from judge.inputs.draws.request import Request
from judge.language import compile_description
from judge.model.errors import ConfigError, Reject
from judge.model.problem import Description, Passage
from judge.statements.reading import read_statement


def generates(reading):
    """Whether the reading, with no edit, makes small inputs that it accepts itself."""
    constraints = (Passage(reading.constraints, "constraints"),)
    try:
        spec = compile_description(Description(Passage(reading.input, "input"), constraints))
        for seed, size in enumerate((1, 2, 4, 8, 30)):
            spec.validate(spec.generate(Request(seed, size)).text)
    except (ConfigError, Reject):
        return False
    return True


def measure(folder, seed, skip, count):
    paths = sorted([*folder.glob("*.md"), *folder.glob("*/en.md"), *folder.glob("*/problem.md")])
    random.Random(seed).shuffle(paths)
    total = read = generating = complete = whole = certain = settled = 0
    longest = 0.0
    for path in paths[skip:]:
        if total == count:
            break
        start = time.process_time()
        try:
            reading = read_statement(path.read_text(encoding="utf-8"))
        except ConfigError:  # it is over a stated limit, and counts as not read
            reading = None
        longest = max(longest, time.process_time() - start)
        if reading and reading.interactive:
            continue
        total += 1
        if reading and reading.input and reading.samples:
            read += 1
            if not reading.obstacle and generates(reading):
                generating += 1
                conditions = reading.caveats.unread + reading.caveats.guesses
                complete += reading.is_complete
                whole += not reading.unread and reading.fits_samples
                certain += not conditions
                settled += all(condition.keeps for condition in conditions)
    print(
        f"{folder}: of {total}, format read {read}, generates {generating}, "
        f"with no bound assumed {complete}, with nothing unread {whole}, nor guessed {certain}, "
        f"with inputs that are surely valid {settled}; longest reading {longest:.2f} s of CPU"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=13)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    for folder in arguments.folders:
        measure(folder, arguments.seed, arguments.skip, arguments.count)
