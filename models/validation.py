"""What may be a puzzle at all: the size limits, and the checks that every model shares."""

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any

from gridproof.utilities.wording import quoted

MAX_SIDE = 1_000
MAX_COLORS = 64
MAX_BOARD_CELLS = 10_000
MAX_PUZZLE_BYTES = 64 * 2**20


class PuzzleError(ValueError):
    """The input is not a puzzle. (A well-formed puzzle that cannot be solved gets a verdict instead.)"""


class TooLarge(PuzzleError):
    """The message says only what is too large."""

    def __str__(self) -> str:
        return f"{self.args[0]}: the limit is {MAX_SIDE:,} cells a side"


def whole_number(value: Any, what: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PuzzleError(f"{what} must be a whole number, not {quoted(value)}")
    return index(value)


def items_of(value: Any, what: str) -> Iterable[Any]:
    """`value`, if it is list-like. Text and mappings can be iterated too, but are always a mistake here."""
    if type(value) in (list, tuple):  # the usual case, and far quicker to test
        return value  # type: ignore[no-any-return]
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise PuzzleError(f"{what} must be a list, not {quoted(value)}")
    return value


def optional_text(value: object, what: str) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise PuzzleError(f"{what} must be text, not {quoted(value)}")


def require_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise TooLarge(f"a grid of {width:,}x{height:,}")
