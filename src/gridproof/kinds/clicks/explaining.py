"""A shortest solution, click by click."""

from gridproof.core.decide import decide
from gridproof.core.outcomes import Explanation, Step
from gridproof.core.question import Question
from gridproof.core.result import Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.system.budget import Budget
from gridproof.utilities.wording import plural


def explain(puzzle: ClickPuzzle, hint: bool, budget: Budget) -> Explanation:
    result = decide(puzzle, Question("solve", 1), budget)
    if result.verdict is not Verdict.SOLVED:
        return Explanation(result.verdict, result.reason)
    clicks = result.solutions[0]
    position, steps, after = puzzle.start, [], puzzle.marks(puzzle.start)
    for done, cell in enumerate(clicks[:1] if hint else clicks):
        budget.check()
        position = puzzle.after([cell], position)
        before, after = after, puzzle.marks(position)
        reason = (
            f"it takes {plural(len(clicks) - done, 'click')} from here, and this one is on a shortest path"
        )
        steps.append(Step("click", reason, before, after, click=cell))
    return Explanation(Verdict.SOLVED, None, tuple(steps))
