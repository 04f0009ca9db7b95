from gridproof import LightsOut, render


def test_print_shows_states_and_leaves_holes_out(tmp_path):
    render(LightsOut(states=7, start=["06", "54"], holes=[1]), tmp_path / "level.svg")
    text = (tmp_path / "level.svg").read_text("utf-8")
    assert (text.count("<polygon"), text.count(">6<"), text.count(">1<")) == (6, 1, 0)
