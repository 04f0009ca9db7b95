"""Finding a second solution that differs from the first in the four corners of a rectangle.

Most ambiguous puzzles have such a *switching component*. Each of the four lines slides one block by a cell:

    # # .        . # #
    . # #   ->   # # .
"""

from collections.abc import Iterator

from gridproof.kinds.nonogram.codec import BLANK_COLOR, OPEN


def switched(solution: bytes, settled: bytes, width: int) -> bytes | None:
    """Return another picture with the same clues, or None if no switching component gives one.

    Both arguments are kernel pictures (see codec.py). Only cells that are open in `settled` are changed.
    """
    for corners in _rectangles(solution, settled, width):
        inked, across, below, opposite = corners
        if (
            solution[opposite] != solution[inked]
            or solution[across] != BLANK_COLOR
            or solution[below] != BLANK_COLOR
        ):
            continue
        if any(settled[cell] != OPEN for cell in corners):
            continue
        other = bytearray(solution)
        other[across] = other[below] = solution[inked]
        other[inked] = other[opposite] = BLANK_COLOR
        if all(_runs_at(other, cell, width) == _runs_at(solution, cell, width) for cell in (inked, opposite)):
            return bytes(other)
    return None


def _rectangles(solution: bytes, settled: bytes, width: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield each open inked cell, the cells into which its blocks would slide, and the fourth corner."""
    for cell, color in enumerate(solution):
        if color == BLANK_COLOR or settled[cell] != OPEN:
            continue
        below = cell + width
        while below < len(solution) and solution[below] == color:
            below += width
        if below >= len(solution):
            continue
        for step in -1, 1:
            across = cell + step
            while across // width == cell // width and solution[across] == color:
                across += step
            if across // width == cell // width:
                yield cell, across, below, below + across - cell


def _runs_at(picture: bytes | bytearray, cell: int, width: int) -> list[list[bytes]]:
    """Return the runs of inked cells in a cell's row, and those in its column."""
    column = cell % width
    lines = picture[cell - column : cell - column + width], picture[column::width]
    return [list(filter(None, bytes(line).split(bytes([BLANK_COLOR])))) for line in lines]
