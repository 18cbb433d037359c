"""Statements made up for these tests, in each form that a user may have them in."""

from pathlib import Path

import pytest

from judge.statements.reading import read_statement

FIXTURES = Path(__file__).with_name("fixtures")


def fixture(name):
    return read_statement((FIXTURES / name).read_text(encoding="utf-8"))


def lines(text):
    return {line.strip() for line in text.replace(";", "\n").splitlines() if line.strip()}


def prose(told, sample, legend="Solve it.", output="Print the answer."):
    return read_statement(
        f"{legend}\n## Input\n{told}\n## Output\n{output}\n```input1\n{sample}\n```\n```output1\n1\n```\n"
    )


def drawn(rows, constraints, sample):
    block = "".join(f"> {row}\n" if row else "\n" for row in rows.split(";"))
    return prose(f"{block}\n## Constraints\n" + constraints.replace(";", "\n"), sample)


def test_markdown_in_atcoders_notation():
    reading = fixture("lanterns.md")
    assert reading.input == "N Q\nA[N]\nN-1 lines: u v\nQ lines: 1 k x | 2 k\n"
    assert lines(reading.constraints) == lines(
        "2 <= N <= 2*10^5; 1 <= Q <= 10^5; 0 <= A, x < 2^30; 1 <= u < v <= N; 1 <= k <= N; tree(N, u, v)"
    )
    assert reading.unread == ("No square is darker than its neighbours.",)
    assert reading[:3] == ("Lanterns", 3, 1 << 30)
    assert (reading.tolerance, reading.ignores_case, reading.needs_checker) == (1e-6, False, "")


def test_a_saved_page_in_prose():
    reading = fixture("shelves.html")
    assert reading.input == "t\nt cases:\n  n\n  h[n]\n  s\n"
    assert lines(reading.constraints) == lines(
        "1 <= t <= 10^4; 1 <= n <= 2*10^5; distinct(h); 1 <= h <= 10^9; s in [<>]; len(s) == n; sum(n) <= 2*10^5"
    )
    assert reading.samples == (("2\n1\n7\n<\n3\n4 9 2\n>><\n", "YES\nNO\n"),)
    assert reading.unread == ("It is guaranteed that she can finish.",)
    assert reading[:3] == ("Shelves", 1.5, 512 << 20) and reading.ignores_case


def test_text_copied_from_katex():
    reading = fixture("ropes.katex.txt")
    assert reading.input == "N M\nA[N-1]\nM lines: u v\nS\n"
    assert lines(reading.constraints) == lines(
        "2 <= N <= 2*10^5; 0 <= M <= min(10^5, ((N*(N-1))/2)); 1 <= A <= 10^9; 1 <= u, v <= N; u != v; S in [ox]; len(S) == N"
    )
    assert reading.samples == (("3 1\n5 5\n1 2\noxo\n", "5\n"),)
    assert reading.unread == ()


def test_text_copied_from_mathjax_has_its_powers_restored():
    reading = fixture("tickets.mathjax.txt")
    assert reading.input == "n k\na[n]\n"
    assert reading.constraints == "1 <= k <= n <= 2*10^5\n-10^9 <= a <= 10^9\n"
    assert reading.unread == ()
    assert "print any" in reading.needs_checker


@pytest.mark.parametrize(
    "told",
    [
        "The first line contains nn (1≤n≤1041≤n≤104).",
        "The first line contains 𝑛\nn\n (1≤𝑛≤104\n1\n≤\nn\n≤\n10\n4\n).",
        "The first line contains n (1 ≤ n ≤ 10⁴).",
        "The first line contains n (1 \\le n \\le 10^4).",
    ],
)
def test_other_copies_of_a_formula(told):
    reading = read_statement(f"Input\n{told}\nOutput\nPrint it.\nExample\nInput\n7\nOutput\n7\n")
    assert (reading.input, reading.constraints) == ("n\n", "1 <= n <= 10^4\n")


def test_chinese_gives_its_formulas_but_not_those_of_a_subtask():
    reading = fixture("stones.zh.md")
    assert reading.input == "n m\na[n]\nm lines: l r\n"
    assert reading.constraints == "1 <= n, m <= 10^5\n1 <= a <= 10^9\n1 <= l <= r <= n\n"
    assert "保证石子总数为偶数。" in reading.unread


def test_korean_with_no_markup():
    reading = fixture("apples.ko.txt")
    assert (reading.input, reading.constraints) == (
        "N\nA[N]\n",
        "1 <= N <= 100000\n0 <= A <= 1000\n",
    )
    assert reading[1:4] == (2, 128 << 20, (("3\n4 0 9\n", "13\n"),))
    assert any("not in English" in sentence for sentence in reading.unread)


LIST = r"$N$;$A_1$ $\ldots$ $A_N$"
PAIRS = r"$N$;$X_1$ $Y_1$;$:$;$X_N$ $Y_N$"


