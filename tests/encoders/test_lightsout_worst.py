"""The model of the worst position, against the definition of the covering radius."""

from collections import Counter

from ortools.sat.python.cp_model import OPTIMAL, CpSolver

from gridproof.encoders.lightsout_worst import WorstPositionModel


def test_the_optimum_is_the_covering_radius(rng):
    for _ in range(40):
        dimension = rng.randint(1, 4)
        signatures = [1 << bit for bit in range(dimension)]
        signatures += rng.choices(range(1, 2**dimension), k=rng.randint(0, 7))
        null_vectors = [
            sum((signature & v).bit_count() % 2 << button for button, signature in enumerate(signatures))
            for v in range(2**dimension)
        ]
        radius = max(min((x ^ v).bit_count() for v in null_vectors) for x in range(2 ** len(signatures)))

        encoding = WorstPositionModel(Counter(signatures), dimension)
        encoding.model.maximize(encoding.fewest)
        solver = CpSolver()
        solver.parameters.num_workers = 1
        assert (solver.solve(encoding.model), solver.objective_value) == (OPTIMAL, radius)
