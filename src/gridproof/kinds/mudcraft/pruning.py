"""Sets up the kernel's exact search: how much of the parity table it keeps, and how strong that table is.

layout.py defines the table and its digits. A *step* is the deciding of one cell. The kernel calls the states
of one step a layer, which has nothing to do with the layers of a board.
"""

import sys
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from gridproof.kinds.mudcraft.layout import MOST_STATES_IN_A_STEP, Layout, table_memory
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from gridproof._kernel import MultisetSearch

_CACHE_SHARE_OF_MEMORY = 0.2
_MOST_STEPS_PER_KEPT_STEP = 4  # if the whole table does not fit

_FLIP_RULE_GROWTH = 4  # the flip rule may make a step this many times as large as the largest without it
_MOST_NEIGHBOURS_BESIDE_FLIP_RULE = 6  # a cell with more would have too many transitions


def multiset_search(
    puzzle: MudcraftPuzzle,
    layout: Layout,
    most_clicks_on: Callable[[int], int],
    budget: Budget,
    *,
    with_flip_rule: bool = False,
) -> "MultisetSearch":
    """Fill the parity table, which can take long, and return the kernel's search. The table must fit.

    With the flip rule, filling takes some three times as long, and a hard search is some ten times as fast.
    """
    from gridproof import _kernel  # the rest of this module works without it

    keeps = steps_to_keep(layout, budget)
    assert keeps is not None
    cache_bytes = int(min(_CACHE_SHARE_OF_MEMORY * budget.memory_limit * 2**20, sys.maxsize))
    # The cache is empty while the table is filled, so the larger steps can use its memory.
    flips = _cells_with_flip_rule(layout, cache_bytes) if with_flip_rule else [0] * len(layout.cells)
    plan = _kernel.SearchPlan(keeps, flips, cache_bytes)
    return _kernel.MultisetSearch(layout.kernel_task(puzzle, most_clicks_on), plan, budget.terminator())


def steps_to_keep(layout: Layout, budget: Budget) -> list[int] | None:
    """Return a 1 for each step whose states the search can keep, or None if too few would fit.

    The search cannot prune at the other steps. It spends most of its time in the first third of the board, so
    the steps are given up from the end.
    """
    if layout.states == inf:
        return None
    keeps = [1] * len(layout.cells)
    # While it fills the table, the kernel needs room for two steps besides those that it keeps.
    excess = layout.states + 2 * max(layout.states_by_step) - table_memory(budget)
    for index in reversed(range(len(keeps))):
        if excess <= 0:
            break
        if index % _MOST_STEPS_PER_KEPT_STEP != 0:
            keeps[index] = 0
            excess -= layout.states_by_step[index]
    return keeps if excess <= 0 else None


def _cells_with_flip_rule(layout: Layout, spare_bytes: int) -> list[int]:
    """Return a 1 for as many cells as can have the flip rule, from the last cell back to the middle.

    A cell's rule raises the bounds for all the steps before it, so the last cells are worth the most.
    """
    states = list(layout.states_by_step)
    largest = max(states)
    most_states = min(_FLIP_RULE_GROWTH * largest, largest + spare_bytes // 2, MOST_STATES_IN_A_STEP)
    flips = [0] * len(layout.cells)
    for index in reversed(range(len(flips) // 2, len(flips))):
        neighbours = layout.neighbours[index]
        if any(len(layout.neighbours[other]) > _MOST_NEIGHBOURS_BESIDE_FLIP_RULE for other in neighbours):
            continue
        steps_on_frontier = slice(index + 1, max([index, *neighbours]) + 1)
        larger = [count // 3 * 5 for count in states[steps_on_frontier]]
        if max(larger, default=0) <= most_states:
            states[steps_on_frontier] = larger
            flips[index] = 1
    return flips
