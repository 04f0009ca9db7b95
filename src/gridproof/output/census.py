"""A census as a table with a bar chart, and drawings of the hardest positions."""

from collections.abc import Iterator
from math import ceil

from gridproof.core.outcomes import Census
from gridproof.models.board import laid_out
from gridproof.output.panels import in_rows
from gridproof.utilities.wording import decimal_digits, plural

_LONGEST_BAR = 50


def census_lines(census: Census) -> Iterator[str]:
    histogram, noun = census.histogram, census.hardest[0].position_word
    most = max(histogram)
    width = max(len(f"{most:,}"), len(noun) + 1)
    yield f"clicks  {noun + 's':>{width}}"
    for clicks, positions in enumerate(histogram):
        yield f"{clicks:6}  {positions:{width},}  {'#' * ceil(_LONGEST_BAR * positions / most)}"
    yield ""
    without = decimal_digits(census.impossible, ",")
    yield f"With a solution: {plural(sum(histogram), noun)}. Without: {without}."
    which = "Some of the" if len(census.hardest) < histogram[-1] else "The"
    yield f"{which} hardest, at {plural(len(histogram) - 1, 'click')}:"
    drawings = {
        f"{noun} {number}": laid_out(level.board, level.marks(level.start or level.target))
        for number, level in enumerate(census.hardest, 1)
    }
    yield from (f"  {line}".rstrip() for line in in_rows(drawings))
