import json
import zipfile
from pathlib import Path

import pytest

from judge.formats.icpc.export import destination
from judge.model.errors import ConfigError

FIRST = {"problem.yaml": b"1", "statement/p.tex": b"placeholder", "data/old/1.in": b"1"}
SECOND = {"problem.yaml": b"2", "statement/p.tex": b"placeholder", "data/new/1.in": b"2"}


def export(out, contents, problem="p"):
    return destination.write(iter(contents.items()), out, problem, "id")


def held(out):
    if out.is_file():
        with zipfile.ZipFile(out) as packed:
            found = {name: packed.read(name) for name in packed.namelist()}
    else:
        paths = (path for path in out.rglob("*") if path.is_file())
        found = {path.relative_to(out).as_posix(): path.read_bytes() for path in paths}
    return {name: data for name, data in found.items() if name != destination.RECORD}


def edit(out, name, data):
    if out.is_dir():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
        return
    with zipfile.ZipFile(out) as packed:
        contents = {one: packed.read(one) for one in packed.namelist()} | {name: data}
    with zipfile.ZipFile(out, "w") as packed:
        for one, text in contents.items():
            packed.writestr(one, text)


@pytest.fixture(params=["p", "p.zip"])
def out(request, tmp_path):
    export(tmp_path / request.param, FIRST)
    return tmp_path / request.param


def test_only_what_was_written_is_replaced(out):
    edit(out, "data/mine.in", b"mine")
    assert export(out, SECOND) == []
    assert held(out) == SECOND | {"data/mine.in": b"mine"}
    assert not (out / "data/old").exists()
    assert list(out.parent.iterdir()) == [out]


def test_an_edit_stays_while_there_is_nothing_new_for_its_file(out):
    edit(out, "statement/p.tex", b"mine")
    for contents in (SECOND, FIRST):
        assert export(out, contents) == ["statement/p.tex"]
        assert held(out) == contents | {"statement/p.tex": b"mine"}


@pytest.mark.parametrize("name", ["problem.yaml", "data/old/1.in", "data/new/1.in"])
def test_nothing_of_the_users_is_replaced_or_removed(out, name):
    edit(out, name, b"mine")
    with pytest.raises(ConfigError, match=name):
        export(out, SECOND)
    assert held(out) == FIRST | {name: b"mine"}


def test_a_failure_in_making_it_leaves_the_old_one(out):
    def contents():
        yield from SECOND.items()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        destination.write(contents(), out, "p", "id")
    assert held(out) == FIRST


@pytest.mark.parametrize("failing", range(8))
def test_so_does_one_in_moving_any_file(tmp_path, monkeypatch, failing):
    out, rename, calls = tmp_path / "p", Path.rename, iter(range(99))
    export(out, FIRST)

    def unreliable(source, target):
        if next(calls) == failing:
            raise OSError(28, "No space left on device")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(ConfigError, match="No space"):
        export(out, SECOND)
    assert held(out) == FIRST and not (out / "data/new").exists()
    export(out, SECOND)
    assert held(out) == SECOND


def test_other_folders_and_problems_are_left_alone(out, tmp_path):
    with pytest.raises(ConfigError, match="holds p;"):
        export(out, SECOND, "q")
    with pytest.raises(ConfigError, match="already exists"):
        export(tmp_path, SECOND)


def test_nothing_outside_the_package_is_touched(tmp_path):
    out = tmp_path / "p"
    export(out, FIRST)
    (out / "data").rename(tmp_path / "data")
    (out / "data").symlink_to("../data")
    with pytest.raises(ConfigError, match="left as it was"):
        export(out, SECOND)
    record = json.loads((out / destination.RECORD).read_text())
    record["files"] = {"../data/old/1.in": record["files"]["data/old/1.in"]}
    (out / destination.RECORD).write_text(json.dumps(record))
    with pytest.raises(ConfigError, match="damaged"):
        export(out, {"problem.yaml": b"1"})
    assert (tmp_path / "data/old/1.in").exists()


def test_a_repeated_test_is_a_link(tmp_path):
    out = tmp_path / "p"
    contents = {f"data/{group}/1.{end}": b"1" for group in "ab" for end in ("in", "ans")}
    for _ in range(2):
        export(out, contents)
        assert (out / "data/b/1.ans").readlink() == Path("../a/1.ans") and held(out) == contents
    export(out, contents | {"data/a/1.in": b"2"})
    assert held(out) == contents | {"data/a/1.in": b"2"}
