"""The limit on a data file that stands for far more than it spells out, as through YAML's aliases."""

from gridproof.models.validation import MAX_SIDE, PuzzleError

# Both leave room for the largest picture, with one row spelt out and every other row a reference to it.
_MOST_VALUES_FOR_A_CHARACTER = 500
_MOST_VALUES = 4 * MAX_SIDE**2
_CHARACTERS_IN_A_VALUE = 10


class ExpandsTooFar(PuzzleError):
    """The text is in the language that was tried, and is refused. No other format should be tried."""


def weight_of_text(text: str) -> int:
    """Return how many values a string counts as: one, and more if it is long."""
    return 1 + len(text) // _CHARACTERS_IN_A_VALUE


def check_expansion(values: int, text: str, repeater: str) -> None:
    """Refuse a `text` in which `repeater`, such as "its aliases", stands for too many `values`."""
    most = min(_MOST_VALUES_FOR_A_CHARACTER * len(text), _MOST_VALUES)
    if values > most:
        raise ExpandsTooFar(
            f"it expands too far: {repeater} repeat more than {most:,} values, "
            "which is the limit for a file of its size"
        )
