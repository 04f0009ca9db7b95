"""Writing results as JUnit XML, which CI systems show as tests."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from tempfile import TemporaryFile
from xml.etree.ElementTree import Element, SubElement, tostring

from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.output.result_text import label, outcome
from gridproof.system.files import opened_draft
from gridproof.utilities.escaping import with_controls_escaped


@contextmanager
def junit_file(path: str | PathLike[str]) -> Iterator[Callable[[Result, Sequence[str]], None]]:
    """Provide a function that adds a test case, from a result and the lines that say what to fix.

    The file appears if the block does not raise.
    """
    tally = Counter[Status]()
    seconds = 0.0

    # The totals must stand before the test cases, so the cases wait in a temporary file.
    with opened_draft(path) as file, TemporaryFile() as test_cases:

        def add(result: Result, advice: Sequence[str]) -> None:
            nonlocal seconds
            tally[status_of(result)] += 1
            seconds += result.seconds
            test_cases.write(tostring(_test_case(result, advice), "utf-8") + b"\n")

        yield add

        failures = tally[Status.NEGATIVE]
        errors = tally.total() - tally[Status.OK] - failures
        totals = f'tests="{tally.total()}" failures="{failures}" errors="{errors}" time="{seconds:.3f}"'
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {totals}>\n'.encode())
        file.write(f'<testsuite name="gridproof" {totals}>\n'.encode())
        test_cases.seek(0)
        shutil.copyfileobj(test_cases, file)
        file.write(b"</testsuite>\n</testsuites>\n")


def _test_case(result: Result, advice: Sequence[str]) -> Element:
    """Return a result's element. A negative answer is a failure, and the lack of an answer is an error."""
    source = with_controls_escaped(result.source or "puzzle")
    test_case = Element(
        "testcase", classname=source, name=label(result), file=source, time=f"{result.seconds:.3f}"
    )
    status = status_of(result)
    if status is not Status.OK:
        tag = "failure" if status is Status.NEGATIVE else "error"
        lines = [outcome(result), *map(with_controls_escaped, advice)]
        message = ". ".join(lines[:2])  # some CI systems show only this, and others only the text
        SubElement(test_case, tag, type=result.verdict.value, message=message).text = "\n".join(lines)
    if result.warnings:
        SubElement(test_case, "system-err").text = "\n".join(map(with_controls_escaped, result.warnings))
    return test_case
