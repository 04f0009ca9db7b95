"""The native engine on large boards and large counts."""

import math
import threading
from concurrent.futures import ThreadPoolExecutor

import oracles
import samples

from gridproof import MudcraftPuzzle, count, solve
from gridproof.kinds.mudcraft import native, tightening


def test_a_count_does_not_depend_on_how_the_cells_are_numbered(rng):
    puzzle = MudcraftPuzzle(board="hex:5", target=samples.cells(rng, "hex:5"))
    shuffled_cells = rng.sample(puzzle.board.cells, puzzle.board.size)
    new_number = {cell: number for number, cell in enumerate(shuffled_cells, 1)}
    board = [[new_number[other] for other in puzzle.board.neighbours(cell)] for cell in shuffled_cells]
    original = count(puzzle)
    renumbered = count(MudcraftPuzzle(board=board, target=[new_number[cell] for cell in puzzle.target]))
    assert (renumbered.clicks, renumbered.count) == (original.clicks, original.count)


def test_counts_pass_any_machine_word():
    result = count(MudcraftPuzzle(board=[[]] * 2000, target=range(1, 2001)))
    assert (result.clicks, result.count) == (2000, math.factorial(2000))
    assert len(result.record()["count"]) == 5736


def test_the_route_for_large_boards_is_exact_on_small_ones(monkeypatch, rng):
    monkeypatch.setattr(native, "_SMALL_BOARD_CELLS", 0)
    for number in range(40):
        puzzle = samples.small_mudcraft(rng) if number % 2 else samples.constrained_mudcraft(rng)
        result = solve(puzzle, all=True)
        assert (result.clicks, result.count) == oracles.shortest_constrained_mudcraft(puzzle)


def test_a_count_is_the_same_if_the_table_is_strengthened_on_the_way(monkeypatch, map_with_any_option):
    puzzles = [map_with_any_option() for _ in range(40)]
    expected = [(result.clicks, result.count) for result in map(count, puzzles)]
    monkeypatch.setattr(native, "_LEAST_HARD_EFFORT", 0)
    assert [(result.clicks, result.count) for result in map(count, puzzles)] == expected


def test_a_board_too_wide_to_search_gets_a_sequence_and_a_bound(rng, monkeypatch):
    monkeypatch.setattr(tightening, "_MOST_EFFORT_WITHOUT_TIME_LIMIT", 5e7)
    puzzle = MudcraftPuzzle(board="hex:9", target=samples.cells(rng, "hex:9"))
    result = solve(puzzle, memory_limit=500)
    assert (result.verdict, result.clicks) == ("undecided", None)
    assert 30 < result.lower_bound < len(result.solutions[0])
    assert puzzle.fault_in(result.solutions[0]) is None


def test_bounds_that_meet_prove_a_minimum_on_any_board():
    puzzle = MudcraftPuzzle(board="hex:25", target=[]).scrambled([100, 700, 1500])
    assert solve(puzzle).clicks == 3


def test_a_board_on_which_all_cells_touch_is_solved():
    complete_graph = [[other for other in range(1, 20) if other != cell] for cell in range(1, 20)]
    assert solve(MudcraftPuzzle(board=complete_graph, target=range(1, 20))).clicks == 1


def test_a_long_board_needs_no_deep_call_stack():
    puzzle = MudcraftPuzzle(board="square:1000x2", target=[]).scrambled([1, 2, 700, 2000])
    usual_size = threading.stack_size(256 * 1024)  # in bytes; Windows gives the main thread only 2 MB
    try:
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(count, puzzle).result()
    finally:
        threading.stack_size(usual_size)
    assert (result.clicks, result.count) == (4, 12)
