def test_replay_draws_the_board_after_each_click(cli):
    lines = cli("solve", "##", "--format", "lightsout", "--replay").out.splitlines()
    assert lines[-1].strip() == ". ."
    assert lines[-2].strip().startswith("1: cell")
