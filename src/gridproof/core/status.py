"""Whether a result is a success, as the exit status of a command."""

from enum import IntEnum

from gridproof.core.result import Result, Verdict
from gridproof.system.limits import Cause


class Status(IntEnum):
    """A run exits with the largest status that applies."""

    OK = 0
    NEGATIVE = 1  # the puzzle is not as it should be
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_FAULT = 4
    INTERRUPTED = 130


_STATUS_OF_VERDICT = {
    Verdict.WRONG: Status.NEGATIVE,
    Verdict.INVALID: Status.BAD_INPUT,
    Verdict.UNDECIDED: Status.UNDECIDED,
}


def status_of(result: Result) -> Status:
    """Return the exit status that one result calls for."""
    if result.cause is Cause.FAULT:
        return Status.INTERNAL_FAULT
    if result.unmet is not None:  # the puzzle is held to an expectation or a grade, and only that counts
        return Status.NEGATIVE if result.unmet else Status.OK
    if result.verdict is Verdict.MULTIPLE and result.command == "check":
        return Status.NEGATIVE
    if result.verdict is Verdict.NONE and result.command not in ("prove", "verify"):
        return Status.NEGATIVE  # but a certificate is a success whatever it claims
    return _STATUS_OF_VERDICT.get(result.verdict, Status.OK)
