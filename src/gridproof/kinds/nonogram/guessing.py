"""Guessing a solution by belief propagation, in runs that grow longer. It can never show that there is none.

kernel/nonogram/belief_propagation.hpp describes one run.
"""

from math import inf

from gridproof._kernel import BeliefPropagation, PartialGrid
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget

_FIRST_ITERATIONS = 32
_GROWTH = 1.6  # the factor by which the iterations grow from one run to the next
_MOST_ITERATIONS_PER_OPEN_CELL = 0.4  # beyond this length, more runs are better than longer ones
_MOST_ITERATIONS = 2000
# One in so many runs favours pictures that look drawn. Such a run takes nearly twice as long.
_DRAWING_PERIOD = 2
_DRAWING_PERIOD_FOR_NOISE = 8
_QUICK_RUNS = 2
_QUICK_SEED = 10**6  # the seeds of the later runs count from 0
_BYTES_PER_BELIEF = 320  # there is one for each cell and ink
_MEMORY_SHARE = 0.25  # of the memory limit


class Guesser:
    """Makes one run after another on a grid."""

    def __init__(self, puzzle: Nonogram, grid: PartialGrid, seed: int, budget: Budget) -> None:
        self._grid = grid
        self._terminator = budget.terminator()
        self._beliefs = BeliefPropagation(grid, seed, self._terminator)
        self._drawing_period = _DRAWING_PERIOD if looks_drawn(puzzle) else _DRAWING_PERIOD_FOR_NOISE
        open_cells = grid.picture().count(OPEN)
        self._most_iterations = min(
            _MOST_ITERATIONS, _FIRST_ITERATIONS + _MOST_ITERATIONS_PER_OPEN_CELL * open_cells
        )
        self._next_iterations: float = _FIRST_ITERATIONS
        self._fewest_wrong_lines = inf
        self.work_per_iteration = self._beliefs.work_per_iteration()
        self.runs = 0
        self.iterations = 0  # of the last run
        self.best_guess = b""  # the picture with the fewest wrong lines so far

    def run(self) -> bytes | None:
        """Make the next run, and return a solution if it finds one."""
        self.runs += 1
        self.iterations = int(self._next_iterations)
        self._next_iterations = min(self._next_iterations * _GROWTH, self._most_iterations)
        favours_drawings = self.runs % self._drawing_period == 0
        wrong_lines = self._beliefs.run(self.iterations, favours_drawings, self._terminator)
        guess = self._beliefs.picture()
        if wrong_lines < self._fewest_wrong_lines:
            self._fewest_wrong_lines = wrong_lines
            self.best_guess = guess
        return guess if wrong_lines == 0 and self._is_solution(guess) else None

    def _is_solution(self, picture: bytes) -> bool:
        trial = self._grid.copy()
        trial.assign(picture)
        return trial.propagate(self._terminator)


def quick_guess(puzzle: Nonogram, grid: PartialGrid, budget: Budget) -> bytes | None:
    """Return a solution if a few short runs find one, as they do for most random pictures of 25x25."""
    if not can_guess(puzzle, budget):
        return None
    guesser = Guesser(puzzle, grid, _QUICK_SEED, budget)
    for _ in range(_QUICK_RUNS):
        if solution := guesser.run():
            return solution
    return None


def can_guess(puzzle: Nonogram, budget: Budget) -> bool:
    """Tell whether every block's length is known, and there is memory for the beliefs."""
    bytes_needed = puzzle.width * puzzle.height * len(puzzle.inks) * _BYTES_PER_BELIEF
    return puzzle.is_exact and bytes_needed <= _MEMORY_SHARE * budget.memory_limit * 2**20


def looks_drawn(puzzle: Nonogram) -> bool:
    """Tell a drawing from noise: in a drawing, a line's number of inked cells is like that of the next."""
    near = far = 0
    for clues in puzzle.rows, puzzle.columns:
        totals = [sum([length for length, _ in clue]) for clue in clues]
        for line, total in enumerate(totals):
            near += abs(total - totals[line - 1])
            far += abs(total - totals[line - len(totals) // 3])
    return near < 0.8 * far
