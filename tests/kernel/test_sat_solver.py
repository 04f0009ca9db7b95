"""The kernel's SAT solver decides `unique`, so it is held to python-sat directly, on long searches."""

import itertools

import pytest
import samples
from pysat.solvers import Cadical195

from gridproof import check
from gridproof._kernel import CdclSolver, ClauseSearch, Outcome
from gridproof.kinds.nonogram.line_logic import UNLIMITED, LineLogic
from gridproof.system.budget import Budget

TERMINATOR = Budget().terminator()
LONG_SEARCH = 1500  # conflicts, by which the solver has twice thinned out its learnt clauses


def random_formula(rng, variables, clause_sizes, clauses):
    formula = []
    for _ in range(clauses):
        chosen = rng.sample(range(1, variables + 1), rng.choice(clause_sizes))
        formula.append([rng.choice([1, -1]) * variable for variable in chosen])
    return formula


def solver_for(formula):
    solver = CdclSolver()
    for _ in range(max(abs(literal) for clause in formula for literal in clause)):
        solver.new_variable()
    for clause in formula:
        solver.add_clause(clause)
    return solver


def is_satisfiable(solver, rng):
    """Solve in slices of random length, so that pausing and resuming are tested too."""
    outcome = Outcome.UNFINISHED
    while outcome is Outcome.UNFINISHED:
        outcome = solver.solve(rng.choice([1, 50, 5000]), TERMINATOR)
    return outcome is Outcome.FOUND


@pytest.mark.parametrize(
    ("variables", "clause_sizes", "clauses", "fewest_long_searches"),
    [(170, [3], 724, 5), (60, [4], 594, 5), (35, [5], 740, 5), (150, [2, 3, 3, 4, 5, 6], 640, 0)],
    ids=["3-SAT", "4-SAT", "5-SAT", "mixed"],
)
def test_random_formulas_at_the_threshold(rng, variables, clause_sizes, clauses, fewest_long_searches):
    answers = set()
    long_searches = 0
    for _ in range(30):
        formula = random_formula(rng, variables, clause_sizes, clauses)
        solver = solver_for(formula)
        answer = is_satisfiable(solver, rng)
        answers.add(answer)
        with Cadical195(bootstrap_with=formula) as cadical:
            assert answer == cadical.solve()
        if answer:
            assert all(any(map(solver.is_true, clause)) for clause in formula)
        if solver.conflicts() > LONG_SEARCH and solver.restarts() > 0:
            long_searches += 1
    assert answers == {True, False}
    assert long_searches >= fewest_long_searches


def test_enumeration_loses_no_model_to_a_reduction(rng):
    models_in_long_searches = 0
    for _ in range(10):
        formula = random_formula(rng, 58, [4], 545)
        solver = solver_for(formula)
        models = 0
        while is_satisfiable(solver, rng):
            solver.exclude_model()
            models += 1
        with Cadical195(bootstrap_with=formula) as cadical:
            assert models == len(list(cadical.enum_models()))
        if solver.conflicts() > LONG_SEARCH:
            models_in_long_searches += models
    assert models_in_long_searches > 100


def test_eight_pigeons_do_not_fit_into_seven_holes(rng):
    pigeons, holes = range(8), range(7)
    sits = {pair: variable for variable, pair in enumerate(itertools.product(pigeons, holes), 1)}
    each_has_a_hole = [[sits[pigeon, hole] for hole in holes] for pigeon in pigeons]
    no_two_share_a_hole = [
        [-sits[a, hole], -sits[b, hole]] for hole in holes for a, b in itertools.combinations(pigeons, 2)
    ]
    solver = solver_for(each_has_a_hole + no_two_share_a_hole)
    assert not is_satisfiable(solver, rng)
    assert solver.conflicts() > LONG_SEARCH


@pytest.mark.parametrize("n", [9, 10, 11])
def test_the_dom_family_is_unique_by_a_long_refutation(n):
    puzzle = samples.dom(n)
    assert check(puzzle, cross_check=True).verdict == "unique"
    search = ClauseSearch(LineLogic(puzzle, Budget()).grid, 0, TERMINATOR)
    assert search.search(UNLIMITED, TERMINATOR) is Outcome.FOUND
    search.exclude(search.picture())
    assert search.search(UNLIMITED, TERMINATOR) is Outcome.EXHAUSTED
    assert search.conflicts() > LONG_SEARCH
