"""The inner loops of Lights Out: the kernel's if it is there, and otherwise those of plain_loops.py."""

from typing import TYPE_CHECKING

from gridproof.core.kernel import HAS_KERNEL

if TYPE_CHECKING or HAS_KERNEL:
    from gridproof._kernel import CosetSearch, HowellForm, MinWeightSums, min_weight_sums
else:
    from gridproof.kinds.lightsout.plain_loops import CosetSearch, HowellForm, MinWeightSums, min_weight_sums

__all__ = ["CosetSearch", "HowellForm", "MinWeightSums", "min_weight_sums"]
