import pytest
import samples

from gridproof import LightsOut


@pytest.fixture
def all_on():
    """A function that makes the square puzzle of some side with every light on."""
    return lambda side: LightsOut(board=f"square:{side}x{side}", start=range(1, side * side + 1))


@pytest.fixture
def small_binary_puzzle(rng):
    """A function that draws a puzzle with two states, which is small enough for brute force."""

    def draw():
        board = rng.choice(["square:3x2", "square:5x2", "hex:2", "torus:3x3", samples.graph(rng, 9)])
        puzzle = LightsOut(
            board=board,
            start=samples.cells(rng, board),
            target=samples.cells(rng, board, rng.choice([0, 0.5])),
            forbidden=samples.cells(rng, board, rng.choice([0, 0, 0.2])),
            max_clicks_per_cell=rng.choice([None] * 8 + [0, 2]),
        )
        if rng.random() < 0.5:  # few different effects make a large null space
            effects = [samples.cells(rng, board, 0.3) for _ in range(5)]
            puzzle = puzzle.replace(effects=rng.choices(effects, k=puzzle.board.size))
        return puzzle.scrambled(samples.cells(rng, board)) if rng.random() < 0.6 else puzzle

    return draw


@pytest.fixture
def scrambled(rng):
    """A function that makes a puzzle with some rules, and scrambles it by so many random clicks."""

    def scramble(clicks, **rules):
        solved = LightsOut(start=[], **rules)
        return solved.scrambled(rng.choices(solved.buttons, k=clicks))

    return scramble
