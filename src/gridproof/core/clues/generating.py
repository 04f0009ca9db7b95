"""Making a unique puzzle with no spare clue: take all the clues of a random solution, and drop some."""

from random import Random

from gridproof.core.clues.contract import require
from gridproof.core.clues.deletion import Deletion
from gridproof.core.clues.formula import ClueFormula, checked
from gridproof.core.clues.solutions import MOST_TRIED, random_solutions, unique_with_all_clues
from gridproof.core.outcomes import Generated
from gridproof.core.result import Verdict
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget
from gridproof.system.limits import Stopped


def generate(source: Puzzle, rng: Random, budget: Budget) -> Generated:
    """Make a puzzle whose only solution is a random solution of `source`."""
    require(source, "generated", "without", "with_all_clues")
    if checked(source, budget, most=1).verdict is Verdict.NONE:
        raise PuzzleError("the source has no solution, so no puzzle can be made from it")
    solutions = random_solutions(ClueFormula(source, budget), rng)
    full = unique_with_all_clues(source, solutions, budget)
    if full is None and next(solutions, None) is None:
        raise Stopped("no solution of the source is unique, even with all its clues", cause=None)
    if full is None:
        raise Stopped(f"none of {MOST_TRIED} solutions of the source was unique, even with all its clues")

    formula = ClueFormula(full, budget)
    shuffled = rng.sample(list(formula.clues), len(formula.clues))
    deletion = Deletion(formula, Verdict.UNIQUE, shuffled, by_cores=False)
    deletion.run()
    puzzle = deletion.puzzle()
    return Generated(puzzle.with_stored_solution(checked(puzzle, budget, most=1).solutions[0]))
