"""What the verifier must know of any puzzle: a checker, and an identity.

The classes of rules only hold data and judge answers. The model of each kind, such as `Nonogram`, inherits
its rules, and adds the ways to write, change and show a puzzle. The verifier needs none of those.
"""

import json
from hashlib import blake2b
from typing import Any, ClassVar

Grid = tuple[str, ...]  # a picture, top row first, one character a cell
Clicks = tuple[int, ...]  # cell numbers, from 1
Solution = tuple[Any, ...]  # a Grid, Clicks, or another tuple that JSON can hold

_compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Rules:
    """The base class of the rules of a puzzle."""

    kind: ClassVar[str]
    seeks_shortest: ClassVar[bool] = False  # whether only the shortest solutions count
    # Whether the game is played by its standard rules and no others. Only then do the theorems about that
    # game hold, such as that a shortest solution clicks a cell only a few times.
    has_standard_rules: ClassVar[bool] = False

    name: str | None = None

    def fault_in(self, answer: Any) -> str | None:
        """Return the first rule that `answer` breaks, or None if it solves the puzzle.

        This is the checker that every solution must pass. It shares no logic with any engine.
        """
        raise NotImplementedError

    def plain_impossibility(self) -> str | None:
        """Say why there is no solution, if that shows without a search."""
        return None

    def most_clicks(self) -> int | None:
        """Return a length that a shortest solution never exceeds, or None if no such length is known."""
        return None

    def content(self) -> tuple[object, ...]:
        """Return plain data that holds all that the answers depend on, and nothing else."""
        raise NotImplementedError

    def _hashed_content(self) -> tuple[object, ...]:
        """Return what `puzzle_id` hashes. `Puzzle` overrides this for the kinds that define no `content`."""
        return self.content()


def puzzle_id(puzzle: Rules) -> str:
    """Return a hash of what the answers depend on. Stored results are matched by it, so it never changes."""
    return blake2b(_compact_json(puzzle._hashed_content()).encode(), digest_size=16).hexdigest()


def as_solution(answer: Any) -> Solution:
    """Return the answer with tuples for lists, so that it can be compared and hashed."""
    return tuple(as_solution(part) if isinstance(part, list | tuple) else part for part in answer)
