import zipfile

import pytest

from judge.formats import loose
from judge.model.errors import ConfigError
from judge.programs.cache import Cache

DOUBLE = "print(2 * int(input()))\n"


@pytest.fixture
def cache(tmp_path_factory):
    return Cache.open(tmp_path_factory.mktemp("cache"))


def pairs(found):
    return [(test.read_input(), test.read_answer()) for test in found.tests]


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(
    ("input", "answer"),
    [
        ("test/sample-{}.in", "test/sample-{}.out"),
        ("in/case_{}.txt", "out/case_{}.txt"),
        ("in/{}", "out/{}"),
        ("in/{}.in", "out/{}.out"),
        ("{}.in", "{}.out"),
        ("{}.in", "{}.ans"),
        ("I.{}", "O.{}"),
        ("tests/{:02}", "tests/{:02}.a"),
        ("game{:03}.in", "game{:03}.ans"),
        ("a.2.{}.in", "a.2.{}.out"),
        ("a.in.{}", "a.out.{}"),
        ("input{}.txt", "output{}.txt"),
        ("input/input{:02}.txt", "output/output{:02}.txt"),
        ("in{}", "out{}"),
        ("A.{}.IN", "A.{}.OUT"),
        ("{:02}/SUM.INP", "{:02}/SUM.OUT"),
        ("Test{}/sum.inp", "Test{}/Sum.Out"),
        ("{}.input", "{}.output"),
    ],
)
def test_every_naming_is_read_in_natural_order(desk, cache, input, answer, packed):
    contents = {".hidden.in": "0\n", "1.in~": "0\n", "README.md": ""}
    for n in (10, 2, 1):
        contents |= {input.format(n): f"{n}\n", answer.format(n): f"{2 * n}\n"}
    path = desk.path / ("all.zip" if packed else "all")
    if packed:
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in contents.items():
                archive.writestr(name, text)
    else:
        desk.files({f"all/{name}": text for name, text in contents.items()})
    found = loose.read(path, cache)
    assert pairs(found) == [(b"1\n", b"2\n"), (b"2\n", b"4\n"), (b"10\n", b"20\n")]
    assert ["'input_file: " in note for note in found.notes] == [True] * ("sum" in input.lower())


def test_an_answer_may_be_missing_and_a_stray_one_is_named(desk, cache):
    desk.files({"t/1.in": "1\n", "t/2.out": "4\n"})
    found = loose.read(desk.path / "t", cache)
    assert pairs(found) == [(b"1\n", None)]
    assert "2.out has no input" in found.notes[0]


def test_a_folder_without_tests_says_how_to_name_them(desk, cache):
    desk.write("t/notes.txt")
    with pytest.raises(ConfigError, match=r"holds no tests.*1\.in"):
        loose.read(desk.path / "t", cache)


def test_dmoj_lists_its_tests_and_what_is_not_used(desk, cache):
    desk.write(
        "p/init.yml",
        """
        archive: data.zip
        checker: floats
        test_cases:
          - {in: z.txt, out: zz.txt, points: 5}
          - points: 10
            batched: [{in: a.txt, out: aa.txt}]
        """,
    )
    with zipfile.ZipFile(desk.path / "p/data.zip", "w") as archive:
        for name in ("z", "zz", "a", "aa"):
            archive.writestr(f"{name}.txt", f"{name}\n")
    found = loose.read(desk.path / "p", cache)
    assert pairs(found) == [(b"z\n", b"zz\n"), (b"a\n", b"aa\n")]
    assert "points, checker" in found.notes[0]


def test_dmoj_guesses_from_its_archive_whatever_the_names_around_the_numbers(desk, cache):
    desk.write("p/init.yml", "archive: data.zip\n")
    with zipfile.ZipFile(desk.path / "p/data.zip", "w") as archive:
        for batch, case in ((2, 1), (1, 10), (1, 2)):
            archive.writestr(f"inp_sum_{batch}_{case}.dat", f"{batch} {case}\n")
            archive.writestr(f"outp_sum_{batch}_{case}.dat", f"{batch + case}\n")
    found = loose.read(desk.path / "p", cache)
    assert pairs(found) == [(b"1 2\n", b"3\n"), (b"1 10\n", b"11\n"), (b"2 1\n", b"3\n")]


def test_dmoj_names_the_line_of_a_missing_file(desk, cache):
    desk.write("p/init.yml", "test_cases:\n  - {in: gone.in}\n")
    with pytest.raises(ConfigError, match=r"init\.yml:2: there is no file gone\.in"):
        loose.read(desk.path / "p", cache)


