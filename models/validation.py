"""The size limits of a puzzle, and the errors for input that is not a puzzle."""

MAX_SIDE = 1_000  # cells in a row or a column
MAX_BLOCK_LENGTH = 10**9  # far beyond any line, yet safe to print and to add up
MAX_COLORS = 64
MAX_BOARD_CELLS = 10_000  # of a click puzzle
MAX_PUZZLE_BYTES = 64 * 2**20


class PuzzleError(ValueError):
    """The input is not a puzzle. (A well-formed puzzle that cannot be solved gets a verdict instead.)"""


class TooLarge(PuzzleError):
    """A grid exceeds MAX_SIDE. The argument says what is too large, and the message adds the limit."""

    def __str__(self) -> str:
        return f"{self.args[0]}: the limit is {MAX_SIDE:,} cells a side"
