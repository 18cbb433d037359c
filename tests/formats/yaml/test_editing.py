import errno

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge import ConfigError
from judge.formats.strict_yaml import nodes
from judge.formats.yaml import editing
from judge.programs.cache import Cache


def added(desk, old, files=None):
    path = desk.write("problems.yaml", old)
    editing.add_problem(path, Cache.open(desk.path / "cache"), "new", "title: N\n", files or {})
    return path.read_bytes()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "version: 1\nproblems:\n  new:\n    title: N\n"),
        ("problems: {}  # none yet", "problems:  # none yet\n  new:\n    title: N\n"),
        (
            "# top\nproblems:\n    z: {title: Z}  # why\n\n# flags\nlanguages: {}\n",
            "# top\nproblems:\n    z: {title: Z}  # why\n\n    new:\n      title: N\n\n# flags\nlanguages: {}\n",
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_comments_order_and_encoding_are_kept(desk, old, new, encoding):
    assert added(desk, old.encode(encoding)) == new.encode(encoding)


def test_line_ends_are_kept(desk):
    assert (
        added(desk, b"problems:\r\n  a:\r\n")
        == b"problems:\r\n  a:\r\n\r\n  new:\r\n    title: N\r\n"
    )


@pytest.mark.parametrize(
    ("old", "message"),
    [
        ("problems: {a: {}}\n", "add this under 'problems:' yourself"),
        ("problems:\n  new: {}\n", "already has"),
        ("", "already exists"),
    ],
)
def test_nothing_is_overwritten(desk, old, message):
    desk.write("mine.py", "mine")
    with pytest.raises(ConfigError, match=message):
        added(desk, old, {"fresh.py": b"", "mine.py": b"theirs"})
    assert (desk.path / "problems.yaml").read_text() == old
    assert (desk.path / "mine.py").read_text() == "mine"
    assert not (desk.path / "fresh.py").exists()


@given(st.text(max_size=12))
def test_any_text_is_written_as_itself(text):
    assert nodes.parse(editing.entry({"title": text}).encode(), "x").value["title"].value == text


def test_a_full_disk_leaves_no_new_folder(desk, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (desk.path / "old").mkdir()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ConfigError, match="No space"):
        added(desk, "", {"old/q/deep/brute.py": b"pass"})
    assert list((desk.path / "old").iterdir()) == []
