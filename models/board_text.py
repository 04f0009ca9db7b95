"""Drawing a click board as text."""

from collections import Counter
from collections.abc import Iterable

from gridproof.models.board import Board


def draw_counts(board: Board, cells: Iterable[int], once: str = "1") -> str:
    """Draw the board with how often each cell is among `cells`: a dot, `once`, 2 to 9, or a plus for more.

    The dot means never, and `once` is the single character that means once.
    """
    counts = Counter(cells)
    symbols = f".{once}23456789+"
    return draw_board(board, "".join([symbols[min(counts[cell], 10)] for cell in board.cells]))


def draw_board(board: Board, marks: str) -> str:
    """Draw one character for each cell, in centred rows. A hole is left blank."""
    if board.holes:
        marks = "".join([" " if cell in board.holes else mark for cell, mark in enumerate(marks, 1)])
    longest = max(board.row_lengths or (board.size,))
    return "\n".join([" " * (longest - len(row)) + " ".join(row) for row in board.split_rows(marks)])
