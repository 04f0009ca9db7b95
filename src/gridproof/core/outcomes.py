"""What `explain`, `repair`, `generate` and `census` return."""

from typing import Any, NamedTuple

from gridproof.core.result import Verdict
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid, Puzzle
from gridproof.utilities.wording import decimal_digits


class Step(NamedTuple):
    rule: str
    reason: str
    before: str  # the line, with ? for open cells; for a click, all the board's cells
    after: str
    line: str | None = None  # such as "row 3"
    clue: str | None = None
    ruled_out: tuple[tuple[int, str], ...] = ()  # a place in the line, from 1, and a key that it cannot have
    click: int | None = None


class Explanation(NamedTuple):
    verdict: Verdict
    reason: str | None = None  # why the steps end before the puzzle does; or why fewer clicks will not do
    steps: tuple[Step, ...] = ()
    grid: Grid | None = None  # after the last step
    mistake: tuple[int, int] | None = None  # a row and a column, from 1

    def record(self) -> dict[str, Any]:
        return _plain(self)  # type: ignore[no-any-return]


class Change(NamedTuple):
    """A cell gets another colour; or, with `before` a ?, becomes a given."""

    row: int
    column: int
    before: str
    after: str


class _ChangedClue(NamedTuple):
    line: str
    before: str
    after: str
    verdict: Verdict


class Typo(_ChangedClue):
    """A line's clue, and what it may have been meant to be. `verdict` is the puzzle's after that change."""

    picture: tuple[str, ...] = ()  # a solution after the change; outside the tuple, which unpacks into four


class Repair(NamedTuple):
    verdict: Verdict  # `unique` if the puzzle is so now, and `none` if it was impossible
    reason: str | None = None
    puzzle: Nonogram | None = None
    changes: tuple[Change, ...] = ()
    proved_smallest: bool = False
    lower_bound: int | None = None  # on the number of changes
    alternatives: tuple[tuple[Change, ...], ...] = ()
    conflict: tuple[str, ...] = ()  # lines that cannot all hold
    conflict_is_minimal: bool = False
    typos: tuple[Typo, ...] = ()

    def record(self) -> dict[str, Any]:
        typos = [_plain(typo) | {"picture": list(typo.picture)} for typo in self.typos]
        return _plain(self) | {"typos": typos}  # type: ignore[no-any-return]


class Generated(NamedTuple):
    puzzle: Puzzle
    remark: str | None = None  # on how it differs from its image
    warning: str | None = None


class Census(NamedTuple):
    histogram: tuple[int, ...]  # how many positions take 0, 1, 2, ... clicks
    impossible: int  # how many have no solution
    hardest: tuple[ClickPuzzle, ...]  # some of those that take the most

    def record(self) -> dict[str, Any]:
        """A number that can outgrow a double is a decimal string."""
        return _plain(self) | {"impossible": decimal_digits(self.impossible)}  # type: ignore[no-any-return]


def _plain(value: Any) -> Any:
    if isinstance(value, Puzzle):
        return value.data()
    if hasattr(value, "_asdict"):
        return {name: _plain(field) for name, field in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Verdict) else value
