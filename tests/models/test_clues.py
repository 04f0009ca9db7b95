from oracles import lines_by_clue

from gridproof import placements
from gridproof.models.clues import clue_of, outline
from gridproof.models.nonogram import _outline_of_lines


def test_placements_agree_with_listing_them():
    for clue, lines in lines_by_clue(7, ".#r").items():
        assert placements(clue, 7) == len(lines)
    assert placements([2, 4], 6) == 0
    assert placements([1] * 15, 60) == 511738760544


def test_the_quick_outline_of_lines_is_that_of_their_clues():
    for lines in ["##.#", "....", ".###"], ["#r.r", "rr##"]:
        assert _outline_of_lines(lines) == outline([clue_of(line) for line in lines])
