"""What the kinds of the two click puzzles have in common."""

from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.budget import Budget
from gridproof.core.kind import Kind
from gridproof.models.click_puzzles import ClickPuzzle

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.outcomes import Explanation


class ClickKind(Kind):
    options = frozenset(["replay"])
    wishes = frozenset(["board", "clicks"])
    usual_board: ClassVar[str]
    pattern_key: ClassVar[
        str
    ]  # "start" or "target": the one that sets a level apart, while the other is empty

    def explain(self, puzzle: ClickPuzzle, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        from gridproof.kinds.clicks.explaining import explain

        return explain(puzzle if progress is None else puzzle.replace(start=progress), hint, budget)

    def generate(self, rng: "Random", unique: bool, budget: Budget, **wishes: Any) -> ClickPuzzle:
        from gridproof.kinds.clicks.generating import generate

        empty: dict[str, Any] = {"board": wishes.get("board", self.usual_board), "start": (), "target": ()}
        solved = self.model(**empty)
        assert isinstance(solved, ClickPuzzle)
        return generate(rng, budget, solved, self.pattern_key, unique, wishes.get("clicks"))
