"""`judge listen`, on a loopback port of its own choosing."""

import http.client
import json
import re

import psutil
import pytest

PROBLEM = {
    "name": "A. Sum",
    "url": "https://example.com/a",
    "timeLimit": 1500,
    "memoryLimit": 64,
    "tests": [{"input": "1 2\n", "output": "3\n"}],
    "batch": {"id": "contest", "size": 4},
}


@pytest.fixture
def listener(desk):
    processes = []

    def start():
        process = desk.start("listen", "--port", 0, "--once", "--json")
        processes.append(process)
        port = int(re.search(rb"127\.0\.0\.1:(\d+)", process.stderr.readline())[1])

        def post(body, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            data = body if isinstance(body, bytes) else json.dumps(body)
            headers = {
                "Content-Type": "application/json",
                **{k.replace("_", "-"): v for k, v in headers.items()},
            }
            connection.request("POST", "/", data, headers)
            return connection.getresponse().status

        return process, post

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def test_a_contest_arrives_and_edits_stay(desk, listener):
    mine = "problems:\n  renamed:  # mine\n    title: B\n    url: https://example.com/b\n"
    desk.write("problems.yaml", mine)
    process, post = listener()
    assert {c.laddr.ip for c in psutil.Process(process.pid).net_connections()} == {"127.0.0.1"}
    odd = '../../x: "\n$(y) \x1b é'
    assert post(PROBLEM, Origin="moz-extension://abc") == 200
    post({**PROBLEM, "name": "B", "url": "https://example.com/b"})
    post(
        {
            **PROBLEM,
            "url": "https://example.com/other",
            "tests": [{"input": "1 " * 5000, "output": "5000"}],
        }
    )
    post({**PROBLEM, "name": odd, "url": "", "input": {"type": "file", "fileName": "../x"}})
    out, _ = process.communicate(timeout=60)
    assert [(p["name"], p["added"]) for p in json.loads(out)["problems"]] == [
        ("a", True),
        ("renamed", False),
        ("a-sum", True),
        ("x-y-é", True),
    ]
    assert {path.name for path in desk.path.glob("*.cpp")} == {"a.cpp", "a-sum.cpp", "x-y-é.cpp"}
    assert (desk.path / "problems.yaml").read_text().startswith(mine)
    assert odd in [p["title"] for p in desk.judge("list", "--json").json["problems"]]
    desk.write("a.py", "print(sum(map(int, input().split())))")
    for name in ("a", "a-sum"):
        result = desk.judge("run", name, "a.py", "--json")
        assert (result.code, result.json["time_limit_ms"], result.json["memory_limit_kib"]) == (
            0,
            1500,
            65536,
        )


def test_what_is_refused(desk, listener):
    _, post = listener()
    assert post(PROBLEM, Origin="https://example.com") == 403
    assert post(PROBLEM, Origin="null") == 403
    assert post(PROBLEM, Host="example.com") == 403
    assert post(PROBLEM, Content_Type="text/plain") == 415
    assert post(b"", Content_Length=str(1 << 30)) == 413
    assert [post(body) for body in (b"\xff", b"[" * 10**5, [], {**PROBLEM, "tests": 1})] == [
        400
    ] * 4
    assert not list(desk.path.iterdir())