@pytest.mark.parametrize(
    ("rows", "said", "sample", "expected"),
    [
        (LIST, r"$A_i \neq A_j$ if $i \neq j$", "2\n1 2", "distinct(A)"),
        (LIST, r"$1 \le A_1 < A_2 < \dots < A_N \le 9$", "2\n1 2", "1 <= A <= 9; increasing(A)"),
        (LIST, r"$A_i \le A_{i+1}$ $(1 \le i < N)$", "2\n1 2", "sorted(A)"),
        (
            LIST,
            r"$A$ is a permutation of $(0, 1, \dots, N-1)$.",
            "2\n1 0",
            "0 <= A < N; permutation(A)",
        ),
        (LIST, r"$\sum_{i=1}^{N} A_i = 3$", "2\n1 2", "sum(A) == 3"),
        (LIST, r"$A_1 = 1$", "2\n1 2", "A_{1} = 1"),
        (LIST, r"$A_i \in \lbrace 1, 2 \rbrace$;$N$ is even.", "2\n1 2", "A in {1, 2}; N % 2 == 0"),
        (r"$N$;$P_2$ $\ldots$ $P_N$", r"$1 \le P_i < i$", "3\n1 2", "1 <= P < (i+1)"),
        (PAIRS, r"The pairs $(X_i, Y_i)$ are distinct.", "1\n1 2", "distinct(X, Y)"),
        (PAIRS, r"$1 \le X_i \ne Y_i \le 9$", "1\n1 2", "1 <= X, Y <= 9; X != Y"),
        ("$x_1$ $x_2$", r"$|x_i| \le 5$", "1 2", "abs(x1) <= 5; abs(x2) <= 5"),
        ("$P$", "$P$ is a prime.", "7", "prime(P)"),
        (
            r"$H$ $W$;$S_{1,1}\dots S_{1,W}$;$\vdots$;$S_{H,1}\dots S_{H,W}$",
            "$S_{i,j}$ is `#` or `.`.",
            "1 2\n#.",
            "S in [#.]; len(S) == W",
        ),
    ],
)
def test_constraints_that_are_understood(rows, said, sample, expected):
    reading = drawn(rows, said, sample)
    assert (lines(reading.constraints), reading.unread) == (lines(expected), ())


@pytest.mark.parametrize(
    ("rows", "said", "sample"),
    [
        (PAIRS, r"$X_i \neq Y_j$", "1\n1 2"),
        (PAIRS, "$X_i$ and $Y_i$ are distinct.", "1\n1 2"),
        (PAIRS, "All coordinates are distinct.", "1\n1 2"),
        (LIST, "$A_i$ is not even.", "1\n1"),
        (LIST, "There exists $i$ such that $A_i = 1$.", "1\n1"),
        (LIST, r"$A_i \equiv N \pmod 2$", "1\n1"),
        (LIST, r"$A_i \le 0$", "1\n1"),
        (LIST, r"$\sum_{i=2}^{N} A_i = 1$", "1\n1"),
        (LIST, "$A$ contains $N$.", "1\n1"),
        (LIST, "The input is valid.", "1\n1"),
        (
            r"$N$;$A_{1,1}\ \dots A_{1,N}$;$:$;$A_{N,1}\ \dots A_{N,N}$",
            "All $A_{i,j}$ are distinct.",
            "1\n1",
        ),
    ],
)
def test_constraints_that_are_not_are_listed_and_left_out(rows, said, sample):
    reading = drawn(rows, said, sample)
    assert reading.input
    assert len(reading.unread) == 1
    assert "distinct" not in reading.constraints and "%" not in reading.constraints


N = r"The first line contains an integer $n$ ($2 \le n \le 9$). "
ARRAY = N + r"The second line contains $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le n$)"
EDGES = (
    r"The first line contains two integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ "
    r"lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). "
)
TREE = (
    N
    + r"Each of the next $n-1$ lines contains two integers $u_i$, $v_i$ ($1 \le u_i, v_i \le n$). "
)


@pytest.mark.parametrize(
    ("told", "sample", "expected"),
    [
        (ARRAY + " — the permutation.", "2\n2 1", "permutation(a)"),
        (TREE + "It is guaranteed that the edges form a tree.", "2\n2 1", "tree(n, u, v)"),
        (
            EDGES + "The graph is connected and has no loops or multiple edges.",
            "3 2\n1 2\n2 3",
            "graph(n, u, v); connected(n, u, v)",
        ),
        (
            N + r"The next line contains two integers $a$ and $b$ ($1 \le a$, $b \le n$).",
            "2\n2 1",
            "1 <= a, b <= n",
        ),
        (
            N + "The next line contains a binary string $s$ of length $n$.",
            "2\n01",
            "s in [01]; len(s) == n",
        ),
        (
            N + "The next line contains $n$ integers, not exceeding $5$ in absolute value.",
            "2\n1 -1",
            "abs(a) <= 5",
        ),
    ],
)
def test_prose_that_is_understood(told, sample, expected):
    reading = prose(told, sample)
    assert lines(expected) <= lines(reading.constraints)
    assert (reading.obstacle, reading.unread) == ("", ())


