"""Blotted blocks, whose length is hidden, and lines without a clue, from the model through every command."""

import itertools
import json
import re
from io import BytesIO

import oracles
import pytest
import samples
from formulas import models_of

from gridproof import (
    Nonogram,
    PuzzleError,
    check,
    count,
    explain,
    load,
    placements,
    prove,
    render,
    repair,
    save,
    verify,
)
from gridproof.encoders import NonogramEncoding
from gridproof.formats.catalogue import WRITABLE
from gridproof.formats.native import puzzle_from
from gridproof.kinds.nonogram import native
from gridproof.models.rules import puzzle_id
from gridproof.system.budget import Budget
from gridproof.verifier.line_logic import Domains

EXAMPLE = Nonogram([["?"], [1, "?"]], [[2], ["?"], [2], [1]])


def cases(rng, number, side=4):
    """Yield small random puzzles, each with its solutions by brute force."""
    for _ in range(number):
        puzzle = samples.small_blotted(rng, side)
        yield puzzle, oracles.all_grids(puzzle)


@pytest.mark.parametrize("engine", ["native", "sat", "cpsat"])
@pytest.mark.parametrize("data", oracles.reference("blotted"), ids=lambda data: data["name"])
def test_reference(data, engine):
    assert str(count(puzzle_from(data), engine=engine).count) == data["expect"]["count"]


def test_the_checker_agrees_with_brute_force(rng):
    for puzzle, solutions in cases(rng, 60, side=2):
        lines = list(map("".join, itertools.product(".#rg?", repeat=puzzle.width)))
        grids = itertools.product(lines, repeat=puzzle.height)
        assert {grid for grid in grids if puzzle.fault_in(grid) is None} == solutions


def test_counts_by_merging_and_ambiguous_cells_agree_with_brute_force(rng, monkeypatch):
    monkeypatch.setattr(native, "_MOST_COUNTED_BY_LISTING", 2)
    for puzzle, solutions in cases(rng, 300):
        assert count(puzzle).count == len(solutions)
        cells = (set(cell) for cell in zip(*map("".join, solutions), strict=True))
        common = "".join(min(cell) if len(cell) == 1 else "?" for cell in cells)
        assert "".join(check(puzzle, ambiguity=True).ambiguous or ()) == common


@pytest.mark.parametrize(("side", "number"), [(6, 300), (80, 4)])  # the longer lines take two words of bits
def test_line_logic_is_complete_in_the_kernel_and_in_the_verifier(rng, side, number):
    for _ in range(number):
        plain = samples.nonogram(rng, side, 3, 0.8, "#r") if side > 6 else samples.small_nonogram(rng, side)
        puzzle = samples.blotted(rng, plain, 0.3, 0.05)
        cells, options = oracles.narrowed(puzzle, oracles.open_cells(puzzle)), Domains(puzzle)
        assert options.is_contradictory() == (cells is None)
        if cells:
            left = [{key for at, key in enumerate(options.keys) if bits >> at & 1} for bits in options.colors]
            assert left == list(cells.values())
            assert native.LineLogic(puzzle, Budget()).picture() == oracles.line_logic(puzzle)
        assert check(puzzle).line_solvable == bool(cells and "?" not in "".join(oracles.line_logic(puzzle)))


def test_the_clauses_have_one_model_for_each_solution(rng):
    for puzzle, solutions in cases(rng, 80, side=3):
        assert sorted(models_of(NonogramEncoding(puzzle))) == sorted(solutions)


@pytest.mark.parametrize("compact", [False, True])
def test_every_count_is_certified(rng, tmp_path, compact):
    evidence = set()
    for number, (puzzle, solutions) in enumerate(cases(rng, 120)):
        folder = tmp_path / str(number)
        assert prove(puzzle, folder, count=True, compact=compact).count == len(solutions)
        assert verify(folder)
        evidence.add(json.loads((folder / "claim.json").read_text())["evidence"])
    assert evidence >= {"sweep", "line logic"}


