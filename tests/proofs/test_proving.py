"""`prove` writes a whole certificate or nothing, and never over a user's files."""

import pytest
import samples
from pysat.solvers import Glucose42
from systems import needs_long_paths

from gridproof import MudcraftPuzzle, prove


def test_undecided_writes_nothing(tmp_path, rng):
    puzzle = MudcraftPuzzle(board="hex:20", target=samples.cells(rng, "hex:20"))
    assert prove(puzzle, tmp_path / "proof", time_limit=0.3).verdict == "undecided"
    assert not list(tmp_path.iterdir())


@needs_long_paths
def test_a_file_with_a_long_name_in_wide_characters_gets_its_certificate(cli, tmp_path):
    folder = tmp_path / "maps" / ("\U00020000" * 50)  # a letter of four bytes
    folder.mkdir(parents=True)
    (folder / ("\U00020000" * 50)).write_text("Mudcraft(10)\nMudcraft(1)\n")
    assert cli("prove", tmp_path / "maps", "--output", tmp_path / "proofs").status == 0
    assert len(list((tmp_path / "proofs").glob("*/claim.json"))) == 2


def test_prove_never_overwrites(cli, saved):
    folder = saved("mine", "taken/notes.txt").parent
    run = cli("prove", "Mudcraft(10)", "--output", folder)
    assert run.status == 2
    assert "not an empty folder" in run.err
    assert [path.name for path in folder.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("share_logged", [0, 0.5, 0.9])
def test_a_proof_that_the_solver_could_not_log_whole_is_not_reported(
    cli, tmp_path, monkeypatch, share_logged
):
    get_proof = Glucose42.get_proof

    def get_truncated_proof(solver):
        proof = get_proof(solver)
        return proof[: int(share_logged * len(proof))]

    monkeypatch.setattr(Glucose42, "get_proof", get_truncated_proof)
    run = cli("prove", "puzzles/mudcraft/christmas-tree.mud", "--output", tmp_path / "proof")
    assert run.status == 3
    assert "temporary folder" in run.out
    assert not list(tmp_path.iterdir())
