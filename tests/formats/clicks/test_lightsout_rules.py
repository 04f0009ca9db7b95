"""Reading drawings, packs of levels and Flip's game IDs."""

import json

import pytest
import samples

from gridproof import LightsOut, MudcraftPuzzle, PuzzleError, load
from gridproof.formats.native import puzzle_from
from gridproof.models.board_text import draw_board


@pytest.mark.parametrize("text", ["#..\n.##\n", "Level 1\n1 0 0\n0 1 1", "1,0,0\r\n0,1,1\r\n\r\n"])
def test_drawings(saved, text):
    (puzzle,) = load(saved(text), format="lightsout")
    assert puzzle.content() == LightsOut(board="square:3x2", start=[1, 5, 6]).content()


def test_a_hexagon_with_a_target(saved):
    (puzzle,) = load(saved(" # .\n. . .\n . .\n\n . .\n. # .\n . .\n"), format="lightsout")
    assert puzzle == LightsOut(board="hex:2", start=[1], target=[4])


def test_flip_game_ids():
    (puzzle,) = load("2x2r:c631,9")
    assert (puzzle.effects, puzzle.start) == (((1, 2), (2, 3), (3, 4), (4,)), {1, 4})
    assert puzzle_from(json.loads(json.dumps(puzzle.data()))) == puzzle
    with pytest.raises(PuzzleError, match="4 hex digits"):
        list(load("2x2:c63,9"))


@pytest.mark.parametrize(
    ("board", "hole"), [("square:5x4", 8), ("hex:3", 10), ("hex:4", 19), ("triangle:5", 8)]
)
def test_a_blank_inside_a_drawing_is_a_hole(rng, board, hole):
    for _ in range(20):
        blank = LightsOut(board=board, start=[])
        holes = {hole, *rng.sample([2, 3, 6], 1)} - set(blank.board.neighbours(hole))
        puzzle = blank.replace(start=set(samples.cells(rng, board)) - holes, holes=holes)
        text = draw_board(puzzle.board, puzzle.marks(puzzle.start))
        assert list(load(text.encode(), format="lightsout")) == [puzzle]
        if not puzzle.board.has_squares:
            (same,) = load(text.encode(), format="mud")
            assert same == MudcraftPuzzle(board=board, holes=holes, target=puzzle.start)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  # .\n# . . #\n  . #\n", {"start": ["0100", "1001", "0010"], "holes": [1, 4, 9, 12]}),
        ("# | . | #\n. | # | .\n", {"start": ["101", "010"]}),
        ("#   .   #\n.   #   .\n", {"start": ["101", "010"]}),
        ("Pattern: heart\nSeed: 123456789\n10\n01\n", {"start": ["10", "01"], "name": "Pattern: heart"}),
        (
            '{"settings": {"numStates": "3"}, "pattern": "lines", "holes": [1], '
            '"levels": [{"grid": [[0, 1], [1, 1]]}]}',
            {"start": ["01", "11"], "states": 3, "pattern": "lines", "holes": [1]},
        ),
        ("~#\n..\n", {"start": ["01", "00"], "holes": [1]}),
        ("#\n..\n#.#\n", {"board": "triangle:3", "start": [1, 4, 6]}),
        ("states 3\npattern lines\n012\n210\n", {"start": ["012", "210"], "states": 3, "pattern": "lines"}),
        ('{"states": 3, "levels": [{"grid": [[0, 2], [1, 1]]}]}', {"start": ["02", "11"], "states": 3}),
    ],
)
def test_drawings_and_packs(text, expected):
    assert list(load(text.encode(), format="lightsout")) == [LightsOut(**expected)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("012\n210\n", "states 3"),
        ("[[0, 2], [1, 1]]", "states"),
        ("01\n10\n\nstates 3\n02\n11\n", "above the first level"),
        ("states 3\nstates 4\n02\n11\n", "stands once"),
        ("101\n010\n~~~\n101\n011\n", "only holes"),
        ('{"grid": [[0, 1], [1, 1]], "holes": [[1, 0], [0, 0]]}', "holes: a cell"),
        ("# . #\n. #\n# . .\n", "a hole is drawn as ~"),
    ],
)
def test_the_states_and_the_holes_are_never_guessed(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        list(load(text.encode(), format="lightsout"))


@pytest.mark.parametrize(
    "text",
    [
        "  1 0\n0 1 1\n0 1\n",
        "3 states\n10\n01\n",
        "holes 1 4\n01\n10\n",
        '{"grid": ["10", "01"], "pattern": "knight"}',
    ],
)
def test_what_may_be_a_rule_and_is_not_read_gets_a_warning(text):
    warnings = []
    assert (
        len(list(load(text.encode(), format="lightsout", on_warning=warnings.append))) == len(warnings) == 1
    )


def test_a_triangle_is_known_by_its_shape():
    assert list(load(b"  #\n . .\n# . #\n")) == [MudcraftPuzzle(board="triangle:3", target=[1, 4, 6])]
