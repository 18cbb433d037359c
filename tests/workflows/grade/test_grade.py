import csv
import io
import itertools
import re

import pytest
from support import needs

from judge.model import results
from judge.model.errors import ConfigError
from judge.model.outcome import Doubt
from judge.model.verdict import Verdict
from judge.process import confine
from judge.report import documents, html
from judge.report.grade import as_csv, lines
from judge.workflows.events import Progress
from judge.workflows.grade.result import Cell, GradeResult, PersonRow
from judge.workflows.grade.table import grade
from judge.workflows.problem.options import Options

PROBLEMS = """
    problems:
      sum:
        tests: data
        subtasks:
          small: {points: 30, tests: "1"}
          large: {points: 70, tests: "2"}
      echo:
        samples: [{input: "7", output: "7"}]
"""
DATA = {"data/1.in": "1 2", "data/1.ans": "3", "data/2.in": "50 60", "data/2.ans": "110"}
SUM = "read a b; echo $((a + b))"
SMALL_SUM = "read a b; echo $(((a + b) % 100))"
ECHO = "read a; echo $a"


@pytest.fixture(autouse=True)
def problems(desk):
    desk.files({"problems.yaml": PROBLEMS, **DATA})


def graded(context, *chosen, folder="class", rejudge=False, **options):
    return grade(context, folder, chosen, Options(**options), rejudge)


def labels(result):
    return {row.person: [cell.label for cell in row.cells] for row in result.rows}


def test_the_table_in_every_form(desk):
    desk.files(
        {
            "class/ann/SUM.SH": SUM,
            "class/ann/sum.in": "not a solution",
            "class/ann/round 1/Echo.sh": ECHO,
            "class/<b>ob/sum.sh": SMALL_SUM,
            "class/<b>ob/echo.pas": "begin end.",
            "class/cy/sum.sh": SUM,
            "class/cy/sum.py": "",
            "class/cy/task2.sh": ECHO,
            "class/cy/notes.sh": "true",
            "class/di/sum.py": "def (",
            "class/di/echo.py": "#!/usr/bin/python2\nprint 7",
            "class/.git/sum.sh": SUM,
        }
    )
    result = desk.judge("grade", "class", "--csv", "marks.csv", "--html", "marks.html")
    assert result.code == 4, result
    rows = [
        ["<b>ob", "WA", "30", "skipped", "0", "30"],
        ["ann", "AC", "100", "AC", "100", "200"],
        ["cy", "ambiguous", "0", "AC", "100", "100"],
        ["di", "CE", "0", "skipped", "0", "0"],
    ]
    sheet = list(csv.reader(io.StringIO((desk.path / "marks.csv").read_text("utf-8-sig"))))
    assert [bool(row.pop()) for row in sheet] == [True, True, False, True, True]
    assert sheet == [
        ["person", "sum verdict", "sum points", "echo verdict", "echo points", "total"],
        *rows,
    ]
    assert re.search(r"(?m)^<b>ob +WA +30 +skipped +30\?$", result.out)
    for remark in ("echo.pas is in no known", "keep one of", "notes.sh", "SyntaxError", "Python 2"):
        assert remark in result.out

    page = (desk.path / "marks.html").read_text()
    assert "<b>ob" not in page and "&lt;b&gt;ob" in page
    sections = dict(
        re.findall(r'(?s)<section class="mark" id="(.*?)">(.*?)(?=class="mark"|$)', page)
    )
    assert "50 60" in sections["c1-1"] and "expected &#39;110&#39;" in sections["c1-1"]
    assert all(f'id="{target}"' in page for target in re.findall(r'href="#(.*?)"', page))

    document = desk.judge("grade", "class", "--json").json
    assert (document["problems"], document["tests_run"]) == (["sum", "echo"], 0)
    assert [person["total"] for person in document["people"]] == [30, 200, 100, 0]
    cell = document["people"][0]["cells"][0]
    assert (cell["status"], cell["verdict"], cell["points"]) == ("judged", "WA", 30)
    assert [test["verdict"] for test in cell["solution"]["tests"]] == ["AC", "WA"]


