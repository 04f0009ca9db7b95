"""Click boards side by side, drawn for print."""

from collections.abc import Mapping, Sequence
from math import ceil, cos, pi, sin, sqrt

from gridproof.core.figure import Figure, Point, Shape, Text, polygon
from gridproof.models.board import Board
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.nonogram import rgb_of
from gridproof.models.positions import Position
from gridproof.models.puzzle import Clicks
from gridproof.models.validation import PuzzleError
from gridproof.output.sheet import MARGIN, RULE, titled
from gridproof.utilities.colors import lightness

_ACCENT = "#c62828"
_FURTHER_STATES = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#0072b2", "#d9d9d9", "#a6761d", "#b3de69")
_STRIP_WIDTH = 26
_MOST_CELLS_IN_A_STRIP = 300_000


def figure_of(puzzle: ClickPuzzle, clicks: Clicks | None, colors: tuple[str, str]) -> Figure:
    """The start and the target; or a strip with the board after each click, and that cell ringed."""
    panels: list[tuple[str, Position, int | None]] = [("start", puzzle.start, None)]
    if len(clicks or ()) * puzzle.board.size > _MOST_CELLS_IN_A_STRIP:
        raise PuzzleError(
            f"the solution is too long to draw: the limit is {_MOST_CELLS_IN_A_STRIP:,} cells in all"
        )
    for number, cell in enumerate(clicks or (), 1):
        ringed = cell if puzzle.button_word == "cell" else None
        panels.append((f"{number}: {puzzle.button_word} {cell}", puzzle.after([cell], panels[-1][1]), ringed))
    if clicks is None:
        panels.append(("target", puzzle.target, None))
    centres, outline = _layout(puzzle.board)
    width, height = (max(3.0, max(places) + 0.6) for places in zip(*centres, strict=True))
    in_a_row = min(len(panels), max(2, int(_STRIP_WIDTH // (width + 0.8))))
    in_a_row = ceil(len(panels) / (rows := ceil(len(panels) / in_a_row)))
    figure, top = titled(puzzle, in_a_row * (width + 0.8) - 0.8, rows * (height + 1.4) - 0.5)
    for number, (caption, lit, clicked) in enumerate(panels):
        x, y = MARGIN + number % in_a_row * (width + 0.8), top + number // in_a_row * (height + 1.4)
        figure.parts.append(Text((x + width / 2, y + 0.3), caption, 0.5))
        _board(figure, puzzle, [(x + dx, y + 0.8 + dy) for dx, dy in centres], outline, lit, clicked, colors)
    return figure


def answer_of(
    puzzle: ClickPuzzle, position: Position, clicks: Mapping[int, int] | None, colors: tuple[str, str]
) -> Figure:
    """One board.

    With `clicks`, it has a disc with their number on each clicked cell, in place of the cells' own.
    """
    centres, outline = _layout(puzzle.board)
    width, height = (max(places) + 0.6 for places in zip(*centres, strict=True))
    figure = Figure(width, height + 0.3, "board")
    centres = [(x, y + 0.3) for x, y in centres]
    _board(figure, puzzle, centres, outline, position, None, colors)
    if clicks is not None:
        figure.parts = [part for part in figure.parts if isinstance(part, Shape)]
        for cell, times in clicks.items():
            x, y = centres[cell - 1]
            figure.parts.append(
                Shape([(x + dx, y + dy) for dx, dy in polygon(24, 0.32)], "#ffffff", _ACCENT, 0.08)
            )
            figure.parts.append(Text((x, y), str(times), 0.42))
    return figure


def _board(
    figure: Figure,
    puzzle: ClickPuzzle,
    centres: Sequence[Point],
    outline: Sequence[Point],
    lit: Position,
    clicked: int | None,
    colors: tuple[str, str],
) -> None:
    board, fills = puzzle.board, (colors[1], colors[0], *_FURTHER_STATES)
    if board.name is None:
        links = ((cell, other) for cell in board.cells for other in board.neighbours(cell))
        figure.parts += [Shape([centres[cell - 1], centres[other - 1]], stroke=RULE) for cell, other in links]
    for cell in sorted(set(board.cells) - board.holes, key=lambda cell: (cell == clicked, cell)):
        x, y = centres[cell - 1]
        corners = [(x + dx, y + dy) for dx, dy in outline]
        ring = (_ACCENT, 0.13) if cell == clicked else ("#ffffff", 0.05)
        figure.parts.append(Shape(corners, fill := fills[lit.state_of(cell)], *ring))
        ink = "#ffffff" if lightness(rgb_of(fill)) < 0.5 else "#000000"
        label = "x" if cell in puzzle.forbidden and puzzle.button_word == "cell" else str(cell)
        if puzzle.states == 2:
            figure.parts.append(Text((x, y), label, min(0.4, 1.2 / len(label)), ink))
        else:  # the state is written too, since print may have no colours
            figure.parts.append(Text((x, y - 0.1), str(lit.state_of(cell)), 0.48, ink))
            figure.parts.append(Text((x, y + 0.28), label, 0.18, ink))


def _layout(board: Board) -> tuple[list[Point], list[Point]]:
    """The centres of the cells, and a cell's corners around its centre. Neighbour lists make a circle."""
    if board.row_lengths is None:
        radius, turns = (
            max(1.0, 1.5 * board.size / (2 * pi)),
            [2 * pi * at / board.size for at in range(board.size)],
        )
        return [(radius * (1 + sin(a)) + 0.6, radius * (1 - cos(a)) + 0.6) for a in turns], polygon(24, 0.5)
    hexagon, longest = not board.has_squares, max(board.row_lengths)
    centres = [
        (0.6 + x + (longest - length) / 2, 0.6 + y * (sqrt(3) / 2 if hexagon else 1))
        for y, length in enumerate(board.row_lengths)
        for x in range(length)
    ]
    return centres, polygon(6, 1 / sqrt(3)) if hexagon else [
        (-0.5, -0.5),
        (0.5, -0.5),
        (0.5, 0.5),
        (-0.5, 0.5),
    ]
