"""Different inputs a second with two workers and a solution that was just edited, beside oj.

Arguments are other `judge` executables, to measure in the same turns.
"""

import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from harness import ADD, JUDGE, await_headers, edit, oj, seconds, workshop, write

SECONDS, PEER_SECONDS, ROUNDS = 10, 2, 3
FILES = {
    "a.cpp": ADD,
    "b.cpp": ADD + "// the reference\n",
    "a.py": "a, b = map(int, input().split())\nprint(a + b)\n",
    "b.py": "print(sum(map(int, input().split())))\n",
    "script.py": "import random, sys\nrandom.seed(sys.argv[1] if sys.argv[1:] else None)\n"
    "print(random.randint(1, 10**9), random.randint(1, 10**9))\n",
    "sort.cpp": """
        #include <bits/stdc++.h>
        int main() {
            int n;
            std::cin >> n;
            std::vector<long long> a(n);
            for (auto &x : a) std::cin >> x;
            std::sort(a.begin(), a.end());
            for (auto x : a) std::cout << x << ' ';
        }
    """,
    "tree.cpp": """
        #include <cstdio>
        #include <set>
        int main() {
            int n, x;
            std::multiset<int> all;
            for (scanf("%d", &n); n-- && scanf("%d", &x);) all.insert(x);
            for (int y : all) printf("%d ", y);
        }
    """,
    "sort.py": "n = int(input())\na = list(map(int, input().split()))\na.sort()\nprint(*a)\n",
    "heap.py": "import heapq\nn = int(input())\nprint(*heapq.nsmallest(n, map(int, input().split())))\n",
    "solve.py": "import heapq\ndef solve(n, a):\n    return heapq.nsmallest(n, a)\n",
    "Sort.java": """
        import java.io.*;
        import java.util.*;
        public class Sort {
            public static void main(String[] args) throws IOException {
                BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
                long[] a = new long[Integer.parseInt(in.readLine())];
                StringTokenizer words = new StringTokenizer(in.readLine());
                for (int i = 0; i < a.length; i++) a[i] = Long.parseLong(words.nextToken());
                Arrays.sort(a);
                PrintWriter out = new PrintWriter(System.out);
                for (long x : a) out.print(x + " ");
                out.close();
            }
        }
    """,
    "array.py": "import random\nn = random.randint(1, 30)\nprint(n)\n"
    "print(*(random.randint(-10**9, 10**9) for _ in range(n)))\n",
}
# oj cannot read a description, so it gets the script.
CASES = [
    ("array.py", "sort.cpp", "tree.cpp"),
    ("array.py", "sort.cpp", "heap.py"),
    ("array.py", "sort.cpp", "solve.py"),
    ("array.py", "sort.py", "heap.py"),
    ("array.py", "Sort.java", "heap.py"),
    ("script.py", "a.cpp", "b.cpp"),
    ("script.py", "a.py", "b.py"),
]


def command(name):
    stem = Path(name).stem
    return {".py": f"python3 {name}", ".java": f"java {stem}"}.get(Path(name).suffix, f"./{stem}")


def search(judge, generator, solution, reference, limit=("--for", SECONDS)):
    edit(solution)
    words = ["--generator", generator]
    if generator == "array.py":
        words = ["--input", "n; a[n]", "--constraints", "1 <= n <= 30; |a| <= 10^9"]
    words += ["--brute", reference, "-j", 2, *limit, "--json"]
    done = subprocess.run([judge, "stress", solution, *map(str, words)], capture_output=True)
    result = json.loads(done.stdout)
    assert result["ok"] and result["answers_checked"] == result["tests_run"], result
    return result


def ours(*args, **options):
    result = search(*args, **options)
    return result["distinct_inputs"] / result["elapsed_ms"] * 1000


def theirs(generator, solution, reference):
    """oj runs until it finds a failure, so its attempts are counted from its log."""
    words = [
        "generate-input",
        "--hack",
        command(solution),
        "--hack-expected",
        command(reference),
        "-j",
        "2",
    ]
    with open("oj.log", "w") as log:
        process = subprocess.Popen([*oj(), *words, command(generator)], stdout=log, stderr=log)
        counts = []
        for wait in (1, PEER_SECONDS):
            time.sleep(wait)
            counts.append(Path("oj.log").read_text().count("generate input..."))
        process.kill()
        process.wait()
    shutil.rmtree("test", ignore_errors=True)
    return (counts[1] - counts[0]) / PEER_SECONDS


def main():
    judges = [JUDGE, *sys.argv[1:]]
    with workshop():
        for name, text in FILES.items():
            write(name, text)
        for name in ("a", "b", "sort", "tree"):
            seconds(["g++", "-O2", f"{name}.cpp", "-o", name])
        seconds(["javac", "Sort.java"])
        for files in CASES:
            for judge in judges:
                search(judge, *files, limit=("-n", 3000))  # for the helpers and the headers
            await_headers()
            tools = {judge: lambda *f, judge=judge: ours(judge, *f) for judge in judges}
            tools |= {} if "solve.py" in files else {"oj": theirs}
            rounds = [[tool(*files) for tool in tools.values()] for _ in range(ROUNDS)]
            rates = dict(zip(tools, map(statistics.median, zip(*rounds))))
            listed = (
                f"{name} {rate:.0f}/s ({rates[JUDGE] / rate:.1f})" for name, rate in rates.items()
            )
            print(f"{', '.join(files)}: {'; '.join(listed)}", flush=True)


if __name__ == "__main__":
    main()
