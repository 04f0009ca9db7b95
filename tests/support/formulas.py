"""Solving an encoding with python-sat alone."""

from pysat.solvers import Solver


def models_of(encoding, extra=()):
    """Decode every model over all the variables, so that a free helper variable shows as a repeat."""
    with Solver(name="glucose42") as solver:
        for clause in [*encoding.clauses(), *extra, [encoding.variable_count, -encoding.variable_count]]:
            solver.add_clause(clause)
        return [encoding.decode(model) for model in solver.enum_models()]
