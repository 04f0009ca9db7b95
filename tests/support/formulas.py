"""Solving an encoding with python-sat alone."""

from pysat.solvers import Solver


def models_of(encoding, extra=()):
    """Decode every model over all the variables, so that a free helper variable shows as a repeat."""
    with Solver(name="glucose42") as solver:
        for clause in [*encoding.clauses(), *extra, [encoding.variable_count, -encoding.variable_count]]:
            solver.add_clause(clause)
        return [encoding.decode(model) for model in solver.enum_models()]


def solutions_of(encoding, extra=()):
    """Return the set of the decoded models, without going through the settings of free helper variables."""
    solutions = set()
    with Solver(name="glucose42") as solver:
        for clause in [*encoding.clauses(), *extra]:
            solver.add_clause(clause)
        while solver.solve():
            cells = encoding.cells_in(solver.get_model())
            solutions.add(encoding.solution_in(cells))
            solver.add_clause([-literal for literal in cells])
    return solutions