def test_names_stay_text_in_a_spreadsheet():
    risky = ["=1+1", "+x", "-x", "@x", " =x", "\uff1dx", "007", "1e5", "3-4", "TRUE", "May 5"]
    plain = ["May", "Zoë", "2024 Li", 'a,"b"', "x;=1"]
    rows = tuple(PersonRow(name, (Cell("=p", "missing"),)) for name in [*risky, *plain, "a\n\x1b"])
    sheet = as_csv(GradeResult("class", ("=p",), rows, 0, 0)).decode("utf-8-sig")
    header, *body = csv.reader(io.StringIO(sheet))
    assert header[1] == "'=p verdict"
    assert [row[0] for row in body] == [*(f"'{name}" for name in risky), *plain, "a\\n\\x1b"]


def test_only_what_has_changed_is_judged_again(desk, context):
    def again(**options):
        result = graded(context, "sum", **options)
        return result.tests_run, [row.total for row in result.rows]

    desk.files({"class/ann/sum.sh": SUM, "class/bob/sum.py": "from lib import *"})
    desk.write("class/bob/lib.py", "print(3)")
    assert again() == (4, [100, 30])
    desk.files({"class/ann/sum.sh": SUM, **DATA})
    assert again() == (0, [100, 30])
    desk.write("class/bob/lib.py", "print(110)")
    assert again() == (2, [100, 70])
    desk.write("data/2.ans", "111")
    assert again() == (2, [30, 0])
    desk.write("problems.yaml", PROBLEMS.replace("points: 30", "points: 20"))
    assert again() == (0, [20, 0])
    assert again(time_limit=3) == (4, [20, 0])
    assert again(rejudge=True) == (4, [20, 0])
    desk.write(
        "problems.yaml", PROBLEMS.replace("tests: data", "tests: data\n        checker: c.py")
    )
    desk.write("c.py", "def check(input, output):\n    output.int()")
    assert again() == (4, [100, 100])
    desk.write(
        "c.py", "from judge import Reject\ndef check(input, output):\n    raise Reject('no')"
    )
    assert again() == (4, [0, 0])


def test_a_missing_library_is_not_remembered(desk, context):
    desk.write("class/ann/echo.py", "import not_installed_yet")
    assert [graded(context, "echo").tests_run for _ in range(2)] == [1, 1]


def test_an_interrupted_run_resumes(desk, context):
    desk.files({f"class/{name}/sum.sh": SUM for name in ("ann", "bob", "cy")})

    def interrupt(event):
        if isinstance(event, Progress) and "bob" in event.label:
            raise KeyboardInterrupt

    context.listener = interrupt
    with pytest.raises(KeyboardInterrupt):
        graded(context, "sum")
    context.listener = lambda _: None
    result = graded(context, "sum")
    assert (result.tests_reused, result.tests_run) == (3, 3)
    assert [row.total for row in result.rows] == [100] * 3


def in_steps(desk, solutions):
    """A language whose compiler runs `build`, and whose programs run `run`. `await NAME` fails
    unless a file of that name appears."""
    desk.write(
        "problems.yaml",
        """
        languages:
          steps:
            extensions: .steps
            compile: bash steps.sh {source} build
            run: bash HOME/steps.sh {source} run
        problems:
          echo:
            samples: [{input: "7", output: "7"}]
        """.replace("HOME", str(desk.path)),
    )
    desk.write(
        "steps.sh",
        f"""
        set -e
        source "$1"
        cd {desk.write("marks/none").parent}
        await() {{ for _ in $(seq 2000); do [ -e $1 ] && return; sleep 0.05; done; return 1; }}
        $2
        echo 7
        """,
    )
    for name, (build, run) in solutions.items():
        text = f"# {name}\nbuild() {{ {build}; }}\nrun() {{ {run}; }}\n"
        desk.write(f"class/{name}/echo.steps", text)


