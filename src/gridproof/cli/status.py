"""Exit statuses, and messages on standard error."""

import sys
from enum import IntEnum

from gridproof.display.words import printable
from gridproof.result import FAULT, Result, Verdict


class Status(IntEnum):
    """A run exits with the largest that applies."""

    OK = 0
    NEGATIVE = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_FAULT = 4
    INTERRUPTED = 130


class UsageError(Exception):
    """The command cannot run as it was given."""


def status_of(result: Result) -> Status:
    if result.verdict is Verdict.UNDECIDED:
        return Status.INTERNAL_FAULT if (result.reason or "").startswith(FAULT) else Status.UNDECIDED
    if result.verdict is Verdict.INVALID:
        return Status.BAD_INPUT
    ambiguous = result.verdict is Verdict.MULTIPLE and result.command == "check"
    return Status.NEGATIVE if ambiguous or result.verdict in (Verdict.NONE, Verdict.WRONG) else Status.OK


def complain(message: str) -> None:
    print(f"gridproof: {printable(message)}", file=sys.stderr)
