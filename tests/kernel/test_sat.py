"""The kernel's SAT solver decides `unique`, so it is held to python-sat directly, on long searches."""

import itertools

import pytest
import samples
from pysat.solvers import Cadical195

from gridproof import _kernel, check
from gridproof._kernel import Outcome
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

TERMINATOR = Budget().terminator()
PAST_TWO_REDUCTIONS = 1500  # conflicts


def random_formula(rng, variables, sizes, clauses):
    return [
        [rng.choice([1, -1]) * v for v in rng.sample(range(1, variables + 1), rng.choice(sizes))]
        for _ in range(clauses)
    ]


def loaded(formula):
    solver = _kernel.CdclSolver()
    while solver.new_variable() < max(abs(literal) for clause in formula for literal in clause):
        pass
    for clause in formula:
        solver.add_clause(clause)
    return solver


def outcome_of(solver, rng):
    while (outcome := solver.solve(rng.choice([1, 50, 5000]), TERMINATOR)) is Outcome.UNFINISHED:
        pass
    return outcome


@pytest.mark.parametrize(
    "shape", [(170, [3], 724), (60, [4], 594), (35, [5], 740), (150, [2, 3, 3, 4, 5, 6], 640)], ids=str
)
def test_random_formulas_at_the_threshold(rng, shape):
    long_searches, answers = 0, set()
    for _ in range(30):
        solver = loaded(formula := random_formula(rng, *shape))
        found = outcome_of(solver, rng) is Outcome.FOUND
        with Cadical195(bootstrap_with=formula) as peer:
            assert found == peer.solve()
        assert not found or all(any(map(solver.holds, clause)) for clause in formula)
        answers.add(found)
        long_searches += solver.conflicts() > PAST_TWO_REDUCTIONS and solver.restarts() > 0
    assert answers == {True, False}
    assert long_searches >= 5 or 2 in shape[1]


def test_enumeration_loses_no_model_to_a_reduction(rng):
    total = 0
    for _ in range(10):
        solver, models = loaded(formula := random_formula(rng, 58, [4], 545)), 0
        while outcome_of(solver, rng) is Outcome.FOUND:
            solver.exclude_model()
            models += 1
        with Cadical195(bootstrap_with=formula) as peer:
            assert models == sum(1 for _ in peer.enum_models())
        total += models * (solver.conflicts() > PAST_TWO_REDUCTIONS)
    assert total > 100


def test_pigeons_do_not_fit(rng):
    seat = {place: number for number, place in enumerate(itertools.product(range(8), range(7)), 1)}
    formula = [[seat[pigeon, hole] for hole in range(7)] for pigeon in range(8)]
    formula += [
        [-seat[a, hole], -seat[b, hole]] for hole in range(7) for a, b in itertools.combinations(range(8), 2)
    ]
    assert outcome_of(solver := loaded(formula), rng) is Outcome.EXHAUSTED
    assert solver.conflicts() > PAST_TWO_REDUCTIONS


@pytest.mark.parametrize("n", [9, 10, 11])
def test_the_dom_family_is_unique_by_a_long_refutation(n):
    puzzle = samples.dom(n)
    assert check(puzzle, cross_check=True).verdict == "unique"
    logic = LineLogic(puzzle, Budget())
    search = _kernel.ClauseSearch(logic.grid, 0, TERMINATOR)
    assert search.search(10**9, TERMINATOR) is Outcome.FOUND
    search.exclude(search.picture())
    assert search.search(10**9, TERMINATOR) is Outcome.EXHAUSTED
    assert search.conflicts() > PAST_TWO_REDUCTIONS
