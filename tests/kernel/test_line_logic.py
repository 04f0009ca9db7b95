"""The kernel's line logic, held to the oracle's plain Python version."""

import oracles
import pytest
import samples

from gridproof import Nonogram, check
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

LENGTHS_AROUND_WHOLE_WORDS = [31, 32, 63, 64, 65, 127, 128, 129, 255, 256, 300]  # the kernel has a bit a cell


def kernel_line_logic(puzzle):
    logic = LineLogic(puzzle, Budget())
    return logic.picture() if logic.consistent else None


def random_row(rng, length):
    """Return a row in two inks, whose runs are all short, or up to middling, or up to very long."""
    longest_run = rng.choice([3, 20, 150])
    row = ""
    while len(row) < length:
        row += rng.choice(".#r") * rng.randint(1, longest_run)
    return row[:length]


def test_small_grids_match_the_oracle(rng):
    for _ in range(400):
        puzzle = samples.small_nonogram(rng, side=9)
        assert kernel_line_logic(puzzle) == oracles.line_logic(puzzle)


@pytest.mark.parametrize("length", LENGTHS_AROUND_WHOLE_WORDS)
def test_long_lines_match_the_oracle(length, rng):
    for _ in range(6):
        # A row and its recoloured copy leave the columns open, so that the rows do the reasoning.
        top = random_row(rng, length)
        rows = [top, top.translate(str.maketrans(".#r", "r.#"))]
        wide = Nonogram.from_picture(rows, colors={"r": "#f00"})
        givens = ["".join(cell if rng.random() < 0.1 else "?" for cell in row) for row in rows]
        tall = samples.nonogram(rng, 3, length, 0.4)
        for puzzle in wide, wide.replace(givens=givens), tall:
            assert kernel_line_logic(puzzle) == oracles.line_logic(puzzle)


@pytest.mark.parametrize("length", [511, 512, 1000])
def test_the_longest_lines(length):
    rows = ("." + "#" * (length - 1), ("#." * length)[:length], "#" * length, "." * length)
    result = check(Nonogram.from_picture(rows))
    assert result.line_solvable
    assert result.solutions == (rows,)


def test_all_64_colours():
    keys = "".join(chr(0x100 + number) for number in range(64))
    rows = (keys + "#.", "." + keys + "#")
    assert check(Nonogram.from_picture(rows, colors=dict.fromkeys(keys, "#123"))).solutions == (rows,)
