"""What `explain`, `repair`, `generate` and `census` return."""

from typing import Any, NamedTuple

from gridproof.core.result import Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid, Puzzle
from gridproof.utilities.wording import decimal_digits


class Step(NamedTuple):
    """One step of an explanation: a deduction in a line of a nonogram, or a click."""

    rule: str  # the name of the technique
    reason: str  # the step in words
    before: str  # the line, with ? for undecided cells; for a click, all the board's cells
    after: str
    line: str | None = None  # such as "row 3"
    clue: str | None = None
    # Each pair is a cell's place in the line, from 1, and the character of a colour that it cannot have.
    ruled_out: tuple[tuple[int, str], ...] = ()
    click: int | None = None  # what is clicked, if the step is a click


class Explanation(NamedTuple):
    """A puzzle solved step by step, as far as that goes."""

    verdict: Verdict
    reason: str | None = None  # why the steps end before the puzzle does; or why fewer clicks will not do
    steps: tuple[Step, ...] = ()
    grid: Grid | None = None  # after the last step
    mistake: tuple[int, int] | None = None  # the row and the column, from 1, of a player's first wrong cell

    def record(self) -> dict[str, Any]:
        """Return the explanation as plain JSON data."""
        return _fields_as_json(self)


class Change(NamedTuple):
    """A cell that gets another colour; or, if `before` is ?, one that becomes a given (a revealed cell)."""

    row: int  # counted from 1, as is the column
    column: int
    before: str
    after: str


class _ChangedClue(NamedTuple):
    line: str
    before: str
    after: str
    verdict: Verdict


class Typo(_ChangedClue):
    """A line's clue, and what it may have been meant to be. `verdict` is the puzzle's after that change.

    `picture` is not an item of the tuple, since programs unpack a Typo into four values. It is an ordinary
    attribute, which kinds/nonogram/authoring/diagnosis.py assigns after it has made the Typo.
    """

    picture: tuple[str, ...] = ()  # a solution after the change


class Repair(NamedTuple):
    """The changes that make a puzzle unique; or, for an impossible one, what may be the cause."""

    verdict: Verdict  # `unique` if the repair succeeded, and `none` if the puzzle is impossible
    reason: str | None = None
    puzzle: Nonogram | None = None  # after the changes
    changes: tuple[Change, ...] = ()
    proved_smallest: bool = False
    lower_bound: int | None = None  # on the number of changes
    alternatives: tuple[tuple[Change, ...], ...] = ()  # other sets of changes that would do
    conflict: tuple[str, ...] = ()  # lines that cannot all hold
    conflict_is_minimal: bool = False  # whether none of those lines could be left out
    typos: tuple[Typo, ...] = ()

    def record(self) -> dict[str, Any]:
        """Return the repair as plain JSON data."""
        typos = [_fields_as_json(typo) | {"picture": list(typo.picture)} for typo in self.typos]
        return _fields_as_json(self) | {"typos": typos}


class Generated(NamedTuple):
    """A new puzzle, with what its generator has to say about it."""

    puzzle: Puzzle
    remark: str | None = None  # on how it differs from its image
    warning: str | None = None


class Census(NamedTuple):
    """All the positions of a click board, counted by the fewest clicks that they take."""

    histogram: tuple[int, ...]  # how many positions take 0, 1, 2, ... clicks
    impossible: int  # how many have no solution
    hardest: tuple[ClickPuzzle, ...]  # some of those that take the most

    def record(self) -> dict[str, Any]:
        """Return the census as plain JSON data. `impossible` is a string, since it can outgrow a double."""
        return _fields_as_json(self) | {"impossible": decimal_digits(self.impossible)}


def _fields_as_json(outcome: NamedTuple) -> dict[str, Any]:
    return {name: _as_json(value) for name, value in outcome._asdict().items()}


def _as_json(value: Any) -> object:
    if isinstance(value, Puzzle):
        return value.data()
    if hasattr(value, "_asdict"):
        return _fields_as_json(value)
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return str(value) if isinstance(value, Verdict) else value
