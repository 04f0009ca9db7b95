"""Whether a result is a success, as the exit status of a command."""

from enum import IntEnum

from gridproof.core.result import Result, Verdict
from gridproof.system.limits import Cause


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


def status_of(result: Result) -> Status:
    if result.cause is Cause.FAULT:
        return Status.INTERNAL_FAULT
    if result.unmet is not None:
        return Status.NEGATIVE if result.unmet else Status.OK
    return _STATUS_BY_COMMAND.get(result.command or "", _STATUS).get(result.verdict, Status.OK)
