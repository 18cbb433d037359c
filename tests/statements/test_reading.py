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
    assert "not in English" in reading.caveats.guesses[0].text


LIST = r"$N$;$A_1$ $\ldots$ $A_N$"
ROWS = r"$N$;$K_1$ $A_{1,1}$ $\ldots$ $A_{1,K_1}$;$\vdots$;$K_N$ $A_{N,1}$ $\ldots$ $A_{N,K_N}$"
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
        ("$k$", "$k$ is $0$ or $1$.", "1", "k in {0, 1}"),
        ("$S$;$T$", "The lengths of $S$ and $T$ are equal.", "ab\nba", "len(S) == len(T)"),
        (
            LIST,
            "$A_i$ is between $1$ and $N$ or $-1$.",
            "2\n1 -1",
            "-1 <= A <= N; A == -1 or A >= 1",
        ),
        ("$k$", "$k = 0$ or $1$", "1", "k in {0, 1}"),
        (PAIRS, r"$X_i \ne X_j$ or $Y_i \ne Y_j$, if $i \ne j$.", "1\n1 2", "distinct(X, Y)"),
        (PAIRS, r"$(X_i, Y_i) \ne (X_j, Y_j)$ if $(i \ne j)$.", "1\n1 2", "distinct(X, Y)"),
        (ROWS, r"$A_{i,1} < A_{i,2} < \dots < A_{i,K_i}$", "1\n2 1 2", "increasing(A)"),
        (ROWS, r"$A_{i,j} \ne A_{i,k}$ if $j \ne k$.", "1\n2 1 2", "distinct(A)"),
        (LIST, "$A$ contains at least one even number.", "2\n1 2", "1 <= count(A % 2 == 0)"),
        (LIST, r"Not all of $A_1, \dots, A_N$ are $0$.", "2\n1 0", "count(A != 0) >= 1"),
        (PAIRS, "There are at most $3$ rows with $X_i = 2$.", "1\n1 2", "count(X == 2) <= 3"),
        (PAIRS, r"$X_i = 1 \implies Y_i = 2$", "1\n1 2", "if X == 1 then Y == 2"),
        (
            r"$H$ $W$;$S_{1,1}\dots S_{1,W}$;$\vdots$;$S_{H,1}\dots S_{H,W}$",
            "$S_{i,j}$ is `#` or `.`.;$S_{1,1} =$ `#`;There is at least one $(i,j)$ such that $S_{i,j} =$ `.`.",
            "1 2\n#.",
            "S in [#.]; len(S) == W; S_{1,1} = '#'; 1 <= count(S == '.')",
        ),
        (LIST, "There exists $i$ such that $A_i = 1$.", "1\n1", "1 <= count(A == 1)"),
        (PAIRS, "$X_i$ and $Y_i$ are coprime.", "1\n1 2", "gcd(X, Y) == 1"),
        (PAIRS, "$Y_i - X_i$ is not a multiple of $3$.", "1\n1 2", "(Y-X) % 3 != 0"),
        (PAIRS, "$Y_i < 5$ for each $i$ such that $X_i = 1$", "1\n1 2", "if X == 1 then Y < 5"),
        ("$P$ $Q$", "$P$ and $Q$ are different integers.", "1 2", "distinct(P, Q)"),
        ("$P$", "$P$ has two digits after the decimal point.", "1.50", "fixed(P, 2)"),
        ("$S$", r"$|S| = L$;$1 \le L \le 9$", "ab", "1 <= len(S) <= 9"),
        ("$S$", "$S$ is a permutation of `cat`.", "act", "S in [cat]; len(S) == 3; distinct(S)"),
        (
            r"$H$;$r_1$ $r_2$;$S_1$;$\vdots$;$S_H$",
            "$S_i$ consists of `#` and `.`.;$S_{r_1,r_2} =$ `#`",
            "1\n1 2\n.#",
            "S in [#.]; S_{r1,r2} = '#'",
        ),
        (PAIRS, "$X_i + Y_i$ is odd.", "1\n1 2", "(X+Y) % 2 == 1"),
        (PAIRS, "If $X_i = 1$, then $Y_i = 2$.", "1\n1 2", "if X == 1 then Y == 2"),
        (LIST, r"$A_1 + \dots + A_N \le 9$", "2\n1 2", "sum(A) <= 9"),
        (r"$N$;$A_0$ $\ldots$ $A_N$", r"$A_0 \ne 0$", "1\n1 0", "A_{1} != 0"),
        ("$N$", r"$1 \le N < 10^{1000}$", "5", "1 <= N < 10^100"),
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
    assumed = lines(";".join(note.partition(", as in")[0] for note in reading.assumptions))
    assert (lines(reading.constraints) - assumed, reading.unread) == (lines(expected), ())


