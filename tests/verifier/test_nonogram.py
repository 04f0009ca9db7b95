"""The certificates of nonograms: a refutation, an argument, line logic, or a sweep that counts."""

import json

import oracles
import pytest
import samples

from gridproof import Nonogram, load, prove, verify
from gridproof.kinds.nonogram import evidence


def test_every_nonogram_verdict_is_proved(tmp_path, rng):
    statements = ["there is no solution", "the solution is unique", "there is more than one solution"]
    for number in range(120):
        puzzle = samples.small_nonogram(rng)
        folder = tmp_path / str(number)
        prove(puzzle, folder)
        count = len(oracles.all_grids(puzzle))
        assert verify(folder) == statements[min(count, 2)]
        assert (folder / "proof.drat").exists() == (count < 2)


def test_unequal_totals_are_argued_where_refuting_them_is_hopeless(tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "_CONFLICTS_BEFORE_ARGUING", 100)
    prove(Nonogram([[1]] * 21, [[1]] * 20), tmp_path)
    assert verify(tmp_path) == "there is no solution: the rows total 21 cells, and the columns 20"


@pytest.mark.parametrize("data", oracles.reference("counts")[:9], ids=lambda data: data["name"])
@pytest.mark.needs_kernel
def test_reference_counts_are_certified(data, tmp_path):
    (puzzle,) = load(json.dumps(data))
    prove(puzzle, tmp_path, count=True)
    assert verify(tmp_path) == f"there are exactly {int(data['expect']['count']):,} solutions"


def test_the_verifier_recounts_colours_and_givens_as_the_engine_does(rng, tmp_path):
    sweeps = 0
    for number in range(40):
        puzzle = samples.nonogram(rng, 11, 9, 0.2, rng.choice(["#r", "rg", "#rg"]))
        puzzle = puzzle.replace(givens=["".join(rng.choices("?.", [60, 1], k=11)) for _ in range(9)])
        folder = tmp_path / str(number)
        prove(puzzle, folder, count=True, compact=True)
        assert verify(folder)
        if (folder / "sweep.json").exists():
            sweeps += 1
    assert sweeps > 5
