"""The `gridproof` command. It parses, calls the solvers, and shows what they say.

What must hold for every command is done here, so that no command has to remember it: the limits are kept, no
input is overwritten, a closed pipe changes nothing, and a signal leaves no draft behind.
"""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module

from gridproof.batch.jobs import BatchError
from gridproof.cli.arguments import parsed
from gridproof.cli.complaints import UsageError, complain
from gridproof.cli.inputs import require_inputs_spared
from gridproof.cli.limits import within_own_limits
from gridproof.cli.streams import steady_streams
from gridproof.core.budget import Stopped
from gridproof.core.faults import described, fault_in_a_kind
from gridproof.core.result import Undecided
from gridproof.core.status import Status
from gridproof.models.validation import PuzzleError


class _Terminated(BaseException):
    """It holds the number of a signal."""


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # clues are many small tuples, and none is part of a cycle
    atexit.register(gc.freeze)  # a last collection as Python ends would take a tenth of a short run
    with _cleaning_up_on_signals(), steady_streams():
        try:
            status = _run(sys.argv[1:] if arguments is None else arguments)
            sys.stdout.flush()
            return status
        except (UsageError, BatchError, PuzzleError) as error:
            complain(str(error))
            return Status.BAD_INPUT
        except (Undecided, Stopped, MemoryError) as error:
            complain(f"undecided: {str(error) or 'the machine ran out of memory'}")
            return Status.UNDECIDED
        except KeyboardInterrupt as interrupt:
            complain("; ".join(["interrupted", *interrupt.args]))
            return Status.INTERRUPTED
        except Exception as error:
            if isinstance(error, OSError) and not fault_in_a_kind(error):
                _complain_of_a_file(error)
                return Status.BAD_INPUT
            complain(described(error))
            return Status.INTERNAL_FAULT


def _complain_of_a_file(error: OSError) -> None:
    if error.filename:
        complain(f"{error.filename}: {error.strerror}")
        return
    # Python flushes standard output again as it exits, and would report the same failure.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    complain(f"cannot write the output: {error.strerror or error}")


def _run(arguments: Sequence[str]) -> int:
    options = parsed(arguments)
    require_inputs_spared(options)
    command = partial(import_module(f"{__package__}.{options.module}").run, options)
    return int(command() if options.limits_each_task(options) else within_own_limits(command, options))


@contextmanager
def _cleaning_up_on_signals() -> Iterator[None]:
    """A signal that would end the process at once still ends it, but only after every `finally` has run."""

    def unwind(number: int, frame: object) -> None:
        for other in fatal:
            signal.signal(other, signal.SIG_IGN)
        raise _Terminated(number)

    fatal, received = [], None
    try:
        with suppress(ValueError):  # only the main thread has signals
            for number in signal.SIGTERM, signal.SIGHUP:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, unwind)
                    fatal.append(number)
        yield
    except _Terminated as terminated:
        (received,) = terminated.args
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
    if received:
        signal.raise_signal(received)
