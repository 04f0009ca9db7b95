"""The kernel's counting by dynamic programming, without the enumeration that usually runs beside it."""

import oracles
import samples

from gridproof import _kernel
from gridproof.kinds.nonogram.line_logic import UNLIMITED, LineLogic
from gridproof.system.budget import Budget

TERMINATOR = Budget().terminator()
TABLE_BYTES = 2**32


def count_by_sweep(puzzle):
    logic = LineLogic(puzzle, Budget())
    if not logic.consistent:
        return 0
    product = 1
    for group in _kernel.independent_groups(logic.grid, TERMINATOR):
        sweep = _kernel.SweepCounter(group, TERMINATOR)
        assert sweep.advance(UNLIMITED, TABLE_BYTES, TERMINATOR)
        product *= sweep.count()
    return product


def test_the_sweep_alone_agrees_with_brute_force(rng):
    for _ in range(600):
        puzzle = samples.small_nonogram(rng, side=7)
        assert count_by_sweep(puzzle) == len(oracles.all_grids(puzzle))