def test_builds_and_tests_overlap(desk):
    """Ann's build ends only during Bob's test, and that ends only after her test."""
    ann = ("await bob-runs", "mkdir ann-ran")
    in_steps(desk, {"ann": ann, "bob": (":", "mkdir bob-runs; await ann-ran")})
    result = desk.judge("grade", "class", "-j", 2, "-t", "200s", "--no-confine", "--json")
    assert [person["total"] for person in result.json["people"]] == [100, 100], result


@pytest.mark.parametrize("cores", [1, 2])
def test_builds_and_tests_together_never_outnumber_the_cores(desk, cores):
    step = "echo 1 >>log; sleep 0.1; echo -1 >>log"
    in_steps(desk, dict.fromkeys(("ann", "bob", "cy", "di"), (step, step)))
    result = desk.judge("grade", "class", "-j", cores, "-t", "200s", "--no-confine", "--json")
    assert [person["total"] for person in result.json["people"]] == [100] * 4, result
    changes = map(int, (desk.path / "marks/log").read_text().split())
    assert max(itertools.accumulate(changes)) <= cores


SCORED = {
    "problems.yaml": "problems: {pick: {objective: max, tests: picks, checker: score.py}}",
    "score.py": "def check(input, output):\n    return output.int(0, input.int())",
    "picks/1.in": "40",
    "picks/2.in": "300",
    "class/ann/pick.sh": "echo 20",
    "class/bob/pick.sh": "echo 60",
    "class/cy/pick.sh": "read n; echo $((n / 10))",
    "class/di/pick.py": "def (",
}


def test_scores_count_against_the_best_in_the_class(desk):
    desk.files(SCORED)
    result = desk.judge("grade", "class", "--csv", "marks.csv", "--html", "marks.html")
    assert (result.code, result.err) == (0, ""), result
    assert re.search(r"(?m)^ann +AC +66.67 +66.67\nbob +WA +50 +50$", result.out)
    assert "pick: 100 points for the class's best score on every test" in result.out
    assert '"cy","AC",35,35' in (desk.path / "marks.csv").read_text()
    page = (desk.path / "marks.html").read_text()
    assert "Total score 40 · 66.667%" in page and "<th>2<td>20<td>60<td>33.333%" in page

    document = desk.judge("grade", "class", "--json").json
    assert document["tests_run"] == 0
    assert [person["total"] for person in document["people"]] == [66.67, 50, 35, 0]
    assert not (desk.path / "best-scores").exists()
    files = [f"class/{name}/pick.sh" for name in ("ann", "bob", "cy")]
    for person, run in zip(
        document["people"], desk.judge("run", "pick", *files, "--json").json["solutions"]
    ):
        graded = person["cells"][0]["solution"]
        assert (graded["score"], graded["relative"]) == (run["score"], run["relative"])
        assert [test["best"] for test in graded["tests"]] == [20, 60]


def test_a_new_or_withdrawn_best_changes_the_points_of_remembered_results(desk, context):
    def again():
        result = graded(context)
        return result.tests_run, [row.total for row in result.rows]

    desk.files(SCORED)
    assert again() == (6, [66.67, 50, 35, 0])
    best = desk.write("class/al/pick.sh", ECHO)
    assert again() == (2, [100, 28.33, 10, 10, 0])
    assert desk.judge("run", "pick", best).code == 0
    best.unlink()
    assert again() == (0, [0, 66.67, 50, 35, 0])


def test_time_outs_skip_no_scored_test(desk, context):
    desk.files({**SCORED, **{f"picks/{n}.in": "1" for n in (1, 2, 3)}, "picks/4.in": "999"})
    desk.write("class/ed/pick.sh", "read n; while ((n == 1 && SECONDS < 60)); do :; done; echo $n")
    assert graded(context, time_limit=0.2).rows[-1].total == 25


