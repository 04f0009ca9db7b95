"""Belief propagation on pictures that are too hard for the clause search to hide its faults."""

import pytest
import samples

from gridproof import Nonogram
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

pytestmark = pytest.mark.needs_kernel


def is_guessed(puzzle, runs):
    from gridproof.kinds.nonogram.guessing import Guesser

    logic = LineLogic(puzzle, Budget())
    guesser = Guesser(puzzle, logic.grid, 0, Budget())
    for _ in range(runs):
        if solution := guesser.run():
            assert puzzle.fault_in(logic.decode(solution)) is None
            return True
    return False


def strokes(rng, width, height, count):
    """Return a puzzle of thin lines that wander down the picture."""
    cells = [["."] * width for _ in range(height)]
    for _ in range(count):
        x = rng.randrange(width)
        for row in cells:
            row[x] = "#"
            x = min(width - 1, max(0, x + rng.choice([-1, 0, 1])))
            row[x] = "#"
    return Nonogram.from_picture(["".join(row) for row in cells])


def test_noise_is_guessed_in_one_colour_and_in_several(rng):
    for density, inks in (0.45, "#"), (0.35, "#rg"):
        assert sum(is_guessed(samples.nonogram(rng, 28, 28, density, inks), 10) for _ in range(5)) >= 4


def test_lines_whose_weights_would_leave_the_range_of_a_float_are_guessed(rng):
    assert sum(is_guessed(samples.nonogram(rng, 250, 6, 0.4), 10) for _ in range(3)) >= 2


def test_thin_lines_look_drawn_and_are_guessed(rng):
    from gridproof.kinds.nonogram.guessing import looks_drawn

    assert sum(is_guessed(strokes(rng, 24, 24, 2), 10) for _ in range(5)) >= 4
    assert sum(looks_drawn(strokes(rng, 40, 40, 4)) for _ in range(20)) >= 15
    assert sum(looks_drawn(samples.nonogram(rng, 40, 40, 0.4)) for _ in range(20)) <= 2
