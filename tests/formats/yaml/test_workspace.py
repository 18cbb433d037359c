"""problems.yaml means what the user typed, or gets an error with its line."""

import contextlib
import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from judge import ConfigError
from judge.formats.strict_yaml import nodes
from judge.formats.yaml import schema
from judge.formats.yaml.workspace import Workspace
from judge.model.problem import Comparison


def problem(desk, text, name="p"):
    return Workspace(desk.write("problems.yaml", text)).problem(name, None)


def test_scalars_are_what_was_typed(desk):
    found = problem(
        desk,
        """
        problems:
          1000:
            time_limit: 1.5
            memory_limit: 256MB
            checker: {float: 1e-6}
            samples:
              - {input: 010, output: NO}
              - {input: "1", output: 1.50}
              - input: 1:30
                output: null
        """,
        "1000",
    )
    assert found.limits[:2] == (1.5, 256 << 20)
    assert found.checkers == (Comparison("float", ("1e-6",)),)
    assert [(t.input, t.answer) for t in found.tests] == [
        (b"010", b"NO"),
        (b"1", b"1.50"),
        (b"1:30", b"null"),
    ]


def test_anchors_and_merges(desk):
    found = problem(
        desk, "problems:\n  a: &a {time_limit: 3s, title: A}\n  p:\n    <<: *a\n    title: P\n"
    )
    assert (found.title, found.limits.time) == ("P", 3)


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(20)
)
P = "problems:\n  p:\n    "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (P + "time_limt: 1s", ":3: unknown key 'time_limt'; did you mean 'time_limit'?"),
        (P + "title: a\n    title: b", ":4: 'title' is repeated (first on line 3)"),
        (P + "time_limit: 1000", ":3: 1000 would be seconds: did you mean 1000ms?"),
        (P + "time_limit: 0", ":3: '0' is not a time"),
        (P + "memory_limit: 262144", "did you mean 262144KiB?"),
        (
            P + "checker: {float: 1e6}",
            ":3: a tolerance of 1e6 accepts anything: did you mean 1e-6?",
        ),
        (P + "checker: token", "did you mean 'tokens'?"),
        (P + "reference: gone.py", "gone.py does not exist"),
        (P + "solutions: {a.py: OK}", ":3: 'OK' is not a verdict"),
        (P + "solutions: [a.py]", ":3: expected names with a value each, found a list"),
        (P + "constraints: n <= 3", ":2: 'p' has 'constraints' but no 'input'"),
        (
            P + "plan: {a: {args: {n: 1..999, m: 1..999}, generator: problems.yaml}}",
            "over the limit",
        ),
        (P + "subtasks: {a: {points: 1, requires: a}}", ":3: 'a' is not an earlier subtask"),
        ("problems:\n\tp: {}", ":2: this line is indented with a tab"),
        (P + "title:\xa0a\n    url: b", ":3: this line has a no-break space"),
        ("```yaml\nproblems:\n```", ":1: remove the ``` lines"),
        ("version: 2\nnovelty: 1", ":1: this judge reads version 1"),
        ("problems: {p: {}}\n---\nx: 1", ":2: a second document"),
        ("languages: {zig: {run: x}}", "needs 'extensions' and 'run'"),
        ("problems: {p: {title: caf\xe9}}".encode("latin-1"), ":1: this line is not UTF-8"),
        ("problems: &a {p: *a}", ":1: *a refers to no finished &a"),
        pytest.param("problems: " + "[" * 100_000, "nested deeper than the limit", id="deep"),
        pytest.param(BOMB, "aliases expanded", id="aliases"),
        pytest.param(b"#" * (9 << 20), "over the limit of 8 MiB", id="large"),
    ],
)
def test_errors_name_the_place_and_the_remedy(desk, text, message):
    with pytest.raises(ConfigError, match=r"problems\.yaml") as error:
        problem(desk, text)
    assert message in str(error.value)


KEYS = st.sampled_from(
    [*schema.PROBLEM.schema["properties"], "path", "points", "args", "count", "float", "<<"]
)
VALUES = st.recursive(
    st.sampled_from(["", "1", "x", "1..3", "AC", "."]) | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
SHAPED = st.dictionaries(KEYS.filter(lambda k: k not in ("tests", "package")), VALUES, max_size=2)


@given(
    st.binary(max_size=40)
    | st.text("ab:-[]{}&*!|>'\"#?%\\U0 \n\t", max_size=30).map(str.encode)
    | SHAPED.map(lambda fields: json.dumps({"problems": {"p": fields}}).encode())
)
def test_any_bytes_load_or_give_a_located_error(data):
    try:
        workspace = Workspace(Path("problems.yaml"), nodes.parse(data, "problems.yaml"))
        with contextlib.suppress(KeyError):
            workspace.problem("p", None)
    except ConfigError as error:
        assert re.match(r"problems\.yaml:\d+: ", str(error))


def test_the_shipped_schema_is_the_models(desk):
    shipped = json.loads((ROOT / "docs" / "problems.schema.json").read_text())
    assert shipped == desk.judge("schema").json, "run: judge schema > docs/problems.schema.json"
    jsonschema.Draft7Validator.check_schema(shipped)
    bundled = json.loads(json.dumps(yaml.safe_load((ROOT / "problems.yaml").read_text())))
    jsonschema.validate(bundled, shipped)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"problems": {"p": {"time_limt": 1}}}, shipped)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(desk, way):
    files = {
        "problems.yaml": "problems:\n  p:\n    input: |\n      s\n    constraints: |\n      s in [a-z]\n\n      1 <= |s| <= 9\n"
        "    plan: 2\n    tests: mes tests é\n    checker: vérif.py\n    reference: ma solution é.py\n"
        "    solutions:\n      ma solution é.py: AC\n      é$1.sh: AC\n      wrong.py: WA\n",
        "mes tests é/1.in": "abc\n",
        "mes tests é/1.out": "3\n",
        "vérif.py": "def check(input, output, answer):\n    return output.int() == answer.int()\n",
        "ma solution é.py": "import sys\nprint(len(sys.stdin.read()) - 1)  # é\n",
        "é$1.sh": "read s\necho ${#s}\n",
        "wrong.py": "print(4 + len(input()))\n",
    }
    desk.files({name: SAVED[way](text) for name, text in files.items()})
    result = desk.judge("run", "p", "--json")
    assert result.code == 0, result
    assert [test["name"] for test in result.solution["tests"]][:2] == ["1", "random-1"]


def test_blanks_that_draw_a_picture_stay(desk):
    desk.files({"1.in": b"#  \n # \n", "1.out": "3\n", "a.py": "print(len(input()))"})
    assert desk.judge("run", "a.py").code == 0
