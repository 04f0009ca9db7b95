"""Click boards drawn for print: a strip of boards for `render`, or a single board for a booklet's answers.

Lengths are in cell widths, and y grows downwards. Cells are numbered from 1.
"""

from collections.abc import Mapping, Sequence
from math import ceil, cos, pi, sin, sqrt
from typing import NamedTuple

from gridproof.core.figure import MARGIN, THIN_LINE_COLOR, Figure, Point, Shape, Text, framed_figure, polygon
from gridproof.kinds.clicks.rules_text import unusual_rules
from gridproof.models.board import Board
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.click_rules import Position
from gridproof.models.rules import Clicks
from gridproof.models.validation import PuzzleError
from gridproof.utilities.colors import lightness, rgb_of

_BLACK = "#000000"
_WHITE = "#ffffff"
_CLICK_COLOR = "#c62828"
# The colours of the states 2 to 9.
_HIGHER_STATE_COLORS = (
    "#56b4e9",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#0072b2",
    "#d9d9d9",
    "#a6761d",
    "#b3de69",
)

_CENTRE_TO_EDGE = 0.6  # from the centres of the outermost cells to the edge of the board
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
_CIRCLE_CORNERS = 24  # a circle is drawn as a polygon
_SPACING_ON_A_RING = 1.5  # between the centres of cells, on a board without a shape

_STRIP_WIDTH = 26  # panels wrap to a new row beyond this, but a row always has room for two
_MOST_CELLS_IN_A_STRIP = 300_000
_SMALLEST_PANEL = 3.0  # in width and in height, so that the caption fits
_COLUMN_GAP = 0.8
_CAPTION_MIDDLE = 0.3  # below the top of its panel
_CAPTION_HEIGHT = 0.8
_EXTRA_ROW_HEIGHT = 1.4  # the caption and the gap between rows
_LAST_ROW_TRIM = 0.5  # the last row needs less of a gap below it
_ANSWER_TOP_MARGIN = 0.3


class Colors(NamedTuple):
    """The colours of the states 0 and 1."""

    off: str
    on: str


class _Geometry(NamedTuple):
    """Where the cells of a board are drawn."""

    centres: Sequence[Point]  # of the cells, in their order
    outline: Sequence[Point]  # the corners of a cell whose centre is (0, 0)

    @property
    def width(self) -> float:
        return max(x for x, _ in self.centres) + _CENTRE_TO_EDGE

    @property
    def height(self) -> float:
        return max(y for _, y in self.centres) + _CENTRE_TO_EDGE

    def moved(self, offset: Point) -> "_Geometry":
        return _Geometry(_moved(self.centres, offset), self.outline)


class _Panel(NamedTuple):
    """One board of a strip."""

    caption: str
    position: Position
    clicked_cell: int | None = None  # it gets a coloured outline


