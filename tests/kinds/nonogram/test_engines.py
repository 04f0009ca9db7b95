"""The native and the SAT engine, held to brute force and to published figures."""

import itertools
from functools import cache

import oracles
import pytest
import samples

from gridproof import Nonogram, check, count, solve
from gridproof.formats.native import puzzle_from

ENGINES = ["native", "sat"]


def is_line_solvable(puzzle):
    picture = oracles.line_logic(puzzle)
    return picture is not None and "?" not in "".join(picture)


@pytest.mark.parametrize("engine", ENGINES)
def test_every_answer_agrees_with_brute_force(engine, rng):
    verdicts = set()
    for _ in range(400):
        puzzle = samples.small_nonogram(rng)
        grids = oracles.all_grids(puzzle)
        result = check(puzzle, engine=engine)
        verdicts.add(result.verdict)
        assert result.verdict == {0: "none", 1: "unique"}.get(len(grids), "multiple")
        assert len(set(result.solutions) & grids) == min(len(grids), 2)
        assert result.line_solvable == is_line_solvable(puzzle)
        assert count(puzzle, engine=engine).count == len(grids)
        assert sorted(solve(puzzle, engine=engine, all=True).solutions) == sorted(grids)
    assert verdicts == {"none", "unique", "multiple"}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("width", "height", "unique"), [(2, 2, 14), (3, 3, 384), (3, 4, 3152)])
def test_published_numbers_of_unique_pictures(engine, width, height, unique):  # OEIS A384764
    rows = list(map("".join, itertools.product(".#", repeat=width)))
    puzzles = map(Nonogram.from_picture, itertools.product(rows, repeat=height))
    assert sum(check(puzzle, engine=engine).verdict == "unique" for puzzle in puzzles) == unique


@cache
def puzzles_of_side_4():
    """Return a puzzle for each 4x4 picture up to rotation and reflection, with the number of its images."""
    seen = set()
    puzzles = []
    for picture in itertools.product(map("".join, itertools.product(".#", repeat=4)), repeat=4):
        if picture in seen:
            continue
        images = set()
        for _ in range(4):
            picture = tuple(map("".join, zip(*reversed(picture), strict=True)))  # a quarter turn
            images |= {picture, picture[::-1]}
        seen |= images
        puzzles.append((Nonogram.from_picture(picture).replace(goal=None), len(images)))
    return puzzles


@pytest.mark.parametrize("engine", ENGINES)
def test_published_numbers_of_4x4_pictures(engine):  # OEIS A242876 and A384764
    results = [(check(puzzle, engine=engine), images) for puzzle, images in puzzles_of_side_4()]
    assert sum(images for result, images in results if result.verdict == "unique") == 52_362
    assert sum(images for result, images in results if result.verdict == "multiple") == 2**16 - 52_362
    assert sum(images for result, images in results if result.line_solvable) == 51_234


def test_cpsat_on_the_4x4_pictures_that_line_logic_does_not_solve():
    """CP-SAT takes half a minute for all of them, which benchmarks/small_pictures.py can do."""
    unique = 0
    for puzzle, images in puzzles_of_side_4():
        if not check(puzzle).line_solvable and check(puzzle, engine="cpsat").verdict == "unique":
            unique += images
    assert unique == 52_362 - 51_234


@pytest.mark.parametrize("engine", ENGINES)
def test_colour_reference(engine):
    for data in oracles.reference("colour"):
        assert count(puzzle_from(data), engine=engine).count == int(data["expect"]["count"])


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (Nonogram([[2], [1]], [[1], [1]]), "the rows total 3 cells, and the columns 2"),
        (Nonogram([[1, 1], []], [[1], [1]]), "the clue of row 1 (1 1) needs 3 cells, and the line has 2"),
        (Nonogram([[1], [1], [1]], [[10**9]]), "the clue of column 1"),
        (Nonogram([[2], []], [[2], []]), "line logic breaks down at column 1"),
        (Nonogram([[1]], [[[1, "r"]]], colors={"r": "#f00"}), "1 cell of colour '#', and the columns 0"),
        (Nonogram([[1]], [[1]], colors={"r": "#f00"}, givens=["r"]), "breaks down at row 1"),
    ],
)
def test_none_comes_with_its_reason(engine, puzzle, reason):
    result = check(puzzle, engine=engine)
    assert (result.verdict, result.count, result.solutions) == ("none", 0, ())
    assert reason in result.reason


def test_a_stored_picture_is_never_trusted():
    result = check(Nonogram([[2], [1]], [[2], [1]], goal=["##", ".#"]))
    assert result.solutions == (("##", "#."),)
    assert "column 1" in result.warnings[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stored_picture_changes_no_count_whether_it_fits_or_not(rng, jobs):
    for _ in range(150):
        puzzle = samples.small_nonogram(rng, 7)
        solutions = sorted(oracles.all_grids(puzzle))
        with_any_picture = puzzle.replace(goal=samples.picture(rng, puzzle.width, puzzle.height, 0.4))
        assert sorted(solve(with_any_picture, all=True, jobs=jobs).solutions) == solutions
        if solutions:
            with_a_solution = puzzle.replace(goal=rng.choice(solutions))
            assert sorted(solve(with_a_solution, all=True, jobs=jobs).solutions) == solutions
            assert solve(with_a_solution).solutions == (with_a_solution.goal,)
