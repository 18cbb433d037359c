"""What a real judge leaves to chance is not frozen, and a generator's chance follows its seed."""

import pytest
from support import PATIENT

from judge.process.command import hash_seed

WORDS = "import random\nprint(''.join(random.choices('ab', k=random.randint(1, 8))))"
FIRST_COMMONEST = "s = input()\nprint(max(sorted(s, reverse={}), key=s.count))"


@pytest.mark.parametrize("reverse", [False, True])
def test_a_tie_in_a_set_is_found_and_comes_again(desk, reverse):
    desk.files({"a_gen.py": WORDS, "a_brute.py": FIRST_COMMONEST.format(reverse)})
    desk.write("a.py", "s = input()\nprint(max(set(s), key=s.count))")
    assert desk.judge("stress", "a.py", "--seed", 1, *PATIENT).code == 1
    for _ in range(2):
        assert desk.judge("run", "a.py", "--json").solution["verdict"] == "WA"


def test_two_runs_on_one_test_have_different_hashes():
    assert hash_seed(b"1\n") == hash_seed(b"1\n", 0) != hash_seed(b"1\n", 1)
