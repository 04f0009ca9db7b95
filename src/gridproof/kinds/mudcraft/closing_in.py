"""Ever better bounds from both sides, in rounds that each take about four times as long as the last.

Effort is counted in states of a parity table, of which about a thousand million are filled in a second.
"""

from collections.abc import Iterator
from itertools import count
from math import inf

from gridproof.kinds.mudcraft.bounds import Bands, banded_bound, bands_of, covering_bound
from gridproof.kinds.mudcraft.layout import layers_of
from gridproof.kinds.mudcraft.sequences import annealed, beam_bands, beamed
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.puzzle import Clicks
from gridproof.system.budget import Budget

MEMORY_SHARE = 0.7  # of the limit, for tables, whose states take a byte each

_FIRST_EFFORT, _GROWTH, _MOST_WITHOUT_LIMIT = 2e6, 4, 3e9
_STATES_A_SECOND = 1e9
_BOUND_SHARE = 8  # the lower bound gains more from effort than the sequence does
_THICKNESSES = (2, 4, 8, 12, 14, 16, 20, 24, 32, 10_000)
_STATES_A_BEAM_NODE, _STATES_A_MOVE, _STATES_A_CELL_LAID_OUT = 200, 100, 20_000
_WIDEST_BEAM = 2**23


def closing_in(
    puzzle: MudcraftPuzzle, budget: Budget, until_states: float | None
) -> Iterator[tuple[int | None, Clicks | None]]:
    """Lower bounds, each perhaps with a sequence. A bound of None says that there is no solution.

    It ends when a round would cost more than `until_states`; or else when time or memory would not do.
    """
    yield covering_bound(puzzle), annealed(puzzle, 10, budget)
    most = until_states or (_MOST_WITHOUT_LIMIT if budget.seconds_left() == inf else inf)
    memory = MEMORY_SHARE * budget.memory_limit * 2**20
    cuts = _Cuts(puzzle.board, memory, budget)
    for effort in (_FIRST_EFFORT * _GROWTH**number for number in count()):
        states = min(
            effort * (1 if until_states else _BOUND_SHARE), budget.seconds_left() * _STATES_A_SECOND * 1.5
        )
        for bands in cuts.affordable(states):
            yield banded_bound(puzzle, bands, budget), None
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

    def __init__(self, board: Board, memory: float, budget: Budget) -> None:
        self._board, self._memory, self._budget = board, memory, budget
        self._thicknesses, self._waiting = list(_THICKNESSES), list[Bands]()

    def affordable(self, states: float) -> list[Bands]:
        """Those not yet taken whose tables have at most so many states."""
        while self._thicknesses and sum(_states(bands) > states for bands in self._waiting) < 2:
            bands = bands_of(self._board, self._thicknesses.pop(0), self._budget)
            if len(bands) == len(layers_of(self._board)):  # nothing is thicker
                self._thicknesses.clear()
            # A band that is too wide adds nothing to the bound. Two layers of its table are held at once.
            self._waiting.append(
                [
                    (b, layout)
                    for b, layout in bands
                    if layout.states < inf and 2 * 3**layout.width <= self._memory
                ]
            )
            if self._board.size * _STATES_A_CELL_LAID_OUT > states:
                break
        taken = [bands for bands in self._waiting if _states(bands) <= states]
        self._waiting = [bands for bands in self._waiting if _states(bands) > states]
        return taken


def _states(bands: Bands) -> float:
    return sum(layout.states for _, layout in bands)
