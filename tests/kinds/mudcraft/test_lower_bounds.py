"""The lower bounds against the exact minimum, and their parity table against brute force."""

import itertools

import pytest
import samples

from gridproof import MudcraftPuzzle, _kernel, solve
from gridproof.kinds.mudcraft.lower_bounds import banded_bound, covering_bound, cut_into_bands
from gridproof.system.budget import Budget

COSTS = [0, 1, 2, 4, _kernel.IMPOSSIBLE]


def random_maps(rng):
    board = rng.choice(["hex:4", "square:12x3", "torus:5x5"])
    return MudcraftPuzzle(board=board, start=samples.cells(rng, board), target=samples.cells(rng, board))


@pytest.mark.parametrize("make_puzzle", [random_maps, samples.small_mudcraft, samples.constrained_mudcraft])
def test_no_bound_is_above_the_minimum(rng, make_puzzle):
    for _ in range(50):
        puzzle = make_puzzle(rng)
        minimum = solve(puzzle).clicks
        if minimum is None:
            continue
        assert covering_bound(puzzle) <= minimum
        for thickness in 2, 3, 100:
            bands = cut_into_bands(puzzle.board, thickness, Budget())
            assert banded_bound(puzzle, bands, Budget()) <= minimum
            assert banded_bound(puzzle, bands[::2], Budget()) <= minimum


def cost_of_choice(is_odd, neighbours, must_change, cost_if_odd, cost_if_wrong):
    total = 0
    for cell, others in enumerate(neighbours):
        if is_odd[cell]:
            total += cost_if_odd[cell]
        elif sum(is_odd[other] for other in others) % 2 != must_change[cell]:
            total += cost_if_wrong[cell]
    return total


def test_the_parity_table_agrees_with_every_choice_of_clicks(rng):
    for _ in range(40):
        size = rng.randint(1, 11)
        neighbours = [[other - 1 for other in others] for others in samples.graph(rng, size)]
        must_change = rng.choices([0, 1], k=size)
        problem = (neighbours, must_change, rng.choices(COSTS, k=size), rng.choices(COSTS, k=size))
        least = min(cost_of_choice(is_odd, *problem) for is_odd in itertools.product([0, 1], repeat=size))
        for keeps_layers in False, True:
            table = _kernel.ParityTable(*problem, keeps_layers, Budget().terminator())
            assert table.minimum() == min(least, _kernel.IMPOSSIBLE)
