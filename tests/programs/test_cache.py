"""The cache stays within its limit, and one that cannot be written only costs time."""

import errno
import os
import time
from pathlib import Path

import pytest
from support import needs

import judge
from judge.process import scratch
from judge.programs import cache as caches
from judge.programs.cache import Cache


def test_it_is_trimmed_the_same_day_but_not_of_what_is_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(caches, "_MOST_BYTES", 250_000)
    cache, now = Cache.open(tmp_path), time.time()

    def left_after_pruning(in_use_since):
        for age in range(1, 6):
            folder = cache.store(str(age), "data", bytes(100_000), {}).folder
            os.utime(folder, (now - 600 * age,) * 2)
        (cache.root / "drafts" / "pruned").unlink(missing_ok=True)
        cache.prune(in_use_since)
        return "".join(key for key in "12345" if cache.find(key))

    assert left_after_pruning(now) == "12"
    assert left_after_pruning(now - 2500) == "1234"


def test_the_oldest_running_judge_is_known(tmp_path):
    for name in ("7-4026531836-1000-ab_c", "8--2000-x", "9-4026531836-older"):
        (tmp_path / name).mkdir()
    assert scratch.earliest_start(str(tmp_path / "8--2000-x")) == 1000


@needs("gcc")
@pytest.mark.parametrize("seen", ["beforehand", "when a write fails"])
def test_a_full_disk_only_costs_time(desk, monkeypatch, seen):
    full, write = desk.path / "cache", Path.write_text

    def refuse(path, *args):
        if path.is_relative_to(full):
            raise OSError(errno.EDQUOT, "Disk quota exceeded")
        return write(path, *args)

    monkeypatch.setenv("JUDGE_CACHE_DIR", str(full))
    monkeypatch.setattr(Path, "write_text", refuse)
    if seen == "beforehand":
        monkeypatch.setattr(caches, "_room", lambda at: 0 if at.is_relative_to(full) else 1 << 40)
    monkeypatch.chdir(desk.path)
    desk.files({"a.c": '#include <stdio.h>\nint main() { puts("3"); }', "b.py": "print(3)"})
    desk.write("g.py", "print(1)")
    assert judge.run("a.c", generator="g.py", reference="b.py", count=2)["ok"]
