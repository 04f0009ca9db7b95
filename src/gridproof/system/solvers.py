"""Which of python-sat's solvers cannot be used on this operating system."""

import sys

# On Windows, ergo is not built, and cadical103 writes remarks into the standard output, among the results.
UNUSABLE_SOLVERS = ("ergo", "cadical103") if sys.platform == "win32" else ()
