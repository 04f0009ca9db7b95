"""The `gridproof` command. Each subcommand has a module here, which calls `commands/` and prints.

What must hold for every subcommand is done in this file, so that none has to remember it: the limits are
kept, a closed pipe changes nothing, a signal leaves no draft behind, and each error has its exit status.
"""

import atexit
import gc
import sys
from collections.abc import Sequence
from functools import partial

from gridproof.cli.limits import within_own_limits
from gridproof.cli.messages import complain
from gridproof.cli.parser import parse_arguments
from gridproof.core.faults import describe_fault, fault_in_a_kind
from gridproof.core.kernel import SLOWER_WITHOUT_KERNEL
from gridproof.core.result import Undecided
from gridproof.core.status import Status
from gridproof.models.validation import PuzzleError
from gridproof.system.limits import Stopped
from gridproof.system.pipes import discard_output, forgiving_output
from gridproof.system.signals import cleaning_up_on_signals
from gridproof.system.terminal import is_terminal
from gridproof.utilities.errors import BatchError, UsageError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's, and return its exit status."""
    gc.set_threshold(50_000)  # clues are many small tuples, and no tuple is part of a cycle
    atexit.register(gc.freeze)  # a last collection as Python ends would take a tenth of a short run
    with cleaning_up_on_signals(), forgiving_output():
        try:
            status = _run(sys.argv[1:] if arguments is None else arguments)
            sys.stdout.flush()
            return int(status)
        except KeyboardInterrupt as interrupt:
            # A subcommand may put advice on how to go on into the exception's arguments.
            complain("; ".join(["interrupted", *interrupt.args]))
            return Status.INTERRUPTED
        except Exception as error:
            return _report(error)


def _run(arguments: Sequence[str]) -> Status:
    """Parse the arguments and run the subcommand, within the limits unless it keeps them itself."""
    options = parse_arguments(arguments)
    if SLOWER_WITHOUT_KERNEL and is_terminal(sys.stderr):
        complain(SLOWER_WITHOUT_KERNEL)
    command = partial(options.run, options)
    status: Status = command() if options.keeps_limits_itself else within_own_limits(command, options)
    return status


def _report(error: Exception) -> Status:
    """Tell the user what ended the command, and return the exit status for that."""
    if isinstance(error, UsageError | BatchError | PuzzleError):
        complain(str(error))
        return Status.BAD_INPUT
    if isinstance(error, Undecided | Stopped | MemoryError):
        complain(f"undecided: {str(error) or 'the machine ran out of memory'}")
        return Status.UNDECIDED
    if not isinstance(error, OSError) or fault_in_a_kind(error):
        complain(describe_fault(error))
        return Status.INTERNAL_FAULT
    if error.filename:
        complain(f"{error.filename}: {error.strerror}")
    else:  # an OSError without a file name is taken for a failure to write the output
        discard_output()
        complain(f"cannot write the output: {error.strerror or error}")
    return Status.BAD_INPUT
