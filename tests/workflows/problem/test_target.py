"""What the words of a command, and the names of files, are taken for."""

import shlex

import pytest
from support import needs

import judge
from judge.model.errors import ConfigError
from judge.workflows.problem.options import Options
from judge.workflows.problem.target import require_generator, resolve

CONTEST = """
    problems:
      a: {samples: [{input: "1", output: "1"}]}
      b1: {}
      b2: {tests: tests}
      c-title: {}
      d: {}
      d-hard: {}
"""


@pytest.fixture
def found(desk, context):
    desk.files({"problems.yaml": CONTEST, "round/problems.yaml": "problems: {a: {title: Other}}"})

    def resolved(*words, files=(), helpers=False, **options):
        desk.files(dict.fromkeys([*files, *(word for word in words if "." in word)], ""))
        return resolve(context, words, Options(**options), helpers)

    return resolved


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *[(file, "a") for file in ("a.cpp", "A.cpp", "a_slow.cpp", "a-2.py", "src/a.cpp")],
        ("B1.cpp", "b1"),
        ("c.cpp", "c-title"),
        ("d.cpp", "d"),
        ("d-hard.cpp", "d-hard"),
        *[(file, None) for file in ("b.cpp", "a2.cpp", "astral.cpp", "d-hard-2.cpp", "round/d.py")],
    ],
)
def test_a_solution_finds_its_problem_and_says_so(context, found, file, name):
    target = found(file)
    assert (target.problem.name if target.inferred_from else None) == name
    said = [note.text for note in context.notes if "is taken for" in note.text]
    assert said == ([f"{file} is taken for problem {name}"] if name else [])


def test_a_folder_has_its_own_problems(desk, found):
    problem = found("round/a.cpp").problem
    assert (problem.title, problem.home) == ("Other", desk.path / "round")
    assert found("round/a.cpp", config=desk.path / "problems.yaml").problem.title == ""


def test_a_doubtful_name_loses_to_inputs_of_its_own(found):
    assert not found("old/a.cpp", files=["old/1.in", "old/1.out"]).inferred_from
    assert not found("older/a.cpp", files=["older/gen.py"], helpers=True).inferred_from
    assert not found("oldest/a.cpp", files=["failures/oldest/a/1.in"]).inferred_from
    assert not found("c.cpp", input="n").inferred_from
    assert found("a.cpp", input="n").inferred_from


def test_solutions_to_two_problems(found):
    assert found("a.cpp", "other.py").problem.name == "a"
    with pytest.raises(ConfigError, match=r"a\.cpp is for problem a and d\.cpp for d"):
        found("a.cpp", "d.cpp")


def test_loose_tests_are_added_unless_they_are_another_problems(found):
    files = ["1.in", "a1.in", "a_big.in", "d1.in", "b1-1.in", "tests/7.in"]
    tests = found("a_slow.cpp", files=files).problem.tests
    assert {test.name for test in tests} == {"sample-1", "1", "a1", "a_big"}


def test_failures_saved_before_it_had_a_problem_are_still_its_own(found):
    assert found("a_new.cpp").problem.failures_path == ()
    assert found("a_old.cpp", files=["failures/a_old/1.in"]).problem.failures_path == ("a_old",)


@pytest.mark.parametrize(
    ("files", "helpers", "taken"),
    [
        ("a_brute.py a_gen.py brute.py gen.py", True, ["a_brute.py", "a_gen.py"]),
        ("A_Brute.cpp d_gen.py gen.py", True, ["A_Brute.cpp", "gen.py"]),
        ("a_brute.py a_gen.py", False, ["a_brute.py", "a_gen.py"]),
        ("a_brute.py a1.in", False, ["a_brute.py"]),
        ("a_brute.py gen.py", False, []),
        ("a_gen.py brute.py", False, []),
    ],
)
@pytest.mark.parametrize("words", [["a_slow.cpp"], ["a", "my.cpp"]])
def test_the_reference_and_the_generator(found, words, files, helpers, taken):
    problem = found(*words, files=files.split(), helpers=helpers).problem
    if words[0] == "a" and "a1.in" in files:  # a named problem takes no tests from beside
        taken = []
    assert [one.path.name for one in (problem.reference, problem.generator) if one] == taken


def test_prefixes(desk, found):
    names = {"c": "c-title", "A": "a", "d": "d", "d-": "d-hard", "ast": "astral"}
    assert {word: found(word).problem.name for word in names} == names
    with pytest.raises(ConfigError, match="could be problem b1 or b2"):
        found("b")
    with pytest.raises(ConfigError, match="there is no problem 'm'"):
        found("m")


@needs("gcc")
def test_flags_reach_only_solutions_and_reproduce_lines(desk, context):
    program = '#include <stdio.h>\n#ifdef BAD\n#include <bad.h>\n#else\n#define N 1\n#endif\nint main() { printf("%d", N); }'
    desk.files({"a.c": program, "ref.c": program, "my lib/bad.h": "#define N 2", "1.in": "1"})
    flags = "-DBAD -I 'my lib'"
    failed = desk.judge("run", "a.c", "--brute", "ref.c", "--flags", flags, "--no-diagnose")
    again = shlex.split(failed.out.partition("Reproduce")[2])
    assert (failed.code, again[again.index("--flags") + 1]) == (1, flags), failed
    assert judge.run("a.c", reference="ref.c")["ok"]
    assert not judge.run("a.c", reference="ref.c", flags=flags, diagnose=False)["ok"]
    desk.write("a.py", "print(1)")
    result = judge.run("a.py", reference="ref.c", flags=flags)
    assert result["ok"] and "--flags" in result["warnings"][0]
    with pytest.raises(ConfigError, match="--flags: no closing quotation"):
        judge.run("a.c", flags="'")


@needs("gcc")
def test_a_source_in_the_flags_is_found_from_the_current_folder(desk, context):
    desk.files({"a.c": '#include <stdio.h>\nint f();\nint main() { printf("%d", f()); }'})
    desk.files({"1.in": "1", "1.out": "1"})
    for value, verdict in ((1, "AC"), (2, "WA")):
        desk.write("grader.c", f"int f() {{ return {value}; }}")
        result = judge.run("a.c", flags="grader.c", diagnose=False)
        assert result["solutions"][0]["verdict"] == verdict


def test_a_reproduce_line_keeps_the_problem(desk):
    desk.files({"problems.yaml": "problems: {a: {samples: [{input: '1', output: '1'}]}}"})
    desk.files({"a.py": "print(1)", "other.py": "print(2)"})
    line = desk.judge("run", "a.py", "other.py").out.partition("Reproduce")[2].splitlines()[0]
    assert desk.judge(*shlex.split(line)[1:], "--json").verdicts["other.py"] == "WA"


@pytest.mark.parametrize(("file", "advised"), [("b1.py", "b1_gen.py"), ("my.py", "my_gen.py")])
def test_the_advised_generator_is_found_and_serves_one_problem(found, file, advised):
    with pytest.raises(ConfigError, match=f"as {advised}$"):
        require_generator(found(file, helpers=True).problem)
    assert found(file, files=[advised], helpers=True).problem.generator.path.name == advised
    assert not found("a.py", helpers=True).problem.generator
