"""The rules that a puzzle can have: more states, patterns, buttons of its own, and holes."""

import json

import pytest

from gridproof import LightsOut, MudcraftPuzzle, PuzzleError, check
from gridproof.formats.native import puzzle_from
from gridproof.models.rules import puzzle_id


@pytest.mark.parametrize(
    ("pattern", "board", "cell", "effect"),
    [
        ("plus", "torus:2x3", 1, {1, 2, 3, 5}),
        ("neighbours", "square:3x3", 5, {2, 4, 6, 8}),
        ("block", "square:4x3", 4, {3, 4, 7, 8}),
        ("block", "torus:2x4", 1, {1, 2, 3, 4, 7, 8}),
        ("diagonal", "torus:4x3", 1, {1, 6, 8, 10, 12}),
        ("lines", "square:4x3", 6, {2, 5, 6, 7, 8, 10}),
        ("plus", "triangle:4", 5, {2, 3, 4, 5, 6, 8, 9}),
    ],
)
def test_a_click_moves_each_cell_of_its_pattern_one_state_on(pattern, board, cell, effect):
    position = LightsOut(board=board, pattern=pattern, states=3, start=[]).after([cell])
    assert position == effect


def test_buttons_need_not_be_cells(cli):
    cubes = {"kind": "lightsout", "states": 4, "start": ["123"], "effects": [[1, 2], [2, 3], [1], [3]]}
    assert "click buttons " in cli("solve", json.dumps(cubes), "--replay").out
    assert LightsOut(start=[3], effects=[[1, 3], [1]]).board.size == 3
    assert check(puzzle_from(cubes), answer=[5]).reason == "there is no button 5"


def test_each_rule_changes_the_id_and_a_usual_value_does_not():
    plain = LightsOut(board="square:3x3", start=[5])
    assert plain == LightsOut(start=["000", "010", "000"], states=2, pattern="plus", holes=[])
    changes = [
        {},
        {"states": 3},
        {"pattern": "block"},
        {"holes": [1]},
        {"states": 3, "start": ["000", "020", "000"]},
    ]
    assert len({puzzle_id(plain.replace(**change)) for change in changes}) == len(changes)
    assert plain.replace(holes=[1]).replace(holes=[]) == plain


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"states": 11}, "from 2 to 10"),
        ({"states": "3"}, "whole number"),
        ({"start": ["02", "00"]}, "cell 2 is in state 2"),
        ({"start": ["01", "0"]}, "row 2 has 1 cell"),
        ({"start": ["0100"]}, "1 row"),
        ({"start": ["0a", "00"]}, "'a' is none"),
        ({"start": ["0~", "00"]}, "drawn as a hole"),
        ({"holes": [1]}, "cell 1 is a hole"),
        ({"holes": [5]}, "no cell 5"),
        ({"pattern": "knight"}, "one of plus"),
        ({"pattern": "lines", "board": "hex:2"}, "squares"),
        ({"pattern": "lines", "effects": [[1]]}, "effects"),
        ({"effects": [[1]], "forbidden": [2]}, "no button 2"),
        ({"effects": [[1, 1]], "states": 3}, "a cell twice"),
        ({"effects": []}, "a list for each button"),
    ],
)
def test_bad_rules_are_named(keys, cause):
    with pytest.raises(PuzzleError, match=cause):
        puzzle_from({"kind": "lightsout", "board": "square:2x2", "start": [1]} | keys)


def test_a_hole_cuts_a_mudcraft_board():
    puzzle = MudcraftPuzzle(board="square:3x1", holes=[2], start=[1], target=[3])
    assert "part of the board that holds cell 1" in check(puzzle).reason
    assert check(puzzle.replace(start=[]), answer=[2]).reason == "cell 2 may not be clicked"
