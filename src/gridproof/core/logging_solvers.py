"""The solvers of python-sat that log a proof.

python-sat's own `with_proof` never closes the C stream of its log, and Windows allows a process only 512 of
those. It also opens the log before a format can be chosen. So these classes open and close it themselves.
"""

import os
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import Any

import pysolvers
from pysat.solvers import Cadical195, Glucose42

from gridproof.system.c_streams import close_stream


class _OwnsItsLog:
    """Sets the attributes `prfile` and `prfp`, through which python-sat reads the log."""

    prfp: object = None

    def _open_log(self, start_logging: Callable[[object, object], object], handle: object) -> None:
        with TemporaryFile() as file:  # it is deleted when its last descriptor is closed
            # The C stream closes this descriptor, so Python must not.
            self.prfile = open(os.dup(file.fileno()), "r+b", closefd=False)  # noqa: SIM115
        self.prfp = start_logging(handle, self.prfile)

    def flush_log(self) -> None:
        """Write what the C stream still holds to `prfile`."""
        pysolvers.flushpr(self.prfp)

    def delete(self) -> None:
        """Free the solver, and then close its log. python-sat calls this when the object is collected."""
        solver: Any = super()
        solver.delete()
        if self.prfp is not None:
            close_stream(self.prfp)
            self.prfp = None


class DratGlucose(_OwnsItsLog, Glucose42):  # type: ignore[misc]
    """Glucose 4.2, which logs in DRAT."""

    def __init__(self) -> None:
        super().__init__()
        self._open_log(pysolvers.glucose421_tracepr, self.glucose)


class LratCadical(_OwnsItsLog, Cadical195):  # type: ignore[misc]
    """CaDiCaL 1.9.5, which logs in LRAT as text."""

    def __init__(self) -> None:
        super().__init__()
        self.configure({"lrat": 1, "binary": 0})
        self._open_log(pysolvers.cadical195_tracepr, self.cadical)