@pytest.mark.parametrize(
    ("rows", "said", "sample"),
    [
        (PAIRS, r"$X_i \neq Y_j$", "1\n1 2"),
        (PAIRS, "$X_i$ and $Y_i$ are distinct.", "1\n1 2"),
        (PAIRS, "All coordinates are distinct.", "1\n1 2"),
        (LIST, "$A_i$ is not even.", "1\n1"),
        (LIST, "The moves can sort $A$.", "1\n1"),
        (LIST, r"$A_i \equiv N \pmod 2$", "1\n1"),
        (LIST, r"$A_i \le 0$", "1\n1"),
        (LIST, r"$\sum_{i=2}^{N} A_i = 1$", "1\n1"),
        (LIST, "$A$ contains $N$.", "1\n1"),
        (LIST, "The input is valid.", "1\n1"),
        (PAIRS, "No two trips intersect.", "1\n1 1"),
        (
            r"$N$ $S_1$ $S_2$;$A_1$ $\ldots$ $A_N$",
            r"Among $S_1, S_2, A_1, \ldots, A_N$ there are no two equal.",
            "1 2 3\n1",
        ),
        (LIST, "The given list has a unique conforming run.", "1\n1"),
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


def test_a_bound_by_a_name_from_the_story_may_depend_on_any_value():
    (condition,) = drawn(LIST, r"$N \le k$", "1\n1").caveats.unread
    assert (condition.names, condition.keeps) == ((), "")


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
        (
            r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). Each test "
            r"case contains two integers $n$ and $q$ ($1 \le n, q \le 9$). The sum of $n$ over all "
            "test cases and the sum of $q$ over all test cases do not exceed $20$.",
            "1\n2 3",
            "sum(n) <= 20; sum(q) <= 20",
        ),
        (
            N + r"Each of the next $n$ lines contains a pair of distinct integers $u$, $v$ "
            r"($1 \le u, v \le 9$).",
            "2\n1 2\n2 3",
            "u != v",
        ),
        (
            r"First string contains an integer $s_{all}$ ($1 \le s_{all} \le 9$). Next $s_{all}$ "
            r"lines contain $x_{1i}$ and $x_{2i}$ ($0 \le x_{1i} < x_{2i} \le 5$).",
            "1\n1 2",
            "1 <= sall <= 9; 0 <= x1 < x2 <= 5",
        ),
        (
            r"Each of the three lines of the input contains two integers $x_i$ and $y_i$ "
            r"($0 \le x_i, y_i \le 9$). No two points coincide.",
            "1 2\n3 4\n1 4",
            "distinct(x, y)",
        ),
        (
            "The only line contains four positive integers not exceeding $50$.",
            "1 2 3 4",
            "1 <= a; a <= 50",
        ),
        (
            N + "The next line contains a string of $n$ characters, consisting of the characters "
            "`L` and `R`.",
            "2\nLL",
            "s in [LR]",
        ),
        (
            N + "The next line contains a positive integer $x$ of $n$ digits.",
            "2\n10",
            "1 <= x; 10^(n-1) <= x; x < 10^n",
        ),
        (
            "The only line contains the time as `hh:mm`.",
            "09:30",
            "padded(hh, mm, 2); 0 <= mm <= 59",
        ),
        (
            r"The first line contains a string $s$ of length $n$ ($1 \le n \le 9$) of digits. "
            r"The second line contains a string $t$ of length $m$ ($1 \le m \le n$).",
            "12\nb",
            "1 <= len(s) <= 9; 1 <= len(t) <= len(s)",
        ),
        (
            r"The only line contains four integers $x_1, y_1, x_2, y_2$ ($0 \le x_i, y_i \le 9$). "
            "It is guaranteed that the points are distinct.",
            "1 2 1 3",
            "x1 != x2 or y1 != y2",
        ),
        (
            r"The only line contains three integers $c_i$ ($1 \le c_i \le 9$) — the roots of $y = kx$.",
            "1 2 3",
            "1 <= c <= 9",
        ),
        (
            N
            + r"The next $n$ lines contain $n$ integers $d_{ij}$ ($1 \le d_{ij} \le 9$, $d_{ii} = 0$).",
            "2\n0 1\n2 0",
            "0 <= d <= 9; d_{i,j} >= 1 if i != j",
        ),
        (
            EDGES + "The roads are one-way. There is at most one road between any two towns.",
            "3 2\n1 2\n2 3",
            "graph(n, u, v)",
        ),
        (EDGES[:-2] + " — a road between $u$ and $v$.", "3 2\n1 2\n2 3", "1 <= u, v <= n"),
        (ARRAY + ". Each $a_i$ doesn't exceed $2$, so none is heavy.", "2\n2 1", "a <= 2"),
        (
            TREE + r"The last line contains $n$ integers $w_1, \dots, w_n$. "
            r"They form a tree. All $w_i$ are different ($1 \le w_i \le 9$).",
            "2\n2 1\n3 4",
            "distinct(w)",
        ),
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
        (
            "Solve it.",
            N + "The next line contains mutually different $x$ and $y$.",
            "2\n3 4",
            "mutu",
        ),
        ("Solve it.", ARRAY + ". There can't be more than one lamp.", "2\n2 1", "can't"),
        ("Solve it.", ARRAY + ". In the easy version no lamp is off.", "2\n2 1", "easy"),
        ("Solve it.", ARRAY + ". Only light lamps are allowed.", "2\n2 1", "Only"),
        ("Solve it.", ARRAY + ". Each $a_i$ is at most $2$ that is no cube.", "2\n2 1", "cube"),
        (
            "Solve it.",
            ARRAY + ".\n\nAdditional constraints:\n\n- each test case has a lamp on the left;",
            "2\n2 1",
            "left",
        ),
        ("All the weights are different.", ARRAY + ".", "2\n2 1", "different"),
        ("You may assume that a way exists.", ARRAY + ".", "2\n2 1", "assume"),
        ("One can get from any town to any other.", EDGES, "3 2\n1 2\n2 3", "any town"),
        ("All but one of the numbers are even.", ARRAY + ".", "3\n2 2 1", "All but one"),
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
            "2\n01",
            "leading",
        ),
        (
            "Solve it.",
            N + "The next line contains a string $s$ of $n$ characters 'B' and 'W'. "
            "For each $j$, $s_j$, $s_{j+1}$ or both are equal to 'B'.",
            "2\nBW",
            "or both",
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
    reading = prose(told, "2 3")
    assert (lines(reading.constraints), reading.unread) == (lines("1 <= k <= 9; 0 <= n <= 9"), ())


@pytest.mark.parametrize(
    ("legend", "said"),
    [
        ("Solve it.", "Some weights may be equal."),
        ("Solve it.", "It can be shown that an answer always exists."),
        ("Solve it.", "If $a_i = 1$, the lamp is off."),
        ("Solve it.", "Note that there is no limit on the sum of the weights."),
        ("Solve it.", "All lamps are independent."),
        ("Solve it.", "There are $a_i$ lamps in the $i$-th room."),
        ("Solve it.", "$a_i = 1$ means that the lamp is off."),
        ("Solve it.", "You will get 5 points for the correct submission."),
        ("A polygon is drawn on the lid.", ""),
        ("Say whether he is guaranteed to win.", ""),
        ("A permutation is an array of distinct integers.", ""),
        ("Find two distinct lamps with the same weight.", ""),
        ("He went to three different shops.", ""),
        ("You may assume that both players play well.", ""),
        ("The heights of the posts are sorted.", ""),  # the sample's are not, so they are others
    ],
)
def test_a_sentence_that_binds_nothing_is_not_listed(legend, said):
    caveats = prose(f"{ARRAY}. {said}", "4\n2 4 1 2", legend).caveats
    assert caveats.unread == caveats.guesses == ()


@pytest.mark.parametrize(
    ("legend", "said", "keeps"),
    [
        (
            "Solve it.",
            "It is guaranteed that the answer fits in 32 bits.",
            "3 <= n <= 3; 1 <= a <= 3",
        ),
        ("Solve it.", "The total number of lamps does not exceed $9000$.", "n <= 20; a <= 20"),
        ("All the weights are different.", "", "distinct(a)"),
        ("Solve it.", "It is guaranteed that an answer exists.", ""),
        ("Solve it.", "It is guaranteed that not all weights are equal.", "a_1 != a_{n}"),
        ("Solve it.", r"It is guaranteed that for a lit lamp, $a_i \le 2$.", "a <= 2"),
        ("Solve it.", r"It is guaranteed that for a lit lamp $a_i \ne 1$, $a_i \le 2$.", ""),
        ("Solve it.", "Each number from $1$ to $n$ occurs in $a$.", "a_i = i (1 <= i <= n)"),
    ],
)
def test_an_unread_sentence_has_the_inputs_that_surely_keep_it(legend, said, keeps):
    (condition,) = prose(f"{ARRAY}. {said}", "3\n2 3 1", legend).caveats.unread
    assert lines(condition.keeps) == lines(keeps)


@pytest.mark.parametrize(
    ("said", "keeps"),
    [
        ("there is at least one empty cell", "count(s == '.') >= 1; count(s == '#') >= 1"),
        ("there is exactly one wall", "count(s == '#') == 1"),
        ("the first cell is empty", "s_{1} = '.'"),
        ("there is at least one empty cell that he can reach", ""),
        ("there is at least one escape", ""),
        ("there is at least one wall and he can pass", ""),
    ],
)
def test_a_promise_about_cells_is_kept_whichever_letter_they_have(said, keeps):
    told = N + (
        "The next line contains a string $s$ of length $n$, consisting of `.` and `#`. "
        f"Here `.` means an empty cell and `#` means a wall. It is guaranteed that {said}."
    )
    (condition,) = prose(told, "3\n..#").caveats.unread
    assert lines(condition.keeps) == lines(keeps)


def test_a_promise_in_other_words_is_kept_if_the_samples_show_how():
    told = N + r"The next line contains $n-1$ integers $p_2, \dots, p_n$ ($1 \le p_i \le n$)"
    reading = prose(told + ", where $p_i$ is the parent of vertex $i$.", "3\n1 2")
    assert "p <= i" in lines(reading.constraints) and reading.unread == ()


def test_pairs_that_form_a_tree_in_the_samples_are_a_guess():
    (guess,) = prose(TREE, "3\n2 1\n1 3").caveats.guesses
    assert guess.keeps == "tree(n, u, v)"


def test_a_missing_bound_is_taken_from_the_samples_unless_it_is_given():
    told = N + "The second line contains $n$ integers."
    reading = prose(told, "4\n5 7 8 20")
    assert lines(reading.constraints) == lines(
        "2 <= n <= 9; 5 <= a <= 20; distinct(a); increasing(a)"
    )
    assert reading.assumptions and not reading.is_complete and not reading.caveats.guesses
    text = f"## Input\n{told}\n## Output\nPrint.\n```input1\n2\n5 7\n```\n```output1\n1\n```\n"
    assert read_statement(text, "1 <= a <= 99").constraints == "2 <= n <= 9\n"


def test_signed_values_stay_within_a_size_that_holds_them_in_the_samples():
    reading = prose(N + "The second line contains $n$ integers.", "4\n-4 2 2 1")
    assert "abs(a) <= n" in lines(reading.constraints)


def test_names_that_may_be_misplaced_are_a_guess():
    told = r"The first line has $n$ and $m$ ($2 \le n, m \le 99$). Lamps have $1 \le r_i \le 9$."
    (guess,) = prose(told, "5 70\n2 2 5\n3 4 1\n2 7 1\n2 1 1\n3 3 3").caveats.guesses
    assert "2 <= r <= 3" in lines(guess.keeps)


def test_a_sum_with_no_bound_gets_one():
    told = (
        r"The first line contains the number of test cases $t$ ($1 \le t \le 10^5$). The first line "
        r"of each test case contains $n$ ($1 \le n \le 10^5$). The next line contains $n$ integers "
        r"$a_i$ ($1 \le a_i \le 9$)."
    )
    reading = prose(told, "1\n2\n1 2")
    assert not reading.obstacle and "total(n) <= 10^6" in reading.constraints
    assert reading.caveats.unread == reading.caveats.guesses == ()


@pytest.mark.parametrize("sample", ["2\n\n3\n\n4", "2\n3\n4"])
def test_an_empty_line_before_each_case(sample):
    reading = prose(
        r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). There is an empty "
        r"line before each test case. Each test case contains one integer $n$ ($1 \le n \le 9$).",
        sample,
    )
    assert (reading.input, reading.unread) == ('t\nt cases:\n  ""\n  n\n', ())
    assert reading.samples[0][0] == "2\n\n3\n\n4\n"


