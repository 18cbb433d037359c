"""`--cluster` for real: a scheduler and workers as processes that cannot see the client's files."""

import contextlib
import json
import math
import operator
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from support import PATIENT, ROOT, Desk, needs

from judge.engine.workers.cluster import machines
from judge.engine.workers.cluster.parcel import Packer
from judge.model import problem
from judge.model.errors import ConfigError, ProblemError
from judge.programs import adapters, launcher
from judge.programs.cache import Cache

pytest.importorskip("distributed")
from judge.engine.workers.cluster import connection
from judge.engine.workers.cluster.executor import Cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Runs a command with an empty folder mounted over its first argument.
HIDING = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"']
LARGE = "21" + " " * 5000 + "\n"
FILES = {
    "problems.yaml": """
        include: library
        problems:
          double:
            input: n
            constraints: 1 <= n <= 50
            plan: 0
            checker: jury/check.py
            tests: data
            subtasks:
              small: {points: 30, constraints: n <= 5}
              any: {points: 70}
            solutions: {right.c: AC, right.py: AC, wrong.py: WA, crash.py: RE}
    """,
    "library/twice.h": "#define TWICE(n) (2 * (n))",
    "right.c": '#include <stdio.h>\n#include <twice.h>\nint main() { int n; scanf("%d", &n); printf("%d", TWICE(n)); }',
    "twice.py": "def twice(n): return 2 * n",
    "right.py": "from twice import twice\nprint(twice(int(input())))",
    "wrong.py": "print(min(2 * int(input()), 12))",
    "crash.py": "n = int(input())\nprint(2 * n + 0 // (n - 21))",
    "jury/rule.py": "FACTOR = 2",
    "jury/check.py": "import rule\ndef check(input, output):\n    return output.int() == rule.FACTOR * input['n']",
    **{f"data/{n}.in": f"{n}\n" for n in range(1, 9)},
    "data/large.in": LARGE,
}


def until(condition):
    for _ in range(4000):
        if found := condition():
            return found
        time.sleep(0.05)
    raise TimeoutError


