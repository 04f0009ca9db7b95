"""The methods for large cosets over GF(2), against weighing every vector."""

import pytest

from gridproof import LightsOut, check, count, prove, solve, verify
from gridproof.kinds.lightsout import lightest


def test_the_route_for_large_null_spaces_is_exact_on_small_ones(
    monkeypatch, rng, all_on, small_binary_puzzle
):
    puzzles = [
        all_on(side).scrambled(rng.sample(range(1, side * side), clicks))
        for side in (9, 16, 19)
        for clicks in (3, 30, 70)
    ]
    puzzles += [small_binary_puzzle() for _ in range(100)]
    truths = [solve(puzzle, all=True) for puzzle in puzzles]
    monkeypatch.setattr(lightest, "_QUICK_DIMENSIONS", 0)
    monkeypatch.setattr(lightest, "_CHUNK_RANK", 5)
    monkeypatch.setattr(lightest, "_LEAST_GAIN_BY_PARTS", 2**-20)  # so it goes on, however slow it is
    for most_trials, most_dimensions in (10**6, 40), (100, 40), (100, 0):
        monkeypatch.setattr(lightest, "_MOST_TRIALS", most_trials)
        monkeypatch.setattr(lightest, "MOST_DIMENSIONS", most_dimensions)
        for puzzle, truth in zip(puzzles, truths, strict=True):
            result = solve(puzzle, all=True)
            if most_dimensions == 0 and result.verdict == "undecided":
                assert result.lower_bound <= truth.clicks <= len(result.solutions[0])
            else:
                assert sorted(result.solutions) == sorted(truth.solutions)


def test_the_route_by_parts_agrees_on_a_board_of_32_dimensions(monkeypatch, all_on):
    monkeypatch.setattr(lightest, "MOST_DIMENSIONS", 0)
    assert count(all_on(39)).clicks == 561  # OEIS A075464


def test_the_route_by_parts_lists_more_ties_when_they_are_wanted(monkeypatch):
    monkeypatch.setattr(lightest, "MOST_DIMENSIONS", 0)
    monkeypatch.setattr(lightest, "_MOST_TRIALS", 0)
    monkeypatch.setattr(lightest, "_FIRST_LIST_LENGTH_BY_PARTS", 2)
    result = solve(LightsOut(board="square:15x15", pattern="lines", start=range(1, 226)), all=True)
    rows = [tuple(range(first, first + 15)) for first in range(1, 226, 15)]
    columns = [tuple(range(first, 226, 15)) for first in range(1, 16)]
    assert sorted(result.solutions) == sorted(rows + columns)


@pytest.mark.needs_kernel
def test_lines_are_counted_beyond_weighing_all_and_beyond_the_verifier(scrambled, tmp_path):
    puzzle = scrambled(2000, board="square:25x25", pattern="lines")  # 2^48 solutions
    transposed = puzzle.replace(start=[(cell - 1) % 25 * 25 + (cell - 1) // 25 + 1 for cell in puzzle.start])
    result, transposed_result = count(puzzle), count(transposed)
    assert result.count
    assert (result.clicks, result.count) == (transposed_result.clicks, transposed_result.count)
    unproved = prove(puzzle, tmp_path / "proof")
    assert unproved.verdict == "undecided"
    assert "a checker would have to compare" in unproved.reason


def test_the_verifier_confirms_a_count_with_lines(scrambled, tmp_path):
    result = prove(scrambled(1000, board="square:17x17", pattern="lines"), tmp_path, count=True)
    assert verify(tmp_path).startswith(
        f"the minimum is {result.clicks} clicks, in exactly {result.count} way"
    )


@pytest.mark.needs_kernel
def test_a_huge_null_space_gives_bounds_unless_the_scramble_is_light(scrambled, all_on):
    hard = solve(scrambled(3000, board="square:41x41", pattern="lines"))
    assert hard.verdict == "undecided"
    assert 0 < hard.lower_bound < len(hard.solutions[0])
    clicks = tuple(range(7, 6000, 150))
    easy = check(all_on(79).scrambled(clicks))
    assert (easy.verdict, easy.solutions) == ("unique", (clicks,))