def test_samples_that_no_format_fits_give_the_shape_of_the_shortest():
    blocks = enumerate(["? + ? = 4", "? = 7"], 1)
    text = "".join(f"```input{n}\n{sample}\n```\n```output{n}\n1\n```\n" for n, sample in blocks)
    reading = read_statement(f"## Input\nA puzzle.\n## Output\nSolve it.\n{text}")
    assert (reading.obstacle, reading.fits_samples) == ("", False)
    assert [guess.keeps for guess in reading.caveats.guesses] == [""]


def test_a_doubtful_power_is_a_guess_that_the_plain_number_keeps():
    told = "The first line contains n (1 ≤ n ≤ 230)."
    reading = read_statement(f"Input\n{told}\nOutput\nPrint it.\nExample\nInput\n7\nOutput\n7\n")
    assert reading.constraints == "1 <= n <= 2^30\n"
    assert [guess.keeps for guess in reading.caveats.guesses] == ["1 <= n <= 230"]


def test_russian_gives_its_formulas_and_samples():
    reading = read_statement(
        "Сложите камни.\n## Входные данные\nВ первой строке дано $n$ ($1 \\le n \\le 9$). Во второй "
        "строке даны $a_1, \\dots, a_n$ ($1 \\le a_i \\le 50$).\n## Выходные данные\nВыведите сумму.\n"
        "```input1\n3\n1 2 4\n```\n```output1\n7\n```\n"
    )
    assert (reading.input, reading.constraints) == ("n\na[n]\n", "1 <= n <= 9\n1 <= a <= 50\n")
    assert reading.samples == (("3\n1 2 4\n", "7\n"),)