@pytest.mark.skipif(not confine.landlock_version(), reason="needs Landlock")
def test_a_program_cannot_read_another(desk, context):
    desk.files({"class/ann/sum.sh": SUM, "kept/sum.sh": SUM, "class/fay/notes.txt": ""})
    for name, copied in (("bob", "class/ann/sum.sh"), ("cy", "kept/sum.sh")):
        desk.write(f"class/{name}/sum.sh", f". {desk.path / copied}")
    (desk.path / "class/fay/sum.sh").symlink_to("../ann/sum.sh")
    desk.write("class/di/notes.txt")
    (desk.path / "class/di/sum.sh").symlink_to(desk.path / "kept/sum.sh")
    expected = {"ann": ["AC"], "bob": ["RE"], "cy": ["RE"], "di": ["AC"], "fay": ["skipped"]}
    assert labels(graded(context, "sum")) == expected
    assert labels(graded(context, "sum", confine=False)) == expected | {"bob": ["AC"], "cy": ["AC"]}


@needs("gcc")
def test_a_program_cannot_include_another(desk, context):
    program = 'int puts(const char *); int main() { puts("7"); }'
    staged = context.cache.store("another's build", "echo.c", program.encode(), {}).folder
    desk.files(
        {
            "class/ann/echo.c": '#include "own.h"\n#if 0\n#include "../bob/echo.c"\n#endif',
            "class/ann/own.h": program,
            "class/bob/echo.c": '#include "../ann/own.h"',
            "class/cy/echo.c": "#define TEXT(x) #x\n#include TEXT(../ann/own.h)",
            "class/di/echo.c": f'#include "{staged}/echo.c"',
            "class/ed/echo.c": f'asm(".data; .incbin \\"{desk.path}/class/ann/own.h\\"; .text");{program}',
            "class/fay/echo.c": '#include "testlib.h"',
        }
    )
    result = graded(context, "echo")
    assert [cell.label for cell in result.cells] == ["AC", "CE", "CE", "CE", "CE", "skipped"]
    assert all("not its author's to read" in cell.message for cell in result.cells[1:5])


def test_a_broken_problem_spoils_only_its_own_cells(desk):
    desk.files(
        {
            "problems.yaml": """
                problems:
                  sum: {tests: data, checker: checkers/sum.py}
                  echo: {generator: checkers/gen.sh, reference: checkers/gen.sh}
            """,
            "checkers/sum.py": """
                import os
                def check(input, output):
                    if output.int() == 0:
                        os._exit(1)
            """,
            "checkers/gen.sh": "exit 1",
            "ann/sum.sh": "echo 0",
            "ann/echo.sh": ECHO,
            "bob/sum.sh": SUM,
        }
    )
    result = desk.judge("grade", ".", "--json", "-j", 2)
    assert result.code == 3, result
    people = result.json["people"]
    verdicts = {one["name"]: [cell["verdict"] for cell in one["cells"]] for one in people}
    assert verdicts == {"ann": ["JE", "JE"], "bob": ["AC", None]}


def test_mistakes_name_their_remedy(desk, context):
    desk.write("class/sum.sh", SUM)
    with pytest.raises(ConfigError, match=r"lay them out as class/PERSON/sum\.cpp"):
        graded(context)
    with pytest.raises(ConfigError, match="is not a folder"):
        graded(context, folder="class/sum.sh")
    desk.files({"problems.yaml": "problems: {sum: {}}", "class/ann/sum.sh": SUM})
    with pytest.raises(ConfigError, match="problem sum: there are no tests"):
        graded(context)


def test_a_script_may_open_its_own_files_by_any_name(desk, context):
    reads = "import os\nprint(open(os.path.dirname(__file__) + '/k%d.txt' % 1).read())"
    desk.files({"class/ann/echo.py": reads, "class/ann/k1.txt": "7"})
    assert labels(graded(context, "echo")) == {"ann": ["AC"]}
    desk.write("class/ann/k1.txt", "88")
    assert labels(graded(context, "echo")) == {"ann": ["WA"]}


def test_a_file_in_no_persons_folder_is_named(desk):
    desk.files({"class/ann/echo.sh": ECHO, "class/carl_echo.py": "", "class/list.txt": ""})
    assert "in no person's folder: class/carl_echo.py\n" in desk.judge("grade", "class").out


