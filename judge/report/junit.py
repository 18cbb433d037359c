"""Results as JUnit XML. A test case fails only where the command's exit code says so too, and
a doubt is an error of the type `undecided`."""

import functools
from collections.abc import Collection
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from judge.model.outcome import Conclusion, Doubt, Outcome
from judge.model.results import Evidence, RunResult, SolutionResult, StressResult, TestResult
from judge.model.text import printable
from judge.model.verdict import Verdict


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    # XML cannot hold most control characters, even escaped.
    child = ElementTree.SubElement(parent, tag, {k: printable(v) for k, v in attributes.items()})
    child.text = printable(text) or None
    return child


def _case(suite: Element, name: str, seconds: float = 0.0) -> Element:
    return _add(suite, "testcase", name=name, classname=suite.attrib["name"], time=f"{seconds:.3f}")


def _fail(case: Element, verdict: Verdict, message: str, evidence: Evidence | None = None) -> None:
    parts = [message]
    if evidence:
        texts = {"input": evidence.input.head, "output": evidence.output.head}
        texts |= {"answer": evidence.answer.head} if evidence.answer else {}
        texts |= {"standard error": evidence.stderr[-2000:]} if evidence.stderr else {}
        parts += (f"{name}:\n{printable(text[:2000])}" for name, text in texts.items())
    tag = "error" if verdict == Verdict.JE else "failure"
    first_line = message.partition("\n")[0]
    _add(case, tag, "\n".join(parts), type=verdict, message=f"{verdict}: {first_line}")


def _undecided(case: Element, doubt: Doubt, seen: str = "") -> None:
    text = "\n".join(filter(None, (seen, doubt.message, f"next: {doubt.remedy}")))
    _add(case, "error", text, type=Outcome.UNDECIDED, message=f"undecided: {doubt.message}")


def _failed(case: Element, test: TestResult) -> None:
    if test.doubt:
        _undecided(case, test.doubt, f"{test.verdict}: {test.message}")
    else:
        _fail(case, test.verdict, test.message, test.evidence)


def _other_doubts(root: Element, conclusion: Conclusion, shown: Collection[Doubt | None]) -> None:
    if doubts := [doubt for doubt in conclusion.doubts if doubt not in shown]:
        suite = _add(root, "testsuite", name="doubts")
        for doubt in doubts:
            _undecided(_case(suite, doubt.kind), doubt)


def _solution(suite: Element, solution: SolutionResult) -> None:
    for test in solution.tests:
        case = _case(suite, test.name, test.cpu)
        if test.verdict != Verdict.AC and solution.ok:
            _add(case, "system-out", f"{test.verdict}, as expected: {test.message}")
        elif test.verdict != Verdict.AC:
            _failed(case, test)
        elif not test.checked:
            _add(case, "skipped", message=test.message)
    if solution.verdict is None:
        _add(_case(suite, "verdict"), "skipped", message=solution.message)
    elif not solution.ok and not solution.first_failure:
        _fail(_case(suite, "verdict"), solution.verdict, solution.message)
    elif not solution.tests:
        _case(suite, "verdict")


def _finished(root: Element) -> bytes:
    for element in (root, *root):
        tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in tags.items()}
        seconds = sum(float(case.attrib["time"]) for case in element.iter("testcase"))
        element.set("time", f"{seconds:.3f}")
    del root.attrib["skipped"]  # the schema of Jenkins's xUnit allows it only on a suite
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


@functools.singledispatch
def render(result: object) -> bytes:
    raise TypeError(f"a {type(result).__name__} has no JUnit report")


@render.register
def of_run(result: RunResult) -> bytes:
    root = Element("testsuites", name=printable(result.problem))
    for solution in result.solutions:
        _solution(_add(root, "testsuite", name=solution.path), solution)
    _other_doubts(root, result.conclusion, [solution.doubt for solution in result.solutions])
    return _finished(root)


@render.register
def of_stress(result: StressResult) -> bytes:
    root = Element("testsuites", name=printable(result.problem))
    case = _case(_add(root, "testsuite", name=result.solution), "stress", result.seconds)
    if result.failure:
        _failed(case, result.failure.result)
    elif result.unchecked and result.unchecked == result.tests_run:
        _add(case, "skipped", message="no answer was checked")
    _add(case, "system-out", f"{result.tests_run} tests, seed {result.seed}")
    _other_doubts(root, result.conclusion, [result.failure and result.failure.doubt])
    return _finished(root)
