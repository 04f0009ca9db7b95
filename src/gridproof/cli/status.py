"""Exit statuses, and messages on standard error."""

import sys
from enum import IntEnum

from gridproof.core.result import Cause, Result, Verdict
from gridproof.drawing.text import printable


class Status(IntEnum):
    """A run exits with the largest that applies."""

    OK = 0
    NEGATIVE = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_FAULT = 4
    INTERRUPTED = 130


_STATUS = {
    Verdict.NONE: Status.NEGATIVE,
    Verdict.WRONG: Status.NEGATIVE,
    Verdict.INVALID: Status.BAD_INPUT,
    Verdict.UNDECIDED: Status.UNDECIDED,
}
_STATUS_BY_COMMAND = {
    "check": _STATUS | {Verdict.MULTIPLE: Status.NEGATIVE},
    # A certificate is a success whatever it claims.
    **dict.fromkeys(["prove", "verify"], _STATUS | {Verdict.NONE: Status.OK}),
}


class UsageError(Exception):
    """The command cannot run as it was given."""


def status_of(result: Result) -> Status:
    if result.cause is Cause.FAULT:
        return Status.INTERNAL_FAULT
    return _STATUS_BY_COMMAND.get(result.command or "", _STATUS).get(result.verdict, Status.OK)


def complain(message: str) -> None:
    print(f"gridproof: {printable(message)}", file=sys.stderr)
