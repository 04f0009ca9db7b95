"""What `explain`, `repair`, `generate` and `census` return."""

from typing import Any, NamedTuple

from gridproof.core.result import Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.puzzle import Puzzle
from gridproof.models.rules import Solution
from gridproof.system.limits import Cause
from gridproof.utilities.wording import decimal_digits


class _StepItems(NamedTuple):
    rule: str  # the name of the technique
    reason: str  # the step in words
    before: str  # the line, with ? for undecided cells; for a click, all the board's cells
    after: str
    line: str | None = None  # such as "row 3"
    clue: str | None = None
    # Each pair is a cell's place in the line, from 1, and the character of a colour that it cannot have.
    ruled_out: tuple[tuple[int, str], ...] = ()
    click: int | None = None  # what is clicked, if the step is a click


class Step(_StepItems):
    """One step of an explanation: a deduction in a line of a nonogram, a click, or a fact that is forced.

    The fields below are ordinary attributes and not items of the tuple, since programs unpack a Step.
    """

    fact: str | None = None  # such as "r1c2 = 3"
    clues: tuple[Any, ...] | None = None  # the names of the clues that force it
    facts: tuple[str, ...] | None = None  # the earlier facts that force it, with those clues

    def __repr__(self) -> str:
        return _repr_with_attributes(self)


class Explanation(NamedTuple):
    """A puzzle solved step by step, as far as that goes."""

    verdict: Verdict
    reason: str | None = None  # why the steps end before the puzzle does; or why fewer clicks will not do
    steps: tuple[Step, ...] = ()
    grid: Solution | None = None  # after the last step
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


class _RepairItems(NamedTuple):
    verdict: Verdict  # `unique` if the repair succeeded, and `none` if the puzzle is impossible
    reason: str | None = None
    puzzle: Puzzle | None = None  # after the changes
    changes: tuple[Change, ...] = ()
    proved_smallest: bool = False
    lower_bound: int | None = None  # on the number of changes
    alternatives: tuple[tuple[Change, ...], ...] = ()  # other sets of changes that would do
    conflict: tuple[Any, ...] = ()  # the names of clues that cannot all hold
    conflict_is_minimal: bool = False  # whether none of those clues could be left out
    typos: tuple[Typo, ...] = ()


class Repair(_RepairItems):
    """The changes that make a puzzle unique; or, for an impossible one, what may be the cause.

    The fields below are ordinary attributes and not items of the tuple, since programs unpack a Repair.
    """

    added: tuple[Any, ...] | None = None  # the names of the new clues, if the repair is made by adding some
    removed: tuple[Any, ...] | None = None  # the names of the spare clues, if these were to be dropped

    def __repr__(self) -> str:
        return _repr_with_attributes(self)

    @property
    def has_changed_the_puzzle(self) -> bool:
        return bool(self.changes or self.added or self.removed)

    def replace(self, **changes: Any) -> "Repair":
        """Return a copy with some fields changed. Unlike `_replace`, it knows `added` and `removed`."""
        added, removed = changes.pop("added", self.added), changes.pop("removed", self.removed)
        copy = self._replace(**changes)
        copy.added, copy.removed = added, removed
        return copy

    def record(self) -> dict[str, Any]:
        """Return the repair as plain JSON data."""
        return _fields_as_json(self)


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

    @property
    def most_clicks(self) -> int:
        """The most clicks that any position with a solution needs."""
        return len(self.histogram) - 1

    def record(self) -> dict[str, Any]:
        """Return the census as plain JSON data. `impossible` is a string, since it can outgrow a double."""
        worst = WorstPosition(self.most_clicks, self.most_clicks, self.most_clicks, self.hardest)
        return worst.record() | _fields_as_json(self) | {"impossible": decimal_digits(self.impossible)}


class WorstPosition(NamedTuple):
    """The most clicks that any position of a click board needs, if it has a solution."""

    most_clicks: int | None  # None if that is undecided
    lower_bound: int
    upper_bound: int
    hardest: tuple[ClickPuzzle, ...]  # one position, which takes `lower_bound` clicks at least
    reason: str | None = None  # why it is undecided
    cause: Cause | None = None

    def record(self) -> dict[str, Any]:
        """Return the outcome as plain JSON data, with the same keys as a census has."""
        verdict = Verdict.UNDECIDED if self.most_clicks is None else Verdict.SOLVED
        return {"verdict": str(verdict), "histogram": None, "impossible": None} | _fields_as_json(self)


def _repr_with_attributes(outcome: NamedTuple) -> str:
    """Write a named tuple as usual, with the attributes that have been set on it too."""
    attributes = {name: value for name, value in vars(outcome).items() if value is not None}
    fields = ", ".join(f"{name}={value!r}" for name, value in (outcome._asdict() | attributes).items())
    return f"{type(outcome).__name__}({fields})"


def _fields_as_json(outcome: NamedTuple) -> dict[str, Any]:
    """Return the items of a named tuple, and then the attributes that a subclass has declared."""
    names = dict.fromkeys([*outcome._fields, *type(outcome).__annotations__])
    return {name: _as_json(getattr(outcome, name)) for name in names}


def _as_json(value: Any) -> object:
    if isinstance(value, Puzzle):
        return value.data()
    if isinstance(value, Step | Change | Typo):
        return _fields_as_json(value)
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, Verdict | Cause) or not isinstance(value, str | int | float | list | dict | None):
        return str(value)  # a clue's name may be any hashable value
    return value
