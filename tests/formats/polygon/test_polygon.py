import pytest
from support import needs

from judge.formats import packages
from judge.model.errors import ConfigError

XML = """<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double">
<judging {judging}><testset name="tests">
<time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>{tests}</tests><groups>{groups}</groups>
</testset></judging>
<files><executables>
<executable><source path="files/gen.py" type="python.3"/></executable>
</executables>{resources}</files>
<assets>{assets}<solutions>{solutions}</solutions></assets>{tags}
</problem>
"""
STANDARD = '<checker name="std::ncmp.cpp" type="testlib"><source path="gone.cpp"/></checker>'
CHECKER = '<checker type="testlib"><source path="files/check.py" type="python.3"/></checker>'
RIGHT = "print(2 * int(input()))\n"
GENERATOR = """
    import sys
    print(sys.argv[1])
    open("04", "w").write("9\\n")
"""


def package(desk, solutions, files=(), **parts):
    listed = "".join(
        f'<solution tag="{tag}"><source path="solutions/{tag}.py" type="python.3"/></solution>'
        for tag in solutions
    )
    usual = {"judging": "", "groups": "", "resources": "", "tags": "", "assets": STANDARD}
    usual["tests"] = '<test method="manual" sample="true"/>'
    desk.write("p/problem.xml", XML.format(solutions=listed, **usual | parts))
    desk.files({f"p/solutions/{tag}.py": text for tag, text in solutions.items()})
    desk.files({"p/tests/01": b"3\r\n", "p/files/gen.py": GENERATOR})
    desk.files({f"p/{name}": text for name, text in dict(files).items()})


def scores(result):
    return [(one["verdict"], one["score"]) for one in result.json["solutions"]]


def test_generated_tests_groups_and_tags_and_the_same_after_import(desk):
    validator = """
        import sys
        text = sys.stdin.buffer.read()
        sys.exit(3 * (b"\\r" in text or (sys.argv[-1] == "small" and int(text) > 4)))
    """
    package(
        desk,
        {
            "main": RIGHT,
            "wrong-answer": "print(2 * int(input()) % 16)\n",
            "rejected": "n = int(input())\nprint(2 * n * (n != 3))\n",
            "do-not-run": "",
        },
        {"files/valid.py": validator},
        tests="""
            <test method="manual" group="small" points="10"/>
            <test method="generated" cmd="gen 4" group="small" points="20"/>
            <test method="generated" cmd="gen 7" group="large" points="35"/>
            <test method="generated" cmd="gen 0" from-file="4" group="large" points="35"/>
        """,
        groups="""
            <group name="large" points-policy="each-test">
            <dependencies><dependency group="small"/></dependencies></group>
            <group name="small" points="30" points-policy="complete-group"/>
        """,
        assets=f'{STANDARD}<validators><validator><source path="files/valid.py"/></validator>'
        "</validators>",
    )
    expected = [("AC", 100), ("WA", 65), ("WA", 0)]
    result = desk.judge("run", "p", "--json")
    assert (result.code, scores(result)) == (0, expected)
    assert [test["name"] for test in result.solution["tests"]] == ["01", "02", "03", "04"]
    assert desk.judge("import", "p", "--name", "mine", "--json").json["package"] is False
    assert scores(desk.judge("run", "mine", "--json")) == expected

    xml = desk.path / "p/problem.xml"
    xml.write_text(xml.read_text().replace("gen 4", "gen 7"))
    broken = desk.judge("run", "p")
    assert broken.code == 3 and "made the invalid test 02" in broken.text


def test_points_from_the_checker_with_named_files_and_a_grader(desk):
    checker = """
        import sys
        assert sys.argv[4:] == ["--testset", "tests", "--group", "g"]
        print("points", int(open(sys.argv[2]).read()), file=sys.stderr)
        sys.exit(7)
    """
    write = "import grader\nopen('b.out', 'w').write(str({} * grader.n))\n"
    package(
        desk,
        {"main": write.format(4), "rejected": write.format(1)},
        {"files/check.py": checker, "files/grader.py": "n = int(open('a.in').read())\n"},
        judging='input-file="a.in" output-file="b.out"',
        tests='<test method="manual" group="g" points="12"/>',
        assets=CHECKER,
        resources="""<resources><file path="files/grader.py" for-types="python.*">
            <stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>
            </file></resources>""",
    )
    result = desk.judge("run", "p", "--json")
    assert (result.code, scores(result)) == (0, [("AC", 12), ("WA", 3)])


