"""A nonogram drawn for print: with its clues, or as a small answer. Lengths are in cells.

An *ink* is any colour but the blank. An ink other than black that looks like another ink, or like paper,
gets a small symbol in its cells and clues.

A *key* is the character that stands for one of the puzzle's colours, such as # or a dot.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from string import ascii_letters
from typing import NamedTuple

from gridproof.core.figure import (
    AMBIGUOUS_CELL_COLOR,
    MARGIN,
    THIN_LINE_COLOR,
    Figure,
    Point,
    Shape,
    Text,
    framed_figure,
    polygon,
)
from gridproof.models.clues import BLANK, FILLED, MISSING, UNKNOWN, Clue
from gridproof.models.nonogram import Nonogram
from gridproof.models.rules import Grid
from gridproof.utilities.colors import Color, are_alike, hex_color, lightness

_BLACK = "#000000"
_WHITE = "#ffffff"
_DARK_BELOW = 0.54  # the lightness, from 0 to 1, under which a background gets white text

_THIN_LINE_WIDTH = 0.025
_HEAVY_LINE_WIDTH = 0.08
_CELLS_BETWEEN_HEAVY_LINES = 5
_ANSWER_FRAMES_PER_SIDE = 300  # an answer's longer side, in widths of its frame
_FONT_SIZE = 0.6
_FONT_SIZE_TIMES_LENGTH = 1.25  # a cap on font size times characters, so that a long number fits its cell
_LETTER_SIZE_PER_RADIUS = 2.6  # the font size of a letter that serves as a symbol of radius 1

_SYMBOL_SHAPES = (  # with a radius of about 1
    polygon(16, 0.85),  # a disc
    [(0, -1), (1, 0.8), (-1, 0.8)],  # a triangle that points up
    [(-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75)],  # a square
    [(0, 1), (1, -0.8), (-1, -0.8)],  # a triangle that points down
    polygon(4, 1.05),  # a diamond
    [(-1, -0.3), (1, -0.3), (1, 0.3), (-1, 0.3)],  # a horizontal bar
    [(-0.3, -1), (0.3, -1), (0.3, 1), (-0.3, 1)],  # a vertical bar
)
_SYMBOL_LETTERS = f"{ascii_letters}+*=~%"  # for when the shapes run out
# The pattern skips ?, which is a cell of unknown colour.
_RUN_OF_ONE_COLOR = re.compile(r"([^?])\1*")


class _ClueSides(NamedTuple):
    """Where the clues stand."""

    before: bool  # to the left of the grid, and above it
    after: bool  # to its right, and below it


def draw_puzzle(
    puzzle: Nonogram, clue_sides: str, solution: Grid | None = None, ambiguous: Grid | None = None
) -> Figure:
    """Draw the clues and the grid, which shows the `solution` or else the givens.

    `clue_sides` is "left-above", "right-below" or "all". If there is a `solution`, the cells that are ? in
    `ambiguous` are marked in it. *Givens* are the cells whose colour the puzzle reveals at the start.
    """
    sides = _ClueSides(before=clue_sides != "right-below", after=clue_sides != "left-above")
    row_clues_width = max(1, *map(len, puzzle.rows))
    column_clues_height = max(1, *map(len, puzzle.columns))
    copies_of_clues = 2 if sides.before and sides.after else 1
    width = puzzle.width + copies_of_clues * row_clues_width
    height = puzzle.height + copies_of_clues * column_clues_height
    figure, top = framed_figure(puzzle, width, height)
    if sides.before:
        painter = _Painter(figure, puzzle, MARGIN + row_clues_width, top + column_clues_height)
    else:
        painter = _Painter(figure, puzzle, MARGIN, top)

    painter.draw_clues(sides)
    if solution:
        painter.draw_cells(solution, crosses_out_blanks=False)
        if ambiguous:
            painter.mark_ambiguous_cells(solution, ambiguous)
    elif puzzle.givens:
        painter.draw_cells(puzzle.givens, crosses_out_blanks=True)
    painter.draw_grid_lines(start=(MARGIN, top), end=(MARGIN + width, top + height))
    return figure


def draw_answer(puzzle: Nonogram, solution: Grid) -> Figure:
    """Draw a solution in a thin frame, without clues or grid lines."""
    width, height = puzzle.width, puzzle.height
    figure = Figure(width + 2 * MARGIN, height + 2 * MARGIN, "answer")
    painter = _Painter(figure, puzzle, MARGIN, MARGIN)
    painter.draw_under_seams(solution)
    painter.draw_cells(solution, crosses_out_blanks=False)
    frame = [(MARGIN + x, MARGIN + y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]
    figure.parts.append(
        Shape(frame, stroke=THIN_LINE_COLOR, weight=max(width, height) / _ANSWER_FRAMES_PER_SIDE)
    )
    return figure


class _Painter:
    """Adds a puzzle's parts to a figure, in which the grid's top left corner is at (left, top).

    A cell's x and y count from that corner, so clues before the grid have negative ones.
    """

    def __init__(self, figure: Figure, puzzle: Nonogram, left: float, top: float) -> None:
        self._figure = figure
        self._puzzle = puzzle
        self._left = left
        self._top = top
        self._symbol_numbers = {key: number for number, key in enumerate(_confusable_inks(puzzle))}

    def draw_clues(self, sides: _ClueSides) -> None:
        for y, clue in enumerate(self._puzzle.rows):
            for x, text, key in _lay_out_clue(clue, self._puzzle.width, sides):
                self._draw_clue_number(x, y, text, key)
        for x, clue in enumerate(self._puzzle.columns):
            for y, text, key in _lay_out_clue(clue, self._puzzle.height, sides):
                self._draw_clue_number(x, y, text, key)

    def draw_cells(self, rows: Grid, *, crosses_out_blanks: bool) -> None:
        """Paint the cells that are not ?. A run of one ink is one box, so that it shows no seams."""
        for y, row in enumerate(rows):
            for run in _RUN_OF_ONE_COLOR.finditer(row):
                key = run[1]
                start, end = run.span()
                self._draw_ink(key, start, y, end - start)
                if key in self._symbol_numbers:
                    for x in range(start, end):
                        self._draw_symbol(key, self._middle_of(x, y), radius=0.2)
                if key == BLANK and crosses_out_blanks:
                    for x in range(start, end):
                        self._figure.parts.append(Text(self._middle_of(x, y), "x", color=THIN_LINE_COLOR))

    def draw_under_seams(self, rows: Grid) -> None:
        """Paint under each edge at which two boxes of `draw_cells` will meet.

        A viewer smooths the edges of each box by itself, which lets the paper show through as a pale line.
        """
        for y, (row, below) in enumerate(zip(rows, [*rows[1:], ""], strict=True)):
            over_ink = "".join(
                BLANK if under == BLANK else key for key, under in zip(row, below, strict=False)
            )
            for run in _RUN_OF_ONE_COLOR.finditer(over_ink):
                self._draw_ink(run[1], run.start(), y + 0.5, len(run[0]))
            for x, (key, after) in enumerate(pairwise(row)):
                if after not in (key, BLANK):
                    self._draw_ink(key, x + 0.5, y, 1)

    def _draw_ink(self, key: str, x: float, y: float, width: int) -> None:
        """Paint a box that is one cell high, unless `key` is blank."""
        if key != BLANK:
            self._figure.box(self._left + x, self._top + y, width, 1, hex_color(*self._puzzle.rgb(key)))

    def mark_ambiguous_cells(self, solution: Grid, ambiguous: Grid) -> None:
        """Highlight each cell that is ? in `ambiguous`, around a tile of its colour in the solution."""
        for y, row in enumerate(ambiguous):
            for x, key in enumerate(row):
                if key == UNKNOWN:
                    self._figure.box(self._left + x, self._top + y, 1, 1, AMBIGUOUS_CELL_COLOR)
                    self._draw_tile(x, y, UNKNOWN, solution[y][x], inset=0.16)

    def draw_grid_lines(self, start: Point, end: Point) -> None:
        """Rule the grid. The lines run on through the clues, across the box from `start` to `end`."""
        start_x, start_y = start
        end_x, end_y = end
        for is_heavy, color, weight in (
            (False, THIN_LINE_COLOR, _THIN_LINE_WIDTH),
            (True, _BLACK, _HEAVY_LINE_WIDTH),
        ):
            for x in _grid_line_positions(self._puzzle.width, is_heavy):
                ends = [(self._left + x, start_y), (self._left + x, end_y)]
                self._figure.parts.append(Shape(ends, stroke=color, weight=weight))
            for y in _grid_line_positions(self._puzzle.height, is_heavy):
                ends = [(start_x, self._top + y), (end_x, self._top + y)]
                self._figure.parts.append(Shape(ends, stroke=color, weight=weight))

    def _middle_of(self, x: int, y: int) -> Point:
        return self._left + x + 0.5, self._top + y + 0.5

    def _draw_clue_number(self, x: int, y: int, text: str, key: str) -> None:
        """Write a block's length on a tile of its colour; in a black-and-white puzzle, on the bare paper."""
        background = BLANK if self._puzzle.inks == FILLED else key
        self._draw_tile(x, y, text, background, inset=0.07)

    def _draw_tile(self, x: int, y: int, text: str, key: str, inset: float) -> None:
        """Draw text on a square of this key's colour, which is smaller than the cell by `inset` all round."""
        left = self._left + x
        top = self._top + y
        background = self._puzzle.rgb(key)
        if key != BLANK:
            side = 1 - 2 * inset
            self._figure.box(left + inset, top + inset, side, side, hex_color(*background))
        text_height = 1.0
        if key in self._symbol_numbers:  # the symbol goes below the text
            self._draw_symbol(key, (left + 0.5, top + 0.76), radius=0.13)
            text_height = 0.75
        size = min(_FONT_SIZE * text_height, _FONT_SIZE_TIMES_LENGTH / len(text))
        middle = (left + 0.5, top + text_height / 2)
        self._figure.parts.append(Text(middle, text, size, _contrasting_color(background)))

    def _draw_symbol(self, key: str, middle: Point, radius: float) -> None:
        number = self._symbol_numbers[key]
        color = _contrasting_color(self._puzzle.rgb(key))
        if number < len(_SYMBOL_SHAPES):
            x, y = middle
            corners = [(x + radius * dx, y + radius * dy) for dx, dy in _SYMBOL_SHAPES[number]]
            self._figure.parts.append(Shape(corners, fill=color))
        else:
            letter = _SYMBOL_LETTERS[number - len(_SYMBOL_SHAPES)]
            self._figure.parts.append(Text(middle, letter, _LETTER_SIZE_PER_RADIUS * radius, color))


