"""`judge gen`: one random input, or the whole test set as files."""

import random
from pathlib import Path

from judge.engine.jury.sieve import passing_input
from judge.formats import test_folder
from judge.inputs.draws.request import Request
from judge.model import files
from judge.model.errors import ConfigError
from judge.model.problem import Problem
from judge.workflows.context import Context
from judge.workflows.judging.testset import TestSet
from judge.workflows.problem import filter_report
from judge.workflows.problem.options import Options
from judge.workflows.problem.prepare import prepare

_SIZES = (3, 5, 5, 8, 8, 12, 20, 50, 300, None)


def generate_one(
    context: Context, problem: Problem, options: Options, subtask: str | None, size: str | None
) -> bytes:
    if not problem.generator and not problem.description:
        raise ConfigError(
            f"{problem.name} has no 'generator' or 'input' to make a test with; add one"
        )
    built = prepare(
        context, problem._replace(plan=()), (), options, {"generator", "validator"}
    ).built
    chosen = built.subtask(subtask)
    seed = 1 if options.seed is None else options.seed
    amount = random.Random(seed).choice(_SIZES)
    if size is not None:
        amount = None if size == "max" else int(size)
    request = Request(
        seed, amount, chosen.args if chosen else (), subtask, small_draws=size is not None
    )
    input, counts = context.pool.call(passing_input, built, request)
    if input is None:
        raise filter_report.hopeless(built, counts)
    if counts.grown or counts.undecided:
        filter_report.tell(context, built, counts, None)
    filter_report.warn_of_small_inputs(context, built, counts)
    return input


def write_tests(
    context: Context, problem: Problem, options: Options, subtask: str | None, folder: Path
) -> list[Path]:
    prepared = prepare(context, problem, (), options)
    chosen = [subtask] if subtask else []
    tests = TestSet(
        context, problem, prepared, options.seed, doubtful=False, subtasks=chosen, answers=True
    ).whole()
    for doubt in context.doubts:
        context.warn(f"{doubt.message}; {doubt.remedy}")
    stems = ["/".join(map(files.safe_name, test.name.split("/"))) for test in tests]
    contents: dict[str, test_folder.Content] = {}
    for stem, test in zip(stems, tests):
        contents |= {f"{stem}.ans": test.read_answer, f"{stem}.in": test.read_input}
    test_folder.write(folder, contents)
    return [folder / f"{stem}.in" for stem in stems]
