import oracles
import pytest
import samples
from formulas import models_of

from gridproof.encoders import NonogramEncoding


def test_a_nonogram_has_exactly_one_model_for_each_solution(rng):
    for _ in range(300):
        puzzle = samples.small_nonogram(rng)
        assert sorted(models_of(NonogramEncoding(puzzle))) == sorted(oracles.all_grids(puzzle))


def test_a_caller_can_constrain_cells():
    encoding = NonogramEncoding(samples.rooks(3))
    assert models_of(encoding, [[encoding.cell(1, 3)], [encoding.cell(2, 1, ".")]]) == [("..#", ".#.", "#..")]
    with pytest.raises(ValueError, match="no cell"):
        encoding.cell(0, 1)