def test_luogu_brings_its_checker(desk, cache):
    desk.files({"t/a1.in": "1\n", "t/a1.out": "2\n", "t/checker.cpp": ""})
    assert loose.read(desk.path / "t", cache).checker.path.name == "checker.cpp"


def test_a_solution_takes_only_its_own_tests_from_a_contest_folder(desk):
    desk.files(dict.fromkeys(("a.py", "b.py", "a1.in", "a1.out", "b1.in", "b1.out"), "1\n"))
    assert [test.name for test in loose.beside(desk.path / "a.py")] == ["a1"]


def test_a_zip_saved_on_windows_is_judged(desk):
    desk.write("double.py", DOUBLE)
    with zipfile.ZipFile(desk.path / "tests.zip", "w") as archive:
        for n in (10, 9):
            archive.writestr(f"data\\{n}.in", f"{n}\r\n")
            archive.writestr(f"data\\{n}.out", "18\r\n")
    result = desk.judge("run", "double.py", "--tests", "tests.zip", "--json")
    tests = [(test["name"], test["verdict"]) for test in result.solution["tests"]]
    assert (result.code, tests) == (1, [("9", "AC"), ("10", "WA")])


@pytest.mark.parametrize(
    ("input", "answer", "left_over"),
    [
        ("input.txt", "expected.txt", "output.txt"),
        ("input.txt", "expected_output.txt", "output.txt"),
        ("input1.txt", "answer1.txt", "output1.txt"),
        ("in.txt", "ans.txt", "out.txt"),
        ("a_input.txt", "a_expected.txt", "a_output.txt"),
        ("1.in", "1.ans", "1.out"),
        ("1.in", "1.ok", "1.out"),
        ("1.in", "1.expected", "1.out"),
        ("in/1.txt", "expected/1.txt", "out/1.txt"),
        ("in/1.in", "out/1.out", "in/1.out"),
    ],
)
def test_a_left_over_output_is_not_the_answer(desk, cache, monkeypatch, input, answer, left_over):
    monkeypatch.chdir(desk.path)
    desk.files({input: "1\n", answer: "2\n", left_over: "3\n", "my.py": ""})
    found, beside = loose.read(desk.path, cache), loose.beside(desk.path / "my.py")
    assert pairs(found) == [(b"1\n", b"2\n")] and beside == found.tests
    note = f"{answer} is the answer, not {left_over}"
    assert found.notes == loose.notes_beside(desk.path / "my.py", beside) == (note,)


@pytest.mark.parametrize(
    ("input", "output", "source"),
    [("input.txt", "output.txt", ""), ("milk.in", "milk.out", "# open('milk.out', 'w')")],
)
def test_an_answer_that_the_solution_may_have_written_is_named(desk, input, output, source):
    desk.files({input: "1\n", output: "2\n", "my.py": DOUBLE + source})
    assert f"{output} is taken for the answer" in desk.judge("run", "my.py").err


@pytest.mark.parametrize(
    ("file", "text", "title", "limits", "unused"),
    [
        ("task.yaml", "time_limit: 0.5\nmemory_limit: 64\ninfile: a", "CMS", (0.5, 64), "infile"),
        ("info.toml", "timelimit = 5.0\n[[tests]]", "Library Checker", (5, 256), "tests"),
        (
            "config.yml",
            "time_limit: 500\nmemory_limit: 65536\nscores:",
            "Sinol",
            (0.5, 64),
            "scores",
        ),
        ("problem.conf", "n_tests 1\r\ntime_limit 3\r\n", "UOJ", (3, 256), "n_tests"),
        ("problem.json", '{"code": "a",\n\t"time_limit": 3}', "TPS", (3, 256), "code"),
        ("task.yaml", "time_limit: soon", "CMS", (2, 256), "time_limit"),
    ],
)
def test_another_systems_task_is_named(desk, cache, file, text, title, limits, unused):
    desk.write(f"t/{file}", text)
    with pytest.raises(ConfigError, match=f"{title}.* no stored tests"):
        loose.as_problem(desk.path / "t", "t", cache)
    desk.files({"t/in/1.in": "1\n", "t/out/1.out": "2\n"})
    problem = loose.as_problem(desk.path / "t", "t", cache)
    assert (problem.limits.time, problem.limits.memory >> 20) == limits
    assert title in problem.notes[0] and problem.notes[0].endswith(f"Not used: {unused}")
    assert "time" in loose.read(desk.path / "t", cache).notes[0].partition("Not used")[2]
