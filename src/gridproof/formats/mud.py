"""`.mud`: a target hexagon, or a start and a target, drawn as `print(Mudcraft(...))` does."""

from collections.abc import Iterator
from itertools import groupby

from gridproof.formats.document import Document, Line, Reading, at_line
from gridproof.models.board import Board, as_board, hexagon_rows
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.validation import PuzzleError, plural, quoted


def read(document: Document) -> Iterator[Reading]:
    for first, whole in document.sections():
        lines = list(enumerate(whole.split("\n"), first))
        title = None
        while lines and (not lines[0][1].strip() or any(map(str.isalpha, lines[0][1]))):
            text = lines.pop(0)[1].strip()
            title = title or text or None
        rows = [(number, "".join(text.split())) for number, text in lines]
        drawings = [list(run) for drawn, run in groupby(rows, lambda row: bool(row[1])) if drawn]
        if len(drawings) > 2:
            raise at_line(
                drawings[2][0][0], "a third drawing; a .mud file holds a target, or start and target"
            )
        if drawings:
            yield _puzzle(drawings, title)


def _puzzle(drawings: list[list[Line]], title: str | None) -> MudcraftPuzzle:
    board, target = _map(drawings[-1])
    start_board, start = _map(drawings[0]) if len(drawings) == 2 else (board, [])
    if start_board != board:
        raise at_line(
            drawings[1][0][0], f"the target has {board.size} cells, and the start {start_board.size}"
        )
    return MudcraftPuzzle(board=board, start=start, target=target, name=title)


def _map(rows: list[Line]) -> tuple[Board, list[int]]:
    for number, row in rows:
        if stray := row.strip("#."):
            raise at_line(number, f"{quoted(stray[0])} is neither forest (#) nor mud (.)")
    side = len(rows[0][1])
    try:
        board = as_board(f"hex:{side}")
    except PuzzleError as error:
        raise at_line(rows[0][0], error) from None
    lengths = hexagon_rows(side)
    shape = f"a hexagon with {side} along its edge"
    for (number, row), length in zip(rows, lengths, strict=False):
        if len(row) != length:
            raise at_line(number, f"{plural(len(row), 'cell')}, where {shape} has {length}")
    if len(rows) != len(lengths):
        raise at_line(rows[-1][0], f"{plural(len(rows), 'row')} are drawn, and {shape} has {len(lengths)}")
    return board, [cell for cell, mark in enumerate("".join(row for _, row in rows), 1) if mark == "#"]