def test_the_number_of_cases_yields_its_name_to_a_variable_of_the_case():
    told = (
        "The first line contains $t$ ($1 \\le t \\le 9$), the number of test cases.\n\n"
        "The first line of each test case contains $n$ ($1 \\le n \\le 9$).\n\n"
        "The second line contains $n$ integers $t_1, \\dots, t_n$ ($0 \\le t_i \\le 50$)."
    )
    reading = prose(told, "2\n1\n40\n2\n0 7")
    assert reading.input == "t2\nt2 cases:\n  n\n  t[n]\n"
    assert lines(reading.constraints) == lines("1 <= t2 <= 9; 1 <= n <= 9; 0 <= t <= 50")


def test_a_conditional_bound_leaves_the_others_in_its_brackets_standing():
    told = "The only line contains $2$ integer $t, x$ ($t \\in \\{1,2\\}$, $1 \\le x \\le 9$, $x \\ne 1$ if $t = 2$)."
    reading = prose(told, "2 5")
    assert lines(reading.constraints) == {"t in {1, 2}", "1 <= x <= 9", "if t == 2 then x != 1"}
    assert reading.unread == ()


def test_a_bracket_sequence_needs_no_name():
    told = (
        "The first line contains $t$ ($1 \\le t \\le 9$), the number of test cases.\n\n"
        "The only line of each test case contains a non-empty regular bracket sequence.\n\n"
        "The total length of the bracket sequences over all test cases doesn't exceed $100$."
    )
    reading = prose(told, "2\n()\n(())")
    assert {"balanced(s)", "sum(len(s)) <= 100"} <= lines(reading.constraints)


