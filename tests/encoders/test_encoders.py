import oracles
import pytest
import samples
from formulas import models_of
from ortools.sat.python import cp_model

from gridproof import Mudcraft, MudcraftPuzzle, solve
from gridproof.encoders import MudcraftParityModel, MudcraftStepEncoding, NonogramEncoding, NonogramModel


def test_a_nonogram_has_exactly_one_model_for_each_solution(rng):
    for _ in range(300):
        puzzle = samples.small_nonogram(rng)
        assert sorted(models_of(NonogramEncoding(puzzle))) == sorted(oracles.all_grids(puzzle))


def test_a_caller_can_constrain_cells():
    encoding = NonogramEncoding(samples.rooks(3))
    assert models_of(encoding, [[encoding.cell(1, 3)], [encoding.cell(2, 1, ".")]]) == [("..#", ".#.", "#..")]
    with pytest.raises(ValueError, match="no cell"):
        encoding.cell(0, 1)


def test_steps_have_one_model_for_each_sequence(rng):
    for _ in range(40):
        puzzle = samples.small_mudcraft(rng)
        clicks, ways = oracles.shortest_mudcraft(puzzle)
        if clicks and ways < 500:
            assert len(models_of(MudcraftStepEncoding(puzzle, clicks, sorted_only=False))) == ways
            assert models_of(MudcraftStepEncoding(puzzle, clicks - 1, sorted_only=False)) == []
            assert min(map(len, models_of(MudcraftStepEncoding(puzzle, clicks + 1)))) == clicks


def test_the_ordered_model_is_exact(rng):
    for _ in range(40):
        puzzle = samples.constrained_mudcraft(rng)
        parity, solver = MudcraftParityModel(puzzle, ordered=True), cp_model.CpSolver()
        parity.model.minimize(parity.total)
        clicks = parity.decode_sequence(solver) if solver.solve(parity.model) == cp_model.OPTIMAL else None
        assert (None if clicks is None else len(clicks)) == oracles.shortest_constrained_mudcraft(puzzle)[0]
        assert clicks is None or puzzle.fault_in(clicks) is None


def test_the_parity_model_is_made_of_xors_and_takes_more_constraints():
    parity = MudcraftParityModel(MudcraftPuzzle(target=[10]))
    assert sum(constraint.has_bool_xor() for constraint in parity.model.proto.constraints) == 19
    parity.model.add(parity.total <= 2)
    solver = cp_model.CpSolver()
    assert solver.solve(parity.model) == cp_model.OPTIMAL
    assert parity.decode(solver) == {10: 2}


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, encoding):
        super().__init__()
        self.encoding, self.found = encoding, []

    def on_solution_callback(self):
        self.found.append(self.encoding.solution_in(self))


def enumerated(encoding):
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.solve(encoding.model, collector := Collector(encoding))
    return sorted(collector.found)


def test_enumerating_the_ordered_model_gives_each_sequence_once():
    tree = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)
    parity = MudcraftParityModel(tree, ordered=True)
    parity.model.add(parity.total == 6)
    assert enumerated(parity) == sorted(solve(tree, all=True).solutions)
    assert models_of(MudcraftStepEncoding(Mudcraft(10), 2)) == [(10, 10)]


def test_the_cpsat_model_of_a_nonogram_has_each_solution_once(rng):
    for _ in range(100):
        puzzle = samples.small_nonogram(rng)
        assert enumerated(NonogramModel(puzzle)) == sorted(oracles.all_grids(puzzle))
