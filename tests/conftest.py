import os
import sys

import pytest
from hypothesis import settings
from support import Desk

from judge.process.cores import usable_cores
from judge.workflows.context import open_context

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as many tests wait for a program that sleeps."""
    return usable_cores() + 1


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """One fresh cache for the whole run, and this Python as the solutions' Python."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE_DIR", str(shared / "cache"))
        patch.setenv("JUDGE_SETTINGS", str(shared / "no-settings.yaml"))
        patch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
        # javac and kotlinc are too short-lived to gain from the JVM's own optimiser.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        patch.setenv("JAVA_OPTS", "-Xmx1g")
        for name in ("JUDGE_PORTABLE", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def context(desk, monkeypatch):
    """For calling a workflow in this process, from the desk's folder and with its settings."""
    monkeypatch.chdir(desk.path)
    monkeypatch.setenv("JUDGE_SETTINGS", str(desk.path / "me" / "settings.yaml"))
    with open_context(1) as opened:
        yield opened


SLOW_FILES = {
    *("test_contestants.py", "test_export.py", "test_html.py", "test_interruptions.py"),
    *("test_profile.py", "test_releases.py", "test_self_checks.py", "test_sieve.py"),
    *("test_snapshot.py", "test_test_cache.py", "test_verify.py", "test_docs.py"),
    *("test_chance.py", "test_guide.py", "test_strengthen.py", "test_steering.py"),
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.name in SLOW_FILES:
            item.add_marker(pytest.mark.slow)