def strip_figure(puzzle: ClickPuzzle, clicks: Clicks | None, colors: Colors) -> Figure:
    """Draw the start, and the board after each click. Without `clicks`, draw the start and the target."""
    panels = _panels(puzzle, clicks)
    geometry = _geometry(puzzle.board)
    width = max(_SMALLEST_PANEL, geometry.width)
    column_width = width + _COLUMN_GAP
    row_height = max(_SMALLEST_PANEL, geometry.height) + _EXTRA_ROW_HEIGHT
    most_columns = max(2, int(_STRIP_WIDTH // column_width))
    rows = ceil(len(panels) / most_columns)
    columns = ceil(len(panels) / rows)  # so that the rows are about equally full
    figure, top = framed_figure(
        puzzle,
        columns * column_width - _COLUMN_GAP,
        rows * row_height - _LAST_ROW_TRIM,
        list(unusual_rules(puzzle)),
    )
    for number, panel in enumerate(panels):
        row, column = divmod(number, columns)
        x = MARGIN + column * column_width
        y = top + row * row_height
        figure.parts.append(Text((x + width / 2, y + _CAPTION_MIDDLE), panel.caption, size=0.5))
        placed = geometry.moved((x + (width - geometry.width) / 2, y + _CAPTION_HEIGHT))
        figure.parts += _board_parts(puzzle, panel.position, placed, colors, panel.clicked_cell)
    return figure


def answer_figure(
    puzzle: ClickPuzzle, position: Position, clicks: Mapping[int, int] | None, colors: Colors
) -> Figure:
    """Draw one board. With `clicks`, the cells have no labels, and a disc shows how often each is clicked."""
    geometry = _geometry(puzzle.board)
    figure = Figure(geometry.width, geometry.height + _ANSWER_TOP_MARGIN, "board")
    placed = geometry.moved((0, _ANSWER_TOP_MARGIN))
    figure.parts = _board_parts(puzzle, position, placed, colors, clicked_cell=None)
    if clicks is not None:
        figure.parts = [part for part in figure.parts if not isinstance(part, Text)]
        for cell, times in clicks.items():
            centre = placed.centres[cell - 1]
            disc = _moved(polygon(_CIRCLE_CORNERS, radius=0.32), centre)
            figure.parts.append(Shape(disc, fill=_WHITE, stroke=_CLICK_COLOR, weight=0.08))
            figure.parts.append(Text(centre, str(times), size=0.42))
    return figure


def _panels(puzzle: ClickPuzzle, clicks: Clicks | None) -> list[_Panel]:
    """List the boards of a strip. Raise PuzzleError if they have too many cells to draw."""
    if clicks is None:
        return [_Panel("start", puzzle.start), _Panel("target", puzzle.target)]
    if len(clicks) * puzzle.board.size > _MOST_CELLS_IN_A_STRIP:
        raise PuzzleError(
            f"the solution is too long to draw: the limit is {_MOST_CELLS_IN_A_STRIP:,} cells in all"
        )
    panels = [_Panel("start", puzzle.start)]
    for number, button in enumerate(clicks, 1):
        position = puzzle.after([button], panels[-1].position)
        # A button that is not a cell has nothing to outline.
        clicked_cell = button if puzzle.button_word == "cell" else None
        panels.append(_Panel(f"{number}: {puzzle.button_word} {button}", position, clicked_cell))
    return panels


def _board_parts(
    puzzle: ClickPuzzle, position: Position, geometry: _Geometry, colors: Colors, clicked_cell: int | None
) -> list[Shape | Text]:
    """Return the shapes and the labels of one board, in the order of drawing."""
    board = puzzle.board
    centres = geometry.centres
    parts: list[Shape | Text] = []
    if board.name is None:  # it has no shape, so lines must show which cells are neighbours
        for cell in board.cells:
            for other in board.neighbours(cell):
                parts.append(Shape([centres[cell - 1], centres[other - 1]], stroke=THIN_LINE_COLOR))
    state_colors = (colors.off, colors.on, *_HIGHER_STATE_COLORS)
    # The clicked cell comes last, so that its outline lies on top of its neighbours.
    for cell in sorted(set(board.cells) - board.holes, key=lambda cell: (cell == clicked_cell, cell)):
        state = position.state_of(cell)
        fill = state_colors[state]
        corners = _moved(geometry.outline, centres[cell - 1])
        if cell == clicked_cell:
            parts.append(Shape(corners, fill, stroke=_CLICK_COLOR, weight=0.13))
        else:
            parts.append(Shape(corners, fill, stroke=_WHITE, weight=0.05))
        parts += _cell_labels(puzzle, cell, state, centres[cell - 1], fill)
    return parts


def _cell_labels(puzzle: ClickPuzzle, cell: int, state: int, centre: Point, fill: str) -> list[Text]:
    """Label a cell with its number, or with x if it is forbidden.

    With more than two states, the state is written too, since a print may have no colours.
    """
    is_forbidden = puzzle.button_word == "cell" and cell in puzzle.forbidden
    label = "x" if is_forbidden else str(cell)
    ink = _WHITE if lightness(rgb_of(fill)) < 0.5 else _BLACK
    if puzzle.states == 2:
        size_that_fits = min(0.4, 1.2 / len(label))
        return [Text(centre, label, size=size_that_fits, color=ink)]
    x, y = centre
    return [
        Text((x, y - 0.1), str(state), size=0.48, color=ink),
        Text((x, y + 0.28), label, size=0.18, color=ink),
    ]


def _geometry(board: Board) -> _Geometry:
    """Arrange the cells in centred rows, or on a ring if the board is only a graph, without a shape."""
    if board.row_lengths is None:
        return _ring_geometry(board.size)
    # Hexagons whose centres are 1 apart have rows sqrt(3) / 2 apart, and corners at 1 / sqrt(3).
    row_height = 1 if board.has_squares else sqrt(3) / 2
    outline = _SQUARE if board.has_squares else polygon(6, radius=1 / sqrt(3))
    longest_row = max(board.row_lengths)
    centres = []
    for row, length in enumerate(board.row_lengths):
        indent = (longest_row - length) / 2
        for column in range(length):
            centres.append((_CENTRE_TO_EDGE + column + indent, _CENTRE_TO_EDGE + row * row_height))
    return _Geometry(centres, outline)


def _ring_geometry(cells: int) -> _Geometry:
    """Arrange round cells on a ring, clockwise from the top."""
    radius = max(1.0, _SPACING_ON_A_RING * cells / (2 * pi))
    angles = [2 * pi * index / cells for index in range(cells)]
    centres = [(radius * (1 + sin(angle)), radius * (1 - cos(angle))) for angle in angles]
    ring = _Geometry(centres, polygon(_CIRCLE_CORNERS, radius=0.5))
    return ring.moved((_CENTRE_TO_EDGE, _CENTRE_TO_EDGE))


def _moved(points: Sequence[Point], offset: Point) -> list[Point]:
    dx, dy = offset
    return [(x + dx, y + dy) for x, y in points]
