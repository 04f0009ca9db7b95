"""Seeded random puzzles."""

import itertools
import math

from gridproof import LightsOut, MudcraftPuzzle, Nonogram
from gridproof.models.written_boards import as_board

PALETTE = {"r": "#cc2222", "g": "#22aa44"}


def picture(rng, width, height, density, inks="#"):
    """Return the rows of a picture, in which each cell is filled with the probability `density`."""
    return [
        "".join(rng.choice(inks) if rng.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]


def nonogram(rng, width, height, density, inks="#"):
    """Return the clues of a random picture, without the picture."""
    colors = {key: PALETTE[key] for key in inks if key != "#"}
    return Nonogram.from_picture(picture(rng, width, height, density, inks), colors=colors).replace(goal=None)


def with_rows_swapped(rng, puzzle):
    """Swap two clues, and reverse one. The totals still agree, so an impossibility is not obvious."""
    rows = list(puzzle.rows)
    a, b = rng.randrange(len(rows)), rng.randrange(len(rows))
    rows[a], rows[b] = rows[b][::-1], rows[a]
    return puzzle.replace(rows=rows)


def small_nonogram(rng, side=6):
    """Return any sort of nonogram: coloured or not, with givens or not, possible or not."""
    inks = rng.choice(["#", "#", "#", "#r", "rg", "#rg"])
    width, height = (max(rng.randint(1, side), rng.randint(1, side)) for _ in "xy")
    puzzle = nonogram(rng, width, height, rng.uniform(0.2, 0.6), inks)
    if rng.random() < 0.3:
        puzzle = with_rows_swapped(rng, puzzle)
    if rng.random() < 0.25:
        givens = picture(rng, width, height, 0.06, inks + "__")
        puzzle = puzzle.replace(givens=[row.replace(".", "?").replace("_", ".") for row in givens])
    return puzzle


def blotted(rng, puzzle, share=1 / 3, missing=0.0):
    """Hide a `share` of the blocks' lengths, and the share `missing` of the whole clues."""

    def hidden(clue):
        blocks = [["?" if rng.random() < share else length, key] for length, key in clue]
        return None if rng.random() < missing else blocks

    return puzzle.replace(rows=map(hidden, puzzle.rows), columns=map(hidden, puzzle.columns))


def small_blotted(rng, side=4):
    return blotted(rng, small_nonogram(rng, side), rng.choice([0.2, 0.5, 1]), rng.choice([0, 0.1, 0.25]))


def rooks(side):
    """Return the nonogram whose clues are all 1. It has side! solutions."""
    return Nonogram([[1]] * side, [[1]] * side)


def cells(rng, board, density=0.5):
    """Return a random list of a board's cells."""
    return [cell for cell in as_board(board).cells if rng.random() < density]


def graph(rng, size):
    """Return the neighbour lists of a random graph."""
    edges = [pair for pair in itertools.combinations(range(1, size + 1), 2) if rng.random() < 0.35]
    return [[a + b - cell for a, b in edges if cell in (a, b)] for cell in range(1, size + 1)]


def small_mudcraft(rng):
    """Return a map that is small enough for breadth-first search."""
    named = [
        "hex:1",
        "hex:2",
        "square:3x3",
        "square:5x1",
        "square:4x2",
        "torus:3x3",
        "torus:2x3",
        "torus:1x4",
    ]
    board = rng.choice(named) if rng.random() < 0.5 else graph(rng, rng.randint(1, 8))
    return MudcraftPuzzle(
        board=board, start=cells(rng, board, rng.choice([0, 0.5])), target=cells(rng, board)
    )


def constrained_mudcraft(rng):
    """Return a small map that may have forbidden cells and a cap."""
    board = rng.choice(["hex:2", "square:3x2", "square:5x1", graph(rng, 6)])
    return MudcraftPuzzle(
        board=board,
        start=cells(rng, board, rng.choice([0, 0.5])),
        target=cells(rng, board),
        forbidden=cells(rng, board, rng.choice([0, 0.2])),
        max_clicks_per_cell=rng.choice([None, None, 0, 1, 1, 2, 2]),
    )


def small_lights_out(rng):
    """Return any variant of Lights Out, with at most some thousands of ways to click."""
    states = rng.choice([2, 3, 3, 4, 4, 5, 6, 6, 7, 8, 9, 10])
    most = int(math.log(5000, states))
    shapes = ["square:2x1", "torus:3x1", "triangle:2", "square:2x2", "torus:2x2", "square:5x1", "square:3x2"]
    shapes += ["torus:3x2", "triangle:3", "hex:2", "square:3x3", "torus:4x3"]
    board = as_board(rng.choice([shape for shape in shapes if as_board(shape).size <= most]))
    rules = {"holes": cells(rng, board, rng.choice([0, 0.2]))}
    if rng.random() < 0.4:  # few different effects make a large null space
        effects = [cells(rng, board) for _ in range(4)]
        rules["effects"] = rng.choices(effects, k=rng.randint(1, most))
    elif board.has_squares:
        rules["pattern"] = rng.choice(["plus", "neighbours", "block", "diagonal", "lines"])
    solved = LightsOut(board=board, states=states, start=[], **rules)

    def position():
        digits = (0 if cell in solved.holes else rng.randrange(states) for cell in board.cells)
        return board.split_rows("".join(map(str, digits)))

    puzzle = solved.replace(start=position(), target=position() if rng.random() < 0.3 else [])
    if rng.random() < 0.75:
        puzzle = puzzle.scrambled(rng.choices(puzzle.buttons, k=rng.randrange(20)))
    forbidden = [button for button in puzzle.buttons if rng.random() < 0.05]
    return puzzle.replace(forbidden=forbidden, max_clicks_per_cell=rng.choice([None] * 6 + [0, 1, 2, 3]))


def hopeless(rng):
    """Return a nonogram that is far beyond every engine."""
    return nonogram(rng, 100, 100, 0.47)


def dom(n):
    """Return Jan Wolter's n-Dom: unique, and hard to prove so, since line logic settles next to nothing."""
    side = 2 * n + 1
    cells = {
        (2 * i + y, side - 1 - 2 * i - x)
        for i in range(n)
        for y, x in [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]
    }
    picture = ["".join(".#"[(y, x) in cells] for x in range(side)) for y in range(side)]
    return Nonogram.from_picture(picture).replace(goal=None)
