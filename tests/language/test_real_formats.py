"""The formats of real problems: generated, validated, recorded and replayed."""

import random
from collections import Counter
from pathlib import Path

import pytest
import yaml

from judge.inputs.draws.request import Request
from judge.language import compile_description
from judge.model.problem import Description, Passage

FORMATS = yaml.safe_load(Path(__file__).with_name("real_formats.yaml").read_text("utf-8"))


@pytest.fixture(params=FORMATS)
def problem(request):
    entry = FORMATS[request.param]
    constraints = (Passage(entry["constraints"], "constraints"),)
    spec = compile_description(Description(Passage(entry["input"], "input"), constraints))
    return spec, entry["sample"].encode()


def test_there_are_thirty():
    assert len(FORMATS) == 30


def test_the_sample_replays(problem):
    spec, sample = problem
    assert spec.generate(Request(0, replay=spec.record(sample).record.values)).text == sample


def test_generated_inputs_are_valid_and_replay(problem):
    spec, _ = problem
    texts = set()
    for seed, size in enumerate([0, 1, 2, 3, 5, 8, 11, 11, 30, 30, 100, 300]):
        text, record = spec.generate(Request(seed, size, record=True))
        texts.add(text)
        assert spec.record(text).text == text
        assert spec.generate(Request(9, replay=record.values)).text == text
        assert Counter(record.order) == {name: len(v) for name, v in record.values.items() if v}
        for name, values in record.values.items():
            ranges = zip(record.lows[name], values, record.highs[name], strict=True)
            assert all(low <= value <= high for low, value, high in ranges)
    assert len(texts) > 6


def test_any_replay_is_valid(problem):
    spec, sample = problem
    source, names = random.Random(1), spec.record(sample).record.values
    for seed in range(25):
        replay = {
            name: [source.randint(-2, 9) for _ in range(source.randint(0, 12))]
            for name in names
            if source.random() < 0.85
        }
        spec.validate(spec.generate(Request(seed, 4, replay=replay)).text)


def test_small_requests_suit_a_brute_force(problem):
    spec, _ = problem
    assert max(len(spec.generate(Request(seed, 3)).text.split()) for seed in range(20)) < 80
