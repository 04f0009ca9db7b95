"""--duplicates finds the puzzles that are the same up to symmetry and colours."""

import itertools
import re

import pytest
import samples

from gridproof import LightsOut, MudcraftPuzzle, Nonogram, run_batch
from gridproof.models.written_boards import as_board


def first_equivalents(puzzles):
    """Return for each puzzle the index, from 1, of the first one that it duplicates, or else its own."""
    results = run_batch("check", puzzles, duplicates=True, jobs=1)
    return [result.duplicate_of["index"] if result.duplicate_of else result.index for result in results]


def least_variant(picture):
    """Return the least clues among a picture's rotations, mirror images and recolourings, without margins."""
    for _ in range(4):
        while len(picture) > 1 and not picture[0].strip("."):  # a blank margin
            picture = picture[1:]
        picture = ["".join(column) for column in zip(*picture[::-1], strict=True)]
    variants = []
    for _ in range(4):
        picture = ["".join(column) for column in zip(*picture[::-1], strict=True)]  # a quarter turn
        for image, inks in itertools.product([picture, picture[::-1]], itertools.permutations("#rg")):
            recolouring = str.maketrans("#rg", "".join(inks))
            rows = [row.translate(recolouring) for row in image]
            puzzle = Nonogram.from_picture(rows, colors=samples.PALETTE)
            variants.append((puzzle.rows, puzzle.columns))
    return min(variants)


def test_duplicates_are_exactly_the_images_and_recolourings(rng):
    pictures = [samples.picture(rng, *rng.choice([(2, 3), (3, 2)]), 0.6, "#rg") for _ in range(200)]
    forms = [least_variant(picture) for picture in pictures]
    puzzles = [Nonogram.from_picture(picture, colors=samples.PALETTE) for picture in pictures]
    assert first_equivalents(puzzles) == [forms.index(form) + 1 for form in forms]

    corner, other_corner, edge = ["#??", "???", "???"], ["??#", "???", "???"], ["???", "#??", "???"]
    with_givens = [samples.rooks(3).replace(givens=givens) for givens in (corner, other_corner, edge)]
    assert first_equivalents(with_givens) == [1, 1, 3]


@pytest.mark.parametrize(
    ("board", "orbits"), [("hex:3", 4), ("triangle:4", 3), ("square:4x4", 3), ("square:4x3", 4)]
)
def test_the_cells_of_a_board_fall_into_their_orbits(board, orbits):
    lone_trees = [MudcraftPuzzle(board=board, target=[cell]) for cell in as_board(board).cells]
    assert len(set(first_equivalents(lone_trees))) == orbits


def test_levels_with_other_rules_are_no_duplicates(cli, collection):
    level = LightsOut(start=["110", "000"])
    others = [
        {"start": ["00", "01", "01"], "board": "square:2x3"},
        {"states": 3},
        {"pattern": "block"},
        {"holes": [6]},
    ]
    puzzles = [level, *(level.replace(**change) for change in others)]
    assert first_equivalents(puzzles) == [1, 1, 3, 4, 5]
    assert re.search(
        r"Duplicates:\n  .* #2 is the same as \S+\n\n", cli("check", collection(puzzles), "--duplicates").out
    )


def test_margins_count_for_nothing_unless_ink_is_given_in_them():
    def framed(givens):
        return Nonogram.from_picture(["....", ".##.", ".#.."], givens=givens)

    bare = Nonogram.from_picture(["##", "#."])
    puzzles = [
        bare,
        framed(["....", "????", "????"]),
        bare.replace(givens=["#?", "??"]),
        framed(["????", "?#??", "????"]),
        framed(["#???", "????", "????"]),
        Nonogram.from_picture(["#.#"]),
        Nonogram.from_picture(["#..#"]),
    ]
    assert first_equivalents(puzzles) == [1, 1, 3, 3, 5, 6, 7]


@pytest.mark.parametrize("results", ["results.jsonl", "results.csv"])
def test_no_duplicates_fails_the_later_source_also_when_resuming(cli, saved, tmp_path, results):
    old = saved("##\n#.\n", "old/z.txt").parent
    new = saved("...\n.##\n..#\n", "new/a.txt").parent

    def check(*arguments):
        run = cli("check", *arguments, "--json", "--output", tmp_path / results, "--resume")
        return run.status, [record["unmet"] for record in run.records]

    assert check(old, new, "--duplicates") == (0, [None, None])
    for _ in range(2):
        assert check(old, new, "--no-duplicates") == (
            1,
            [None, [f"it is the same as {old.as_posix()}/z.txt"]],
        )
    assert check(new, "--no-duplicates") == (0, [None])


def test_no_duplicates_excuses_no_other_fault(cli, collection):
    assert cli("check", collection([samples.rooks(2)]), "--no-duplicates").status == 1
    results = run_batch("check", [samples.rooks(1)] * 2, no_duplicates=True, require="line", jobs=1)
    assert [len(result.unmet) for result in results] == [0, 1]


def test_an_original_without_a_source_is_named_by_its_place():
    _, copy = run_batch("check", [Nonogram([[1]], [[1]])] * 2, no_duplicates=True, jobs=1)
    assert "#1" in copy.unmet[0]