def test_no_mark_until_the_reference_has_answered_every_test(desk):
    desk.files(
        {
            "problems.yaml": "problems: {echo: {tests: t, reference: slow.sh, program_time_limit: 1s}}",
            "slow.sh": "read a; while ((a > 9 && SECONDS < 30)); do :; done; echo $a",
            "t/small.in": "7",
            "t/large.in": "7" * 9 + " " * 999,
            "class/ann/echo.sh": ECHO,
        }
    )
    result = desk.judge("grade", "class", "--json", "--csv", "marks.csv")
    assert result.code == 3 and "there is no answer to large;" in result.json["error"], result
    (ann,) = result.json["people"]
    assert (ann["total"], ann["cells"][0]["points"]) == (None, None)
    assert '"ann","JE","",""' in (desk.path / "marks.csv").read_text()


def test_a_test_with_no_answer_leaves_open_only_what_it_could_change(desk, context):
    (desk.path / "data/1.ans").unlink()
    desk.files({"class/ann/sum.sh": SUM, "class/bob/sum.sh": SMALL_SUM})
    result = graded(context, "sum")
    assert (labels(result), result.outcome) == ({"ann": ["AC?"], "bob": ["WA?"]}, "undecided")
    desk.write("problems.yaml", "problems: {sum: {tests: data}}")
    assert [row.total for row in graded(context).rows] == [None, 0]


def test_a_doubtful_failure_is_undecided_in_every_form():
    doubt = Doubt("comparison", "only the case differs", "name a comparison")
    doubtful = results.TestResult("1", Verdict.WA, doubt=doubt)

    def row(person, *tests):
        solution = results.SolutionResult("p.py", Verdict.WA, False, tests=tests, time_limit=1)
        return PersonRow(person, (Cell("p", "judged", ("p.py",), "test 1", solution),))

    rows = row("ann", doubtful), row("bob", doubtful, results.TestResult("2", Verdict.WA))
    result = GradeResult("class", ("p",), rows, 0, 0)
    assert (result.outcome, result._replace(rows=rows[1:]).outcome) == ("undecided", "passed")
    assert result.doubts == (doubt._replace(message="ann: p: only the case differs"),)
    text = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(lines(result)))
    assert re.search(r"ann +WA\? +- +-\nbob +WA +0 +0\n", text)
    assert "undecided ann (p): only the case differs\n  name a comparison" in text
    assert '"ann","WA?","","","p: only the case differs; name a' in as_csv(result).decode()
    assert "Undecided: only the case differs" in html.render(result).decode()
    cells = [one["cells"][0] for one in documents.grade_document(result, [])["people"]]
    assert [(cell["outcome"], cell["points"], cell["doubts"]) for cell in cells] == [
        ("undecided", None, [doubt._asdict()]),
        ("failed", 0, []),
    ]


def test_a_students_own_claim_is_no_score(desk, context):
    desk.files(SCORED | {"problems.yaml": "problems: {pick: {objective: max, tests: picks}}"})
    with pytest.raises(ConfigError, match=r"problem pick: .* nothing gives a score"):
        graded(context)


def test_a_difference_in_letter_case_alone_gets_no_mark(desk):
    desk.write("problems.yaml", "problems: {odd: {samples: [{input: '1', output: 'YES'}]}}")
    desk.write("class/ann/odd.sh", "echo Yes")
    result = desk.judge("grade", "class", "--json")
    assert (result.code, result.json["outcome"]) == (4, "undecided"), result
    (doubt,) = result.json["doubts"]
    assert doubt["message"].startswith("ann: odd: ")
    key = re.match(r"in problems.yaml, set (checker: \S+)", doubt["remedy"])[1]
    desk.write("problems.yaml", (desk.path / "problems.yaml").read_text()[:-2] + f", {key}}}}}")
    assert desk.judge("grade", "class", "--json").json["people"][0]["total"] == 100
