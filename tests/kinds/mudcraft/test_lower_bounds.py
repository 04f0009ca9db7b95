"""The lower bounds against the exact minimum, and the solver of one band against brute force."""

import itertools

import oracles
import pytest
import samples

from gridproof import MudcraftPuzzle, _kernel, solve
from gridproof.kinds.mudcraft import lower_bounds
from gridproof.kinds.mudcraft.layout import board_layout
from gridproof.kinds.mudcraft.lower_bounds import BandedBound, banded_bounds, covering_bound, cut_into_bands
from gridproof.kinds.mudcraft.pruning import multiset_search
from gridproof.system.budget import Budget
from gridproof.system.limits import Limits


def every_pass(bound):
    while not bound.is_finished:
        clicks = bound.run_pass()
        yield clicks
        if clicks is None:
            return


def bounds_of(puzzle):
    """Yield the bound of every pass over some cuts, with all their bands and with every second band."""
    for thickness in 2, 3, 100:
        bands = cut_into_bands(puzzle.board, thickness, Budget())
        if all(band.layout.states < 1e7 for band in bands):
            yield from every_pass(BandedBound(puzzle, bands, Budget()))
            yield from every_pass(BandedBound(puzzle, bands[::2], Budget()))


def test_no_bound_is_above_the_minimum(rng, map_with_any_option):
    for _ in range(60):
        puzzle = map_with_any_option()
        minimum = solve(puzzle).clicks
        if minimum is not None:
            assert max(covering_bound(puzzle), *bounds_of(puzzle)) <= minimum


@pytest.mark.parametrize("make_puzzle", [samples.small_mudcraft, samples.constrained_mudcraft])
def test_no_bound_is_above_the_minimum_of_breadth_first_search(rng, make_puzzle):
    for _ in range(60):
        puzzle = make_puzzle(rng)
        minimum, _ = oracles.shortest_constrained_mudcraft(puzzle)
        if minimum is not None:
            assert max(covering_bound(puzzle), *bounds_of(puzzle)) <= minimum


def test_one_band_gives_more_than_the_parities(rng):
    gains = []
    for _ in range(10):
        puzzle = MudcraftPuzzle(board="square:12x5", target=samples.cells(rng, "square:12x5"))
        search = multiset_search(puzzle, board_layout(puzzle.board), puzzle.most_clicks_on, Budget())
        *_, whole_board = banded_bounds(puzzle, Budget())
        gains.append(whole_board.run_pass() - search.parity_minimum())
    assert min(gains) >= 0
    assert sum(gains) > len(gains)


def test_moving_the_shares_raises_the_bound(rng):
    puzzle = MudcraftPuzzle(board="square:20x20", target=samples.cells(rng, "square:20x20"))
    first, *later = every_pass(BandedBound(puzzle, cut_into_bands(puzzle.board, 4, Budget()), Budget()))
    assert max(later) > 1.05 * first


def test_bands_that_cannot_be_kept_whole_get_one_pass(rng, monkeypatch):
    puzzle = MudcraftPuzzle(board="hex:5", target=samples.cells(rng, "hex:5"))
    bands = cut_into_bands(puzzle.board, 3, Budget())
    first = BandedBound(puzzle, bands, Budget()).run_pass()
    monkeypatch.setattr(lower_bounds, "table_memory", lambda budget: 0)
    assert list(every_pass(BandedBound(puzzle, bands, Budget()))) == [first]


def test_a_band_whose_transitions_do_not_fit_the_memory_is_left_out():
    """Where all 8 cells touch, the states take 0.1 MB, and the transitions some hundred times as much."""
    cells = range(1, 9)
    puzzle = MudcraftPuzzle(board=[[b for b in cells if b != a] for a in cells], target=[1, 2, 3])
    (bound,) = banded_bounds(puzzle, Budget(Limits(megabytes=2)))
    assert bound.run_pass() == 0


def meets_both_rules(clicks, neighbours, must_change, is_forest, is_inside):
    """Tell whether the cells inside meet the parity rule and the flip rule of docs/mudcraft.md."""
    inside = [cell for cell in range(len(clicks)) if is_inside[cell]]
    for cell in inside:
        if clicks[cell] == 0 and sum(clicks[other] for other in neighbours[cell]) % 2 != must_change[cell]:
            return False
    clicked = [cell for cell in range(len(clicks)) if clicks[cell]]
    pairs = [(a, b) for a, b in itertools.combinations(clicked, 2) if b in neighbours[a]]
    singles = [cell for cell in inside if clicks[cell] == 1]
    # Each pair flips one of its two cells. Where one has two clicks, it takes the flip without harm.
    return any(
        all(flipped.count(cell) % 2 != is_forest[cell] for cell in singles)
        for flipped in itertools.product(*pairs)
    )


def test_a_band_is_solved_as_by_trying_every_choice_of_clicks(rng):
    for _ in range(150):
        size = rng.randint(1, 5)
        neighbours = [[other - 1 for other in others] for others in samples.graph(rng, size)]
        must_change, is_forest = rng.choices([0, 1], k=size), rng.choices([0, 1], k=size)
        is_inside = rng.choices([0, 1, 1], k=size)
        caps = rng.choices([0, 1, 2, 3, 3], k=size)
        odd_costs = rng.choices(range(5), k=size)
        costs = [(0, cost, rng.randint(0, 9), cost + rng.randint(0, 5)) for cost in odd_costs]
        solutions = {
            clicks: sum(costs[cell][times] for cell, times in enumerate(clicks))
            for clicks in itertools.product(*(range(cap + 1) for cap in caps))
            if meets_both_rules(clicks, neighbours, must_change, is_forest, is_inside)
        }
        least = min(solutions.values(), default=_kernel.IMPOSSIBLE)
        task = _kernel.MudcraftInstance(neighbours, must_change, is_forest, caps)
        for wants_clicks in False, True:
            found = _kernel.solve_band(task, is_inside, costs, wants_clicks, Budget().terminator())
            assert found.cost == least
        if solutions:
            cheapest = [clicks for clicks, cost in solutions.items() if cost == least]
            assert found.clicks in [[1 if times == 3 else times for times in clicks] for clicks in cheapest]
