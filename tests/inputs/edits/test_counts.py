import pickle
import random

import pytest

from judge.inputs.draws.request import GeneratedInput, Record, Request
from judge.inputs.draws.rng import make_rng
from judge.inputs.draws.tape import Tape
from judge.inputs.edits import counts


def regenerator(generate):
    def regenerate(replay):
        tape = Tape(replay)
        text = generate(make_rng(Request(1, 3, small_draws=True), tape))
        return GeneratedInput(text.encode(), Record(tape.values, tape.lows, tape.highs, tape.order))

    return regenerate


def array(rng):
    top, n = rng.randint(10**8, 10**9), rng.randint(1, 1000)
    return f"{n} {[rng.randint(top, 2 * top) for _ in range(n)]}"


def without_repeats(rng):
    top, n = rng.randint(10**8, 10**9), rng.randint(1, 1000)
    return str({int(rng.random() * top) for _ in range(n)})


def one_letter(rng):
    return rng.choice("abcdefghij") * rng.randint(1, 1000)


@pytest.mark.parametrize("generate", [array, without_repeats, one_letter])
def test_only_the_count_is_found(generate):
    regenerate = regenerator(generate)
    record = regenerate({}).record
    (count,) = counts.find(record, record.sites, 1, regenerate)
    assert (count.site, count.rise) == (record.sites[1], counts.PROBE)


def test_a_guess_needs_only_the_record():
    record = regenerator(array)({}).record
    assert list(counts.guess(record)) == [record.sites[1]]


def test_a_probe_tells_what_one_value_does():
    regenerate = regenerator(array)
    record = regenerate({}).record
    top, n, elements = record.sites
    longer = counts.probe(record, n, 0, record.values[n][0] + 5, regenerate)
    assert (longer.draws, longer.lengthened, longer.widened) == (5, {elements}, False)
    wider = counts.probe(record, top, 0, 10**9, regenerate)
    assert (wider.draws, wider.lengthened, wider.widened) == (0, set(), True)


def test_a_record_is_sent_whole_and_a_common_range_only_once():
    values = {"a": random.Random(1).choices(range(9), k=1000), "b": [1, 2], "c": []}
    record = Record(values, values | {"a": [0] * 1000}, values | {"a": [10**9] * 1000}, ["b"])
    sent = pickle.dumps(record)
    assert pickle.loads(sent) == record and len(sent) < 1.5 * len(pickle.dumps(values))
