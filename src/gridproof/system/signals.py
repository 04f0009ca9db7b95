"""Letting a command clean up before a signal ends it."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    _ENDING_SIGNALS = (signal.SIGTERM, signal.SIGBREAK)
else:
    _ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


class _Terminated(BaseException):
    def __init__(self, signal_number: int) -> None:
        self.signal_number = signal_number


@contextmanager
def cleaning_up_on_signals() -> Iterator[None]:
    """Make SIGTERM and SIGHUP raise in the block, so that every `finally` runs, and then end the process.

    On Windows, Ctrl-Break takes the place of SIGHUP. A signal that is ignored or has a handler already is
    left alone. Outside the main thread, both are.
    """
    handled: list[signal.Signals] = []
    received = None

    def raise_terminated(number: int, frame: object) -> None:
        for other in handled:  # a second signal must not cut into the cleaning
            signal.signal(other, signal.SIG_IGN)
        raise _Terminated(number)

    try:
        with suppress(ValueError):  # only the main thread can set a handler
            for number in _ENDING_SIGNALS:
                if signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, raise_terminated)
                    handled.append(number)
        yield
    except _Terminated as terminated:
        received = terminated.signal_number
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
    if received:
        if sys.platform == "win32":  # the signal would give the status 3, which means `undecided`
            sys.exit(128 + received)
        signal.raise_signal(received)
