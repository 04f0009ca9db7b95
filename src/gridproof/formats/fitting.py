"""What a format can hold. The rest is refused; or, if it changes no answer, named in a warning."""

from collections.abc import Iterable, Iterator

from gridproof.core.registry import kind_of
from gridproof.formats.catalogue import ANY_KIND, Format
from gridproof.formats.credits import MAIN, credits_of
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.models.wording import quoted


class Fitting:
    """Lets through the puzzles that fit a format, and notes what it has no place for."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._left_out: dict[str, None] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        if not self._left_out or not self._format.readable:
            return ()
        return (f"{self._format.name} has no place for the {', '.join(self._left_out)}",)

    def each_of(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        format, number = self._format, 0
        for number, puzzle in enumerate(puzzles, 1):
            several = ["several puzzles"] * (number > 1 and "several puzzles" not in format.holds)
            if lacking := [*what_is_lacking(format, puzzle), *several]:
                which = f" ({quoted(puzzle.name)})" if puzzle.name and not several else ""
                raise PuzzleError(f"the format {format.name} cannot hold {' or '.join(lacking)}{which}")
            self._left_out |= dict.fromkeys(_left_out(format, puzzle))
            yield puzzle
        if number == 0:
            raise PuzzleError("there is no puzzle to write")


def what_is_lacking(format: Format, puzzle: Puzzle) -> list[str]:
    holds_kind = ANY_KIND in format.holds or puzzle.kind in format.holds
    features = [feature for feature in puzzle.features() if feature not in format.holds]
    return features if holds_kind else [kind_of(puzzle).title, *features]


def _left_out(format: Format, puzzle: Puzzle) -> Iterator[str]:
    credits, meta = credits_of(puzzle), puzzle.notes.get("meta")
    yield from credits if "credits" not in format.holds else ()
    if getattr(puzzle, "goal", None) and "a stored picture" not in format.holds:
        yield "stored picture"
    if "notes" not in format.holds:
        only_credits = isinstance(meta, dict) and meta.keys() <= credits.keys() - MAIN.keys()
        yield from (f"key {quoted(key)}" for key in puzzle.notes if key != "meta" or not only_credits)
