import pickle

import pytest

from gridproof import MudcraftPuzzle, Nonogram, Result, check


def test_puzzles_and_results_are_immutable_values():
    coloured = Nonogram.from_picture(["r#"], colors={"r": "#f00"})
    for value in coloured, MudcraftPuzzle(target=[1]), check(coloured):
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value
        assert hash(twin) == hash(value)
        assert value.replace(name="other") != value
        with pytest.raises(AttributeError):
            value.name = "other"
    with pytest.raises(TypeError):
        coloured.colors["g"] = "#0f0"


def test_a_huge_count_can_be_shown():
    assert "1" + "0" * 5000 in repr(Result(count=10**5000))
