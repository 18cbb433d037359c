"""The code that parses cases agrees with the validator's reading."""

from pathlib import Path

import pytest
import yaml
from language.descriptions import describe

from judge.inputs.draws.request import Request
from judge.language.case_reader import FUNCTION

FORMATS = yaml.safe_load(Path(__file__).with_name("real_formats.yaml").read_text("utf-8"))
BOUNDS = "1 <= t <= 3; 1 <= k <= n <= 4; -1 <= a, b <= 7; s in [()]; |s| <= 3"
LAYOUTS = [
    't cases: n k; ""; n lines: a b; s',
    "t cases: n a[n] k b[n] s",
    "t cases until 0 0: n k; n lines: a:b; s",
    "t cases until end: n/k; a[n] s; b[n]",
    "t n k; n lines: a[n-i+1]; k lines: 1 b | add b s",
]


def parsed(spec, text, names):
    defined = {}
    exec(spec.case_reader(names), defined)
    return [values for _, _, values in defined[FUNCTION](text.split("\n"))]


@pytest.mark.parametrize(
    ("layout", "constraints"),
    [(one["input"], one["constraints"]) for one in FORMATS.values()]
    + [(x, BOUNDS) for x in LAYOUTS],
    ids=[*FORMATS, *LAYOUTS],
)
def test_each_name_has_the_validators_values(layout, constraints):
    spec = describe(layout, constraints)
    names = spec.case_names.of_a_case()
    for seed in range(6):
        text = spec.generate(Request(seed, 3)).text
        cases = parsed(spec, text.decode(), names)
        for name, expected in spec.values(text).items():
            if (name := name.replace("#", "")) in names:
                found = [case[name] for case in cases]
                assert (found if spec.case_names.cases else found[0]) == expected, (name, text)


def test_rows_come_as_tuples():
    layout = "N Q; N-1 lines: u v w; N lines: s; Q lines: 1 x | 2 x y"
    spec = describe(layout, "2 <= N, Q <= 9; tree(N, u, v); 1 <= w, x, y <= 9; s in [ab]; |s| = 1")
    text = "2 2\n1 2 5\na\nb\n1 7\n2 3 4\n"
    (case,) = parsed(spec, text, ["n", "edges", "queries", "grid", "w_u", "y"])
    assert case == {
        "n": 2,
        "edges": [(1, 2, 5)],
        "queries": [(1, 7), (2, 3, 4)],
        "grid": ["a", "b"],
        "w_u": [(5, 1)],
        "y": [None, 4],
    }
