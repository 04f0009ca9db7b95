"""The certificates of Mudcraft: a refutation, or a sweep over the board."""

import oracles
import pytest
import samples
from forging import edit_json

from gridproof import CertificateError, MudcraftPuzzle, prove, verify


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
