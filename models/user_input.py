"""The checks on a user's input that every model shares.

In each check, `what` names the value for the error message, as in "a block's length".
"""

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any

from gridproof.models.validation import MAX_SIDE, PuzzleError, TooLarge
from gridproof.utilities.wording import quoted


def whole_number(value: Any, what: str) -> int:
    """Return the value as an int. NumPy's integers are accepted, and floats and Booleans are not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PuzzleError(f"{what} must be a whole number, not {quoted(value)}")
    return index(value)


def items_of(value: Any, what: str) -> Iterable[Any]:
    """Return the value if it is list-like. Text and mappings can be iterated too, but are a mistake here."""
    if type(value) in (list, tuple):  # the usual case, and far quicker to test
        return value  # type: ignore[no-any-return]
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise PuzzleError(f"{what} must be a list, not {quoted(value)}")
    return value


def optional_text(value: object, what: str) -> str | None:
    """Return the value if it is text or None."""
    if value is None or isinstance(value, str):
        return value
    raise PuzzleError(f"{what} must be text, not {quoted(value)}")


def check_size(width: int, height: int) -> None:
    """Raise TooLarge if a grid of this size exceeds the limit."""
    if max(width, height) > MAX_SIDE:
        raise TooLarge(f"a grid of {width:,}x{height:,}")
