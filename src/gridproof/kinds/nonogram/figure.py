"""A nonogram with its clues, drawn for print."""

import re
from collections.abc import Iterable

from gridproof.drawing.colors import Color, hex_color, lightness
from gridproof.drawing.figure import Figure, Shape, Text
from gridproof.drawing.sheet import MARGIN, RULE, titled
from gridproof.models.clues import BLANK, FILLED, MISSING, UNKNOWN, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid

_DOUBT = "#ffd84d"


def figure_of(puzzle: Nonogram, picture: Grid | None, common: Grid | None) -> Figure:
    """`common` has a ? where the solutions differ."""
    beside, above = (max(1, *map(len, clues)) for clues in (puzzle.rows, puzzle.columns))
    figure, clues_top = titled(puzzle, beside + puzzle.width, above + puzzle.height)
    left, top = MARGIN + beside, clues_top + above
    for y, clue in enumerate(puzzle.rows):
        for x, (text, ground) in _numbers(clue, puzzle):
            _tile(figure, left + x, top + y, text, ground, 0.07)
    for x, clue in enumerate(puzzle.columns):
        for y, (text, ground) in _numbers(clue, puzzle):
            _tile(figure, left + x, top + y, text, ground, 0.07)
    for y, row in enumerate(picture or puzzle.givens or ()):
        for run in re.finditer(r"(.)\1*", row):
            key, (start, end) = run[1], run.span()
            if key not in (BLANK, UNKNOWN):
                figure.box(left + start, top + y, end - start, 1, hex_color(*puzzle.rgb(key)))
            elif not picture and key == BLANK:
                figure.parts += [
                    Text((left + x + 0.5, top + y + 0.5), "x", color=RULE) for x in range(start, end)
                ]
    for y, (row, agreed) in enumerate(zip(picture or (), common or (), strict=False)):
        for x in (at for at, key in enumerate(agreed) if key == UNKNOWN):
            figure.box(left + x, top + y, 1, 1, _DOUBT)
            _tile(figure, left + x, top + y, UNKNOWN, None if row[x] == BLANK else puzzle.rgb(row[x]), 0.16)
    for heavy in False, True:
        style = (None, "#000000", 0.08) if heavy else (None, RULE, 0.025)
        xs, ys = (
            [at for at in range(n + 1) if heavy == (at % 5 == 0 or at == n)]
            for n in (puzzle.width, puzzle.height)
        )
        figure.parts += [Shape([(left + x, clues_top), (left + x, top + puzzle.height)], *style) for x in xs]
        figure.parts += [Shape([(MARGIN, top + y), (left + puzzle.width, top + y)], *style) for y in ys]
    return figure


def _numbers(clue: Clue, puzzle: Nonogram) -> Iterable[tuple[int, tuple[str, Color | None]]]:
    """Each with its place before the grid, and the colour behind it.

    A missing clue leaves its place empty.
    """
    if clue == MISSING:
        return ()
    is_painted = puzzle.inks != FILLED
    numbers = [(str(length or UNKNOWN), puzzle.rgb(color) if is_painted else None) for length, color in clue]
    return enumerate(numbers or [("0", None)], -max(1, len(clue)))


def _tile(
    figure: Figure, x: float, y: float, text: str, ground: tuple[int, int, int] | None, inset: float
) -> None:
    if ground:
        figure.box(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset, hex_color(*ground))
    color = "#ffffff" if ground and lightness(ground) < 0.54 else "#000000"
    figure.parts.append(Text((x + 0.5, y + 0.5), text, min(0.6, 1.25 / len(text)), color))
