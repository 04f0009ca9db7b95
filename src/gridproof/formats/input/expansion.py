"""The limit on a data file that stands for far more than it spells out."""

from gridproof.models.validation import MAX_SIDE, PuzzleError

# Both leave room for the largest picture, with one row spelt out and every other row a reference to it.
_MOST_VALUES_FOR_A_CHARACTER, _MOST_VALUES = 500, 4 * MAX_SIDE**2
_CHARACTERS_IN_A_VALUE = 10


class ExpandsTooFar(PuzzleError):
    """The text is in the language that was tried, and is refused. No other format should be tried."""


def values_in_text(text: str) -> int:
    """Count a long text as several values."""
    return 1 + len(text) // _CHARACTERS_IN_A_VALUE


def require_few_repeats(values: int, text: str, repeater: str) -> None:
    """Refuse a `text` in which `repeater`, such as "its aliases", stands for too many `values`."""
    most = min(_MOST_VALUES_FOR_A_CHARACTER * len(text), _MOST_VALUES)
    if values > most:
        raise ExpandsTooFar(
            f"it expands too far: {repeater} repeat more than {most:,} values, "
            "which is the limit for a file of its size"
        )
