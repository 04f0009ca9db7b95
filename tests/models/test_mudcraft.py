import copy

import pytest

from gridproof import Mudcraft, solve


def test_the_tree_is_drawn():
    tree = Mudcraft().klik(2).klik(2).klik(17).klik(19).klik(18).klik(10)
    assert str(tree) == "  . # .\n . # # .\n. # # # .\n # # # #\n  . # ."
    assert list(tree) == [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18]


def test_repr_is_rising_and_without_repeats():
    assert repr(Mudcraft(18, 2, 13, 2, 16)) == "Mudcraft(2, 13, 16, 18)"
    assert repr(Mudcraft()) == "Mudcraft()"


@pytest.mark.parametrize(
    ("names", "after"),
    [
        (("modder", "mud"), {2}),
        (("bos", "forest"), {1, 2}),
        (("omdraaien", "flip"), {2}),
        (("klik", "click"), {1, 4, 5}),
    ],
)
def test_methods_change_the_map_and_return_it(names, after):
    for name in names:
        game = Mudcraft(1, 2)
        assert getattr(game, name)(1) is game
        assert set(game) == after


def test_neighbours():
    game = Mudcraft()
    assert game.buren(1) == {2, 4, 5}
    assert game.buren(10) == {5, 6, 9, 11, 14, 15}
    assert game.neighbours(16) == {11, 12, 15, 19}


@pytest.mark.parametrize("cell", [0, 20, -1, 1.5, "2", True])
@pytest.mark.parametrize("method", ["__init__", "modder", "bos", "omdraaien", "klik", "buren"])
def test_a_cell_off_the_board_is_refused(method, cell):
    game = Mudcraft(3)
    with pytest.raises(ValueError, match="cell"):
        getattr(game, method)(cell)
    assert game == Mudcraft(3)


def test_a_copied_map_is_independent():
    game = Mudcraft(1)
    copy.copy(game).bos(2)
    assert game == Mudcraft(1)


def test_a_start_is_no_option_of_a_question():
    with pytest.raises(TypeError, match=r"MudcraftPuzzle\(start="):
        solve(Mudcraft(1), start=[2])
