"""The inner loops of Lights Out: the kernel's if it is there, and otherwise those of plain_loops.py."""

from typing import TYPE_CHECKING

from gridproof.core.kernel import HAS_KERNEL

if TYPE_CHECKING or HAS_KERNEL:
    from gridproof._kernel import (
        CosetSearch,
        HowellForm,
        MinWeightSums,
        Patterns,
        lightest_pairs,
        min_weight_sums,
    )
else:
    from gridproof.kinds.lightsout.plain_loops import (
        CosetSearch,
        HowellForm,
        MinWeightSums,
        Patterns,
        lightest_pairs,
        min_weight_sums,
    )

# The most basis vectors that `Patterns` takes. The plain version holds the weight of every pattern.
MOST_PATTERN_BITS = 32 if HAS_KERNEL else 25

__all__ = [
    "MOST_PATTERN_BITS",
    "CosetSearch",
    "HowellForm",
    "MinWeightSums",
    "Patterns",
    "lightest_pairs",
    "min_weight_sums",
]
