version: 1
problems:
  mastermind:
    title: Mastermind II
    url: https://www.acmicpc.net/problem/8002
    summary: |
      A code is a sequence of c different digits from 1 to 9. Comparing two codes gives two sums
      of the digits that occur in both: A of those in the same position, and B of those in
      different positions. Find a hidden code from c such comparisons.

      Input: c (1 <= c <= 9), then c lines "A B d1 ... dc", each a code with its two sums against
      the hidden one.

      Output: the c digits of any code that fits every line. At least one does.
    time_limit: 1s
    memory_limit: 128MiB
    generator: generators/mastermind.py
    validator: checkers/mastermind.py
    checker: checkers/mastermind.py
    reference: solutions/mastermind/search.py
    samples:
      - {input: "3\n4 0 4 9 7\n0 10 6 7 4\n0 5 9 4 1\n", output: "4 1 6\n"}
    plan:
      c: {args: {c: 1..9, kind: [random, near, far, repeated]}}
      large: {count: 2, args: {c: [8, 9], kind: [random, last]}}
    solutions:
      solutions/mastermind/search.py: AC
      solutions/mastermind/permutations.cpp: AC
      solutions/mastermind/only_a.py: WA
      solutions/mastermind/from_zero.cpp: WA
      solutions/mastermind/repeats.cpp: WA
      solutions/mastermind/every_code.py: TLE

  astral:
    title: Astral Detector
    url: https://www.luogu.com.cn/problem/P7726
    summary: |
      A permutation of 1..n is hidden. For each length l, you get the minima of all its n - l + 1
      windows of l consecutive values, in no particular order. Find a permutation that has exactly
      these minima.

      Input: n (2 <= n <= 800), then n lines, of which line l holds the minima for length l.

      Output: any such permutation, on one line. At least one exists.

      In subtask 1, n <= 6. In subtask 2, n <= 16. In subtask 3, no line holds a value twice.
    time_limit: 1s
    memory_limit: 256MiB
    generator: generators/astral.py
    validator: checkers/astral.py
    checker: checkers/astral.py
    reference: solutions/astral/segments.py
    samples:
      - {input: "4\n4 3 2 1\n1 2 1\n1 1\n1\n", output: "3 1 2 4\n"}
    subtasks:
      1: {points: 26, args: {max_n: 6}}
      2: {points: 24, args: {max_n: 16}}
      3: {points: 12, args: {distinct: true}}
      4: {points: 38}
    plan:
      tiny: {subtask: 1, args: {n: 2..6, shape: [random, sorted, zigzag, middle]}}
      small: {subtask: 2, args: {n: 7..16, shape: [random, balanced]}}
      edge: {subtask: 2, args: {n: 16, shape: [sorted, unimodal, zigzag, middle]}}
      distinct: {subtask: 3, args: {n: [17, 100, 800], shape: [sorted, unimodal]}}
      medium: {subtask: 4, args: {n: [25, 50, 127, 256], shape: [random, zigzag, middle]}}
      large: {subtask: 4, args: {n: 800, shape: [random, zigzag, balanced, middle]}}
    solutions:
      solutions/astral/segments.py: AC
      solutions/astral/segments.cpp: AC
      solutions/astral/brute.py: {verdict: TLE, score: 38}
      solutions/astral/one_side.py: {verdict: WA, score: 12}
      solutions/astral/newest_segment.cpp: WA
      solutions/astral/first_line.py: WA

  sixdraft:
    title: Dota 322 for Droids
    url: https://www.acmicpc.net/problem/33405
    summary: |
      Heroes are numbered 1 to 245. Your program runs twice on each test, and must pass a hand of
      six different heroes from the first run to the second by naming only five of them.

      The first run reads 6, and then a line with the hand in no particular order. It prints five
      of those heroes, in an order of its choice.

      The second run reads 5, and then those five in the same order. It prints the sixth hero.

      For the hand 1 2 3 4 5 6, the first run might print 1 3 5 6 2, and the second must then print
      4. The runs share nothing else. End the line and flush it, and do not wait for the end of the
      input: it stays open.
    time_limit: 1s
    memory_limit: 2048MiB
    input: hero[6]
    constraints: |
      1 <= hero <= 245
      distinct(hero)
    generator: generators/sixdraft.py
    interactor: checkers/sixdraft.py
    samples:
      - {input: "1 2 3 4 5 6\n"}
    plan:
      hand: {count: 50, args: {kind: [random, extreme, consecutive, residue]}}
      spread: {count: 10, args: {kind: spread}}
    solutions:
      solutions/sixdraft/residues.py: AC
      solutions/sixdraft/circle.cpp: AC
      solutions/sixdraft/hides_largest.py: WA
      solutions/sixdraft/assumes_sorted.cpp: WA
      solutions/sixdraft/keeps_a_file.py: RE
      solutions/sixdraft/reads_to_the_end.py: ILE
