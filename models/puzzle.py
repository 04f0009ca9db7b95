"""What every kind of puzzle has."""

from collections.abc import Container
from typing import Any, ClassVar

from gridproof.models.frozen import Frozen
from gridproof.models.validation import optional_text

Grid = tuple[str, ...]  # a picture, top row first, one character a cell
Clicks = tuple[int, ...]  # cell numbers, from 1
Solution = Grid | Clicks


class Puzzle(Frozen):
    kind: ClassVar[str]
    name: str | None
    author: str | None
    copyright: str | None

    def _set_credits(self, name: object, author: object, copyright: object) -> None:
        self._set(
            name=optional_text(name, "name"),
            author=optional_text(author, "author"),
            copyright=optional_text(copyright, "copyright"),
        )

    def fault_in(self, answer: Any) -> str | None:
        """The first rule that `answer` breaks, or None if it solves the puzzle.

        This is the checker that every solution must pass. It shares no logic with any engine.
        """
        raise NotImplementedError

    def content(self) -> tuple[object, ...]:
        """Plain data that holds all that the answers depend on, and nothing else."""
        raise NotImplementedError

    def plain_impossibility(self) -> str | None:
        """Why there is no solution, where that shows without a search."""
        return None

    def warnings(self, solutions: Container[Solution] = ()) -> tuple[str, ...]:
        """What looks wrong without changing the answers. `solutions` are known to be right."""
        return ()
