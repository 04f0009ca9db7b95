"""Beam search and annealing must give sequences that work, on any board without side constraints."""

import pytest
import samples

from gridproof import MudcraftPuzzle, solve
from gridproof.kinds.mudcraft.heuristics import beam_bands, sequence_by_annealing, sequence_by_beam_search
from gridproof.system.budget import Budget


def random_maps(rng):
    board = rng.choice(["hex:4", "square:12x3", "torus:5x5"])
    return MudcraftPuzzle(board=board, start=samples.cells(rng, board), target=samples.cells(rng, board))


@pytest.mark.parametrize("make_puzzle", [random_maps, samples.small_mudcraft])
def test_a_sequence_is_found_and_is_no_shorter_than_the_minimum(rng, make_puzzle):
    for _ in range(50):
        puzzle = make_puzzle(rng)
        minimum = solve(puzzle).clicks
        if minimum is None:
            continue
        for moves_per_cell in 0, 50:
            assert len(sequence_by_annealing(puzzle, moves_per_cell, Budget())) >= minimum
        for width in 1, 50:
            assert len(sequence_by_beam_search(puzzle, width, Budget())) >= minimum


@pytest.mark.parametrize("board", ["hex:14", "square:45x45", "torus:30x30"])
def test_a_beam_goes_band_by_band_and_beats_annealing(rng, board):
    puzzle = MudcraftPuzzle(board=board, start=samples.cells(rng, board), target=samples.cells(rng, board))
    assert len(beam_bands(puzzle.board)) > 1
    by_beam = sequence_by_beam_search(puzzle, 100, Budget())
    by_annealing = sequence_by_annealing(puzzle, 200, Budget())
    assert len(by_beam) < 0.9 * len(by_annealing)


def graph_with_hubs(rng, size):
    """Return a random tree in which many cells hang from the first 12, with some further edges."""
    cells = range(1, size + 1)
    edges = [(rng.randint(1, min(cell - 1, rng.choice([12, size]))), cell) for cell in cells[1:]]
    edges += [rng.sample(cells, 2) for _ in range(rng.randint(0, 40))]
    neighbours = {cell: set() for cell in cells}
    for a, b in edges:
        neighbours[a].add(b)
        neighbours[b].add(a)
    return [sorted(others) for others in neighbours.values()]


def test_graphs_with_hubs_are_within_reach(rng):
    for _ in range(10):
        board = graph_with_hubs(rng, 300)
        puzzle = MudcraftPuzzle(board=board, target=samples.cells(rng, board))
        assert puzzle.fault_in(sequence_by_beam_search(puzzle, 2, Budget())) is None
