"""The proof checker, against a plain twin and against brute force."""

import itertools

from pysat.solvers import Glucose42

from gridproof.verifier.refutation import fault_in_refutation


def random_clause(rng, variables, sizes=(1, 2, 2, 3, 3, 3, 3, 3, 4)):
    """It may repeat a literal, or hold one with its negation."""
    return [rng.choice([1, -1]) * rng.randint(1, variables) for _ in range(rng.choice(sizes))]


def follows_by_propagation(clauses, clause):
    true = {-literal for literal in clause}
    while not any(-literal in true for literal in true):
        left = [{literal for literal in c if -literal not in true} for c in clauses if true.isdisjoint(c)]
        if set() in left:
            return True
        if not (units := [literals for literals in left if len(literals) == 1]):
            return False
        true |= units[0]
    return True


def has_model(clauses, variables):
    models = itertools.product(*([v, -v] for v in range(1, variables + 1)))
    return any(all(not set(model).isdisjoint(clause) for clause in clauses) for model in models)


def line(clause, prefix=""):
    return prefix + " ".join(map(str, [*clause, 0]))


def test_exactly_the_steps_that_follow_by_propagation_are_accepted(rng):
    outcomes = set()
    for _ in range(150):
        formula, steps = [random_clause(rng, 9) for _ in range(rng.randint(5, 25))], []
        for _ in range(25):
            step = random_clause(rng, 9)
            fault = fault_in_refutation([*formula, [9, -9]], map(line, [*steps, step]))
            outcomes.add(follows := follows_by_propagation(formula + steps, step))
            assert ("ends before" in fault) == follows
            steps += [step] * follows
    assert outcomes == {True, False}


def test_no_steps_and_deletions_refute_a_formula_that_has_a_model(rng):
    refuted = 0
    for _ in range(150):
        formula, proof = [random_clause(rng, 6, (2, 3, 3)) for _ in range(rng.randint(8, 30))], []
        known = list(formula)
        for _ in range(60):
            if rng.random() < 0.15:
                proof.append(line(rng.choice(known), "d "))
            elif "ends before" in fault_in_refutation(
                [*formula, [8, -8]], [*proof, line(step := random_clause(rng, 8, (1, 1, 2)))]
            ):
                proof.append(line(step))
                known.append(step)
        if fault_in_refutation([*formula, [8, -8]], [*proof, "0"]) is None:
            refuted += 1
            assert not has_model(formula, 6)
    assert refuted > 10


def test_a_solvers_proofs_are_accepted(rng):
    for _ in range(5):
        formula = [random_clause(rng, 120, (3,)) for _ in range(620)]
        with Glucose42(bootstrap_with=formula, with_proof=True) as solver:
            assert not solver.solve()
            assert fault_in_refutation([*formula, [120, -120]], [*solver.get_proof(), "0"]) is None
