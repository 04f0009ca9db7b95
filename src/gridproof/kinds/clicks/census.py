"""How many positions of a board take 0, 1, 2, ... clicks, by breadth-first search over them all."""

from collections.abc import Callable, Sequence
from itertools import count
from math import floor, log
from typing import NamedTuple

from gridproof import _kernel
from gridproof.core.decide import decide
from gridproof.core.outcomes import Census
from gridproof.core.question import Question
from gridproof.core.result import InternalFault, Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.positions import Position
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Cause, Stopped

_HARDEST_SHOWN = 6
_BYTES_A_WORD = 3 * 8  # the kernel has three sets of positions


class Space(NamedTuple):
    """The positions to go through. They have a digit for each of some `cells`, which tell them apart."""

    cells: Sequence[int]
    # The states that a cell's states become, one click further from the empty board.
    step: Callable[[int, int], list[int]]
    level_at: Callable[[Position], ClickPuzzle]  # from the states of these cells


def require_few_enough(states: int, cells: int, most: int) -> None:
    if states ** min(cells, 64) > most:
        limit = f"the limit is 2^{most.bit_length() - 1}"
        raise PuzzleError(f"a census would go through at least {states}^{cells} positions; {limit}")


def census_of(solved: ClickPuzzle, space: Space, budget: Budget) -> Census:
    states, cells = solved.states, space.cells
    words = states ** max(0, len(cells) - floor(log(64.5, states)))
    if (needed := words * _BYTES_A_WORD >> 20) > budget.memory_limit:
        limit = f"the memory limit is {budget.memory_limit:g} MB"
        raise Stopped(f"the census needs {needed:,} MB, and {limit}", Cause.MEMORY)
    clicks = [
        [space.step(button, cell) for cell in cells] for button in filter(solved.may_click, solved.buttons)
    ]
    search, histogram = _kernel.Census(states, len(cells), clicks, budget.terminator()), [1]
    for depth in count(1):
        budget.report(
            f"{sum(histogram):,} of at most {states ** len(cells):,} positions take under {depth} clicks"
        )
        if not (found := search.advance(budget.terminator())):
            break
        histogram.append(found)
    hardest = [
        space.level_at(Position.of({cell: number // states**at % states for at, cell in enumerate(cells)}))
        for number in search.some_of_the_frontier(_HARDEST_SHOWN)
    ]
    for level in hardest:
        _require_minimum(level, len(histogram) - 1, budget)
    everything = states ** (solved.board.size - len(solved.holes))
    return Census(tuple(histogram), everything - sum(histogram), tuple(hardest))


def _require_minimum(level: ClickPuzzle, clicks: int, budget: Budget) -> None:
    """The ordinary search shares nothing with the census."""
    result = decide(level, Question("solve", 1), budget)
    if result.verdict is Verdict.UNDECIDED:
        raise Stopped(result.reason, result.cause)
    if result.clicks != clicks:
        raise InternalFault(
            f"a position takes {clicks} clicks by the census, and {result.clicks} by the search"
        )
