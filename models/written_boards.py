"""Checks a board as a user writes it, by its name or by its neighbour lists, and the numbers of its cells."""

from collections.abc import Iterable
from itertools import islice

from gridproof.models.board import Board, check_cell_count, named_board
from gridproof.models.user_input import items_of, whole_number
from gridproof.models.validation import MAX_BOARD_CELLS, PuzzleError
from gridproof.utilities.wording import quoted

BoardLike = Board | str | Iterable[Iterable[int]]

ORIGINAL_BOARD = named_board("hex:3")  # of Mudcraft


def as_board(board: BoardLike) -> Board:
    """Return the board that a user gave by its name or by its neighbour lists."""
    if isinstance(board, Board):
        return board
    if isinstance(board, str):
        return named_board(board)
    return _listed_board(board)


def cell_number(value: object, size: int, what: str, noun: str = "cell") -> int:
    """Check that a user's value is a whole number from 1 to `size`, and return it.

    In an error message, `what` says where the value stood, and `noun` what it is the number of.
    """
    cell = whole_number(value, f"{what}: a {noun}")
    if not 1 <= cell <= size:
        raise PuzzleError(f"{what}: there is no {noun} {quoted(cell)}; the {noun}s are 1 to {size}")
    return cell


def cell_set(cells: Iterable[int], board: Board, what: str) -> frozenset[int]:
    """Check that a user's list holds only cells of the board, and return it as a set.

    `what` names the list in an error message.
    """
    return frozenset(cell_number(cell, board.size, what) for cell in items_of(cells, what))


def _listed_board(written: Iterable[Iterable[int]]) -> Board:
    """Check a user's neighbour lists, and build their board."""
    lists = list(islice(items_of(written, "board"), MAX_BOARD_CELLS + 1))  # the input may be endless
    if not lists:
        raise PuzzleError("a board needs at least one cell")
    check_cell_count(len(lists))
    neighbour_lists = []
    for cell, listed in enumerate(lists, 1):
        what = f"the neighbours of cell {cell}"
        neighbours = {cell_number(other, len(lists), what) for other in items_of(listed, what)}
        if cell in neighbours:
            raise PuzzleError(f"cell {cell} is listed as its own neighbour")
        neighbour_lists.append(tuple(sorted(neighbours)))
    return Board(tuple(neighbour_lists))
