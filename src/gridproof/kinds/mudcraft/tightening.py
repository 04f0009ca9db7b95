"""Ever better bounds on the minimum of a large board, from below and from above.

The work goes in rounds, each with four times the effort of the last. A round first goes on with the lower
bounds from ever thicker bands, and then looks for a short sequence with a wider beam than before.

Effort is counted in states of a parity table, and other work is converted to that unit. layout.py defines
that table, lower_bounds.py the bands, and heuristics.py the beam.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from gridproof.kinds.mudcraft.heuristics import beam_bands, sequence_by_annealing, sequence_by_beam_search
from gridproof.kinds.mudcraft.layout import table_memory
from gridproof.kinds.mudcraft.lower_bounds import BandedBound, banded_bounds, covering_bound
from gridproof.models.board import Board
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.rules import Clicks
from gridproof.system.budget import Budget

_FIRST_MOVES_PER_CELL = 10  # of the quick annealing before the first round
_FIRST_EFFORT = 2e6
_EFFORT_GROWTH = 4
_MOST_EFFORT_WITHOUT_TIME_LIMIT = 3e9
_LOWER_BOUND_EFFORT_FACTOR = 3  # the lower bound gains more from effort than the sequence does

_STATES_PER_SECOND = 3e9  # an optimistic figure; about 2e9 is usual
_STATES_PER_BEAM_NODE = 200
_STATES_PER_ANNEALING_MOVE = 100
_STATES_PER_CELL_IN_A_PASS = 20_000  # what a pass over the bands costs besides filling their tables
_STATES_PER_CELL_OF_THIN_BANDS = 2000  # below this, thicker bands gain more than a second pass would

_WIDEST_BEAM = 2**23
# Each unit of a beam's width takes a fixed amount of memory, and some more for each cell of the band.
_BEAM_FIXED_BYTES = 400
_BEAM_BYTES_PER_CELL = 6


class Bounds(NamedTuple):
    """What one piece of work found. It may be worse than what an earlier one did."""

    lower_bound: int | None  # None means that there is no solution
    sequence: Clicks | None  # one that works, so its length is an upper bound; None if none was found


def tighten_bounds(puzzle: MudcraftPuzzle, budget: Budget, exact_effort: float | None) -> Iterator[Bounds]:
    """Yield lower bounds and sequences, until the next round would take too much effort or memory.

    `exact_effort` is the number of states in an exact search's table, or None if that does not fit. The
    first round always runs. A later round runs only if its effort is at most `exact_effort`. With None, the
    effort has no cap if there is a time limit, and a fixed cap if there is not.
    """
    yield Bounds(covering_bound(puzzle), sequence_by_annealing(puzzle, _FIRST_MOVES_PER_CELL, budget))
    most_effort = _most_effort(exact_effort, budget)
    bounds = banded_bounds(puzzle, budget)
    bound: BandedBound | None = None
    pass_overhead = puzzle.board.size * _STATES_PER_CELL_IN_A_PASS
    # What the lower bound has been granted and has not yet used. The first pass often proves an easy map.
    bound_effort = 1.5 * pass_overhead
    effort = _FIRST_EFFORT
    while True:
        # If the exact table fits, it will give a lower bound of its own, so the bands get no extra effort.
        bound_effort += effort * _LOWER_BOUND_EFFORT_FACTOR if exact_effort is None else effort
        while bound_effort >= pass_overhead:
            bound = bound or next(bounds, None)  # not sooner, since laying out the bands takes time too
            if bound is None:
                break
            pass_effort = bound.states + pass_overhead
            if pass_effort > min(bound_effort, budget.seconds_left() * _STATES_PER_SECOND):
                break
            bound_effort -= pass_effort
            yield Bounds(bound.run_pass(), sequence=None)
            if bound.is_finished or bound.states < puzzle.board.size * _STATES_PER_CELL_OF_THIN_BANDS:
                bound = None
        beam_width = max(1, int(effort / _STATES_PER_BEAM_NODE / puzzle.board.size))
        if not _beam_fits(puzzle.board, beam_width, budget):
            return
        # A sequence proves no lower bound, so it comes with 0, which always holds.
        yield Bounds(lower_bound=0, sequence=_short_sequence(puzzle, beam_width, effort, budget))
        effort *= _EFFORT_GROWTH
        if effort > most_effort:
            return


def _most_effort(exact_effort: float | None, budget: Budget) -> float:
    """Return the most effort that one round may take."""
    if exact_effort is not None:
        return exact_effort
    has_time_limit = budget.seconds_left() < inf
    return inf if has_time_limit else _MOST_EFFORT_WITHOUT_TIME_LIMIT


def _beam_fits(board: Board, beam_width: int, budget: Budget) -> bool:
    """Tell whether the kernel and the memory limit allow a beam of this width."""
    longest_band = max((len(band.order) for band in beam_bands(board)), default=0)
    needed = beam_width * (_BEAM_FIXED_BYTES + _BEAM_BYTES_PER_CELL * longest_band)
    return beam_width <= _WIDEST_BEAM and needed <= table_memory(budget)


def _short_sequence(puzzle: MudcraftPuzzle, beam_width: int, effort: float, budget: Budget) -> Clicks | None:
    """Look for a sequence by beam search, or by annealing if the beam cannot be used or finds none."""
    if beam_bands(puzzle.board):
        sequence = sequence_by_beam_search(puzzle, beam_width, budget)
        if sequence:
            return sequence
    moves_per_cell = int(effort / _STATES_PER_ANNEALING_MOVE / puzzle.board.size) + 1
    return sequence_by_annealing(puzzle, moves_per_cell, budget)
