"""The census against published tables, and against a plain breadth-first search."""

import pytest
import samples

from gridproof import LightsOut, MudcraftPuzzle, PuzzleError, Undecided, census, generate, solve
from gridproof.kinds.clicks import generating
from gridproof.models.board import as_board

LIGHTS_OUT = (1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934)
THREE_STATES = (1, 9, 45, 156, 414, 882, 1554, 2304, 2907)


def by_breadth_first(solved):
    layers, seen = [{solved.start}], {solved.start}
    buttons = list(filter(solved.may_click, solved.buttons))
    while found := {solved.after([button], position) for position in layers[-1] for button in buttons} - seen:
        layers.append(found)
        seen |= found
    return tuple(map(len, layers))


def test_published_tables():
    assert census("mudcraft").histogram == (1, 19, 232, 2101, 15232, 84627, 261383, 158045, 2648)
    assert census("lightsout").histogram == (*LIGHTS_OUT, 383670, 82614, 7350)
    assert census("lightsout", board="square:3x3", states=3).histogram == (
        *THREE_STATES,
        3139,
        *THREE_STATES[::-1],
    )
    alien_tiles = census("lightsout", board="square:4x4", states=3, pattern="lines")  # CSPLib, problem 27
    assert len(alien_tiles.histogram) - 1 == 10


def test_lights_out_agrees_with_a_plain_search(rng):
    for _ in range(60):
        sample = samples.small_lights_out(rng)
        rules = {key: getattr(sample, key) for key in ("board", "states", "pattern")}
        if len(sample.holes) < sample.board.size:
            found = census("lightsout", **rules)
            assert found.histogram == by_breadth_first(LightsOut(start=[], **rules))
            assert sum(found.histogram) + found.impossible == sample.states ** (
                sample.board.size - len(sample.holes)
            )


@pytest.mark.parametrize("board", ["hex:1", "hex:2", "triangle:4", "torus:4x3", "square:11x1"])
def test_mudcraft_agrees_with_a_plain_search(rng, board):
    for holes in [], rng.sample(as_board(board).cells, as_board(board).size // 4):
        found = census("mudcraft", board=board, holes=holes)
        assert found.histogram == by_breadth_first(MudcraftPuzzle(board=board, holes=holes, target=[]))
        assert {solve(level, engine="sat").clicks for level in found.hardest} == {len(found.histogram) - 1}


def test_the_command_gives_a_chart_or_json(cli):
    assert "     6  261,383  " + "#" * 50 in cli("census", "mudcraft").out.splitlines()
    (record,) = cli("census", "lightsout", "--board", "square:2x1", "--json").records
    assert (record["histogram"], record["impossible"]) == ([1, 1], "2")
    assert record["hardest"] == [{"kind": "lightsout", "board": "square:2x1", "start": [1, 2]}]


def test_too_many_positions_are_refused():
    for kind, board in ("mudcraft", "hex:4"), ("lightsout", "square:100x100"):
        with pytest.raises(PuzzleError, match="the limit is 2"):
            census(kind, board=board)
    with pytest.raises(Undecided, match="needs 1,536 MB"):
        census("mudcraft", board="square:8x4", memory_limit=1000)


def test_generate_knows_the_most(cli, monkeypatch):
    assert (
        cli("generate", "mudcraft", "--clicks", 9).err == "gridproof: no map takes 9 clicks; the most is 8\n"
    )
    monkeypatch.setattr(generating, "_MOST_TRIALS", -60)  # so the search finds nothing by itself
    assert solve(generate("lightsout", clicks=15, seed=1)).clicks == 15
