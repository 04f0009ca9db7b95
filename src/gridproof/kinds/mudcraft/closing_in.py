"""Ever better bounds from both sides, in rounds that each take about four times as long as the last.

Effort is counted in states of a parity table, of which about a thousand million are filled in a second.
"""

from collections.abc import Iterator
from itertools import count
from math import inf

from gridproof.core.budget import Budget
from gridproof.kinds.mudcraft.bounds import Bands, banded_bound, bands_of, covering_bound
from gridproof.kinds.mudcraft.sequences import annealed, beam_bands, beamed
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks

MEMORY_SHARE = 0.7  # of the limit, for tables, whose states take a byte each

_FIRST_EFFORT, _GROWTH, _MOST_WITHOUT_LIMIT = 2e6, 4, 3e9
_STATES_A_SECOND = 1e9
_BOUND_SHARE = 8  # the lower bound gains more from effort than the sequence does
_THICKNESSES = (2, 4, 8, 12, 14, 16, 20, 24, 32, 10_000)
_STATES_A_BEAM_NODE, _STATES_A_MOVE, _WIDEST_BEAM = 200, 100, 2**23


def closing_in(
    puzzle: MudcraftPuzzle, budget: Budget, until_states: float | None
) -> Iterator[tuple[int | None, Clicks | None]]:
    """Lower bounds, each perhaps with a sequence. A bound of None says that there is no solution.

    It ends when a round would cost more than `until_states`; or else when time or memory would not do.
    """
    yield covering_bound(puzzle), annealed(puzzle, 10, budget)
    most = until_states or (_MOST_WITHOUT_LIMIT if budget.seconds_left() == inf else inf)
    memory, cuts = MEMORY_SHARE * budget.memory_limit * 2**20, _Cuts(puzzle, budget)
    for effort in (_FIRST_EFFORT * _GROWTH**number for number in count()):
        states = min(
            effort * (1 if until_states else _BOUND_SHARE), budget.seconds_left() * _STATES_A_SECOND * 1.5
        )
        if bands := cuts.thicker(states, memory):
            yield banded_bound(puzzle, bands, states, budget), None
        width = max(1, int(effort / _STATES_A_BEAM_NODE / puzzle.board.size))
        longest = max((len(cells) for cells, _ in beam_bands(puzzle.board)), default=0)
        if width > _WIDEST_BEAM or width * (6 * longest + 400) > memory:
            return
        moves = int(effort / _STATES_A_MOVE / puzzle.board.size) + 1
        yield 0, (longest and beamed(puzzle, width, budget)) or annealed(puzzle, moves, budget)
        if effort * _GROWTH > most:
            return


class _Cuts:
    """The ways to cut the board into bands, which are laid out only as the effort comes near them."""

    def __init__(self, puzzle: MudcraftPuzzle, budget: Budget) -> None:
        self._thicknesses, self._board, self._budget = list(_THICKNESSES), puzzle.board, budget
        self._waiting: list[Bands] = []

    def thicker(self, states: float, memory: float) -> Bands | None:
        """The thickest that are affordable, if they are thicker than any before."""
        is_first = self._thicknesses == list(_THICKNESSES)
        while self._thicknesses and sum(_states(bands) > states for bands in self._waiting) < 2:
            self._waiting.append(bands := bands_of(self._board, self._thicknesses.pop(0), self._budget))
            if len(bands) == 1:
                self._thicknesses.clear()
            if len(self._waiting) > 1 and self._board.size * 2000 > states:  # laying out takes time too
                break
        affordable = [
            at
            for at, bands in enumerate(self._waiting)
            if _states(bands) <= states and all(2 * 3**layout.width <= memory for _, layout in bands)
        ]
        last = max(affordable, default=0 if is_first else -1)
        chosen, self._waiting = self._waiting[: last + 1], self._waiting[last + 1 :]
        return chosen[-1] if chosen else None


def _states(bands: Bands) -> float:
    return sum(layout.states for _, layout in bands)
