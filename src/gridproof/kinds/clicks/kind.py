"""The base of the kinds for click puzzles. Each method imports what it needs, to keep start-up quick."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from gridproof.core.kernel import HAS_KERNEL
from gridproof.core.kind import Kind, PuzzleWriter
from gridproof.models.click_puzzles import ClickPuzzle, MudcraftPuzzle
from gridproof.models.validation import PuzzleError
from gridproof.system.budget import Budget

if TYPE_CHECKING:
    from random import Random

    from gridproof.core.outcomes import Census, Explanation, Generated
    from gridproof.kinds.clicks.census import PositionSpace

P = TypeVar("P", bound=ClickPuzzle)

_MOST_POSITIONS = 2**33  # in a census that the user asks for
_MOST_POSITIONS_IF_CHEAP = 2**25  # in one that only helps the generator


class ClickKind(Kind, Generic[P]):
    """Explains, generates and takes a census. A subclass sets `default_board` and defines `position_space`.

    The `**options` of a method are those named in `generator_options`. `clicks` is the minimum that a
    generated puzzle is to have, `target` is its target, and the others are puzzle rules. A `solved` puzzle
    has these rules, and an empty start and target.
    """

    options = frozenset(["replay"])
    generator_options = frozenset(["board", "holes", "clicks", "target"])
    default_board: ClassVar[str]
    _last_cheap_census: "tuple[P, Census | None] | None" = None  # with the solved puzzle that it is for

    def position_space(self, solved: P, most_positions: int, budget: Budget) -> "PositionSpace":
        """Describe the positions for a census. Raise PuzzleError if there are more than `most_positions`."""
        raise NotImplementedError

    def canonical_form(self, puzzle: P) -> object:
        from gridproof.kinds.clicks.symmetry import canonical_form

        return canonical_form(puzzle)

    def explain(
        self, puzzle: P, progress: Iterable[object] | None, hint: bool, budget: Budget
    ) -> "Explanation":
        from gridproof.kinds.clicks.answers import as_progress
        from gridproof.kinds.clicks.explaining import explain

        if progress is not None:
            puzzle = puzzle.replace(start=as_progress(progress, puzzle))
        return explain(puzzle, hint, budget)

    def generate(self, rng: "Random", unique: bool, budget: Budget, **options: Any) -> "Generated":
        from gridproof.kinds.clicks.generating import generate

        clicks, target = options.pop("clicks", None), options.pop("target", ())
        solved = self._solved_puzzle(options)
        census = partial(self._census_towards, target, solved, budget)
        return generate(rng, budget, solved.replace(start=target, target=target), unique, clicks, census)

    def number_of_levels(self, budget: Budget, **options: Any) -> int | None:
        clicks, target = options.pop("clicks", None), options.pop("target", ())
        if not (clicks and HAS_KERNEL):
            return None
        census = self._census_towards(target, self._solved_puzzle(options), budget)
        # None means that the number is not known.
        return None if census is None else census.histogram[clicks]

    def number_of_orientations(self, puzzle: P) -> int:
        from gridproof.kinds.clicks.symmetry import number_of_orientations

        return number_of_orientations(puzzle)

    def census(self, budget: Budget, write: PuzzleWriter | None = None, **options: Any) -> "Census":
        return self._take_census(self._solved_puzzle(options), _MOST_POSITIONS, budget, write)

    def _take_census(
        self, solved: P, most_positions: int, budget: Budget, write: PuzzleWriter | None = None
    ) -> "Census":
        from gridproof.kinds.clicks.census import take_census

        return take_census(solved, self.position_space(solved, most_positions, budget), budget, write)

    def _census_towards(self, target: object, solved: P, budget: Budget) -> "Census | None":
        """Return the cheap census, if it also holds for the puzzles that have this target.

        In Lights Out only the difference between start and target matters. In Mudcraft, the census is of the
        puzzles that start from all mud.
        """
        return None if target and isinstance(solved, MudcraftPuzzle) else self._cheap_census(solved, budget)

    def _cheap_census(self, solved: P, budget: Budget) -> "Census | None":
        """Return a board's census, or None if it has too many positions for that to be quick.

        Every puzzle that is generated for one board may ask for the same census, so the last is kept.
        """
        if self._last_cheap_census is not None:
            last_solved, census = self._last_cheap_census
            if last_solved == solved:
                return census
        try:
            census = self._take_census(solved, _MOST_POSITIONS_IF_CHEAP, budget)
        except PuzzleError:
            census = None
        self._last_cheap_census = (solved, census)
        return census

    def _solved_puzzle(self, rules: dict[str, Any]) -> P:
        """Make the puzzle with these rules whose start and target are both empty."""
        defaults = {"board": self.default_board, "start": (), "target": ()}
        solved = cast(P, self.model(**(defaults | rules)))
        if len(solved.holes) == solved.board.size:
            raise PuzzleError("every cell is a hole")
        return solved