@pytest.mark.parametrize(
    ("count", "runs", "answer"),
    [(2, "", 212), (2, "<runs><run>1</run><run>2</run></runs>", 312)],
)
def test_an_interactor_hands_its_file_on(desk, count, runs, answer):
    interactor = """
        import sys
        print(open(sys.argv[1]).read().strip(), flush=True)
        open(sys.argv[2], "w").write(f"{int(input()) + 100}\\n")
    """
    package(
        desk,
        {"main": RIGHT, "wrong-answer": "print(input())\n"},
        {"files/talk.py": interactor, "tests/01.a": f"{answer}\r\n"},
        judging=f'run-count="{count}"',
        assets=f'{STANDARD}<interactor><source path="files/talk.py"/>{runs}</interactor>',
    )
    result = desk.judge("run", "p", "--json")
    assert (result.code, scores(result)) == (0, [("AC", None), ("WA", None)])


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"tests": "<test"}, r"problem.xml:7: this is not valid XML"),
        ({"tests": '<test/><test cmd="gem 1"/>'}, r"problem.xml:7: .*did you mean 'gen'"),
        ({"tests": "<test/><test/>"}, r"02 is missing"),
        ({"tests": '<test points="lots"/>'}, r"points must be a number"),
        ({"assets": '<checker><source path="../x"/></checker>'}, r"a file in the package"),
        ({"assets": '<checker type="ejudge"/>'}, r"'ejudge' is not supported"),
        ({"judging": 'input-file="../x"'}, r"no folder"),
        (
            {
                "tests": '<test group="a" points="1"/>',
                "groups": '<group name="a"><dependencies><dependency group="a"/></dependencies>'
                "</group>",
            },
            r"depends on itself",
        ),
    ],
)
def test_a_faulty_package_is_explained(desk, parts, message):
    package(desk, {"main": RIGHT}, **parts)
    with pytest.raises(ConfigError, match=message):
        packages.read(desk.path / "p", None)


def test_what_is_not_supported_is_named(desk):
    package(desk, {"novel": RIGHT}, assets=STANDARD + "<scorer/>")
    notes = "\n".join(packages.read(desk.path / "p", None).notes)
    assert "'novel' is not known" in notes and "<scorer> is not supported" in notes


@pytest.mark.parametrize("judging", ["", 'run-count="1"'])
def test_the_run_twice_tag_asks_for_two_runs(desk, judging):
    package(desk, {"main": RIGHT}, judging=judging, tags='<tags><tag value="run-twice"/></tags>')
    assert packages.read(desk.path / "p", None).passes.most == 2


def with_main(desk, kind, text):
    package(desk, {"main": text}, {"tests/01.a": "6\n"})
    xml = desk.path / "p/problem.xml"
    xml.write_text(xml.read_text().replace('main.py" type="python.3', f'main.cpp" type="{kind}'))
    (desk.path / "p/solutions/main.py").rename(desk.path / "p/solutions/main.cpp")


@pytest.mark.parametrize(
    ("kind", "standard"),
    [
        ("cpp.g++", "c++98"),
        ("cpp.g++11", "c++11"),
        ("cpp.ms2017", "c++17"),
        ("cpp.msys2-mingw64-9-g++17", "c++17"),
        ("cpp.gcc11-64-winlibs-g++20", "c++20"),
        ("cpp.gcc14-64-msys2-g++23", "c++23"),
        ("c.gcc", ""),
    ],
)
def test_a_source_has_its_stated_standard(desk, kind, standard):
    with_main(desk, kind, "")
    assert packages.read(desk.path / "p", None).reference.standard == standard


@needs("g++")
@pytest.mark.parametrize(
    ("kind", "condition"), [("cpp.g++14", "== 201402"), ("cpp.gcc14-64-msys2-g++23", "> 202002")]
)
def test_the_standard_is_used_also_after_import(desk, kind, condition):
    program = 'extern "C" int puts(const char*);\nint main() { puts("6"); }\n'
    with_main(desk, kind, f'static_assert(__cplusplus {condition}, "");\n{program}')
    assert desk.judge("run", "p").code == 0
    assert desk.judge("import", "p", "--name", "mine", "--json").json["package"] is False
    assert desk.judge("run", "mine").code == 0


def test_a_main_that_does_not_compile_matters_only_to_a_test_without_its_answer(desk):
    tests = '<test method="manual"/><test method="generated" cmd="gen 4"/>'
    package(desk, {"main": "("}, {"tests/01.a": "6\n"}, tests=tests)
    desk.write("my.py", RIGHT)
    assert desk.judge("run", "p", "my.py", "--test", "01").code == 0
    assert desk.judge("run", "p", "my.py").code == 3


def test_the_english_statement_and_its_author_are_found(desk, context):
    listed = "".join(
        f'<statement language="{name}" path="{name}/problem.tex" type="application/x-tex"/>'
        for name in ("russian", "english")
    )
    files = {"russian/problem.tex": "", "english/problem.tex": ""}
    files["english/problem-properties.json"] = '{"authorName": "Ada"}'
    package(desk, {"main": RIGHT}, files, tags=f"<statements>{listed}</statements>")
    problem = packages.read(desk.path / "p", context.cache)
    assert (problem.statement, problem.author) == (desk.path / "p/english/problem.tex", "Ada")
