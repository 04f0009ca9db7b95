"""Reading a player's answer to a nonogram, which is a grid that may be unfinished.

It can be a PNG or PBM image, JSON, or text.
"""

import re
from io import BytesIO

from gridproof.core.answer_json import answer_data
from gridproof.formats.input.document import Document, ParsedPuzzle
from gridproof.formats.nonogram import pbm, png
from gridproof.formats.nonogram.answers import grid_from_text
from gridproof.models.nonogram import Nonogram
from gridproof.models.pictures import picture_rows
from gridproof.models.rules import Grid
from gridproof.models.user_input import items_of
from gridproof.utilities.colors import squared_distance


def read_grid(content: bytes, puzzle: Nonogram) -> Grid:
    """Return the grid in a file's bytes, as rows of the puzzle's keys with ? for each undecided cell."""
    document = Document(BytesIO(content))
    if document.first_bytes.startswith(b"\x89PNG"):
        return _grid_from_image(next(png.read(document)).puzzle, puzzle)
    if re.match(r"P[14]\s", document.head):
        image = next(pbm.read(document))
        return _grid_from_image(image.puzzle if isinstance(image, ParsedPuzzle) else image, puzzle)
    data = answer_data(document.text())
    if data is None:  # it is not JSON
        return grid_from_text([text for _, text in document.all_lines()], puzzle)
    rows = [str(row) if isinstance(row, int) else row for row in items_of(data, "the grid")]
    return grid_from_text(list(picture_rows(rows, puzzle.inks, puzzle.colors, "the grid")), puzzle)


def _grid_from_image(image: object, puzzle: Nonogram) -> Grid:
    """Give each inked cell of an image, which was read as a nonogram, the nearest of the puzzle's inks."""
    assert isinstance(image, Nonogram)

    def nearest_ink(key: str) -> str:
        return min(puzzle.inks, key=lambda ink: squared_distance(image.rgb(key), puzzle.rgb(ink)))

    recoloring = {ord(key): nearest_ink(key) for key in image.inks}
    return tuple(row.translate(recoloring) for row in image.goal or ())
