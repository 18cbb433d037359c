"""`run` judges the quickest tests first, and shows a failure when it is known."""


def test_a_failed_sample_is_shown_before_anything_is_generated(desk):
    gate = desk.path / "gate"
    desk.files(
        {
            "problems.yaml": """
                problems:
                  p: {generator: gen.py, reference: right.py, plan: 2, program_time_limit: 90s,
                      samples: [{input: 1, output: 1}]}
            """,
            "gen.py": f"""
                import os, time
                def generate(rng):
                    for _ in range(6000):
                        if os.path.exists({str(gate)!r}):
                            return str(rng.size(2, 9))
                        time.sleep(0.01)
            """,
            "right.py": "print(input())",
            "a.py": "print(0)",
        }
    )
    with desk.start("run", "p", "a.py") as process:
        try:
            assert process.stdout.readline().startswith(b"a.py: WA on sample-1")
        finally:
            gate.touch()
        assert b"0/2" in process.stdout.read()
    assert process.returncode == 1


def test_tests_go_from_small_to_large_and_spare_the_reference(desk):
    log = desk.path / "log"
    desk.write(
        "brute.py",
        f"""
        import time
        n = int(input())
        print(n, file=open({str(log)!r}, "a"), flush=True)
        while n > 100 and time.process_time() < 20:
            pass
        print(n)
        """,
    )
    problem = '{input: "n\\na[n]", constraints: "1 <= n <= 20000\\n1 <= a <= 10^9", reference: brute.py, program_time_limit: 0.3s}'
    desk.files({"problems.yaml": f"problems: {{p: {problem}}}", "a.py": "print(input())"})
    assert desk.judge("run", "p", "a.py", "-j", 1).code == 0
    offered = list(map(int, log.read_text().split()))
    large = [n for n in offered if n > 100]
    assert offered[-len(large) :] == large
    assert len(large) <= 2
