"""Line logic on a grid: the kernel's if it is there, and otherwise that of plain_grid.py."""

from typing import TYPE_CHECKING

from gridproof.core.kernel import HAS_KERNEL

if TYPE_CHECKING or HAS_KERNEL:
    from gridproof._kernel import PartialGrid, line_eliminations, quickest_contradiction
else:
    from gridproof.kinds.nonogram.plain_grid import PartialGrid, line_eliminations, quickest_contradiction

__all__ = ["PartialGrid", "line_eliminations", "quickest_contradiction"]
