"""A census as text: how many positions need each number of clicks, and drawings of the hardest ones."""

from collections.abc import Iterator, Sequence
from math import ceil

from gridproof.core.outcomes import Census
from gridproof.models.board_text import draw_board
from gridproof.output.panels import in_rows
from gridproof.utilities.wording import decimal_digits, plural

_LONGEST_BAR = 50  # characters


def census_lines(census: Census) -> Iterator[str]:
    """Yield the lines that `gridproof census` prints."""
    histogram = census.histogram
    noun = census.hardest[0].position_word
    yield from _bar_chart(histogram, f"{noun}s")
    yield ""
    impossible = decimal_digits(census.impossible, ",")
    yield f"With a solution: {plural(sum(histogram), noun)}. Without: {impossible}."

    which = "Some of the" if len(census.hardest) < histogram[-1] else "The"
    yield f"{which} hardest, at {plural(len(histogram) - 1, 'click')}:"
    # A census varies either the start or the target, and leaves the other empty.
    drawings = {
        f"{noun} {number}": draw_board(level.board, level.marks(level.start or level.target))
        for number, level in enumerate(census.hardest, 1)
    }
    for line in in_rows(drawings):
        yield f"  {line}".rstrip()


def _bar_chart(histogram: Sequence[int], heading: str) -> Iterator[str]:
    """Yield a table with a row and a bar for each number of clicks."""
    largest = max(histogram)
    column_width = max(len(f"{largest:,}"), len(heading))
    yield f"clicks  {heading:>{column_width}}"
    for clicks, positions in enumerate(histogram):
        bar = "#" * ceil(_LONGEST_BAR * positions / largest)
        yield f"{clicks:6}  {positions:{column_width},}  {bar}"
