# The input formats of real problems. `sample` is a small valid input, written for this file.
# `differs` says where the description is wider or narrower than the statement.
cses-1068 Weird Algorithm:
  input: n
  constraints: 1 \le n \le 10^6
  sample: "3\n"
cses-1083 Missing Number:
  input: |
    n
    a[n-1]
  constraints: |
    2 \le n \le 2 \cdot 10^5
    1 <= a <= n
    distinct(a)
  sample: "4\n4 1 2\n"
cses-1069 Repetitions:
  input: s
  constraints: |
    s in [ACGT]
    1 <= |s| <= 10^6
  sample: "GATTACA\n"
cses-1071 Number Spiral:
  input: |
    t
    t cases: y x
  constraints: |
    1 <= t <= 10^5
    1 <= y, x <= 10^9
  sample: "2\n5 1\n2 2\n"
cses-1193 Labyrinth:
  input: |
    n m
    n lines: s
  constraints: |
    1 <= n, m <= 1000
    s in [.#AB]
    |s| = m
    once(s, A)
    once(s, B)
  sample: "2 3\nA#B\n...\n"
cses-1666 Building Roads:
  input: |
    n m
    m lines: a b
  constraints: |
    1 <= n <= 10^5
    1 <= m <= 2*10^5
    graph(n, a, b)
  sample: "4 2\n1 3\n4 2\n"
cses-1671 Shortest Routes I:
  input: |
    n m
    m lines: a b c
  constraints: |
    1 <= n <= 10^5
    1 <= m <= 2*10^5
    1 <= a, b <= n
    1 <= c <= 10^9
  differs: it does not promise that city 1 reaches every city
  sample: "2 2\n1 2 7\n1 2 3\n"
cses-1674 Subordinates:
  input: |
    n
    p[n-1]
  constraints: |
    1 <= n <= 2*10^5
    1 <= p <= i
  differs: it gives every boss a lower number than the employee
  sample: "4\n1 1 3\n"
cses-1648 Dynamic Range Sum Queries:
  input: |
    n q
    x[n]
    q lines: 1 k u | 2 a b
  constraints: |
    1 \le n,q \le 2 \cdot 10^5
    1 \le x_i, u \le 10^9
    1 \le k \le n
    1 \le a \le b \le n
  sample: "3 2\n5 1 4\n1 2 9\n2 1 3\n"
cses-1629 Movie Festival:
  input: |
    n
    n lines: a b
  constraints: |
    1 <= n <= 2*10^5
    1 <= a < b <= 10^9
  sample: "2\n1 4\n3 8\n"
cses-2216 Collecting Numbers:
  input: |
    n
    x[n]
  constraints: |
    1 <= n <= 2*10^5
    permutation(x)
  sample: "3\n2 3 1\n"
cses-1163 Traffic Lights:
  input: |
    x n
    p[n]
  constraints: |
    1 <= x <= 10^9
    1 <= n <= 2*10^5
    0 < p_i < x
    distinct(p)
  sample: "9 2\n7 2\n"
cses-1731 Word Combinations:
  input: |
    s
    k
    k lines: w
  constraints: |
    s, w in [a-z]
    1 <= len(s) <= 5000
    1 <= k <= 10^5
    sum(len(w)) <= 10^6
    distinct(w)
  sample: "abab\n2\nab\na\n"
cses-2194 Minimum Euclidean Distance:
  input: |
    n
    n lines: x y
  constraints: |
    2 <= n <= 2*10^5
    -10^9 <= x, y <= 10^9
    distinct(x, y)
  sample: "2\n0 -1\n0 4\n"
atcoder-dp_d Knapsack 1:
  input: |
    N W
    N lines: w v
  constraints: |
    All values in input are integers.
    1 \leq N \leq 100
    1 \leq W \leq 10^5
    1 \leq w_i \leq W
    1 \leq v_i \leq 10^9
  sample: "2 5\n5 10\n2 7\n"
atcoder-dp_g Longest Path:
  input: |
    N M
    M lines: x y
  constraints: |
    2 ≤ N ≤ 10^5
    1 ≤ M ≤ 10^5
    1 ≤ x_i, y_i ≤ N
    dag(N, x, y)
  sample: "3 2\n3 1\n1 2\n"
atcoder-dp_i Coins:
  input: |
    N
    p[N]
  constraints: |
    N % 2 == 1
    1 ≤ N ≤ 2999
    real(p, 2)
    0 < p_i < 1
  differs: it also allows fewer than two places
  sample: "3\n0.10 0.55 0.99\n"
atcoder-dp_o Matching:
  input: |
    N
    N lines: a[N]
  constraints: |
    1 ≤ N ≤ 21
    a_{i,j} in {0, 1}
  sample: "2\n0 1\n1 1\n"
atcoder-dp_p Independent Set:
  input: |
    N
    N-1 lines: x y
  constraints: |
    1 ≤ N ≤ 10^5
    1 ≤ x_i, y_i ≤ N
    tree(N, x, y)
  sample: "3\n3 1\n2 3\n"
atcoder-dp_t Permutation:
  input: |
    N
    s
  constraints: |
    2 ≤ N ≤ 3000
    |s| = N - 1
    s in [<>]
  sample: "3\n><\n"
atcoder-dp_z Frog 3:
  input: |
    N C
    h[N]
  constraints: |
    2 ≤ N ≤ 2 × 10^5
    1 ≤ C ≤ 10^{12}
    1 ≤ h_1 < h_2 < \cdots < h_N ≤ 10^6
  sample: "3 4\n2 5 6\n"
atcoder-abc075_c Bridge:
  input: |
    N M
    M lines: a b
  constraints: |
    2 ≤ N ≤ 50
    N−1 ≤ M ≤ min(N(N−1)/2, 50)
    1 ≤ a_i < b_i ≤ N
    connected(N, a, b)
  sample: "3 2\n1 3\n2 3\n"
atcoder-abc128_c Switches:
  input: |
    N M
    M lines: k s[k]
    p[M]
  constraints: |
    1 ≤ N, M ≤ 10
    1 ≤ k_i ≤ N
    1 ≤ s_{ij} ≤ N
    distinct(s)
    p in {0, 1}
  sample: "3 2\n2 3 1\n1 2\n1 0\n"
atcoder-abc236_d Dance:
  input: |
    N
    2N-1 lines: A[2N-i]
  constraints: |
    1 ≤ N ≤ 8
    0 ≤ A_{i, j} < 2^{30}
  sample: "2\n1 2 3\n4 5\n6\n"
codeforces-1A Theatre Square:
  input: n m a
  constraints: 1 ≤ n, m, a ≤ 10⁹
  sample: "7 5 2\n"
codeforces-1352C K-th Not Divisible by n:
  input: |
    t
    t cases:
      n k
  constraints: |
    $1 \le t \le 1000$
    $2 \le n \le 10^9$; $1 \le k \le 10^9$
  sample: "1\n4 9\n"
codeforces-1343C Alternating Subsequence:
  input: |
    t
    t cases:
      n
      a[n]
  constraints: |
    $1 \le t \le 10^4$
    $1 \le n \le 2 \cdot 10^5$
    $-10^9 \le a_i \le 10^9, a_i \ne 0$
    $\sum n \le 2 \cdot 10^5$
  sample: "2\n1\n-4\n3\n1 -1 2\n"
codeforces-1829E The Lakes:
  input: |
    t
    t cases:
      n m
      n lines: a[m]
  constraints: |
    1 <= t <= 10^4
    1 <= n, m <= 1000
    0 <= a[i][j] <= 1000
    sum(n*m) <= 10^6
  sample: "1\n2 2\n0 3\n1 0\n"
codeforces-1328E Tree Queries:
  input: |
    n m
    n-1 lines: u v
    m lines: k w[k]
  constraints: |
    2 <= n <= 2*10^5, 1 <= m <= 2*10^5
    1 <= u, v <= n, u != v
    tree(n, u, v)
    1 <= k <= n
    1 <= w <= n
    distinct(w)
    sum(k) <= 200 000
  sample: "3 2\n1 2\n3 2\n2 3 1\n1 2\n"
codeforces-706D Vasiliy's Multiset:
  input: |
    q
    q lines: + x | - x | ? x
  constraints: |
    1 ≤ q ≤ 200 000
    1 ≤ x_i ≤ 10^9
  differs: it does not promise that a removed value is present, or that some query is a question
  sample: "3\n+ 4\n? 1\n- 4\n"
