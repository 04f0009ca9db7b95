import pytest

from gridproof import generate, solve
from gridproof.kinds.clicks import generating


@pytest.mark.parametrize(
    "rules", [{"states": 4, "pattern": "block"}, {"board": "triangle:4", "holes": [5], "states": 3}]
)
def test_a_generated_level_has_its_minimum(rules):
    level = generate("lightsout", seed=1, clicks=7, **rules)
    assert (solve(level, engine="cpsat").clicks, level.states) == (7, rules["states"])


@pytest.mark.needs_kernel
def test_too_many_clicks_are_refused_with_the_most_that_the_board_takes(cli):
    run = cli("generate", "mudcraft", "--clicks", 9)
    assert run.err == "gridproof: no map takes 9 clicks; the most is 8\n"


def test_the_census_gives_a_puzzle_if_the_random_search_finds_none(monkeypatch):
    monkeypatch.setattr(generating, "_MOST_TRIALS", 0)
    monkeypatch.setattr(generating, "_EXTRA_TRIALS_PER_CLICK", 0)
    assert solve(generate("lightsout", clicks=15, seed=1)).clicks == 15
