import sys

from judge.inputs.edits.attacks import hashing


def test_the_repeated_key_ends_up_far_from_its_own_slot_in_a_real_set():
    *fillers, wanted = dict.fromkeys(hashing.python_set(10_000, 1, 10**9))
    table = set(fillers)
    assert 8192 * 16 < sys.getsizeof(table) < 2 * 8192 * 16
    assert [key % 8192 for key in table] == sorted(key % 8192 for key in fillers)
    searched = hashing._slots_searched(wanted, 8192, 10)
    free = next(slot for slot in searched if slot not in table and slot + 8192 not in table)
    table.add(wanted)  # a set lists its keys in the order of their slots
    assert list(table).index(wanted) == sum(key % 8192 < free for key in fillers)


def test_keys_keep_to_their_range_or_there_are_none():
    for attack in (hashing.unordered_map, hashing.python_dict, hashing.python_set):
        for low, high in ((1, 10**9), (-(10**5), 10**5), (10**18 - 10**7, 10**18)):
            keys = attack(5000, low, high)
            assert len(keys) == 5000 and low <= min(keys) <= max(keys) <= high
        assert attack(5000, 1, 20) is None
        assert attack(5000, -(10**9), -1) is None
