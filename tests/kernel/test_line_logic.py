import oracles
import pytest
import samples

from gridproof import Nonogram, check
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget


def kernel_line_logic(puzzle):
    logic = LineLogic(puzzle, Budget())
    return logic.picture() if logic.consistent else None


def test_small_grids_match_the_plain_twin(rng):
    for _ in range(400):
        puzzle = samples.small_nonogram(rng, side=9)
        assert kernel_line_logic(puzzle) == oracles.line_logic(puzzle)


@pytest.mark.parametrize("length", [31, 32, 63, 64, 65, 127, 128, 129, 255, 256, 300])
def test_long_lines_match_the_plain_twin(length, rng):
    # A row and its near-complement leave the columns open, so that the rows do the reasoning.
    for _ in range(6):
        longest, top = rng.choice([3, 20, 150]), ""
        while len(top) < length:
            top += rng.choice(".#r") * rng.randint(1, longest)
        rows = [top[:length], top[:length].translate(str.maketrans(".#r", "r.#"))]
        puzzle = Nonogram.from_picture(rows, colors={"r": "#f00"})
        givens = ["".join(cell if rng.random() < 0.1 else "?" for cell in row) for row in rows]
        for variant in puzzle, puzzle.replace(givens=givens), samples.nonogram(rng, 3, length, 0.4):
            assert kernel_line_logic(variant) == oracles.line_logic(variant)


@pytest.mark.parametrize("length", [511, 512, 1000])
def test_the_longest_lines(length):
    wide = ["." + "#" * (length - 1), ("#." * length)[:length], "#" * length, "." * length]
    result = check(Nonogram.from_picture(wide))
    assert result.line_solvable
    assert result.solutions == (tuple(wide),)


def test_all_64_colours():
    keys = "".join(chr(0x100 + n) for n in range(64))
    rows = (keys + "#.", "." + keys + "#")
    assert check(Nonogram.from_picture(rows, colors=dict.fromkeys(keys, "#123"))).solutions == (rows,)
