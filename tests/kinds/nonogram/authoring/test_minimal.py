"""`repair --minimal` on nonograms, whose clues are their lines and givens."""

import oracles
import pytest
import samples

from gridproof import Nonogram, check, load, repair
from gridproof.encoders import NonogramEncoding


@pytest.mark.parametrize(("width", "inks"), [(3, "#"), (2, "#r")])
def test_the_picture_stays_the_only_solution_and_no_clue_is_spare(rng, width, inks):
    for _ in range(8):
        picture = tuple(samples.picture(rng, width, 3, 0.6, inks))
        givens = ["".join(rng.choice([cell, "?", "?"]) for cell in row) for row in picture]
        puzzle = Nonogram.from_picture(picture, colors=samples.PALETTE, givens=givens)
        outcome = repair(puzzle, givens=True, minimal=True)
        assert list(oracles.all_grids(outcome.puzzle)) == [picture]
        for name in NonogramEncoding(outcome.puzzle).clues():
            assert name not in outcome.removed
            assert len(oracles.all_grids(outcome.puzzle.without([name]))) > 1


def test_dropped_lines_become_missing_clues(cli, tmp_path):
    run = cli("repair", "puzzles/nonograms/heart.non", "--minimal", "--json", "--output", tmp_path / "a.json")
    (minimal,) = load(tmp_path / "a.json")
    clues = minimal.data()["rows"] + minimal.data()["columns"]
    missing = [minimal.line_name(line) for line, clue in enumerate(clues) if clue is None]
    assert missing
    assert (run.records[0]["removed"], check(minimal).verdict) == (missing, "unique")
    assert repair(minimal, minimal=True).removed == ()


def test_minimal_takes_no_grade(cli):
    assert cli("repair", "puzzles/nonograms/heart.non", "--minimal", "--grade", "line").status == 2