@pytest.mark.parametrize(
    ("legend", "told", "sample", "word"),
    [
        ("Solve it.", ARRAY + " — the parents of the vertices.", "2\n2 1", "parents"),
        ("Solve it.", ARRAY + " — the weights, no two of them alike.", "2\n2 1", "alike"),
        ("Solve it.", ARRAY + ". The weights can be balanced.", "2\n2 1", "balanced"),
        ("Solve it.", ARRAY + ", the last being $1$.", "2\n2 1", "last being"),
        ("Solve it.", ARRAY + ", which add up to $3$.", "2\n2 1", "add up"),
        ("Solve it.", ARRAY + ". Here $a_1$ is the maximum.", "2\n2 1", "maximum"),
        ("All the weights are different.", ARRAY + ".", "2\n2 1", "different"),
        ("You may assume that a way exists.", ARRAY + ".", "2\n2 1", "assume"),
        ("One can get from any town to any other.", EDGES, "3 2\n1 2\n2 3", "any town"),
        ("Solve it.", TREE, "2\n2 1", "tree"),
        (
            "Solve it.",
            r"The first line contains $n$ ($n \le 9$). The next line contains $n$ integers $a_i$ ($1 \le a_i \le 9$).",
            "1\n1",
            "lower bound",
        ),
        (
            "Solve it.",
            N
            + "The next line contains a string $s$ of length $n$, of the first $n$ lowercase letters.",
            "2\nab",
            "first n",
        ),
        (
            "Solve it.",
            N + "The next line contains a string $s$ of $n$ digits, without leading zeros.",
            "2\n10",
            "leading",
        ),
    ],
)
def test_a_promise_that_is_not_kept_is_listed(legend, told, sample, word):
    reading = prose(told, sample, legend)
    assert reading.input
    assert word in " ".join(reading.unread)


def test_a_promise_in_the_output_section_is_listed():
    promise = "It is guaranteed that the answer exists."
    assert prose(N, "2", output=f"Print it. {promise}").unread == (promise,)


@pytest.mark.parametrize(
    "output",
    [
        "Output either any fitting word or `-1`.",
        "If there are several best routes, take any one of them.",
        "The next rows hold the board, any of the possible answers.",
        "There is no need to minimize their count.",
        "Construct such a fence.",
        "Print a valid schedule.",
        "Output your moves, one to a line.",
        "Print the cells in the order of doing the operations.",
        "If a route exists, print `YES` and then its towns.",
        'Print "Yes" (without quotes) on the first line. Then print the colours.',
    ],
)
def test_a_task_with_several_answers_needs_a_checker(output):
    said = prose(N, "2", output=output).needs_checker
    assert said and output.startswith(said)


@pytest.mark.parametrize(
    ("legend", "output"),
    [
        ("She does the operations in order.", "Print the number of moves."),
        ("If there are several coins, lift any one of them and flip it.", "Print the score."),
        ("Solve it.", "If a route exists, print `YES` and `NO` otherwise."),
        ("Construct a fence.", "Print the lexicographically smallest one."),
        ("Solve it.", "Print `YES` and the towns. The route is unique."),
    ],
)
def test_a_task_with_one_answer_needs_no_checker(legend, output):
    assert prose(N, "2", legend, output).needs_checker == ""


def test_a_format_that_a_sample_breaks_is_not_offered():
    reading = prose(ARRAY + ".", "3\n1 2\nx y z w\n5")
    assert reading.input is None and len(reading.unread) == 2


def test_a_missing_bound_is_not_guessed():
    reading = prose(N + "The second line contains $n$ integers.", "2\n1 2")
    assert reading.constraints == "2 <= n <= 9\n"
    assert "a has no bounds" in reading.obstacle


def test_the_samples_of_an_interactive_problem_are_no_tests():
    reading = prose(N, "2", "This is an interactive problem.")
    assert (reading.interactive, reading.input, reading.samples) == (True, None, ())


def test_no_break_spaces_are_spaces():
    text = (FIXTURES / "ropes.katex.txt").read_text(encoding="utf-8")
    assert read_statement(text.replace(" ", "\N{NO-BREAK SPACE}")) == read_statement(text)


def test_other_outputs_in_an_explanation_leave_the_answers_whole():
    blocks = [("input1", 2), ("output1", 4), ("output1", 5), ("input2", 3), ("output2", 6)]
    text = "".join(f"```{label}\n{value}\n```\n" for label, value in blocks)
    reading = read_statement(f"Solve it.\n## Input\n{N}\n## Output\nPrint it.\n{text}")
    assert reading.samples == (("2\n", "4\n"), ("3\n", "6\n"))


def test_a_formula_outweighs_the_word_positive():
    told = (
        r"The first line contains two positive integers $k, n$ ($1 \le k \le 9$, $0 \le n \le 9$)."
    )
    assert lines(prose(told, "2 3").constraints) == lines("1 <= k <= 9; 0 <= n <= 9")
