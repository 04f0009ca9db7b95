"""What the kinds of the two click puzzles have in common."""

from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from gridproof.core.kind import Kind
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.outcomes import Census, Explanation, Generated
    from gridproof.kinds.clicks.census import Space

_CHEAP_POSITIONS, _MOST_POSITIONS = 2**25, 2**33


class ClickKind(Kind):
    options = frozenset(["replay"])
    generator_options = frozenset(["board", "holes", "clicks"])
    usual_board: ClassVar[str]
    _last_census: "tuple[ClickPuzzle | None, Census | None]" = None, None

    def canonical_form(self, puzzle: ClickPuzzle) -> object:
        from gridproof.kinds.clicks.symmetry import canonical_form

        return canonical_form(puzzle)

    def explain(self, puzzle: ClickPuzzle, progress: Any, hint: bool, budget: Budget) -> "Explanation":
        from gridproof.kinds.clicks.answers import as_progress
        from gridproof.kinds.clicks.explaining import explain

        if progress is not None:
            puzzle = puzzle.replace(start=as_progress(progress, puzzle))
        return explain(puzzle, hint, budget)

    def generate(self, rng: "Random", unique: bool, budget: Budget, **options: Any) -> "Generated":
        from gridproof.kinds.clicks.generating import generate

        clicks, solved = options.pop("clicks", None), self._solved(options)
        return generate(rng, budget, solved, unique, clicks, partial(self._cheap_census, solved, budget))

    def number_of_levels(self, budget: Budget, **options: Any) -> int | None:
        clicks = options.pop("clicks", None)
        census = clicks and self._cheap_census(self._solved(options), budget)
        return census.histogram[clicks] if census else None

    def census(self, budget: Budget, **options: Any) -> "Census":
        return self._census(self._solved(options), _MOST_POSITIONS, budget)

    def space(self, solved: Any, most_positions: int, budget: Budget) -> "Space":
        """Raises PuzzleError if it would have more positions."""
        raise NotImplementedError

    def _census(self, solved: ClickPuzzle, most_positions: int, budget: Budget) -> "Census":
        from gridproof.kinds.clicks.census import census_of

        return census_of(solved, self.space(solved, most_positions, budget), budget)

    def _cheap_census(self, solved: ClickPuzzle, budget: Budget) -> "Census | None":
        """Every level of a pack may ask for it, so the last is kept."""
        if self._last_census[0] != solved:
            try:
                self._last_census = solved, self._census(solved, _CHEAP_POSITIONS, budget)
            except PuzzleError:
                self._last_census = solved, None
        return self._last_census[1]

    def _solved(self, rules: dict[str, Any]) -> ClickPuzzle:
        solved = self.model(**{"board": self.usual_board, "start": (), "target": (), **rules})
        assert isinstance(solved, ClickPuzzle)
        if len(solved.holes) == solved.board.size:
            raise PuzzleError("every cell is a hole")
        return solved
