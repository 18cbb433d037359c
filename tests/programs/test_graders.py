import pytest
from support import PATIENT, needs

from judge.model.errors import ConfigError
from judge.workflows.problem import target
from judge.workflows.problem.options import Options
from judge.workflows.run import on_tests

FILES = {
    "problems.yaml": """
        problems:
          add:
            input: a b
            constraints: 0 <= a, b <= 20
            samples: [{input: 1 2, output: 3}]
            plan: 0
            reference: brute.sh
            grader:
              cpp: [task/grader.cpp, task/add.h]
              python: task/grader.py
              java: task/grader.java
              javascript: task/grader.js
              rust: task/grader.rs
    """,
    "brute.sh": "read a b; echo $((a + b))",
    "task/add.h": "int add(int a, int b);",
    "task/grader.cpp": """
        #include <cstdio>
        #include "add.h"
        int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }
    """,
    "task/grader.py": "from solution import add\nprint(add(*map(int, input().split())))",
    "task/grader.java": """
        public class grader {
            public static void main(String[] args) { System.out.println(Add.add(1, 2)); }
        }
    """,
    "task/grader.js": "console.log(require('./solution').add(1, 2))",
    "task/grader.rs": 'mod solution; fn main() { println!("{}", solution::add(1, 2)); }',
}
PYTHON = "def add(a, b):\n    return a + b\n"
JAVA = "public class Add { static int add(int a, int b) { return a + b; } public static void main(String[] a) {} }"


@pytest.fixture(autouse=True)
def task(desk):
    desk.files(FILES)


def judged(context, *words, **given):
    options = Options(**given)
    found = target.resolve(context, words, options)
    return on_tests.run(context, found, options, on_tests.Selection()).solutions


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("my-2.py", PYTHON),
        ("grader.py", PYTHON),
        pytest.param("my.pypy", PYTHON, marks=needs("pypy3")),
        pytest.param(
            "MY.CPP",
            '#include "add.h"\nint add(int a, int b) { return a + b; }',
            marks=needs("g++"),
        ),
        pytest.param("my.js", "exports.add = (a, b) => a + b", marks=needs("node")),
        pytest.param("my.java", JAVA, marks=[needs("javac"), pytest.mark.slow]),
        pytest.param(
            "my.rs",
            "pub fn add(a: i32, b: i32) -> i32 { a + b }",
            marks=[needs("rustc"), pytest.mark.slow],
        ),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_a_solution_is_built_with_its_languages_grader(desk, context, name, text):
    desk.write(name, text)
    (result,) = judged(context, "add", name)
    assert result.verdict == "AC", result


def test_a_python_grader_may_import_the_problems_name_and_may_change(desk, context):
    desk.write("my.py", PYTHON)
    for call, verdict in (("add.add(1, 2)", "AC"), ("add.add(2, 2)", "WA")):
        desk.write("task/grader.py", f"import add\nprint({call})")
        assert judged(context, "add", "my.py")[0].verdict == verdict


def test_a_syntax_error_is_ce_and_names_its_file(desk, context):
    desk.write("my.py", "def add(:")
    (result,) = judged(context, "add", "my.py")
    assert result.verdict == "CE" and "my.py:1: error" in result.message
    desk.files({"my.py": PYTHON, "task/grader.py": "def ("})
    assert "task/grader.py:1: error" in judged(context, "add", "my.py")[0].message


def test_only_the_reference_may_be_a_whole_program(desk, context):
    desk.write("my.sh", FILES["brute.sh"])
    assert judged(context, "add")[0].verdict == "AC"
    with pytest.raises(ConfigError, match="add has no grader for Shell"):
        judged(context, "add", "my.sh")
    desk.write("problems.yaml", FILES["problems.yaml"].replace("rust: task/grader.rs", "shell: []"))
    assert judged(context, "add", "my.sh")[0].verdict == "AC"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("c++: task/grader.cpp", "unknown language 'c"),
        ("cpp: task/add.h", "add the main program"),
        ("cpp: task", "is a folder"),
        ("cpp: gone.cpp", "gone.cpp does not exist"),
    ],
)
def test_a_mistake_in_the_key(desk, context, entry, message):
    desk.write("problems.yaml", f"problems:\n  add:\n    grader:\n      {entry}")
    with pytest.raises(ConfigError, match=f"problems.yaml:4.*{message}"):
        judged(context, "add")


@pytest.mark.slow
def test_the_other_commands(desk):
    desk.write("class/ann/add.py", "def add(a, b):\n    assert a < 9\n    return a + b")
    failure = desk.judge("stress", "add", "class/ann/add.py", *PATIENT, "--json").json["failure"]
    assert failure["input"] == "9 0\n" and "class/ann/add.py:2" in failure["diagnosis"]
    tried = desk.judge("try", "add", "class/ann/add.py", "--json", input=b"4 5\n")
    assert tried.json["output"] == "9\n"
    assert desk.judge("grade", "class", "--json").json["people"][0]["total"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("format", ["2025-09", "legacy"])
def test_an_exported_package_keeps_its_grader(desk, format):
    listed = "solutions: {my.py: AC}"
    desk.write("problems.yaml", FILES["problems.yaml"].replace("reference: brute.sh", listed))
    desk.write("my.py", PYTHON)
    assert desk.judge("export", "add", "--format", format).code == 0
    assert desk.judge("run", "export/add", "--json").solution["verdict"] == "AC"
