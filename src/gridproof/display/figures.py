"""Puzzles drawn for print: a nonogram with its clues, and click boards side by side."""

import re
from collections.abc import Collection, Sequence
from math import ceil, cos, pi, sin, sqrt
from typing import cast

from gridproof.display.figure import Figure, Point, Shape, Text
from gridproof.formats.palette import hex_color, lightness
from gridproof.models.board import Board
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.clues import BLANK, FILLED, UNKNOWN, Block
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Clicks, Grid, Puzzle
from gridproof.models.validation import PuzzleError
from gridproof.result import Result

_MARGIN, _TITLE_HEIGHT = 0.6, 1.5
_DOUBT, _ACCENT, _RULE = "#ffd84d", "#c62828", "#888888"
_ON_AND_OFF = {"mudcraft": ("#2e7d32", "#e8d9bd"), "lightsout": ("#ffd84d", "#4a5058")}
_STRIP_WIDTH = 26
_MOST_CELLS_IN_A_STRIP = 300_000


def figure_of(puzzle: Puzzle, result: Result | None) -> Figure:
    """Without a result, the puzzle as a player gets it."""
    solution = None if result is None else result.solutions[0]
    if isinstance(puzzle, Nonogram):
        if result is None:
            return _nonogram(puzzle, None, None)
        return _nonogram(puzzle, puzzle.fitting_goal() or cast(Grid, solution), result.ambiguous)
    assert isinstance(puzzle, ClickPuzzle)
    return _boards(puzzle, cast(Clicks | None, solution))


def _titled(puzzle: Puzzle, width: float, height: float) -> tuple[Figure, float]:
    """A figure with room for content of this size, and the height at which that starts."""
    title = ", by ".join(filter(None, (puzzle.name, puzzle.author)))[:200]
    top = _MARGIN + _TITLE_HEIGHT * bool(title)
    figure = Figure(
        width + 2 * _MARGIN, top + height + _MARGIN + 0.7 * bool(puzzle.copyright), title or puzzle.kind
    )
    for text, y, size in (title, _MARGIN + 0.4, 0.8), (puzzle.copyright, figure.height - 0.7, 0.4):
        if text:
            figure.parts.append(
                Text((figure.width / 2, y), text[:200], min(size, 1.5 * width / len(text[:200])))
            )
    return figure, top


def _nonogram(puzzle: Nonogram, picture: Grid | None, common: Grid | None) -> Figure:
    beside, above = (max(1, *map(len, clues)) for clues in (puzzle.rows, puzzle.columns))
    figure, clues_top = _titled(puzzle, beside + puzzle.width, above + puzzle.height)
    left, top = _MARGIN + beside, clues_top + above
    for y, clue in enumerate(puzzle.rows):
        for x, block in enumerate(clue or [Block(0)], -max(1, len(clue))):
            _number(figure, left + x, top + y, block, puzzle)
    for x, clue in enumerate(puzzle.columns):
        for y, block in enumerate(clue or [Block(0)], -max(1, len(clue))):
            _number(figure, left + x, top + y, block, puzzle)
    for y, row in enumerate(picture or puzzle.givens or ()):
        for run in re.finditer(r"(.)\1*", row):
            key, (start, end) = run[1], run.span()
            if key not in (BLANK, UNKNOWN):
                figure.box(left + start, top + y, end - start, 1, hex_color(*puzzle.rgb(key)))
            elif not picture and key == BLANK:
                figure.parts += [
                    Text((left + x + 0.5, top + y + 0.5), "x", color=_RULE) for x in range(start, end)
                ]
    for y, (row, agreed) in enumerate(zip(picture or (), common or (), strict=False)):
        for x in (at for at, key in enumerate(agreed) if key == UNKNOWN):
            figure.box(left + x, top + y, 1, 1, _DOUBT)
            _tile(figure, left + x, top + y, UNKNOWN, None if row[x] == BLANK else puzzle.rgb(row[x]), 0.16)
    for heavy in False, True:
        style = (None, "#000000", 0.08) if heavy else (None, _RULE, 0.025)
        xs, ys = (
            [at for at in range(n + 1) if heavy == (at % 5 == 0 or at == n)]
            for n in (puzzle.width, puzzle.height)
        )
        figure.parts += [Shape([(left + x, clues_top), (left + x, top + puzzle.height)], *style) for x in xs]
        figure.parts += [Shape([(_MARGIN, top + y), (left + puzzle.width, top + y)], *style) for y in ys]
    return figure


def _number(figure: Figure, x: float, y: float, block: Block, puzzle: Nonogram) -> None:
    painted = block.length and puzzle.inks != FILLED
    _tile(figure, x, y, str(block.length), puzzle.rgb(block.color) if painted else None, 0.07)


