"""However the exact search prunes, it must find the same multisets."""

import itertools

import samples

from gridproof import MudcraftPuzzle, count, solve
from gridproof.kinds.mudcraft import pruning
from gridproof.kinds.mudcraft.layout import _layout_in_order, board_layout, table_memory
from gridproof.kinds.mudcraft.pruning import multiset_search, steps_to_keep
from gridproof.system.budget import Budget


def multisets_of_size(search, size):
    found = []

    def visit(clicks_by_index, groups):
        found.append(clicks_by_index)
        return True

    search.enumerate(size, visit, Budget().terminator())
    return found


def test_the_flip_rule_raises_the_bound_and_loses_no_multiset(map_with_any_option):
    raised_bounds = 0
    for _ in range(150):
        puzzle = map_with_any_option()
        minimum = solve(puzzle).clicks
        if minimum is None:
            continue
        problem = (puzzle, board_layout(puzzle.board), puzzle.most_clicks_on, Budget())
        plain, strong = multiset_search(*problem), multiset_search(*problem, with_flip_rule=True)
        assert plain.parity_minimum() <= strong.parity_minimum() <= minimum
        assert multisets_of_size(strong, minimum) == multisets_of_size(plain, minimum)
        raised_bounds += strong.parity_minimum() > plain.parity_minimum()
    assert raised_bounds > 10


def test_a_count_is_the_same_with_part_of_the_table_and_hardly_any_cache(monkeypatch, rng):
    puzzles = [MudcraftPuzzle(board="hex:5", target=samples.cells(rng, "hex:5")) for _ in range(5)]
    expected = [(result.clicks, result.count) for result in map(count, puzzles)]
    layout = board_layout(puzzles[0].board)
    monkeypatch.setattr(pruning, "table_memory", lambda budget: 0.5 * layout.states)
    monkeypatch.setattr(pruning, "_CACHE_SHARE_OF_MEMORY", 0)
    assert steps_to_keep(layout, Budget()).count(0) > 20
    assert [(result.clicks, result.count) for result in map(count, puzzles)] == expected


def test_enough_of_the_table_for_217_cells_fits_the_default_memory_limit():
    layout = board_layout(MudcraftPuzzle(board="hex:9", target=[]).board)
    kept = itertools.compress(layout.states_by_step, steps_to_keep(layout, Budget()))
    assert sum(kept) < table_memory(Budget()) < layout.states


def test_the_frontier_may_hold_more_groups_than_the_search_tracks():
    """On a star whose middle comes last, each clicked point is a group of its own until the end."""
    star = [*([9] for _ in range(8)), list(range(1, 9))]
    layout = _layout_in_order(range(1, 10), lambda cell: star[cell - 1], digits=lambda cell: 3)
    for target in [1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 9]:
        puzzle = MudcraftPuzzle(board=star, target=target, forbidden=[9], max_clicks_per_cell=1)
        search = multiset_search(puzzle, layout, puzzle.most_clicks_on, Budget())
        found = [multiset for size in range(9) for multiset in multisets_of_size(search, size)]
        assert found == [[int(cell in target) for cell in range(1, 9)] + [0]]
