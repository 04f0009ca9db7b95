"""The next click that `explain` suggests, from the start or from a player's progress."""

import oracles
import pytest
import samples

from gridproof import LightsOut, Mudcraft, explain


def test_a_click_is_on_a_shortest_path(rng):
    for _ in range(30):
        puzzle = samples.small_mudcraft(rng)
        fewest = oracles.shortest_mudcraft(puzzle)[0]
        assert len(explain(puzzle).steps) == (fewest or 0)
        if fewest:
            (hint,) = explain(puzzle, hint=True).steps
            forest = [cell for cell, mark in enumerate(hint.after, 1) if mark == "#"]
            assert oracles.shortest_mudcraft(puzzle.replace(start=forest))[0] == fewest - 1


def test_it_goes_on_from_a_players_progress():
    assert explain(LightsOut(board="square:3x1", start=[1]), progress=[2, 3]).steps[0].click == 3


@pytest.mark.parametrize(
    "board",
    ["Mudcraft(5, 6, 9, 10, 11, 14, 15)", "5 6 9 10 11 14 15", str(Mudcraft().klik(10))],
    ids=["call", "cells", "drawing"],
)
def test_a_players_map_can_be_written_in_any_form(cli, board):
    run = cli("explain", "Mudcraft(10)", "--from", board, "--json")
    assert [step["click"] for step in run.records[0]["steps"]] == [10]