def test_no_range_vouches_for_what_may_be_a_string_of_digits():
    reading = drawn("$N$;$T$", "$1 \\le N \\le 9$;$T$ is a pattern of length $N$.", "3\n101")
    assert [condition.keeps for condition in reading.caveats.unread] == [""]


def test_sequences_of_0_and_1_are_strings():
    said = "$1 \\le N \\le 9$;$S$ and $T$ are $01$-sequences of length $N$ each."
    found = lines(drawn("$N$;$S$;$T$", said, "3\n001\n101").constraints)
    assert {"S in [01]", "T in [01]", "len(T) == N"} <= found


def test_lists_that_are_all_distinct_are_surely_so_only_if_they_share_no_value():
    said = r"$1 \le N \le 9$;$1 \le X_i, Y_i \le 99$;$X_1, \dots, X_N, Y_1, \dots, Y_N$ are all distinct."
    (condition,) = drawn(PAIRS, said, "2\n1 2\n3 4").caveats.unread
    assert lines(condition.keeps) == lines("distinct(X); distinct(Y); X % 2 == 0; Y % 2 == 1")


def test_a_sample_may_have_lost_the_line_of_an_empty_list():
    reading = read_statement(
        "## Constraints\n- $0 \\le N \\le 9$\n- $1 \\le X, p_i \\le 50$\n"
        "## Input\n> $X$ $N$\n> $p_1$ $...$ $p_N$\n## Output\nPrint the answer.\n"
        "```input1\n6 3\n4 7 9\n```\n```output1\n8\n```\n"
        "```input2\n50 0\n```\n```output2\n50\n```\n"
    )
    assert (reading.input, reading.assumptions) == ("X N\np[N]\n", ())
    assert reading.samples[1] == ("50 0\n\n", "50\n")


def test_a_hack_need_not_say_what_counts_its_cases():
    reading = read_statement(
        "This is an interactive problem.\n## Interaction\nAsk.\n\nHacks\n\n"
        "The first line should contain a single integer $t$ ($1 \\le t \\le 9$).\n\n"
        "The only line of each test case should contain two integers $n, r$ "
        "($1 \\le r \\le n \\le 50$).\n"
    )
    assert (reading.input, reading.caveats.guesses) == ("t\nt cases:\n  n r\n", ())
