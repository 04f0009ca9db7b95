"""The cells in which a nonogram's solutions differ."""

import oracles
import samples

from gridproof import check


def test_ambiguity_is_exactly_where_the_solutions_differ(rng):
    for _ in range(300):
        puzzle = samples.small_nonogram(rng)
        solutions = ["".join(grid) for grid in oracles.all_grids(puzzle)]
        expected = "".join(keys[0] if len(set(keys)) == 1 else "?" for keys in zip(*solutions, strict=True))
        result = check(puzzle, ambiguity=True, engine=rng.choice(["auto", "sat"]))
        assert "".join(result.ambiguous or ()) == expected


def test_ambiguity_does_not_list_the_solutions():
    assert check(samples.rooks(25), ambiguity=True).ambiguous == ("?" * 25,) * 25


def test_ambiguous_cells_are_marked_on_the_picture(cli):
    lines = cli("check", "puzzles/nonograms/smile.non", "--ambiguity").out.splitlines()
    assert lines[2] == "  . # # . . # # ."
    assert lines[7] == "  .?.?#?#?#?#?.?.?"
