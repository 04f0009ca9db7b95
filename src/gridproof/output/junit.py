"""Results as JUnit XML, which CI systems show as tests."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from tempfile import TemporaryFile
from xml.etree.ElementTree import Element, SubElement, tostring

from gridproof.core.result import Result
from gridproof.core.status import Status, status_of
from gridproof.output.words import label, outcome
from gridproof.system.files import opened_draft
from gridproof.utilities.escaping import with_controls_escaped


@contextmanager
def junit_file(path: str | PathLike[str]) -> Iterator[Callable[[Result], None]]:
    """Gives a function that adds a test case. The file appears when the block ends well."""
    tally, seconds = Counter[Status](), 0.0

    def add(result: Result) -> None:
        nonlocal seconds
        tally[status_of(result)] += 1
        seconds += result.seconds
        cases.write(tostring(_case(result), "utf-8") + b"\n")

    with opened_draft(path) as file, TemporaryFile() as cases:  # the totals must stand first
        yield add
        errors = tally.total() - tally[Status.OK] - tally[Status.NEGATIVE]
        failures = tally[Status.NEGATIVE]
        totals = f'tests="{tally.total()}" failures="{failures}" errors="{errors}" time="{seconds:.3f}"'
        file.write(f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {totals}>\n'.encode())
        file.write(f'<testsuite name="gridproof" {totals}>\n'.encode())
        cases.seek(0)
        shutil.copyfileobj(cases, file)
        file.write(b"</testsuite>\n</testsuites>\n")


def _case(result: Result) -> Element:
    source = with_controls_escaped(result.source or "puzzle")
    case = Element(
        "testcase", classname=source, name=label(result), file=source, time=f"{result.seconds:.3f}"
    )
    if status := status_of(result):
        tag = "failure" if status is Status.NEGATIVE else "error"
        SubElement(case, tag, type=result.verdict.value, message=outcome(result)).text = outcome(result)
    if result.warnings:
        SubElement(case, "system-err").text = "\n".join(map(with_controls_escaped, result.warnings))
    return case
