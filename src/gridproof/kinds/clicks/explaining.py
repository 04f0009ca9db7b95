"""A shortest solution of a click puzzle, click by click."""

from gridproof.core.decide import decide
from gridproof.core.outcomes import Explanation, Step
from gridproof.core.question import Question
from gridproof.core.result import Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.system.budget import Budget
from gridproof.utilities.wording import plural


def explain(puzzle: ClickPuzzle, hint: bool, budget: Budget) -> Explanation:
    """Find a shortest solution, and make a step of each click. With `hint`, give only the first."""
    result = decide(puzzle, Question("solve", most=1), budget)
    if result.verdict is not Verdict.SOLVED:
        return Explanation(result.verdict, result.reason)
    clicks = result.solutions[0]
    shown = clicks[:1] if hint else clicks
    steps = []
    position = puzzle.start
    marks_before = puzzle.marks(position)
    for clicks_made, button in enumerate(shown):
        budget.check()
        position = puzzle.after([button], position)
        marks_after = puzzle.marks(position)
        clicks_left = plural(len(clicks) - clicks_made, "click")
        reason = f"it takes {clicks_left} from here, and this one is on a shortest path"
        steps.append(Step("click", reason, marks_before, marks_after, click=button))
        marks_before = marks_after
    return Explanation(Verdict.SOLVED, steps=tuple(steps))
