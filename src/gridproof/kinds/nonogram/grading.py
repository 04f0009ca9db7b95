"""How hard a unique nonogram is. This depends neither on the engine nor on which way up the puzzle is.

The grade is the weakest method that solves the puzzle. The score estimates a player's work: the puzzle is
solved in stages, each of which applies the easiest rule that gives anything, and every step earns points.
"""

from gridproof import _kernel
from gridproof.kinds.nonogram.codec import OPEN
from gridproof.kinds.nonogram.line_logic import UNLIMITED, LineLogic, partial_grid
from gridproof.kinds.nonogram.symmetry import orientations
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget
from gridproof.utilities.frozen_dict import FrozenDict

# The kernel's rules for one line, easiest first:
#   trivial: the clue needs the whole line, or all its blocks are inked already;
#   overlap: what follows from comparing the leftmost and the rightmost placement of the blocks;
#   general: any other deduction from that one line.
_TRIVIAL_RULE, _OVERLAP_RULE, _GENERAL_RULE = range(3)

# The points of the score. They are a judgement, and were not fitted to people.
_POINTS_PER_STEP = {_TRIVIAL_RULE: 1, _OVERLAP_RULE: 2, _GENERAL_RULE: 6}
_EXTRA_STEPS_PER_BLOCK = 0.25  # in the clue of the step's line
_POINTS_PER_FRUITLESS_LINE = 0.5  # one that is looked at, and turns out to give nothing
_POINTS_PER_PROBE = 40
_POINTS_PER_CELL_LEFT_BY_LINE_LOGIC = 2
_POINTS_PER_CELL_LEFT_BY_PROBING = 20


def grade_and_difficulty(puzzle: Nonogram, budget: Budget) -> tuple[str, FrozenDict]:
    """Return a unique puzzle's grade, and the figures that rank puzzles within that grade."""
    terminator = budget.terminator()
    stages = _kernel.narrow_easiest_first(partial_grid(puzzle), terminator)
    score = sum(map(_points_for_stage, stages))

    grid = partial_grid(puzzle)
    rounds = _kernel.narrow_in_rounds(grid, terminator)
    left_by_line_logic = grid.picture().count(OPEN)
    if left_by_line_logic == 0:
        grade = "line"
        probes = 0
    else:
        # The number of probes depends on their order, so all eight orientations are probed as the same one.
        grid = LineLogic(_in_least_orientation(puzzle), budget).grid
        probes = grid.probe(UNLIMITED, terminator)
        grade = "probe" if grid.is_solved() else "search"
        score += (
            _POINTS_PER_PROBE * probes
            + _POINTS_PER_CELL_LEFT_BY_LINE_LOGIC * left_by_line_logic
            + _POINTS_PER_CELL_LEFT_BY_PROBING * grid.picture().count(OPEN)
        )
    return grade, FrozenDict(
        overlap=grade == "line" and all(stage.rule <= _OVERLAP_RULE for stage in stages),
        rounds=rounds,
        probes=probes,
        settled=1 - left_by_line_logic / (puzzle.width * puzzle.height),
        score=round(score),
    )


def _in_least_orientation(puzzle: Nonogram) -> Nonogram:
    """Return the puzzle in whichever of its eight rotations and mirror images sorts first."""
    least = min(orientations(puzzle))
    return puzzle.replace(rows=least.rows, columns=least.columns, givens=least.givens or None)


def _points_for_stage(stage: _kernel.Stage) -> float:
    """Return the points for taking a stage's steps, and for finding the first of them."""
    for_steps = _POINTS_PER_STEP[stage.rule] * (stage.steps + _EXTRA_STEPS_PER_BLOCK * stage.blocks)
    # This many lines give nothing, on average, before a player who looks in random order finds a step.
    fruitless_lines = (stage.open_lines - stage.steps) / (stage.steps + 1)
    return for_steps + _POINTS_PER_FRUITLESS_LINE * fruitless_lines
