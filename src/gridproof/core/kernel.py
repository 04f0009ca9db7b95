"""What happens if the C++ kernel is not there.

Code that needs the kernel just imports it. Without a kernel that import raises KernelMissing, which ends the
work as a limit would: the outcome is `undecided`, and its reason says how to get the kernel. Only code that
has another way to do its job asks HAS_KERNEL.
"""

import sys
from typing import TYPE_CHECKING, cast

from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped
from gridproof.utilities import compiled

if TYPE_CHECKING:
    from gridproof._kernel import Terminator

_KERNEL = "gridproof._kernel"

HAS_KERNEL = compiled.is_usable(_KERNEL)
# pip does not show what a build prints, so the command says this too. It is None if nothing is amiss.
SLOWER_WITHOUT_KERNEL = None
if not HAS_KERNEL and not compiled.IS_TURNED_OFF:
    SLOWER_WITHOUT_KERNEL = (
        "the C++ kernel was not built, so gridproof is slower; to get it, install a C++17 compiler and then "
        "gridproof again (GRIDPROOF_KERNEL=off hides this line)"
    )


class KernelMissing(Stopped, ImportError):
    """The work cannot be done without the kernel."""


def kernel_missing() -> KernelMissing:
    """Return the error that says why there is no kernel."""
    if compiled.IS_TURNED_OFF:
        return KernelMissing("this needs the C++ kernel, which GRIDPROOF_KERNEL=off has turned off")
    return KernelMissing(
        "this needs the C++ kernel, which you get by installing gridproof again with a C++17 compiler"
    )


def terminator_for(budget: Budget) -> "Terminator":
    """Return what lets a budget stop an inner loop. The loop's plain Python version takes `check` itself."""
    return budget.terminator() if HAS_KERNEL else cast("Terminator", budget.check)


class _KernelRefusal:
    """An import hook that raises KernelMissing for the kernel, and leaves all other modules alone."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == _KERNEL:
            raise kernel_missing()


if not HAS_KERNEL:
    sys.meta_path.insert(0, _KernelRefusal())