def test_explanations_and_grades_are_true(rng):
    for puzzle, solutions in cases(rng, 200, side=4):
        explanation = explain(puzzle)
        assert (explanation.verdict == "none") == (not solutions)
        assert all(oracles.fits("".join(grid), "".join(explanation.grid)) for grid in solutions)
        assert not any(step.rule == "complete" and "?" in step.clue for step in explanation.steps)
        if len(solutions) == 1:
            assert check(puzzle, grade=True).grade == oracles.grade(puzzle)


def test_totals_rule_out_only_what_they_can():
    assert (
        check(Nonogram([["?"], [2]], [[1], [1]])).reason
        == "the rows total at least 3 cells, and the columns 2"
    )
    assert check(Nonogram([["?"]], [[1], [1]])).verdict == "unique"


def test_where_two_missing_clues_cross_every_declared_colour_may_stand():
    puzzles = [
        Nonogram([None], [None], colors={key: samples.PALETTE[key] for key in keys})
        for keys in ("", "r", "rg")
    ]
    assert [count(puzzle).count for puzzle in puzzles] == [2, 2, 3]
    assert len(set(map(puzzle_id, puzzles))) == 3
    assert check(puzzles[2].replace(givens=["#"])).verdict == "unique"


def test_a_format_holds_them_or_says_that_it_cannot():
    coloured = Nonogram([[["?", "r"], 1]], [[[1, "r"]], ["?"]], colors={"r": "#cc2222"})
    holders, refusals = {}, set()
    for puzzle, format in itertools.product([EXAMPLE, coloured, Nonogram([None], [[1]])], WRITABLE):
        try:
            save(puzzle, file := BytesIO(), format=format.name)
        except PuzzleError as error:
            refusals.add(str(error).split()[-1])
            continue
        holders.setdefault(puzzle.features()[-1], set()).add(format.name)
        if format.readable:
            assert [twin.content() for twin in load(file.getvalue())] == [puzzle.content()]
    models = {"json", "jsonl", "levels", "cnf", "cpsat", "cpsat-binary"}
    assert holders == {"blotted blocks": {"xml", *models}, "missing clues": models}
    assert refusals == {"blocks", "clues"}  # each refusal ends by naming the feature


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://puzz.link/p?nonogram/4/2/2.21.g.1", EXAMPLE),
        ("pzprv3\nnonogram\n2\n4\n. . 2 -2 2 1\n. -2 . . . .\n1 -2 . . . .\n", EXAMPLE),
        ('{"rows": [null, [1]], "cols": [[2], []]}', Nonogram([None, [1]], [[2], []])),
    ],
)
def test_other_spellings(text, expected):
    assert list(load(text.encode())) == [expected]


@pytest.mark.parametrize("rows", [[[[0, "?"]]], [[["?", "?"]]], [[[0, "#"]]], [[1, None]], ["?"]])
def test_nothing_else_is_taken_for_a_blotted_block_or_a_missing_clue(rows):
    with pytest.raises(PuzzleError, match="row 1"):
        puzzle_from({"kind": "nonogram", "rows": rows, "columns": [[1]]})


def test_repair_keeps_blotted_blocks_and_adds_givens():
    outcome = repair(EXAMPLE)
    assert len(oracles.all_grids(outcome.puzzle)) == 1
    assert outcome.puzzle.without(outcome.added).replace(goal=None) == EXAMPLE


def test_a_printed_puzzle_shows_a_question_mark_and_leaves_out_a_missing_clue():
    render(Nonogram([["?"], None], [[1], []]), file := BytesIO(), format="svg")
    assert re.findall(r"<text[^>]*>(.)", file.getvalue().decode()) == ["?", "1", "0"]


def test_placements_count_every_length_of_a_blotted_block():
    assert placements([2, "?"], 7) == len(oracles.lines_with(((2, "#"), (0, "#")), 7, ".#"))
