"""What the kinds of the two click puzzles have in common."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.budget import Budget
from gridproof.core.kind import Kind
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.validation import PuzzleError

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.outcomes import Census, Explanation
    from gridproof.kinds.clicks.census import Space

_CHEAP_POSITIONS, _MOST_POSITIONS = 2**25, 2**33


class ClickKind(Kind):
    options = frozenset(["replay"])
    wishes = frozenset(["board", "holes", "clicks"])
    usual_board: ClassVar[str]

    def canonical_form(self, puzzle: ClickPuzzle) -> object:
        from gridproof.kinds.clicks.symmetry import canonical_form

        return canonical_form(puzzle)

    def explain(self, puzzle: ClickPuzzle, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        from gridproof.kinds.clicks.explaining import explain

        return explain(puzzle if progress is None else puzzle.replace(start=progress), hint, budget)

    def generate(self, rng: "Random", unique: bool, budget: Budget, **wishes: Any) -> ClickPuzzle:
        from gridproof.kinds.clicks.generating import generate

        clicks, solved = wishes.pop("clicks", None), self._solved(wishes)

        def cheap_census() -> "Census | None":
            with suppress(PuzzleError):
                return self._census(solved, _CHEAP_POSITIONS, budget)
            return None

        return generate(rng, budget, solved, unique, clicks, cheap_census)

    def census(self, budget: Budget, **wishes: Any) -> "Census":
        return self._census(self._solved(wishes), _MOST_POSITIONS, budget)

    def space(self, solved: Any, most_positions: int, budget: Budget) -> "Space":
        """Raises PuzzleError if it would have more positions."""
        raise NotImplementedError

    def _census(self, solved: ClickPuzzle, most_positions: int, budget: Budget) -> "Census":
        from gridproof.kinds.clicks.census import census_of

        return census_of(solved, self.space(solved, most_positions, budget), budget)

    def _solved(self, rules: dict[str, Any]) -> ClickPuzzle:
        solved = self.model(**{"board": self.usual_board, "start": (), "target": (), **rules})
        assert isinstance(solved, ClickPuzzle)
        if len(solved.holes) == solved.board.size:
            raise PuzzleError("every cell is a hole")
        return solved
