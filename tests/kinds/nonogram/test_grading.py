import itertools
from collections import Counter

import oracles
import pytest
import samples

from gridproof import Nonogram, check, generate


def images(puzzle):
    picture = puzzle.goal
    for step in range(8):
        picture = ["".join(line) for line in zip(*picture, strict=True)] if step % 2 else picture[::-1]
        yield Nonogram.from_picture(picture, colors=puzzle.colors)


def test_grades_match_their_definition(rng):
    seen = Counter()
    for _ in range(600):
        puzzle = samples.small_nonogram(rng, 7)
        result = check(puzzle, grade=True)
        assert result.grade == (oracles.grade(puzzle) if result.verdict == "unique" else None)
        if result.grade:
            cells = "".join(oracles.line_logic(puzzle))
            assert result.difficulty["settled"] == pytest.approx(1 - cells.count("?") / len(cells))
            assert bool(result.difficulty["probes"]) == (result.grade == "probe")
        seen[result.grade] += 1
    assert seen["probe"] > 3


@pytest.mark.parametrize(
    ("grade", "colors"), [("line", 1), ("probe", 1), ("search", 1), ("line", 3), ("probe", 2)]
)
def test_a_generated_puzzle_has_its_grade_in_every_image_and_engine(grade, colors):
    puzzle = generate(seed=1, size=(12, 11), grade=grade, colors=colors)
    assert (puzzle.width, puzzle.height, len(puzzle.inks), oracles.grade(puzzle)) == (12, 11, colors, grade)
    results = [
        check(image, grade=True, engine=engine) for image in images(puzzle) for engine in ("auto", "sat")
    ]
    assert {(r.verdict, r.grade, r.difficulty) for r in results} == {("unique", grade, results[0].difficulty)}


def test_overlap_is_weaker_than_line_logic(rng):
    assert check(Nonogram.from_picture(["###", "#..", "#.."]), grade=True).difficulty == {
        "overlap": True, "rounds": 2, "probes": 0, "settled": 1, "score": 8,
    }  # fmt: skip
    results = (check(samples.nonogram(rng, 12, 12, 0.55), grade=True) for _ in range(200))
    assert {r.difficulty["overlap"] for r in results if r.grade == "line"} == {True, False}


def test_ambiguity_is_exactly_where_the_solutions_differ(rng):
    for _ in range(300):
        puzzle = samples.small_nonogram(rng)
        cells = zip(*map("".join, oracles.all_grids(puzzle)), strict=True)
        expected = "".join(values[0] if len(set(values)) == 1 else "?" for values in cells)
        assert (
            "".join(check(puzzle, ambiguity=True, engine=rng.choice(["auto", "sat"])).ambiguous or ())
            == expected
        )


def test_ambiguity_does_not_list_the_solutions():
    assert check(samples.rooks(25), ambiguity=True).ambiguous == ("?" * 25,) * 25


def test_it_is_drawn_over_the_picture(cli):
    lines = cli("check", "puzzles/nonograms/smile.non", "--ambiguity").out.splitlines()
    assert (lines[2], lines[7]) == ("  . # # . . # # .", "  .?.?#?#?#?#?.?.?")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_resume_supplies_what_is_newly_asked(cli, tmp_path, name):
    command = ["check", "puzzles/nonograms/anchor.non", "--json", "--output", tmp_path / name, "--resume"]
    first, second, third = (
        cli(*command, *more).records[0] for more in itertools.chain([[]], [["--grade", "--ambiguity"]] * 2)
    )
    assert (first["grade"], second["grade"], len(second["ambiguous"]), third) == (None, "probe", 11, second)
