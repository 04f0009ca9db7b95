"""repair, on a picture that is too ambiguous for careful work and on files whose names clash."""

from pathlib import Path

import pytest
import samples

import gridproof
from gridproof import Nonogram

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.parametrize("givens", [False, True])
def test_a_picture_with_nearly_everything_in_doubt_is_still_repaired(rng, monkeypatch, givens):
    monkeypatch.setattr("gridproof.kinds.nonogram.authoring.greedy._GREEDY_EFFORT", 1000)
    monkeypatch.setattr("gridproof.kinds.nonogram.authoring.greedy._DOUBLING_EFFORT", 10_000)
    picture = samples.picture(rng, 30, 30, 0.35, "#r")
    repaired = gridproof.repair(
        Nonogram.from_picture(picture, colors=samples.PALETTE), givens=givens, grade="line"
    )
    assert gridproof.check(repaired.puzzle, engine="sat").verdict == "unique"
    assert (repaired.puzzle.goal == tuple(picture)) == givens


@pytest.mark.parametrize("sources", [["g.txt.jsonl", "g.txt"], ["g.txt", "g.txt.jsonl"]])
def test_a_repaired_copy_that_needs_a_new_name_takes_a_free_one(cli, sources):
    Path("g.txt").write_text("#.\n.#\n")
    gridproof.save(samples.rooks(1), "g.txt.jsonl")
    assert cli("repair", *sources, "--givens", "--output", "out").status == 0
    assert Path("out/g.txt.jsonl").read_bytes() == Path("g.txt.jsonl").read_bytes()
    assert [record["verdict"] for record in cli("check", "out", "--json").records] == ["unique", "unique"]
