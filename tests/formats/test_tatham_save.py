"""Saved games of Simon Tatham's collection."""

from example_texts import SAVED

from gridproof import LightsOut, load


def test_a_saved_flip_game():
    (puzzle,) = load(SAVED.format("Flip", "3x2c", "d3a6665cb,70").encode())
    assert isinstance(puzzle, LightsOut)
    assert (puzzle.start, puzzle.effect(1)) == ({2, 3, 4}, (1, 2, 4))
