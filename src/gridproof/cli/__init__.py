"""The `gridproof` command. It parses, calls the solvers, and shows what they say."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from gridproof.batch.jobs import BatchError
from gridproof.cli.arguments import parsed
from gridproof.cli.status import Status, UsageError, complain
from gridproof.models.validation import PuzzleError
from gridproof.result import FAULT, Undecided


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a title may hold what the terminal cannot
    gc.set_threshold(50_000)  # clues are many small tuples, and none is part of a cycle
    try:
        options = parsed(sys.argv[1:] if arguments is None else arguments)
        return int(import_module(f"{__package__}.{options.module}").run(options))
    except (UsageError, BatchError, PuzzleError) as error:
        complain(str(error))
        return Status.BAD_INPUT
    except Undecided as error:
        complain(f"undecided: {error}")
        return Status.UNDECIDED
    except KeyboardInterrupt as interrupt:
        complain("; ".join(["interrupted", *interrupt.args]))
        return Status.INTERRUPTED
    except OSError as error:
        if error.filename:
            complain(f"{error.filename}: {error.strerror}")
            return Status.BAD_INPUT
        # Python flushes standard output again as it exits, and would report the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return Status.OK
        complain(f"cannot write the output: {error.strerror or error}")
        return Status.BAD_INPUT
    except Exception as error:
        complain(f"{FAULT}: {str(error) or type(error).__name__}")
        return Status.INTERNAL_FAULT
