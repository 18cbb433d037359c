import json

import pytest

from judge.formats import companion
from judge.model.errors import ConfigError
from judge.workflows.listen.contest_folders import ContestFolders
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare
from judge.workflows.problem.target import resolve


@pytest.fixture
def send(desk, context):
    """Each call is a new `listen`. It gives the solution's place, or None if nothing was added."""

    def one(title, contest, folders=None, **fields):
        group = contest and f"Site - Round {contest}"
        sent = {"name": title, "group": group, "url": f"https://example.com/{contest}/{title}"}
        offer = companion.parse(json.dumps(sent | fields).encode())
        solution = (folders or ContestFolders(context, Options())).add(offer).solution
        return solution and str(solution.relative_to(desk.path))

    return one


def contents(desk):
    return {path: path.read_bytes() for path in desk.path.rglob("*") if path.is_file()}


def test_contests_stay_apart_and_sending_again_changes_nothing(desk, send):
    problems = [("A. x", 1), ("C. z", 2), ("B. y", 1), ("A. w", 2), ("No Letter", 3)]
    places = ["a.cpp", "round-2/c.cpp", "b.cpp", "round-2/a.cpp", "round-3/no-letter.cpp"]
    assert [send(*problem) for problem in problems] == places
    (desk.path / "b.cpp").unlink()
    before = contents(desk)
    assert [send(*problem) for problem in problems] == [None] * 5
    assert contents(desk) == before


def test_contests_that_bear_one_name(context, send):
    folders = ContestFolders(context, Options())
    assert send("A. x", 1, folders, batch={"id": "first"}) == "a.cpp"
    assert send("A. y", 1, folders, batch={"id": "second"}) == "round-1/a.cpp"
    assert send("B. y", 1, folders, batch={"id": "second"}) == "round-1/b.cpp"
    assert send("A. z", 1) == "round-1-2/a.cpp"
    assert send("B. y", 1) is None


def test_a_solution_is_the_template_and_is_never_overwritten(desk, send):
    desk.files({"me/settings.yaml": "template: t.py", "me/t.py": "# mine\r\n", "A.py": "solved"})
    assert [send("A. x", 1), send("B. y", 1)] == ["A.py", "b.py"]
    solutions = {path.name: path.read_bytes() for path in desk.path.glob("*.py")}
    assert solutions == {"A.py": b"solved", "b.py": b"# mine\r\n"}


def test_a_workspace_with_names_from_titles(desk, context, send):
    old = 'problems:\n  a-x: {title: A. x, url: "https://example.com/1/A. x"}\n'
    desk.files({"problems.yaml": old, "a.cpp": ""})
    assert [send("A. x", 1), send("A. y", 2)] == [None, "round-2/a.cpp"]
    assert resolve(context, ["a.cpp"], Options()).problem.name == "a-x"


def test_below_another_workspace_it_stays_in_the_current_folder(desk, monkeypatch, send):
    send("A. x", 1)
    monkeypatch.chdir(desk.write("new/notes").parent)
    assert [send("A. x", 1), send("B. x", 1), send("A. y", 2)] == [None, "b.cpp", "new/a.cpp"]


def test_an_interactive_sample_is_kept_but_is_no_test(desk, context, send):
    send("A. x", 1, interactive=True, tests=[{"input": "5\n<\n", "output": "? 3\n"}])
    target = resolve(context, ["a.cpp"], Options())
    assert not target.problem.tests
    shown = desk.judge("show", "a", "--json").json
    assert shown["interactive"]
    assert shown["samples"] == [{"name": "sample-1", "input": "5\n<\n", "output": "? 3\n"}]
    with pytest.raises(ConfigError, match="has no interactor"):
        prepare(context, target.problem, target.solutions, Options())
