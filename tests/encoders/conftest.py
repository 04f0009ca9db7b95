import pytest
from ortools.sat.python import cp_model


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, decode):
        super().__init__()
        self.decode = decode
        self.solutions = []

    def on_solution_callback(self):
        self.solutions.append(self.decode(self))


@pytest.fixture
def all_solutions():
    """A function that lists the solutions of an encoder's CP-SAT model, sorted and with any repeats."""

    def enumerate_solutions(encoder, decode=None):
        solver = cp_model.CpSolver()
        solver.parameters.enumerate_all_solutions = True
        collector = Collector(decode or encoder.solution_in)
        solver.solve(encoder.model, collector)
        return sorted(collector.solutions)

    return enumerate_solutions
