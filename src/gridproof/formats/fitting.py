"""What a format can hold. The rest is refused; or, if it changes no answer, named in a warning."""

from collections.abc import Iterable, Iterator

from gridproof.core.registry import kind_of
from gridproof.formats.catalogue import ANY_KIND, Format
from gridproof.formats.credits import MAIN, as_written, credits_of, with_credits
from gridproof.models.puzzle import Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import quoted


class Fitting:
    """Lets through the puzzles that fit a format, and notes what it has no place for."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._left_out: dict[str, None] = {}
        self._changed: dict[str, None] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        name, warnings = self._format.name, []
        if self._left_out and self._format.readable:
            warnings.append(f"{name} has no place for the {', '.join(self._left_out)}")
        if self._changed:
            warnings.append(
                f"{name} cannot hold the {', '.join(self._changed)} exactly: "
                "control characters, spacing or excess length were replaced by spaces or left out"
            )
        return tuple(warnings)

    def each_of(self, puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
        format, number = self._format, 0
        for number, puzzle in enumerate(puzzles, 1):
            several = ["several puzzles"] * (number > 1 and "several puzzles" not in format.holds)
            if lacking := [*what_is_lacking(format, puzzle), *several]:
                which = f" ({quoted(puzzle.name)})" if puzzle.name and not several else ""
                raise PuzzleError(f"the format {format.name} cannot hold {' or '.join(lacking)}{which}")
            self._left_out |= dict.fromkeys(_left_out(format, puzzle))
            yield self._with_writable_credits(puzzle)
        if number == 0:
            raise PuzzleError("there is no puzzle to write")

    def _with_writable_credits(self, puzzle: Puzzle) -> Puzzle:
        changes = {}
        for word, text in credits_of(puzzle).items():
            is_a_column = word == "title" and self._format.name == "levels-csv"
            if "credits" in self._format.holds or is_a_column:
                written = as_written(text, self._format.name)
                if written != text:
                    changes[word] = written
        self._changed |= dict.fromkeys(changes)
        return with_credits(puzzle, changes) if changes else puzzle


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
