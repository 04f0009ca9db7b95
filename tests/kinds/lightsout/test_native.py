"""The native engine against published minima, and its witnesses against the rules."""

from collections import Counter

import oracles
import pytest
import samples

from gridproof import LightsOut, check, count, solve
from gridproof.formats.native import puzzle_from

# The fewest clicks for the square with every light on, by its side from 1 (OEIS A075464).
ALL_ON_MINIMA = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224]
ALL_ON_MINIMA += [245, 276, 231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563]


@pytest.mark.parametrize("data", oracles.reference("lightsout"), ids=lambda data: data["name"])
def test_reference(data):
    result = count(puzzle_from(data))
    assert {"clicks": result.clicks, "count": str(result.count)} == data["expect"]


def test_published_minima(all_on):
    assert [solve(all_on(side)).clicks for side in range(1, 36)] == ALL_ON_MINIMA


def test_the_counts_of_independent_components_multiply():
    pairs = [[cell + 1 if cell % 2 else cell - 1] for cell in range(1, 401)]
    result = count(LightsOut(board=pairs, start=range(1, 401)))
    assert (result.clicks, result.count) == (200, 2**200)


def test_none_comes_with_a_witness():
    puzzle = LightsOut(board="square:5x5", start=[1])
    result = check(puzzle)
    assert result.verdict == "none"
    assert 1 in result.witness
    for cell in puzzle.board.cells:
        flipped = {cell, *puzzle.board.neighbours(cell)}
        assert len(flipped & set(result.witness)) % 2 == 0


def sum_over(witness, position, states):
    return sum(map(position.state_of, witness)) % states


def test_a_witness_can_be_checked_by_hand(rng):
    witnesses_with_repeats = 0
    for _ in range(300):
        puzzle = samples.small_lights_out(rng)
        witness = check(puzzle).witness
        if not witness:
            continue
        start_sum = sum_over(witness, puzzle.start, puzzle.states)
        assert sum_over(witness, puzzle.target, puzzle.states) != start_sum
        for button in filter(puzzle.may_click, puzzle.buttons):
            assert sum_over(witness, puzzle.after([button]), puzzle.states) == start_sum
        if max(Counter(witness).values()) > 1:
            witnesses_with_repeats += 1
    assert witnesses_with_repeats > 10
