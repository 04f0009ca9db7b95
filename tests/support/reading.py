"""Examples and shorthands for the tests of formats."""

import random
from io import BytesIO

from gridproof import Nonogram, load, save
from gridproof.formats.sources import SourceReader

HOOK = ["##.#", "#...", "###."]
TITLED_NON = 'title "%s"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n'


TITLED_XML = (
    '<?xml version="1.0" encoding="%s"?>\n'
    "<puzzleset><puzzle><title>%s</title><solution><image>|X|</image></solution></puzzle></puzzleset>"
)


DOT = Nonogram.from_picture(["#"])


def random_puzzles(count=150):
    """Yield nonograms that are not square and have no empty line, whose side a list could not show."""
    rng = random.Random(15)
    while count:
        width, height = rng.sample(range(3, 12), 2)
        picture = ["".join(rng.choices("#.", (3, 2), k=width)) for _ in range(height)]
        puzzle = Nonogram.from_picture(picture)
        if all(puzzle.rows + puzzle.columns):
            count -= 1
            yield puzzle


def block_lengths(clue):
    """Return the lengths of a clue's blocks as words."""
    return [str(block.length) for block in clue]


def as_clue_lines(clues):
    """Return a text with one clue a line."""
    return "".join(" ".join(block_lengths(clue)) + "\n" for clue in clues)


def clues_of(puzzle):
    return puzzle.rows, puzzle.columns


def load_one(content, format=None):
    """Return the only puzzle in a text or in bytes. An error is raised."""
    (puzzle,) = load(content if isinstance(content, bytes) else content.encode(), format=format)
    return puzzle


def read_one(content, format=None):
    """Return the only puzzle in a text or in bytes, or the error in its place."""
    (entry,) = SourceReader(format).read_content(content.encode() if isinstance(content, str) else content)
    return entry.puzzle


def load_with_warnings(content, **settings):
    """Return the puzzles in a file's content, and the warnings about them."""
    warnings = []
    return list(load(content, on_warning=warnings.append, **settings)), warnings


def save_with_warnings(puzzles, format):
    """Return the bytes of puzzles in a format, and the warnings about them."""
    file = BytesIO()
    warnings = save(puzzles, file, format=format)
    return file.getvalue(), warnings
