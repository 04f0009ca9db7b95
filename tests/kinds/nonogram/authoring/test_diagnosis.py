"""What `repair` says about an impossible nonogram: its conflict, and its likely typos."""

import itertools

import oracles
import pytest
import samples

from gridproof import Nonogram, load, repair

EXAMPLES = oracles.ROOT / "puzzles" / "nonograms"


def can_all_hold(puzzle, line_names):
    """Tell by brute force whether any picture fits the clues of these lines."""
    lines = [oracles.lines_of(puzzle)[name] for name in line_names]
    places = sorted(oracles.open_cells(puzzle))
    for keys in itertools.product("." + puzzle.inks, repeat=len(places)):
        picture = dict(zip(places, keys, strict=True))
        if all(oracles.runs(picture[place] for place in line) == clue for clue, line in lines):
            return True
    return False


def with_typo(rng, puzzle):
    """Lengthen the first block of a random row by one cell."""
    rows = list(puzzle.rows)
    y = rng.choice([y for y, clue in enumerate(rows) if clue])
    (length, key), *other_blocks = rows[y]
    rows[y] = [(length + 1, key), *other_blocks]
    return puzzle.replace(rows=rows)


def lines_with_other_clues(puzzle, other):
    pairs = zip(puzzle.rows + puzzle.columns, other.rows + other.columns, strict=True)
    return [puzzle.line_name(line) for line, (clue, other_clue) in enumerate(pairs) if clue != other_clue]


def test_a_conflict_is_real_and_minimal(rng):
    for width, inks in [(3, "#"), (2, "#r")] * 15:
        mistyped = with_typo(rng, samples.nonogram(rng, width, 3, 0.7, inks))
        outcome = repair(mistyped)
        assert (outcome.verdict, outcome.conflict_is_minimal) == ("none", True)
        assert not can_all_hold(mistyped, outcome.conflict)
        assert all(can_all_hold(mistyped, set(outcome.conflict) - {name}) for name in outcome.conflict)
        assert oracles.all_grids(outcome.puzzle)
        assert all(typo.line in outcome.conflict for typo in outcome.typos)


def test_the_likely_typo_is_the_real_one(rng):
    (cat,) = load(EXAMPLES / "cat.non")
    for _ in range(10):
        assert repair(with_typo(rng, cat)).puzzle == cat


def test_swapped_numbers_are_found():
    typo = repair(Nonogram([[1, 2], [1], [1]], [[3], [1], [], [1]])).typos[0]
    assert (typo.line, typo.before, typo.after) == ("row 1", "1 2", "2 1")


@pytest.mark.parametrize(
    ("row", "typed"),
    [
        ("#.#.........", [11]),
        ("#.##########", [110]),
        ("###########.", [1, 1]),
        ("#rr.........", [[12, "r"]]),
        ("r.rr........", [[12, "r"]]),
        ("rrrrrrrrrrrr", [1, [2, "r"]]),
        ("rrrrrrrrrrrr", [[1, "r"], [2, "r"]]),
    ],
)
def test_a_dropped_or_an_extra_space_is_the_first_guess(row, typed):
    meant = Nonogram.from_picture([row, "############"], colors={"r": "#ff0000"})
    outcome = repair(meant.replace(rows=[typed, [12]], goal=None))
    assert outcome.puzzle == meant


def test_the_guess_nearest_to_the_stored_picture_comes_first():
    mistyped = Nonogram([[2, 1], [5], [3], [1]], [[2], [4], [2], [3], [2]])
    guesses = repair(mistyped).typos
    for guess in guesses:
        assert repair(mistyped.replace(goal=guess.picture)).typos[0] == guess
    retouched = ["##.##", "#####", ".###.", ".#..#"]  # no single correction makes it fit
    assert guesses[0].line != "row 1"
    assert repair(mistyped.replace(goal=retouched)).typos[0].line == "row 1"
    assert repair(mistyped.replace(goal=["....."] * 4)).typos == guesses


@pytest.mark.parametrize("picture", [("#..", ".#.", "..#"), ("..#", ".#.", "#..")])
def test_the_stored_picture_is_kept_among_several_solutions(picture):
    outcome = repair(Nonogram([[11], [1], [1]], [[1], [1], [1]], goal=picture))
    assert (outcome.typos[0].verdict, outcome.typos[0].picture) == ("multiple", picture)
    assert outcome.puzzle.goal == picture


def test_every_guess_has_its_picture_and_a_drawing_is_ranked_before_a_jumble():
    (anchor,) = load(EXAMPLES / "anchor.non")
    mistyped = anchor.replace(columns=[*anchor.columns[:4], [3, 2, 2], *anchor.columns[5:]], goal=None)
    outcome = repair(mistyped)
    line, _, _, verdict = outcome.typos[0]  # programs unpack a typo into four
    assert (line, verdict, outcome.puzzle.columns) == ("column 5", "unique", anchor.columns)
    for typo in outcome.record()["typos"]:
        assert lines_with_other_clues(mistyped, Nonogram.from_picture(typo["picture"])) == [typo["line"]]


def test_a_given_is_a_clue_of_a_conflict():
    outcome = repair(Nonogram([[2], [1]], [[2], [1]], givens=["??", "?#"]).replace(rows=[[2], None]))
    assert (outcome.conflict, outcome.conflict_is_minimal) == (("given r2c2", "row 1", "column 2"), True)
