"""`explain`: solve a puzzle step by step, or give a player a hint."""

from collections.abc import Iterable
from functools import partial

from gridproof.commands.limited import run_limited
from gridproof.core.outcomes import Explanation
from gridproof.core.registry import kind_of
from gridproof.core.result import Undecided, Verdict
from gridproof.models.click_rules import Position
from gridproof.models.puzzle import Puzzle
from gridproof.system.limits import Limits


def explain_puzzle(
    puzzle: Puzzle, progress: Iterable[object] | None, hint: bool, limits: Limits
) -> Explanation:
    """Return the steps from a player's `progress`, or from the start. With `hint`, return only one step."""
    if progress is not None and not isinstance(progress, Position):  # a tuple would lose its states
        progress = tuple(progress)
    try:
        return run_limited(partial(kind_of(puzzle).explain, puzzle, progress, hint), limits)
    except Undecided as error:
        return Explanation(Verdict.UNDECIDED, str(error))