def _tile(
    figure: Figure, x: float, y: float, text: str, ground: tuple[int, int, int] | None, inset: float
) -> None:
    if ground:
        figure.box(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset, hex_color(*ground))
    color = "#ffffff" if ground and lightness(ground) < 0.54 else "#000000"
    figure.parts.append(Text((x + 0.5, y + 0.5), text, min(0.6, 1.25 / len(text)), color))


def _boards(puzzle: ClickPuzzle, clicks: Clicks | None) -> Figure:
    """The start and the target; or a strip with the board after each click, and that cell ringed."""
    on = set(puzzle.start)
    panels: list[tuple[str, Collection[int], int | None]] = [("start", puzzle.start, None)]
    if len(clicks or ()) * puzzle.board.size > _MOST_CELLS_IN_A_STRIP:
        raise PuzzleError(
            f"the solution is too long to draw: the limit is {_MOST_CELLS_IN_A_STRIP:,} cells in all"
        )
    for number, cell in enumerate(clicks or (), 1):
        puzzle.click(on, cell)
        panels.append((f"{number}: cell {cell}", frozenset(on), cell))
    if clicks is None:
        panels.append(("target", puzzle.target, None))
    centres, outline = _layout(puzzle.board)
    width, height = (max(3.0, max(places) + 0.6) for places in zip(*centres, strict=True))
    in_a_row = min(len(panels), max(2, int(_STRIP_WIDTH // (width + 0.8))))
    in_a_row = ceil(len(panels) / (rows := ceil(len(panels) / in_a_row)))
    figure, top = _titled(puzzle, in_a_row * (width + 0.8) - 0.8, rows * (height + 1.4) - 0.5)
    for number, (caption, lit, clicked) in enumerate(panels):
        x, y = _MARGIN + number % in_a_row * (width + 0.8), top + number // in_a_row * (height + 1.4)
        figure.parts.append(Text((x + width / 2, y + 0.3), caption, 0.5))
        _board(figure, puzzle, [(x + dx, y + 0.8 + dy) for dx, dy in centres], outline, lit, clicked)
    return figure


def _board(
    figure: Figure,
    puzzle: ClickPuzzle,
    centres: Sequence[Point],
    outline: Sequence[Point],
    lit: Collection[int],
    clicked: int | None,
) -> None:
    board, (on_color, off_color) = puzzle.board, _ON_AND_OFF[puzzle.kind]
    if board.name is None:
        links = ((cell, other) for cell in board.cells for other in board.neighbours(cell))
        figure.parts += [
            Shape([centres[cell - 1], centres[other - 1]], stroke=_RULE) for cell, other in links
        ]
    for cell in sorted(board.cells, key=lambda cell: cell == clicked):
        x, y = centres[cell - 1]
        corners = [(x + dx, y + dy) for dx, dy in outline]
        ring = (_ACCENT, 0.13) if cell == clicked else ("#ffffff", 0.05)
        figure.parts.append(Shape(corners, on_color if cell in lit else off_color, *ring))
        dark = (cell in lit) == (puzzle.kind == "mudcraft")
        label = "x" if cell in puzzle.forbidden else str(cell)
        figure.parts.append(Text((x, y), label, min(0.4, 1.2 / len(label)), "#ffffff" if dark else "#000000"))


def _layout(board: Board) -> tuple[list[Point], list[Point]]:
    """The centres of the cells, and a cell's corners around its centre. Neighbour lists make a circle."""
    if board.row_lengths is None:
        radius, turns = (
            max(1.0, 1.5 * board.size / (2 * pi)),
            [2 * pi * at / board.size for at in range(board.size)],
        )
        return [(radius * (1 + sin(a)) + 0.6, radius * (1 - cos(a)) + 0.6) for a in turns], _polygon(24, 0.5)
    hexagon, longest = (board.name or "").startswith("hex"), max(board.row_lengths)
    centres = [
        (0.6 + x + (longest - length) / 2, 0.6 + y * (sqrt(3) / 2 if hexagon else 1))
        for y, length in enumerate(board.row_lengths)
        for x in range(length)
    ]
    return centres, _polygon(6, 1 / sqrt(3)) if hexagon else [
        (-0.5, -0.5),
        (0.5, -0.5),
        (0.5, 0.5),
        (-0.5, 0.5),
    ]


def _polygon(corners: int, radius: float) -> list[Point]:
    return [
        (radius * sin(2 * pi * at / corners), radius * cos(2 * pi * at / corners)) for at in range(corners)
    ]
