"""What all engines of Lights Out must get right. The judges are brute force and reference puzzles."""

from itertools import combinations

import oracles
import pytest

from gridproof import count, solve
from gridproof.formats.native import puzzle_from

ENGINES = ["native", "cpsat", "sat"]


def shortest_solutions(puzzle):
    """Try every set of cells, from the smallest up."""
    for size in range(puzzle.board.size + 1):
        solutions = [cells for cells in combinations(puzzle.board.cells, size) if not puzzle.fault_in(cells)]
        if solutions:
            return solutions
    return []


@pytest.mark.parametrize("engine", ENGINES)
def test_agrees_with_brute_force(engine, small_binary_puzzle):
    for _ in range(200):
        puzzle = small_binary_puzzle()
        expected = shortest_solutions(puzzle)
        minimum = len(expected[0]) if expected else None
        result = count(puzzle, engine=engine)
        assert (result.clicks, result.count) == (minimum, len(expected))
        assert sorted(solve(puzzle, engine=engine, all=True).solutions) == expected


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("data", oracles.reference("states"), ids=lambda data: data["name"])
def test_reference_puzzles_with_more_states(data, engine):
    result = count(puzzle_from(data), engine=engine)
    assert {"clicks": result.clicks, "count": str(result.count)} == data["expect"]
