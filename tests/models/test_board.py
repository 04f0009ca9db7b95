import pickle

import pytest

from gridproof.models.board_text import draw_counts
from gridproof.models.positions import board_of_rows
from gridproof.models.written_boards import as_board


def test_named_boards_have_their_cells_and_neighbours():
    assert [as_board(f"hex:{n}").size for n in range(1, 7)] == [1, 7, 19, 37, 61, 91]
    assert as_board("square:3x2").neighbour_lists == ((2, 4), (1, 3, 5), (2, 6), (1, 5), (2, 4, 6), (3, 5))
    assert as_board("torus:4x3").neighbours(1) == (2, 4, 5, 9)
    assert as_board("torus:2x1").neighbour_lists == ((2,), (1,))


def test_a_hole_keeps_its_number_and_touches_nothing():
    whole = as_board([[2], [1, 3], [2]])
    board = whole.with_holes([2])
    assert board.neighbour_lists == ((), (), ())
    assert board.as_json == whole.neighbour_lists
    assert board.with_holes([3]).neighbour_lists == ((2,), (1,), ())
    assert board.with_holes([]) == whole


def test_a_board_is_an_immutable_value():
    board = as_board("hex:2").with_holes([4])
    twin = pickle.loads(pickle.dumps(board))
    assert twin == board != as_board("hex:2")
    assert hash(twin) == hash(board)
    with pytest.raises(AttributeError):
        board.name = "hex:3"


def test_parts_are_the_connected_components():
    assert as_board("square:3x2").components([6, 4, 3, 1]) == [[1, 4], [3, 6]]


@pytest.mark.parametrize(
    ("lengths", "name"), [([3, 3], "square:3x2"), ([2, 3, 2], "hex:2"), ([1, 2, 3], "triangle:3")]
)
def test_the_lengths_of_the_rows_give_the_board(lengths, name):
    assert board_of_rows(lengths) == as_board(name)
    assert board_of_rows([*lengths, 9]) is None


def test_a_tally_shows_counts_and_leaves_holes_blank():
    board = as_board("hex:2").with_holes([4])
    assert draw_counts(board, [1, 3, 3, *[7] * 12]).splitlines() == [" 1 .", "2   .", " . +"]
