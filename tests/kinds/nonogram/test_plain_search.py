"""The search that stands in for the kernel, on puzzles with too many solutions for its first listing."""

from math import factorial

import oracles
import pytest
import samples

from gridproof.kinds.nonogram import plain_search
from gridproof.system.budget import Budget

pytestmark = pytest.mark.without_kernel


@pytest.mark.parametrize("entries_per_solution", [1, 10**9], ids=["listing wins", "the sweep wins"])
def test_counts_and_ambiguous_cells_agree_with_brute_force(entries_per_solution, rng, monkeypatch):
    monkeypatch.setattr(plain_search, "_MOST_COUNTED_BY_LISTING", 2)
    monkeypatch.setattr(plain_search, "_ENTRIES_PER_LISTED_SOLUTION", entries_per_solution)
    ambiguous_puzzles = 0
    while ambiguous_puzzles < 40:
        puzzle = rng.choice([samples.small_nonogram, samples.small_blotted])(rng)
        solutions = oracles.all_grids(puzzle)
        search = plain_search.PlainSearch(puzzle, Budget())
        assert search.count() == len(solutions)
        if len(solutions) > 1:
            ambiguous_puzzles += 1
            cells = zip(*map("".join, solutions), strict=True)
            common = "".join(keys[0] if len(set(keys)) == 1 else "?" for keys in cells)
            assert "".join(plain_search.ambiguous_picture(puzzle, [min(solutions)], Budget())) == common


def test_it_counts_more_than_could_be_listed():
    assert plain_search.PlainSearch(samples.rooks(12), Budget()).count() == factorial(12)


def test_counting_in_the_middle_of_a_list_takes_nothing_from_the_list(monkeypatch):
    monkeypatch.setattr(plain_search, "_ENTRIES_PER_LISTED_SOLUTION", 1)
    search = plain_search.PlainSearch(samples.rooks(5), Budget())
    first = [search.another() for _ in range(40)]
    assert search.count() == 120
    assert len({*first, *iter(search.another, None)}) == 120
