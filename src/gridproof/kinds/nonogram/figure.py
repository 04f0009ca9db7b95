"""A nonogram drawn for print: with its clues, or as a small answer."""

import re
from itertools import combinations
from string import ascii_letters

from gridproof.core.figure import Figure, Point, Shape, Text, polygon
from gridproof.models.clues import BLANK, FILLED, MISSING, UNKNOWN, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Grid
from gridproof.output.sheet import MARGIN, RULE, titled
from gridproof.utilities.colors import Color, are_alike, hex_color, lightness

_DOUBT = "#ffd84d"
_SYMBOLS = (
    polygon(16, 0.85),
    [(0, -1), (1, 0.8), (-1, 0.8)],
    [(-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)],
    [(0, 1), (1, -0.8), (-1, -0.8)],
    polygon(4, 1.05),
    [(-1, -0.3), (1, -0.3), (1, 0.3), (-1, 0.3)],
    [(-0.3, -1), (0.3, -1), (0.3, 1), (-0.3, 1)],
)


def figure_of(puzzle: Nonogram, picture: Grid | None, common: Grid | None, sides: str) -> Figure:
    """`common` has a ? where the solutions differ. `sides` says where the clues stand."""
    across, down = (max(1, *map(len, clues)) for clues in (puzzle.rows, puzzle.columns))
    before, after = sides != "right-below", sides != "left-above"
    width, height = puzzle.width + across * (before + after), puzzle.height + down * (before + after)
    figure, upper_edge = titled(puzzle, width, height)
    sheet = _Sheet(figure, puzzle, (MARGIN + across * before, upper_edge + down * before))
    for y, clue in enumerate(puzzle.rows):
        for x, *number in _placed(clue, puzzle.width, before, after):
            sheet.number(x, y, *number)
    for x, clue in enumerate(puzzle.columns):
        for y, *number in _placed(clue, puzzle.height, before, after):
            sheet.number(x, y, *number)
    sheet.paint(picture or puzzle.givens or (), crosses=not picture)
    for y, (row, agreed) in enumerate(zip(picture or (), common or (), strict=False)):
        for x in (at for at, key in enumerate(agreed) if key == UNKNOWN):
            sheet.doubt(x, y, row[x])
    left, top = sheet.corner
    for heavy in False, True:
        style = (None, "#000000", 0.08) if heavy else (None, RULE, 0.025)
        xs, ys = (
            [at for at in range(n + 1) if heavy == (at % 5 == 0 or at == n)]
            for n in (puzzle.width, puzzle.height)
        )
        figure.parts += [Shape([(left + x, upper_edge), (left + x, upper_edge + height)], *style) for x in xs]
        figure.parts += [Shape([(MARGIN, top + y), (MARGIN + width, top + y)], *style) for y in ys]
    return figure


def answer_of(puzzle: Nonogram, picture: Grid) -> Figure:
    width, height = puzzle.width, puzzle.height
    figure = Figure(width + 2 * MARGIN, height + 2 * MARGIN, "answer")
    _Sheet(figure, puzzle, (MARGIN, MARGIN)).paint(picture, crosses=False)
    frame = [(MARGIN + x, MARGIN + y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]
    figure.parts.append(Shape(frame, None, RULE, max(width, height) / 300))
    return figure


def _placed(clue: Clue, cells: int, before: bool, after: bool) -> list[tuple[int, str, str]]:
    """Each number with its place along the line, and its colour. A missing clue leaves its place empty."""
    numbers = [(str(length or UNKNOWN), color) for length, color in clue] or [("0", BLANK)]
    firsts = [] if clue == MISSING else [-len(numbers)] * before + [cells] * after
    return [(place, *number) for first in firsts for place, number in enumerate(numbers, first)]


class _Sheet:
    """Places count in cells from the grid's `corner`.

    An ink that looks like another, or like paper, gets a symbol.
    """

    def __init__(self, figure: Figure, puzzle: Nonogram, corner: Point) -> None:
        self._figure, self._puzzle, self.corner = figure, puzzle, corner
        pairs = combinations(BLANK + puzzle.inks, 2)
        alike = {key for pair in pairs if are_alike(*map(puzzle.rgb, pair)) for key in pair} - {BLANK, FILLED}
        self._symbols = {key: number for number, key in enumerate(sorted(alike))}

    def number(self, x: int, y: int, text: str, key: str) -> None:
        is_painted = key != BLANK and self._puzzle.inks != FILLED
        self._tile(x, y, text, key if is_painted else BLANK, 0.07)

    def doubt(self, x: int, y: int, key: str) -> None:
        self._figure.box(self.corner[0] + x, self.corner[1] + y, 1, 1, _DOUBT)
        self._tile(x, y, UNKNOWN, key, 0.16)

    def paint(self, rows: Grid, *, crosses: bool) -> None:
        left, top = self.corner
        for y, row in enumerate(rows):
            for run in re.finditer(r"([^?])\1*", row):
                key, places = run[1], range(*run.span())
                if key != BLANK:
                    self._figure.box(
                        left + places[0], top + y, len(places), 1, hex_color(*self._puzzle.rgb(key))
                    )
                for middle in ((left + x + 0.5, top + y + 0.5) for x in places if key in self._symbols):
                    self._symbol(key, middle, 0.2)
                if crosses and key == BLANK:
                    self._figure.parts += [
                        Text((left + x + 0.5, top + y + 0.5), "x", color=RULE) for x in places
                    ]

    def _tile(self, x: float, y: float, text: str, key: str, inset: float) -> None:
        x, y, ground, room = self.corner[0] + x, self.corner[1] + y, self._puzzle.rgb(key), 1.0
        if key != BLANK:
            self._figure.box(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset, hex_color(*ground))
        if key in self._symbols:
            self._symbol(key, (x + 0.5, y + 0.76), 0.13)
            room = 0.75
        self._figure.parts.append(
            Text((x + 0.5, y + room / 2), text, min(0.6 * room, 1.25 / len(text)), _against(ground))
        )

    def _symbol(self, key: str, middle: Point, radius: float) -> None:
        number, color = self._symbols[key], _against(self._puzzle.rgb(key))
        if number < len(_SYMBOLS):
            corners = [(middle[0] + radius * dx, middle[1] + radius * dy) for dx, dy in _SYMBOLS[number]]
            self._figure.parts.append(Shape(corners, color))
        else:
            self._figure.parts.append(
                Text(middle, f"{ascii_letters}+*=~%"[number - len(_SYMBOLS)], 2.6 * radius, color)
            )


def _against(ground: Color) -> str:
    return "#ffffff" if lightness(ground) < 0.54 else "#000000"
