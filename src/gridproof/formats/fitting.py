"""Checks puzzles against what a format can hold, before they are written.

What changes a puzzle's answer must fit, or the puzzle is refused. Anything else, such as a credit, is left
out or changed, and named in a warning.
"""

from collections.abc import Iterable, Iterator

from gridproof.core.registry import kind_of
from gridproof.formats.catalogue import ANY_KIND, CREDITS, NOTES, SEVERAL_PUZZLES, STORED_PICTURE, Format
from gridproof.formats.credits import ATTRIBUTE_CREDITS, credits_of, nearest_writable, replace_credits
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted


class FormatCheck:
    """Lets through the puzzles that fit a format, and notes what the format has no place for."""

    def __init__(self, format: Format) -> None:
        self._format = format
        # Dictionaries serve as sets that keep their order.
        self._left_out: dict[str, None] = {}
        self._changed_credits: dict[str, None] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        """Warnings of what was left out or changed in the puzzles so far."""
        name = self._format.name
        warnings = []
        # A format that cannot be read back, such as a solver's model, is not expected to keep everything.
        if self._left_out and self._format.readable:
            warnings.append(f"{name} has no place for the {', '.join(self._left_out)}")
        if self._changed_credits:
            warnings.append(
                f"{name} cannot hold the {', '.join(self._changed_credits)} exactly: "
                "control characters, spacing or excess length were replaced by spaces or left out"
            )
        return tuple(warnings)

    def check_each(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        """Yield each puzzle as it can be written. Raise a PuzzleError at the first that does not fit."""
        number = 0
        for number, puzzle in enumerate(puzzles, 1):
            self._check_fit(puzzle, number)
            self._left_out |= dict.fromkeys(_parts_left_out(self._format, puzzle))
            yield self._with_writable_credits(puzzle)
        if number == 0:
            raise PuzzleError("there is no puzzle to write")

    def _check_fit(self, puzzle: Puzzle, number: int) -> None:
        """Refuse a puzzle that the format cannot hold, given its position `number` in the file, from 1."""
        lacking = unsupported_features(self._format, puzzle)
        is_one_too_many = number > 1 and SEVERAL_PUZZLES not in self._format.holds
        if is_one_too_many:
            lacking.append(SEVERAL_PUZZLES)
        if lacking:
            which = f" ({quoted(puzzle.name)})" if puzzle.name and not is_one_too_many else ""
            raise PuzzleError(f"the format {self._format.name} cannot hold {' or '.join(lacking)}{which}")

    def _with_writable_credits(self, puzzle: Puzzle) -> Puzzle:
        """Return the puzzle with its credits as the format can hold them, and note which were changed."""
        changes = {}
        for label, text in credits_of(puzzle).items():
            # levels-csv holds no credits, except that it has a column for the title.
            is_a_column = label == "title" and self._format.name == "levels-csv"
            if CREDITS in self._format.holds or is_a_column:
                writable = nearest_writable(text, self._format.name)
                if writable != text:
                    changes[label] = writable
        self._changed_credits |= dict.fromkeys(changes)
        return replace_credits(puzzle, changes) if changes else puzzle


def unsupported_features(format: Format, puzzle: Puzzle) -> list[str]:
    """Return the names of what the format cannot hold: the puzzle's kind, or some of its features."""
    holds_kind = ANY_KIND in format.holds or puzzle.kind in format.holds
    features = [feature for feature in puzzle.features() if feature not in format.holds]
    return features if holds_kind else [kind_of(puzzle).title, *features]


def _parts_left_out(format: Format, puzzle: Puzzle) -> Iterator[str]:
    """Yield the names of the puzzle's credits, picture and notes that the format has no place for."""
    credits = credits_of(puzzle)
    if CREDITS not in format.holds:
        yield from credits
    if getattr(puzzle, "goal", None) and STORED_PICTURE not in format.holds:
        yield "stored picture"
    if NOTES not in format.holds:
        meta = puzzle.notes.get("meta")
        # If `meta` holds nothing but credits, they were dealt with above, and the key is not named again.
        meta_is_all_credits = (
            isinstance(meta, dict) and meta.keys() <= credits.keys() - ATTRIBUTE_CREDITS.keys()
        )
        for key in puzzle.notes:
            if key != "meta" or not meta_is_all_credits:
                yield f"key {quoted(key)}"
