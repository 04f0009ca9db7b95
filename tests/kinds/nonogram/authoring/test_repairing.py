"""Repairs of ambiguous or too hard nonograms, held to brute force."""

import itertools

import oracles
import pytest
import samples

from gridproof import Nonogram, check, repair
from gridproof.models.nonogram_rules import rows_of


def needs_no_repair(puzzle, grade):
    """Tell by the oracles whether a puzzle is unique, and no harder than `grade` if that is given."""
    if grade == "line":
        return "?" not in "".join(oracles.line_logic(puzzle))
    if grade == "probe":
        return oracles.grade(puzzle) != "search"
    return len(oracles.all_grids(puzzle)) == 1


def puzzle_that_needs_repair(rng, grade):
    while True:
        picture = samples.picture(rng, 5, 4, 0.35, rng.choice(["#", "#", "#r"]))
        puzzle = Nonogram.from_picture(picture, colors=samples.PALETTE)
        if not needs_no_repair(puzzle, grade):
            return puzzle


def apply_edits(puzzle, edits, givens):
    """Return the puzzle after edits, which map cells to keys. With `givens`, those cells are revealed."""
    picture = list("".join(puzzle.goal))
    revealed = ["?"] * len(picture)
    for cell, key in edits.items():
        picture[cell] = key
        if givens:
            revealed[cell] = key
    return Nonogram.from_picture(
        rows_of("".join(picture), puzzle.width),
        colors=puzzle.colors,
        givens=rows_of("".join(revealed), puzzle.width),
    )


def as_edits(changes, width):
    return {(change.row - 1) * width + change.column - 1: change.after for change in changes}


def all_edits(puzzle, size, givens):
    """Yield every set of so many edits."""
    picture = "".join(puzzle.goal)
    all_keys = "." + puzzle.inks
    for cells in itertools.combinations(range(len(picture)), size):
        choices = [picture[cell] if givens else all_keys.replace(picture[cell], "") for cell in cells]
        for keys in itertools.product(*choices):
            yield dict(zip(cells, keys, strict=True))


@pytest.mark.parametrize("grade", [None, "line", "probe"])
@pytest.mark.parametrize("givens", [False, True])
def test_a_repair_works_and_none_is_smaller(rng, grade, givens):
    for _ in range(25):
        puzzle = puzzle_that_needs_repair(rng, grade)
        outcome = repair(puzzle, grade=grade, givens=givens)
        assert (outcome.verdict, outcome.proved_smallest) == ("unique", True)
        assert outcome.lower_bound == len(outcome.changes)
        versions = [
            apply_edits(puzzle, as_edits(changes, puzzle.width), givens)
            for changes in (outcome.changes, *outcome.alternatives)
        ]
        assert versions[0] == outcome.puzzle
        assert len(set(versions)) == len(versions)
        assert all(needs_no_repair(version, grade) for version in versions)
        for size in range(1, len(outcome.changes)):
            for edits in all_edits(puzzle, size, givens):
                assert not needs_no_repair(apply_edits(puzzle, edits, givens), grade)


def test_a_unique_puzzle_is_left_alone():
    hook = Nonogram.from_picture(["##", "#."], name="hook")
    outcome = repair(hook)
    assert (outcome.puzzle, outcome.changes, outcome.alternatives) == (hook, (), ())
    assert outcome.proved_smallest


def test_a_very_ambiguous_puzzle_is_repaired():
    assert check(repair(samples.rooks(9)).puzzle, engine="sat").verdict == "unique"


def test_a_hard_case_gets_no_false_proof():
    # With eight of the nine rooks revealed the last is forced, and with fewer two can always change places.
    outcome = repair(samples.rooks(9), givens=True)
    assert outcome.lower_bound <= 8 <= len(outcome.changes)
    if outcome.proved_smallest:
        assert len(outcome.changes) == 8


def test_an_exact_repair_reveals_all_rooks_but_one():
    assert len(repair(samples.rooks(5), givens=True, exact=True).changes) == 4


def test_a_time_limit_leaves_the_repair_undecided():
    assert repair(samples.rooks(9), time_limit=1e-9).verdict == "undecided"
