"""A unique nonogram's grade, and the figures of its difficulty."""

from collections import Counter

import oracles
import pytest
import samples

from gridproof import Nonogram, check, generate


def orientations(puzzle):
    """Yield the puzzles of the picture's eight rotations and mirror images."""
    picture = puzzle.goal
    for _ in range(4):
        picture = picture[::-1]
        yield Nonogram.from_picture(picture, colors=puzzle.colors)
        picture = ["".join(column) for column in zip(*picture, strict=True)]
        yield Nonogram.from_picture(picture, colors=puzzle.colors)


def test_grades_match_their_definition(rng):
    grades = Counter()
    for _ in range(600):
        puzzle = samples.small_nonogram(rng, 7)
        result = check(puzzle, grade=True)
        if result.verdict != "unique":
            assert result.grade is None
            continue
        grades[result.grade] += 1
        assert result.grade == oracles.grade(puzzle)
        cells = "".join(oracles.line_logic(puzzle))
        assert result.difficulty["settled"] == pytest.approx(1 - cells.count("?") / len(cells))
        assert (result.difficulty["probes"] > 0) == (result.grade == "probe")
    assert grades["probe"] > 3


@pytest.mark.parametrize(
    ("grade", "colors"), [("line", 1), ("probe", 1), ("search", 1), ("line", 3), ("probe", 2)]
)
def test_a_generated_puzzle_has_its_grade_in_every_orientation_and_engine(grade, colors):
    puzzle = generate(seed=1, size=(12, 11), grade=grade, colors=colors)
    assert (puzzle.width, puzzle.height, len(puzzle.inks)) == (12, 11, colors)
    assert oracles.grade(puzzle) == grade
    difficulty = check(puzzle, grade=True).difficulty
    for turned in orientations(puzzle):
        for engine in "auto", "sat":
            result = check(turned, grade=True, engine=engine)
            assert (result.verdict, result.grade, result.difficulty) == ("unique", grade, difficulty)


def test_the_figures_of_a_small_puzzle():
    result = check(Nonogram.from_picture(["###", "#..", "#.."]), grade=True)
    assert result.difficulty == {"overlap": True, "rounds": 2, "probes": 0, "settled": 1, "score": 8}


def test_overlap_is_weaker_than_line_logic(rng):
    results = [check(samples.nonogram(rng, 12, 12, 0.55), grade=True) for _ in range(200)]
    assert {result.difficulty["overlap"] for result in results if result.grade == "line"} == {True, False}


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_resume_adds_a_grade_and_ambiguity_that_are_newly_asked_for(cli, tmp_path, name):
    command = ["check", "puzzles/nonograms/anchor.non", "--json", "--output", tmp_path / name, "--resume"]
    (plain,) = cli(*command).records
    (graded,) = cli(*command, "--grade", "--ambiguity").records
    (resumed,) = cli(*command, "--grade", "--ambiguity").records
    assert plain["grade"] is None
    assert (graded["grade"], len(graded["ambiguous"])) == ("probe", 11)
    assert resumed == graded
