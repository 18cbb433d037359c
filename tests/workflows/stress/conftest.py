import pytest
from workflows.stress.folder import FILES

from judge.workflows.stress import findings, minimize, search


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """The default budgets are in wall time, of which a busy machine needs more."""
    shrink = minimize.Minimizer.shrink

    def patiently(self, seconds):
        shrink(self, 200 if seconds == search.DEFAULT_SHRINK_SECONDS else seconds)

    monkeypatch.setattr(minimize.Minimizer, "shrink", patiently)
    monkeypatch.setattr(findings, "_LEARNING_SECONDS", 200)


@pytest.fixture
def folder(desk, monkeypatch):
    monkeypatch.chdir(desk.path)
    desk.files(FILES)
    return desk
