"""Each size of test gets a bounded share of a search."""

from judge.engine.built_problem import BuiltProblem
from judge.engine.jury.reference import ReferenceRun, Size
from judge.inputs.draws.request import Request, size_for
from judge.workflows.stress import batch
from judge.workflows.stress.schedule import Schedule


def planned(length_of, tests, checked=True, fingerprint=lambda request: request.seed):
    built = BuiltProblem(None, reference=object())
    schedule, requests = Schedule(lambda index: Request(index, size_for(index))), []
    while len(requests) < tests:
        for request in schedule.rest_of_round(built, len(requests)):
            run = ReferenceRun(fingerprint(request), Size(length_of(request.size), 1))
            schedule.add(
                batch.TestSummary(run, checked or request.size is not None, 0, 0, size=request.size)
            )
            requests.append(request)
    return [request.size for request in requests]


def array(size):
    return 10 * (200_000 if size is None else size)


def test_large_tests_keep_coming_within_their_share():
    sizes = planned(array, 30_000)
    assert 10 <= sizes.count(None) <= 20
    assert None in sizes[20_000:]
    assert sum(map(array, sizes)) < 1500 * len(sizes)


def test_those_that_the_reference_cannot_answer_are_fewer():
    assert 2 <= planned(array, 30_000, checked=False).count(None) <= 6


def test_the_largest_are_not_rationed_when_they_are_short():
    assert planned(lambda size: 19, 12_800).count(None) >= 100


def test_a_size_that_only_repeats_gives_way():
    sizes = planned(
        lambda size: 3, 3000, fingerprint=lambda r: 0 if (r.size or 99) <= 12 else r.seed
    )
    assert sum(size is not None and size <= 12 for size in sizes[64:]) < 300


def test_a_size_that_shares_its_bound_reaches_it_early(desk):
    desk.write("a.py", "n, m = map(int, input().split())\nassert n < 20000\nprint(0)")
    description = [
        "--input",
        "n m; a[n]",
        "--constraints",
        "2 <= n, m <= 20000; n*m <= 10^5; 1 <= a <= m",
    ]
    result = desk.judge(
        "stress", "a.py", *description, "-n", 250, "--shrink-for", "1ms", "--seed", 1
    )
    assert result.code == 1 and "20000 " in result.text