class Network:
    """Machines on loopback, each with a cache of its own."""

    def __init__(self, folder, *scheduler_options, **env):
        self.folder, self.env, self.processes = folder, env, {}
        self.client = folder / "client"
        self.client.mkdir()
        self.first_cache = folder / "first-cache"  # what each machine begins with
        self.first_cache.mkdir()
        hiding = [*HIDING, str(self.client)]
        can_hide = shutil.which("unshare") and not subprocess.run([*hiding, "true"]).returncode
        self.hiding = hiding if can_hide else []
        self.start("scheduler", "scheduler", "--port", "0", *scheduler_options)

    def start(self, name, *words, **env):
        home = self.folder / name
        shutil.copytree(self.first_cache, home)
        env = {"JUDGE_CACHE_DIR": str(home), "DASK_TEMPORARY_DIRECTORY": str(home), **env}
        with open(home / "log", "wb") as log:
            self.processes[name] = subprocess.Popen(
                [*self.hiding, sys.executable, "-m", "dask", *words, *LOOPBACK],
                cwd=home,
                env={**os.environ, **self.env, **env},
                stdout=log,
                stderr=log,
            )

    def logged(self, name, label):
        def rest_of_line():
            text = (self.folder / name / "log").read_text()
            assert self.processes[name].poll() is None, text
            rest, ended, _ = text.partition(label)[2].partition("\n")
            return ended and rest.strip()

        return until(rest_of_line)

    @property
    def address(self):
        return self.logged("scheduler", "Scheduler at:")

    def join(self, **workers):
        """By name, with what each has in its environment."""
        for name, env in workers.items():
            options = ["--name", name, "--nthreads", "1", "--no-nanny"]
            self.start(name, "worker", self.address, *options, **env)
        for name in workers:
            self.logged(name, "Registered to:")

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def close(self):
        for name in list(self.processes):
            self.kill(name)

    def jobs_of(self, name):
        """The processes under a worker, but for the one that multiprocessing always keeps."""
        found = []
        for child in psutil.Process(self.processes[name].pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if "resource_tracker" not in (command := " ".join(child.cmdline())):
                    found.append(command)
        return found


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    with contextlib.closing(Network(tmp_path_factory.mktemp("network"))) as network:
        if not network.hiding:
            pytest.skip("this system cannot hide a folder from a process")
        # The judge's own helpers are compiled once, and not on each machine.
        cache = Cache.open(network.first_cache)
        launcher.setup(cache)
        adapters.native(cache)
        shutil.copytree(network.first_cache, network.client / "cache")
        network.join(ann={}, bob={})
        yield network


@pytest.fixture
def client(network, request):
    desk = Desk(network.client / request.node.name)
    desk.env["JUDGE_CACHE_DIR"] = str(network.client / "cache")
    desk.files(FILES)
    return desk


def outcomes(result):
    return [
        (one["verdict"], one["score"], one["diagnosis"], [t["message"] for t in one["tests"]])
        for one in result.json["solutions"]
    ]


def machines_of(document):
    return {test["machine"] for one in document["solutions"] for test in one["tests"]}


@pytest.mark.slow
@needs("gcc")
def test_the_results_are_the_local_ones(network, client):
    on_cluster = ("--cluster", network.address, "--json")
    local, remote = (
        client.judge("run", "double", "--json"),
        client.judge("run", "double", *on_cluster),
    )
    assert (remote.code, remote.json["warnings"]) == (0, local.json["warnings"]), remote
    assert outcomes(remote) == outcomes(local)
    assert (machines_of(remote.json), machines_of(local.json)) == ({"ann", "bob"}, {None})
    for name in ("ann", "bob"):
        assert len(list((network.folder / name).glob("*/*/main"))) == 1
    until(lambda: network.jobs_of("ann") == network.jobs_of("bob") == [])

    shutil.rmtree(client.path / "data")
    client.write("data/1.in", "1\n")
    found = []
    for options in (["--json"], on_cluster):
        result = client.judge("stress", "double", "wrong.py", "--seed", 5, *PATIENT, *options)
        found.append((result.json["tests_run"], result.json["failure"]["input"]))
        shutil.rmtree(client.path / "failures")
    assert found[0] == found[1]
    assert found[1][1] == "7\n"


@pytest.mark.slow
@needs("javac")
def test_a_class_on_a_scored_problem_with_graders(network, client):
    client.files(
        {
            "problems.yaml": """
                problems:
                  pick:
                    objective: max
                    tests: picks
                    checker: score.py
                    grader: {python: jury/main.py, java: jury/Main.java}
            """,
            "score.py": "def check(input, output):\n    return output.int(0, input.int())",
            "picks/1.in": "40\n",
            "picks/2.in": "400\n",
            "jury/main.py": "from pick import pick\nprint(pick())",
            "jury/Main.java": "class Main { public static void main(String[] a) { System.out.println(pick.pick()); } }",
            "class/eve/pick.py": "def pick(): return 80",
            "class/ian/pick.java": "class pick { static int pick() { return 20; } }",
        }
    )
    words = ("grade", "class", "--cluster", network.address, "--html", "marks.html", "--json")
    people = client.judge(*words).json["people"]
    assert [person["total"] for person in people] == [50, 62.5]
    solutions = [person["cells"][0]["solution"] for person in people]
    assert machines_of({"solutions": solutions}) <= {"ann", "bob"}
    failed_on = solutions[0]["tests"][0]["machine"]
    assert f"(run on {failed_on})" in (client.path / "marks.html").read_text()


@pytest.fixture
def cluster(network, context):
    with contextlib.closing(Cluster(network.address, None, context.pool, context.note)) as cluster:
        until(lambda: len(cluster.fit_workers()) == 2)
        yield cluster


@pytest.mark.slow
def test_a_later_map_begins_with_the_chunks_that_the_last_one_reached(cluster, monkeypatch):
    def recorded(worker, parcels, seconds):
        chunks.append(len(parcels))
        return timeless(run(worker, parcels, math.inf))

    async def timeless(work):
        return (await work)._replace(seconds=0)

    chunks, run = [], cluster.connection.run
    monkeypatch.setattr(cluster.connection, "run", recorded)
    assert list(cluster.map(abs, zip(range(100)))) == list(range(100))
    assert chunks[:2] == [1, 1]
    chunks.clear()
    assert list(cluster.map(abs, zip(range(20)))) == list(range(20))
    assert chunks == [10, 10]


@pytest.mark.slow
def test_a_job_that_ends_its_process_is_told_from_the_rest_of_its_chunk(cluster):
    cluster.chunk_sizes[operator.call] = 3
    results = cluster.map(operator.call, [*[(abs, n) for n in range(5)], (os._exit, 1)])
    assert [next(results) for _ in range(5)] == list(range(5))
    with pytest.raises(ProblemError, match="died twice"):
        next(results)


@pytest.mark.slow
def test_files_travel_once(cluster, client, monkeypatch):
    sent, content = [], Packer.content
    monkeypatch.setattr(Packer, "content", lambda *args: sent.append(args[1]) or content(*args))
    data = LARGE.encode() * 3
    tests = [(problem.Test("t", client.write(f"{n}.in", data), verbatim=True),) for n in range(20)]
    for _ in range(2):
        assert list(cluster.map(problem.Test.read_input, tests)) == [data] * 20
    assert len(sent) == 2  # to each worker


@pytest.mark.slow
def test_unequal_machines_get_a_warning(network, context, monkeypatch):
    theirs = machines.traits()
    monkeypatch.setattr(machines, "traits", lambda: theirs._replace(kind="abacus"))
    with contextlib.closing(Cluster(network.address, None, context.pool, context.note)) as cluster:
        until(lambda: len(cluster.fit_workers()) == 2)
    assert context.notes[-1].warning
    assert "may pass on only some: this one (abacus); " in context.notes[-1].text
    assert theirs.kind in context.notes[-1].text


@pytest.mark.slow
def test_a_broken_checker_is_told_as_it_is_locally(network, client):
    client.write("jury/check.py", "import os\ndef check(input, output):\n    os._exit(0)")
    result = client.judge("run", "double", "right.py", "--cluster", network.address)
    assert result.code == 3
    assert "the checker jury/check.py ended the process" in result.out


@pytest.mark.slow
@needs("gcc")
def test_unfit_workers_are_named_and_not_used(network, client):
    other, tools = network.folder / "other", network.folder / "tools"
    shutil.copytree(ROOT / "judge", other / "judge")
    (other / "judge" / "newer.py").write_text("NEW = 1\n")
    tools.mkdir()
    for name in ("unshare", "sh", "mount"):
        (tools / name).symlink_to(shutil.which(name))
    client.files({"site/library.py": "", "needy.py": "import library\nprint(2 * int(input()))"})
    try:
        network.join(newer={"PYTHONPATH": str(other)}, bare={"PATH": str(tools)})
        result = client.judge("run", "double", "right.c", "--cluster", network.address, "--json")
    finally:
        network.kill("newer")
        network.kill("bare")
    assert result.code == 0, result
    assert machines_of(result.json) <= {"ann", "bob"}
    assert "worker newer is not used: it has judge " in result.err
    assert (
        "worker bare is not used for one program: it cannot build right.c: C needs 'gcc'"
        in result.err
    )

    env = {"PYTHONPATH": str(client.path / "site")}
    result = client.judge("run", "double", "needy.py", "--cluster", network.address, env=env)
    assert result.code == 2
    assert "its Python lacks library, which needy.py imports" in result.err
    assert "can be used: " in result.err


def sleeping(network, name):
    return any("sleeps.py" in command for command in network.jobs_of(name))


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_client_stops_the_workers(network, client, number):
    client.write("sleeps.py", "import time\ntime.sleep(400)")
    words = ("run", "double", "sleeps.py", "-t", "300s", "--cluster", network.address)
    with client.start(*words) as process:
        try:
            until(lambda: all(sleeping(network, name) for name in ("ann", "bob")))
            process.send_signal(number)
            assert process.wait(100) == (130 if number == signal.SIGINT else -number)
        finally:
            process.kill()
    until(lambda: network.jobs_of("ann") == network.jobs_of("bob") == [])


@pytest.mark.slow
@needs("openssl")
def test_over_tls_a_worker_is_killed_and_another_joins_late(tmp_path):
    pem = str(tmp_path / "key.pem")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    subprocess.run(["openssl", *request.split(), "-keyout", pem, "-out", f"{pem}.crt"], check=True)
    tls = {"DASK_DISTRIBUTED__COMM__TLS__CA_FILE": f"{pem}.crt"}
    for role in ("SCHEDULER", "WORKER", "CLIENT"):
        tls[f"DASK_DISTRIBUTED__COMM__TLS__{role}__KEY"] = pem
        tls[f"DASK_DISTRIBUTED__COMM__TLS__{role}__CERT"] = f"{pem}.crt"
    with contextlib.closing(Network(tmp_path, "--protocol", "tls", **tls)) as network:
        desk = Desk(network.client)
        # The first worker's tests wait at 5, for as long as its mark is there.
        mark, reached = tmp_path / "mark", tmp_path / "reached"
        mark.touch()
        desk.files(FILES)
        desk.write(
            "sleeps.py",
            f"""
            import os, time
            n = int(input())
            for _ in range(4000):
                if n == 5 and os.path.exists({str(mark)!r}):
                    open({str(reached)!r}, "w").close()
                    time.sleep(0.1)
            print(2 * n)
            """,
        )
        assert network.address.startswith("tls://")
        words = ("run", "double", "sleeps.py", "-t", "300s", "--no-confine", "--json")
        with desk.start(*words, "--cluster", network.address, env=tls) as process:
            try:
                network.join(early={})
                until(reached.exists)
                network.kill("early")
                mark.unlink()
                network.join(late={})
                out, err = process.communicate(timeout=200)
            finally:
                process.kill()
    tests = (document := json.loads(out))["solutions"][0]["tests"]
    assert [test["name"] for test in tests] == [*map(str, range(1, 9)), "large"]
    assert document["ok"]
    assert (tests[0]["machine"], tests[4]["machine"]) == ("early", "late")
    assert b"worker early is gone" in err


def test_a_local_cluster(desk):
    desk.files(FILES)
    result = desk.judge("run", "double", "crash.py", "--cluster", "local", "-j", 1)
    assert "crash.py: RE on large (run on local)" in result.out
    assert f'File "{desk.path}/crash.py", line 2' in result.out
    assert "Run on local (9)" in result.out


@pytest.mark.slow
def test_an_unreachable_scheduler(context, monkeypatch):
    monkeypatch.setattr(connection, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(ConfigError, match=f"^cannot reach a Dask scheduler at {address}: .*$"):
            Cluster(address, None, context.pool, context.note)


def test_only_a_cluster_needs_dask(desk):
    desk.files({**FILES, "site/distributed.py": "raise ModuleNotFoundError('no distributed')"})
    desk.env["PYTHONPATH"] = str(desk.path / "site")
    assert desk.judge("run", "double", "right.py", "--test", "1").code == 0
    result = desk.judge("run", "double", "right.py", "--cluster", "local")
    assert result.code == 2
    assert "pip install '.[cluster]'" in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has all of 127.0.0.0/8")
def test_the_manuals_commands_open_only_the_ports_that_it_names(tmp_path):
    page = (ROOT / "docs" / "cluster.md").read_text().replace("\\\n", "")
    hosts = {"8786": "127.0.0.11", "8788": "127.0.0.12", "8789": "127.0.0.12"}
    page, expected = page.replace("10.0.0.", "127.0.0.1"), set()
    with contextlib.ExitStack() as stack:
        for port, host in hosts.items():
            free = stack.enter_context(socket.create_server((host, 0))).getsockname()
            page = re.sub(rf"\b{port}\b", str(free[1]), page)
            expected.add(free)
    log, processes = tmp_path / "log", []
    with contextlib.ExitStack() as stack:
        output = stack.enter_context(open(log, "wb"))
        for command in re.findall(r"(?m)^dask .*", page):
            assert "--host 127." in command and "--dashboard-address 127." in command
            words = [sys.executable, "-m", *command.split()]
            env = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            process = subprocess.Popen(words, env=env, stderr=output, start_new_session=True)
            stack.callback(process.wait)
            stack.callback(os.killpg, process.pid, signal.SIGKILL)
            processes.append(psutil.Process(process.pid))
        until(lambda: "Registered to:" in log.read_text())
        processes += [child for one in processes for child in one.children(recursive=True)]
        sockets = (one for process in processes for one in process.net_connections())
        listening = {tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN}
    assert {address for address in listening if address[0] != "127.0.0.1"} == expected
