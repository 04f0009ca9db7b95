"""DIMACS CNF, with comment lines that say what the variables mean."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from gridproof.encoders.cnf import Clause, Encoding
from gridproof.encoders.mudcraft_sat import MudcraftStepEncoding
from gridproof.encoders.nonogram_sat import NonogramEncoding
from gridproof.models.click_puzzles import MudcraftPuzzle
from gridproof.models.nonogram import Nonogram
from gridproof.models.validation import PuzzleError

_MOST_CLICK_VARIABLES = 50_000_000  # steps times cells; that is some 30 GB of text


def write(puzzles: Iterable[Nonogram | MudcraftPuzzle], steps: int) -> Iterator[str]:
    for puzzle in puzzles:
        if isinstance(puzzle, Nonogram):
            encoding: Encoding = NonogramEncoding(puzzle)
        elif steps > (most := _MOST_CLICK_VARIABLES // puzzle.board.size):
            raise PuzzleError(f"{steps:,} steps are too many: on this board the limit is {most:,}")
        else:
            encoding = MudcraftStepEncoding(puzzle, steps, sorted_only=False)
        yield from dimacs_lines(encoding, encoding.clauses)


def dimacs_lines(encoding: Encoding, clauses: Callable[[], Iterable[Clause]]) -> Iterator[str]:
    """The clauses are made twice, to count them and to write them, since all at once can take gigabytes."""
    yield from (f"c {comment}\n" for comment in _legend(encoding))
    yield f"p cnf {encoding.variable_count} {sum(1 for _ in clauses())}\n"
    yield from (" ".join(map(str, [*clause, "0\n"])) for clause in clauses())


def _legend(encoding: Encoding) -> Iterator[str]:
    if isinstance(encoding, NonogramEncoding):
        puzzle = encoding.puzzle
        yield f"gridproof: a nonogram, {puzzle.width} wide and {puzzle.height} high"
        yield "each line below reads: cell VARIABLE ROW COLUMN COLOUR"
        for row, column, ink in product(range(1, puzzle.height + 1), range(1, puzzle.width + 1), puzzle.inks):
            yield f"cell {encoding.cell(row, column, ink)} {row} {column} {ink}"
    elif isinstance(encoding, MudcraftStepEncoding):
        yield f"gridproof: Mudcraft in at most {encoding.steps} clicks"
        yield "each line below reads: click VARIABLE STEP CELL"
        for step, cell in product(range(1, encoding.steps + 1), encoding.puzzle.board.cells):
            yield f"click {encoding.click(step, cell)} {step} {cell}"
