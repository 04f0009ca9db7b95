"""The certificates of Mudcraft: a refutation, or a sweep over the board."""

import json
from itertools import permutations

import oracles
import pytest
import samples
from forging import edit_json

from gridproof import CertificateError, MudcraftPuzzle, prove, verify
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import Folder
from gridproof.verifier.groups import Groups
from gridproof.verifier.mudcraft import count_by_sweep


def test_every_mudcraft_minimum_is_proved(tmp_path, rng):
    for number in range(60):
        puzzle = samples.small_mudcraft(rng) if number % 2 else samples.constrained_mudcraft(rng)
        folder = tmp_path / str(number)
        prove(puzzle, folder)
        clicks, _ = oracles.shortest_constrained_mudcraft(puzzle)
        expected = "there is no solution" if clicks is None else f"the minimum is {clicks} click"
        assert verify(folder).startswith(expected)


@pytest.mark.parametrize("board", ["hex:4", "hex:5", "square:9x5", "torus:5x4"])
@pytest.mark.needs_kernel
def test_the_verifier_recounts_mudcraft_as_the_engine_does(board, rng, tmp_path):
    for number in range(8):
        puzzle = MudcraftPuzzle(
            board=board,
            start=samples.cells(rng, board, rng.choice([0, 0.5])),
            target=samples.cells(rng, board),
            forbidden=samples.cells(rng, board, rng.choice([0, 0, 0.1, 0.4])),
            max_clicks_per_cell=rng.choice([None, None, 1, 2]),
        )
        folder = tmp_path / str(number)
        count = prove(puzzle, folder, count=True, compact=True).count
        expected = f"exactly {count:,} way" if count else "no solution"
        assert expected in verify(folder)


def test_a_board_too_wide_to_sweep_gets_a_refutation(tmp_path):
    prove(MudcraftPuzzle(board="hex:12", target=[1, 397]), tmp_path, count=True, engine="sat")
    assert verify(tmp_path) == "the minimum is 4 clicks, in exactly 6 ways"


@pytest.mark.needs_kernel
def test_a_board_too_large_to_refute_gets_a_sweep(tmp_path, rng):
    result = prove(MudcraftPuzzle(board="hex:5", target=samples.cells(rng, "hex:5")), tmp_path)
    assert verify(tmp_path) == f"the minimum is {result.clicks} clicks"
    assert not (tmp_path / "formula.cnf").exists()


def test_an_order_that_would_need_a_huge_table_is_refused(tmp_path, rng):
    puzzle = MudcraftPuzzle(board="hex:6", target=[1])
    prove(puzzle, tmp_path, count=True)
    edit_json(tmp_path / "sweep.json", order=rng.sample(puzzle.board.cells, puzzle.board.size))
    with pytest.raises(CertificateError, match="too large"):
        verify(tmp_path)


def count_in_order(order, puzzle, clicks):
    """Run the sweep on the claim that the shortest solutions have so many clicks, or with None, on "none"."""
    claim = Claim(puzzle, (), 0, "sweep") if clicks is None else Claim(puzzle, ((1,) * clicks,), 1, "sweep")
    return count_by_sweep(Folder("sweep", {"sweep.json": json.dumps({"order": order}).encode()}), claim)


def test_any_order_gives_the_count_of_breadth_first_search_and_exposes_a_false_claim(rng):
    for number in range(300):
        puzzle = samples.small_mudcraft(rng) if number % 2 else samples.constrained_mudcraft(rng)
        order = rng.sample(puzzle.board.cells, puzzle.board.size)
        clicks, count = oracles.shortest_constrained_mudcraft(puzzle)
        assert count_in_order(order, puzzle, clicks) == count
        if clicks is not None:
            for false_minimum in clicks + 1, clicks + 2, None:
                with pytest.raises(CertificateError) as caught:
                    count_in_order(order, puzzle, false_minimum)
                assert caught.value.part == "claim"


def test_the_orders_of_a_multiset_are_those_that_reach_the_target(rng):
    for _ in range(300):
        board = rng.choice(["hex:2", "square:3x2", samples.graph(rng, 6)])
        puzzle = MudcraftPuzzle(board=board, target=samples.cells(rng, board, 0.6))
        clicks = rng.choice([rng.sample, rng.choices])(puzzle.board.cells, k=rng.randint(1, 5))
        cells = set(clicks)
        orders = sum(
            puzzle.after(order) & cells == puzzle.target & cells for order in set(permutations(clicks))
        )
        for counts_orders in True, False:
            groups = Groups(puzzle, len(clicks), counts_orders=counts_orders)
            multiset = sum(groups.repeated(cell, clicks.count(cell)) for cell in cells)
            remaining, length, found = groups.take_out_finished(2**puzzle.board.size - 1, 0, multiset)
            assert (remaining, length, found > 0) == (0, len(clicks), orders > 0)
            assert found == orders or not counts_orders


def test_a_board_on_which_all_cells_touch_is_swept():
    board = [[other for other in range(1, 15) if other != cell] for cell in range(1, 15)]
    assert count_in_order(list(range(1, 15)), MudcraftPuzzle(board=board, target=[2, 3, 4]), 6) == 13_104
