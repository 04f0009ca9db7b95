"""The example packages: their rules, their clues, and what the first release of Binairo has stored."""

import ast

import pytest
from kinds import Binairo, Sudoku
from oracles import ROOT

import gridproof
import gridproof.encoders
from gridproof import PuzzleError, count, solve, verify
from gridproof.core.registry import kind_of

EMPTY_BOARDS = [Binairo(["?" * 6] * 6), *(Sudoku(["." * side] * side) for side in (4, 6, 9))]


@pytest.mark.parametrize(("side", "grids"), [(2, 2), (4, 72), (6, 4140)])
def test_binairo_has_its_published_counts(side, grids):
    assert count(Binairo(["?" * side] * side)).count == grids


def test_sudoku_has_its_published_count():
    assert count(Sudoku(["...."] * 4)).count == 288


def test_a_box_of_a_6x6_sudoku_is_two_cells_high_and_three_wide():
    assert solve(Sudoku(["1.....", "..1...", *["......"] * 4])).verdict == "none"
    assert solve(Sudoku(["1.....", "......", ".1....", *["......"] * 3])).verdict == "solved"


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (["1234", "3412", "2143", "4321"], None),
        (["1234", "2143", "3412", "4321"], "box 1"),
        (["1234", "3412", "2143", "2143"], "column 1"),
        (["1134", "3412", "2143", "4321"], "row 1"),
        (["2143", "3412", "1234", "4321"], "r1c1"),
        (["1234", "3412", "2143", "4325"], "not a square"),
    ],
)
def test_the_checker_of_sudoku(answer, fault):
    found = Sudoku(["1...", "....", "....", "...."]).fault_in(answer)
    assert fault in found if fault else found is None


@pytest.mark.parametrize("givens", ["....", ["..."] * 3, ["5..."] * 4, ["....", "....", "....", "..."]])
def test_a_bad_sudoku_is_refused(givens):
    with pytest.raises(PuzzleError):
        Sudoku(givens)


@pytest.mark.parametrize("empty", EMPTY_BOARDS, ids=lambda puzzle: f"{puzzle.kind}-{puzzle.side}")
def test_the_model_and_the_encoder_agree_on_the_clues(empty, rng):
    encode = kind_of(empty).sat
    (solution,) = solve(empty).solutions
    full = empty.with_all_clues(solution)
    encoding = encode(full)
    clues = encoding.clues()
    assert {encoding.fact(literal) for [[literal]] in clues.values()} == {
        f"r{y}c{x} = {cell}" for y, row in enumerate(full.drawing(), 1) for x, cell in enumerate(row, 1)
    }
    dropped = rng.sample(list(clues), 7)
    assert encode(full.without(dropped)).clues() == {name: clues[name] for name in clues.keys() - dropped}
    assert full.without(clues) == empty
    assert list(encoding.rules()) == list(encoding.rules()) == list(encode(empty).clauses())


@pytest.mark.parametrize("name", ["full", "compact"])
def test_a_certificate_of_the_first_binairo_still_verifies(name):
    assert "exactly 3 solutions" in verify(ROOT / "tests" / "data" / "binairo-1.0" / name)


@pytest.mark.parametrize("name", ["binairo", "sudoku"])
def test_an_example_is_short_and_uses_public_names_only(name):
    text = (ROOT / "examples" / name / f"{name}.py").read_text()
    assert len(text.splitlines()) < 130
    ours = [
        node for node in ast.walk(ast.parse(text)) if "gridproof" in (getattr(node, "module", None) or "")
    ]
    public = {"gridproof": gridproof.__all__, "gridproof.encoders": gridproof.encoders.__all__}
    assert ours
    assert all(alias.name in public[node.module] for node in ours for alias in node.names)
