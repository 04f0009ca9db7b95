import oracles
import samples

from gridproof.encoders import NonogramModel


def test_the_cpsat_model_of_a_nonogram_has_each_solution_once(rng, all_solutions):
    for _ in range(100):
        puzzle = samples.small_nonogram(rng)
        assert all_solutions(NonogramModel(puzzle)) == sorted(oracles.all_grids(puzzle))


def test_a_caller_can_constrain_cells(all_solutions):
    encoder = NonogramModel(samples.rooks(3))
    encoder.model.add_bool_and([encoder.cell(1, 3), encoder.cell(2, 1, ".")])
    assert all_solutions(encoder) == [("..#", ".#.", "#..")]
