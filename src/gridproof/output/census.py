"""A census as text: how many positions need each number of clicks, and drawings of the hardest ones."""

from collections.abc import Iterator, Sequence
from math import ceil

from gridproof.core.outcomes import Census, WorstPosition
from gridproof.models.board_text import draw_board
from gridproof.output.panels import in_rows
from gridproof.utilities.wording import decimal_digits, plural

_LONGEST_BAR = 50  # characters


def census_lines(census: Census | WorstPosition) -> Iterator[str]:
    """Yield the lines that `gridproof census` prints."""
    yield from _counts(census) if isinstance(census, Census) else _most_clicks(census)
    # A census varies either the start or the target, and leaves the other empty.
    drawings = {
        f"{level.position_word} {number}": draw_board(level.board, level.marks(level.start or level.target))
        for number, level in enumerate(census.hardest, 1)
    }
    for line in in_rows(drawings):
        yield f"  {line}".rstrip()


def _most_clicks(worst: WorstPosition) -> Iterator[str]:
    if worst.most_clicks is not None:
        yield f"The worst position takes {plural(worst.most_clicks, 'click')}, and none takes more:"
        return
    bounds = f"{worst.lower_bound:,} to {plural(worst.upper_bound, 'click')}"
    yield f"undecided: the worst position takes {bounds}; {worst.reason}"
    yield "The hardest that was found:"


def _counts(census: Census) -> Iterator[str]:
    histogram = census.histogram
    noun = census.hardest[0].position_word
    yield from _bar_chart(histogram, f"{noun}s")
    yield ""
    impossible = decimal_digits(census.impossible, ",")
    yield f"With a solution: {plural(sum(histogram), noun)}. Without: {impossible}."

    which = "Some of the" if len(census.hardest) < histogram[-1] else "The"
    yield f"{which} hardest, at {plural(census.most_clicks, 'click')}:"


def _bar_chart(histogram: Sequence[int], heading: str) -> Iterator[str]:
    """Yield a table with a row and a bar for each number of clicks."""
    largest = max(histogram)
    column_width = max(len(f"{largest:,}"), len(heading))
    yield f"clicks  {heading:>{column_width}}"
    for clicks, positions in enumerate(histogram):
        bar = "#" * ceil(_LONGEST_BAR * positions / largest)
        yield f"{clicks:6}  {positions:{column_width},}  {bar}"
