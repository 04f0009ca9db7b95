"""The Mudcraft CP-SAT model, and through it its three parts: the parity rule, the cuts and the order."""

from collections import Counter

import oracles
import pytest
import samples
from ortools.sat.python import cp_model

from gridproof import Mudcraft, MudcraftPuzzle, solve
from gridproof.encoders import MudcraftParityModel
from gridproof.encoders.mudcraft_cpsat import LooselyOrderedModel


def test_the_parity_model_is_made_of_xors_and_takes_more_constraints():
    parity = MudcraftParityModel(MudcraftPuzzle(target=[10]))
    assert sum(constraint.has_bool_xor() for constraint in parity.model.proto.constraints) == 19
    parity.model.add(parity.total <= 2)
    solver = cp_model.CpSolver()
    assert solver.solve(parity.model) == cp_model.OPTIMAL
    assert parity.decode(solver) == {10: 2}


def test_the_cuts_exclude_a_multiset_that_only_meets_the_parities(all_solutions):
    # Clicks on 1 and 2 leave every other cell right for both targets, but 1 and 2 cannot both end as mud.
    for target, multisets in ([2, 3, 5], [[1, 2]]), ([3, 5], []):
        parity = MudcraftParityModel(MudcraftPuzzle(board="hex:2", target=target, forbidden=[3, 4, 5, 6, 7]))
        parity.model.add(parity.total == 2)
        assert all_solutions(parity, lambda solver, parity=parity: list(parity.decode(solver))) == multisets


def test_only_an_ordered_model_has_a_sequence():
    with pytest.raises(ValueError, match="ordered"):
        MudcraftParityModel(Mudcraft(10)).decode_sequence(cp_model.CpSolver())


@pytest.mark.parametrize("encoder", [MudcraftParityModel, LooselyOrderedModel])
def test_the_ordered_model_is_exact(rng, encoder):
    for _ in range(40):
        puzzle = samples.constrained_mudcraft(rng)
        minimum, _ = oracles.shortest_constrained_mudcraft(puzzle)
        parity = encoder(puzzle, ordered=True)
        parity.model.minimize(parity.total)
        solver = cp_model.CpSolver()
        status = solver.solve(parity.model)
        if minimum is None:
            assert status == cp_model.INFEASIBLE
        else:
            clicks = parity.decode_sequence(solver)
            assert len(clicks) == minimum
            assert puzzle.fault_in(clicks) is None


def test_enumerating_the_ordered_model_gives_each_sequence_once(all_solutions):
    tree = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)
    parity = MudcraftParityModel(tree, ordered=True)
    parity.model.add(parity.total == 6)
    assert all_solutions(parity) == sorted(solve(tree, all=True).solutions)


def test_a_hint_describes_its_sequence():
    clicks = (19, 17, 18, 10, 2, 2)
    parity = MudcraftParityModel(MudcraftPuzzle(target=MudcraftPuzzle(target=[]).after(clicks)), ordered=True)
    parity.hint(clicks)
    solver = cp_model.CpSolver()
    solver.parameters.fix_variables_to_their_hinted_value = True
    assert solver.solve(parity.model) == cp_model.OPTIMAL
    assert parity.decode_sequence(solver) == clicks
    assert parity.decode(solver) == Counter(clicks)
