"""Damaged statements. JUDGE_FUZZ_ROUNDS sets a longer run."""

import os
import random
import re
from pathlib import Path

from judge.language import compile_description
from judge.model.problem import Description, Passage
from judge.statements.reading import read_statement

SOURCES = [
    path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("fixtures").iterdir())
]
NOISE = [
    *"$`{}()[]_^\\|,.:<>=#&\n\0²٣",
    "...",
    "```",
    "\n## Input\n",
    "9" * 30,
    "\\frac",
    "<pre>",
    "∑",
]


def damaged(rng):
    pieces = re.findall(r"\w+|.|\n", rng.choice(SOURCES))
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(pieces))
        start = rng.randrange(len(pieces))
        new = rng.choice([[], [rng.choice(NOISE)], pieces[start : start + rng.randint(1, 12)]])
        pieces[at : at + rng.randint(0, 3)] = new
    return "".join(pieces)


def test_whatever_is_offered_compiles_and_accepts_the_samples():
    offered = 0
    for seed in range(int(os.environ.get("JUDGE_FUZZ_ROUNDS", "50"))):
        reading = read_statement(damaged(random.Random(seed)))
        if not reading.obstacle:
            offered += 1
            constraints = (Passage(reading.constraints, f"seed {seed}"),)
            spec = compile_description(
                Description(Passage(reading.input, f"seed {seed}"), constraints)
            )
            for sample, _ in reading.samples if reading.fits_samples else ():
                spec.validate(sample.encode())
    assert offered > 10
