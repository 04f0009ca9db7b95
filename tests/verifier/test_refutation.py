"""Both proof checkers, against unit propagation in plain Python, against brute force, and on real proofs."""

import itertools

import pytest
from pysat.solvers import Glucose42

from gridproof.verifier import plain_checker, refutation
from gridproof.verifier.refutation import fault_in_refutation

pytestmark = pytest.mark.without_kernel


@pytest.fixture(autouse=True, params=["as installed", "plain"])
def checker(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(refutation, "Checker", plain_checker.Checker)


def random_clause(rng, variables, sizes=(1, 2, 2, 3, 3, 3, 3, 3, 4)):
    """Return a clause that may repeat a literal, or hold one with its negation."""
    return [rng.choice([1, -1]) * rng.randint(1, variables) for _ in range(rng.choice(sizes))]


def with_variables(formula, variables):
    """Add a tautology, so that a proof may use all the variables up to this one."""
    return [*formula, [variables, -variables]]


def proof_line(clause):
    return " ".join(map(str, [*clause, 0]))


def accepts_every_line(formula, proof):
    """Tell whether the only fault of a proof is that it has no empty clause."""
    return "ends before" in fault_in_refutation(formula, proof)


def follows_by_propagation(clauses, lemma):
    """Tell whether unit propagation reaches a conflict once every literal of the lemma is false."""
    true = {-literal for literal in lemma}
    while not any(-literal in true for literal in true):
        unsatisfied = [clause for clause in clauses if true.isdisjoint(clause)]
        reduced = [{literal for literal in clause if -literal not in true} for clause in unsatisfied]
        if set() in reduced:
            return True
        units = [clause for clause in reduced if len(clause) == 1]
        if not units:
            return False
        true |= units[0]
    return True


def has_model(clauses, variables):
    assignments = itertools.product(*([variable, -variable] for variable in range(1, variables + 1)))
    return any(all(not set(literals).isdisjoint(clause) for clause in clauses) for literals in assignments)


def test_exactly_the_steps_that_follow_by_propagation_are_accepted(rng):
    outcomes = set()
    for _ in range(150):
        formula = [random_clause(rng, 9) for _ in range(rng.randint(5, 25))]
        lemmas = []
        for _ in range(25):
            lemma = random_clause(rng, 9)
            follows = follows_by_propagation(formula + lemmas, lemma)
            proof = map(proof_line, [*lemmas, lemma])
            assert accepts_every_line(with_variables(formula, 9), proof) == follows
            outcomes.add(follows)
            if follows:
                lemmas.append(lemma)
    assert outcomes == {True, False}


def test_no_steps_and_deletions_refute_a_formula_that_has_a_model(rng):
    refutations = 0
    for _ in range(150):
        formula = [random_clause(rng, 6, (2, 3, 3)) for _ in range(rng.randint(8, 30))]
        widened = with_variables(formula, 8)  # lemmas may also use two variables that the formula lacks
        deletable = list(formula)
        proof = []
        for _ in range(60):
            if rng.random() < 0.15:
                proof.append("d " + proof_line(rng.choice(deletable)))
                continue
            lemma = random_clause(rng, 8, (1, 1, 2))
            if accepts_every_line(widened, [*proof, proof_line(lemma)]):
                proof.append(proof_line(lemma))
                deletable.append(lemma)
        if fault_in_refutation(widened, [*proof, "0"]) is None:
            refutations += 1
            assert not has_model(formula, 6)
    assert refutations > 10


@pytest.mark.parametrize("line", ["3 0", "-3 0", "1 0 2 0", "d 3 0", f"{10**30} 0", "1"])
def test_a_line_must_be_a_clause_over_the_formulas_variables(line):
    assert "line 1 is not a clause" in fault_in_refutation([[1], [-1], [2]], [line, "0"])


def test_a_solvers_proofs_are_accepted(rng):
    for _ in range(5):
        formula = [random_clause(rng, 120, (3,)) for _ in range(620)]
        with Glucose42(bootstrap_with=formula, with_proof=True) as solver:
            assert not solver.solve()
            assert fault_in_refutation(with_variables(formula, 120), [*solver.get_proof(), "0"]) is None
