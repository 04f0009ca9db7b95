"""`count --groups` on the command line."""

TREE = "puzzles/mudcraft/christmas-tree.mud"


def test_the_multisets_are_shown_with_their_rules(cli):
    text = cli("count", TREE, "--groups", "--cross-check").out
    assert "{2, 2, 10, 17, 18, 19}: 120 orders" in text
    assert "17 and 19 before 18" in text


def test_the_multisets_are_recorded_when_asked_for_and_survive_resuming(cli, tmp_path):
    command = ["count", TREE, "--output", tmp_path / "results.csv", "--resume", "--json"]
    assert cli(*command).records[0]["groups"] is None
    fresh = cli(*command, "--groups").records[0]
    resumed = cli(*command, "--groups").records[0]
    assert fresh["groups"] == resumed["groups"] == [{"clicks": [2, 2, 10, 17, 18, 19], "orders": "120"}]


def test_a_nonogram_has_no_multisets(cli):
    assert "does nothing" in cli("count", "puzzles/nonograms/rooks.non", "--groups").err