def _lay_out_clue(clue: Clue, line_length: int, sides: _ClueSides) -> Iterator[tuple[int, str, str]]:
    """Yield the position along the line, the text and the colour's key of each number of a clue."""
    if clue == MISSING:
        return
    # A blotted block, whose length is hidden, is shown as ?.
    numbers = [(str(block.length or UNKNOWN), block.color) for block in clue] if clue else [("0", BLANK)]
    starts = []
    if sides.before:
        starts.append(-len(numbers))
    if sides.after:
        starts.append(line_length)
    for start in starts:
        for position, (text, key) in enumerate(numbers, start):
            yield position, text, key


def _grid_line_positions(cells: int, is_heavy: bool) -> list[int]:
    """Return where the heavy lines, or the thin ones, cross a side of this many cells."""
    heavy = {*range(0, cells, _CELLS_BETWEEN_HEAVY_LINES), cells}
    return [position for position in range(cells + 1) if (position in heavy) == is_heavy]


def _confusable_inks(puzzle: Nonogram) -> list[str]:
    """Return the inks, other than black, that look like another ink or like paper."""
    confusable: set[str] = set()
    for key, other in combinations(BLANK + puzzle.inks, 2):
        if are_alike(puzzle.rgb(key), puzzle.rgb(other)):
            confusable |= {key, other}
    return sorted(confusable - {BLANK, FILLED})


def _contrasting_color(background: Color) -> str:
    return _WHITE if lightness(background) < _DARK_BELOW else _BLACK
