"""Boards and pictures as text."""

import os
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TextIO, cast

from gridproof.formats.palette import lightness
from gridproof.models.board import drawing
from gridproof.models.click_puzzles import ClickPuzzle
from gridproof.models.clues import BLANK, FILLED, UNKNOWN
from gridproof.models.nonogram import Nonogram, rgb_of
from gridproof.models.puzzle import Clicks, Grid, Puzzle
from gridproof.models.validation import plural
from gridproof.result import Result, Verdict

_GAP = "    "
_PAGE_WIDTH = 80


def wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def draw(puzzle: Puzzle, result: Result, *, color: bool = False, replay: bool = False) -> Iterator[str]:
    """The lines that show a result's solutions."""
    if isinstance(puzzle, Nonogram):
        yield from _nonogram(puzzle, result, color)
    elif isinstance(puzzle, ClickPuzzle):
        yield from _click_puzzle(puzzle, result, replay)


def _nonogram(puzzle: Nonogram, result: Result, color: bool) -> Iterator[str]:
    grids = cast(Sequence[Grid], result.solutions)
    palette = puzzle.colors if color else None
    if result.ambiguous and result.verdict is Verdict.MULTIPLE:
        for row, common in zip(puzzle.fitting_goal() or grids[0], result.ambiguous, strict=True):
            yield "".join(
                _cell(key, UNKNOWN * (key != other), palette) for key, other in zip(row, common, strict=True)
            )
        yield f"The solutions differ in {plural(''.join(result.ambiguous).count(UNKNOWN), 'cell')}, marked ?."
        return
    if result.command != "solve" and len(grids) == 2:
        first, second = grids
        yield from map(
            _GAP.join, zip(_rows(first, second, palette), _rows(second, first, palette), strict=True)
        )
        differing = sum(a != b for a, b in zip("".join(first), "".join(second), strict=True))
        yield f"These two solutions differ in {plural(differing, 'cell')}, marked *."
        return
    for number, grid in enumerate(grids, 1):
        if len(grids) > 1:
            yield f"solution {number:,}"
        yield from _rows(grid, grid, palette)


def picture_lines(
    puzzle: Nonogram, grid: Grid, marked: Container[tuple[int, int]], color: bool
) -> Iterator[str]:
    """`marked` holds rows and columns, from 1."""
    for y, row in enumerate(grid, 1):
        yield "".join(
            _cell(key, "*" * ((y, x) in marked), puzzle.colors if color else None)
            for x, key in enumerate(row, 1)
        )


def _rows(grid: Grid, other: Grid, palette: Mapping[str, str] | None) -> Iterator[str]:
    for row, other_row in zip(grid, other, strict=True):
        yield "".join(
            _cell(cell, "*" * (cell != twin), palette) for cell, twin in zip(row, other_row, strict=True)
        )


def _cell(key: str, mark: str, palette: Mapping[str, str] | None) -> str:
    text = key + (mark or " ")
    if palette is None or key == BLANK:
        return text
    if key == UNKNOWN:
        return f"\x1b[30;43m{text}\x1b[0m"
    if key == FILLED:
        return f"\x1b[7m{text if mark else '  '}\x1b[0m"
    red, green, blue = rgb_of(palette[key])
    ink = 30 if lightness((red, green, blue)) > 0.5 else 97
    return f"\x1b[{ink};48;2;{red};{green};{blue}m{text}\x1b[0m"


def _click_puzzle(puzzle: ClickPuzzle, result: Result, replay: bool) -> Iterator[str]:
    maps = {"start": drawing(puzzle.board, puzzle.start), "target": drawing(puzzle.board, puzzle.target)}
    if result.witness:
        maps["witness"] = drawing(puzzle.board, result.witness, "*")
    yield from side_by_side(maps)
    sequences = cast(Sequence[Clicks], result.solutions)
    compared = result.verdict is Verdict.MULTIPLE and len(sequences) == 2
    for clicks, other in zip(sequences, reversed(sequences) if compared else sequences, strict=True):
        shared = set(other) if puzzle.kind == "lightsout" else ()  # a set has no places to compare
        steps = [
            f"{cell}{'*' * (cell != twin and cell not in shared)}"
            for cell, twin in zip(clicks, other, strict=True)
        ]
        yield f"click {', '.join(steps) or 'nothing'}"
        if replay:
            yield from _replay(puzzle, clicks)
    if compared:
        yield "These two solutions differ at the clicks marked *."


def _replay(puzzle: ClickPuzzle, clicks: Clicks) -> Iterator[str]:
    """The board after each click, with as many in a row as fit."""
    on, boards = set(puzzle.start), {}
    in_a_row = max(
        1, _PAGE_WIDTH // max(2 * max(puzzle.board.row_lengths or [puzzle.board.size]) + len(_GAP), 16)
    )
    for number, cell in enumerate(clicks, 1):
        puzzle.click(on, cell)
        boards[f"{number}: cell {cell}"] = drawing(puzzle.board, on)
        if len(boards) == in_a_row or number == len(clicks):
            yield ""
            yield from side_by_side(boards)
            boards = {}


def side_by_side(drawings: Mapping[str, str]) -> Iterator[str]:
    panels = [[caption, *text.split("\n")] for caption, text in drawings.items()]
    width = max(len(line) for panel in panels for line in panel)
    for lines in zip_longest(*panels, fillvalue=""):
        yield _GAP.join(line.ljust(width) for line in lines)
