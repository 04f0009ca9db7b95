"""How hard a unique nonogram is. This depends neither on the engine nor on which way up the puzzle is."""

from gridproof import _kernel
from gridproof.kinds.nonogram.codec import OPEN, partial_grid
from gridproof.kinds.nonogram.line_logic import NO_END, LineLogic
from gridproof.kinds.nonogram.symmetry import images_of
from gridproof.models.nonogram import Nonogram
from gridproof.system.budget import Budget
from gridproof.utilities.frozen_dict import FrozenDict

# What the score counts, in units of the easiest step. The weights are a judgement, and were not fitted to
# people.
_STEP_BY_RULE = (1, 2, 6)  # a line that is plain to see, one that its two ends decide, and any other
_MORE_FOR_A_BLOCK = 0.25
_LOOK_AT_A_LINE = 0.5  # that turns out to give nothing
_PROBE, _CELL_AFTER_A_PROBE, _CELL_BY_SEARCH = 40, 2, 20


def graded(puzzle: Nonogram, budget: Budget) -> tuple[str, FrozenDict]:
    """The grade, and the figures that rank puzzles within it."""
    terminator = budget.terminator()
    by_lines, stages = partial_grid(puzzle), _kernel.narrow_easiest_first(partial_grid(puzzle), terminator)
    rounds = _kernel.narrow_in_rounds(by_lines, terminator)
    still_open, grade, probes = by_lines.picture().count(OPEN), "line", 0
    score = sum(map(_work_in, stages))
    if still_open:
        # How many probes it takes depends on their order, so all eight images are probed as the same one.
        rows, columns, givens = min(images_of(puzzle))
        grid = LineLogic(puzzle.replace(rows=rows, columns=columns, givens=givens or None), budget).grid
        probes = grid.probe(NO_END, terminator)
        grade = "probe" if grid.is_solved() else "search"
        score += (
            _PROBE * probes + _CELL_AFTER_A_PROBE * still_open + _CELL_BY_SEARCH * grid.picture().count(OPEN)
        )
    return grade, FrozenDict(
        overlap=not still_open and all(stage.rule < len(_STEP_BY_RULE) - 1 for stage in stages),
        rounds=rounds,
        probes=probes,
        settled=1 - still_open / (puzzle.width * puzzle.height),
        score=round(score),
    )


def _work_in(stage: _kernel.Stage) -> float:
    """The fewer lines give a step, the more must be looked at to find one."""
    steps = _STEP_BY_RULE[stage.rule] * (stage.steps + _MORE_FOR_A_BLOCK * stage.blocks)
    return steps + _LOOK_AT_A_LINE * (stage.open_lines - stage.steps) / (stage.steps + 1)
