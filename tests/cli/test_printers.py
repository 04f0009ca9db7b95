"""What the questions print for a person to read."""

import samples

from gridproof import Result, Verdict
from gridproof.output.summary import Summary

AMBIGUOUS = "puzzles/nonograms/two-diagonals.non"
HEART = "puzzles/nonograms/heart.non"
IMPOSSIBLE = "puzzles/nonograms/impossible-totals.non"


def test_two_solutions_stand_side_by_side(cli):
    assert sorted(cli("check", AMBIGUOUS).out.splitlines()[1:3]) == ["  #*.*    .*#*", "  .*#*    #*.*"]


def test_many_puzzles_get_a_line_each_and_a_summary(cli):
    *lines, summary = cli("check", HEART, AMBIGUOUS, IMPOSSIBLE).out.splitlines()
    assert [line.split(": ")[1] for line in lines[:3]] == ["unique", "multiple", "none"]
    assert lines[4:7] == [
        "Needing attention:",
        f"  {AMBIGUOUS} (Two diagonals) is ambiguous",
        f"  {IMPOSSIBLE} (Impossible totals) is impossible",
    ]
    assert "Slowest:" not in lines
    assert summary.endswith("1 unique, 1 multiple, 1 none")


def test_the_summary_lists_only_slow_puzzles_as_the_slowest():
    summary = Summary()
    for source, seconds in ("slow", 1.5), ("quick", 0.9), ("slower", 20):
        summary.add(Result(source=source, verdict=Verdict.UNIQUE, seconds=seconds))
    lines = list(summary.lines(23, were_listed=True))
    assert lines[:-1] == ["\nSlowest:", "  slower, 20.000 s", "  slow, 1.500 s"]


def test_a_title_cannot_steer_the_terminal(cli, saved):
    run = cli("check", saved('title "\x1b[2Jx\x07"\nrows\n1\ncolumns\n1\ngoal "0"\n'))
    assert "\\x1b[2Jx" in run.out
    assert "\x1b" not in run.out + run.err


def test_a_long_list_of_problems_says_where_the_rest_is(cli, collection, tmp_path):
    source = collection([samples.rooks(2)] * 23)
    assert "and 3 more; each has its line above" in cli("check", source).out
    assert f"all are in {tmp_path / 'r.jsonl'}" in cli("check", source, "--output", tmp_path / "r.jsonl").out
