"""The census against published tables, and against a plain breadth-first search."""

import numpy as np
import pytest
import samples

from gridproof import LightsOut, MudcraftPuzzle, PuzzleError, Undecided, census, load, solve
from gridproof.models.written_boards import as_board

# How many positions take 0, 1, 2, ... clicks.
MUDCRAFT_19_CELLS = (1, 19, 232, 2101, 15232, 84627, 261383, 158045, 2648)
LIGHTS_OUT_5X5 = (
    1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934, 383670, 82614,
    7350,
)  # fmt: skip
THREE_STATES_3X3 = (
    1, 9, 45, 156, 414, 882, 1554, 2304, 2907, 3139, 2907, 2304, 1554, 882, 414, 156, 45, 9, 1,
)  # fmt: skip


def histogram_by_breadth_first_search(start, successors):
    """Count the positions at each distance. `successors` maps a set of positions to those one click on."""
    histogram = []
    seen = set()
    layer = {start}
    while layer:
        histogram.append(len(layer))
        seen |= layer
        layer = successors(layer) - seen
    return tuple(histogram)


def mudcraft_histogram(solved):
    cells = list(filter(solved.may_click, solved.buttons))

    def successors(positions):
        return {solved.after([cell], position) for position in positions for cell in cells}

    return histogram_by_breadth_first_search(solved.start, successors)


def lights_out_histogram(solved):
    """A position is a tuple of states here, and a click adds the position that it makes of an empty board."""
    buttons = filter(solved.may_click, solved.buttons)
    moves = [[solved.after([button]).state_of(cell) for cell in solved.board.cells] for button in buttons]

    def successors(positions):
        matrix = np.array(list(positions))
        return {tuple(row) for move in moves for row in ((matrix + move) % solved.states).tolist()}

    return histogram_by_breadth_first_search((0,) * solved.board.size, successors)


def test_published_tables():
    assert census("mudcraft").histogram == MUDCRAFT_19_CELLS
    assert census("lightsout").histogram == LIGHTS_OUT_5X5
    assert census("lightsout", board="square:3x3", states=3).histogram == THREE_STATES_3X3
    alien_tiles = census("lightsout", board="square:4x4", states=3, pattern="lines")  # CSPLib, problem 27
    assert len(alien_tiles.histogram) - 1 == 10


def test_lights_out_agrees_with_a_plain_search(rng):
    for _ in range(60):
        sample = samples.small_lights_out(rng)
        cells = sample.board.size - len(sample.holes)
        if cells == 0:
            continue
        rules = {"board": sample.board, "states": sample.states, "pattern": sample.pattern}
        result = census("lightsout", **rules)
        assert result.histogram == lights_out_histogram(LightsOut(start=[], **rules))
        assert sum(result.histogram) + result.impossible == sample.states**cells


@pytest.mark.parametrize("board", ["hex:1", "hex:2", "triangle:4", "torus:4x3", "square:11x1"])
def test_mudcraft_agrees_with_a_plain_search(rng, board):
    for holes in [], rng.sample(as_board(board).cells, as_board(board).size // 4):
        result = census("mudcraft", board=board, holes=holes)
        assert result.histogram == mudcraft_histogram(MudcraftPuzzle(board=board, holes=holes, target=[]))
        assert {solve(level, engine="sat").clicks for level in result.hardest} == {len(result.histogram) - 1}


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


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        ("mudcraft", {"board": "hex:2"}),
        ("lightsout", {"board": "square:4x4"}),
        ("lightsout", {"board": "square:3x2", "states": 3, "holes": [1], "pattern": "lines"}),
    ],
)
def test_all_the_hardest_positions_are_written(cli, tmp_path, kind, rules):
    output = tmp_path / "hardest.jsonl"
    result = census(kind, **rules, output=output)
    assert result == census(kind, **rules)
    written = list(load(output))
    assert len(written) == len(set(written)) == result.histogram[-1]
    assert [puzzle.notes for puzzle in written] == [{"expect": {"clicks": result.most_clicks}}] * len(written)
    assert cli("check", output, "--expect").status == 0


def test_the_format_of_the_output_can_be_named(cli, tmp_path):
    cli("census", "mudcraft", "--board", "hex:2", "--output", tmp_path / "command", "--to", "levels")
    census("mudcraft", board="hex:2", output=tmp_path / "function", format="levels")
    assert (tmp_path / "function").read_bytes() == (tmp_path / "command").read_bytes()
    with pytest.raises(ValueError, match="needs an output"):
        census("mudcraft", board="hex:2", format="levels")


def test_an_output_that_cannot_hold_the_positions_is_refused(cli, tmp_path):
    for name in "hardest.txt2", "hardest.non":
        assert cli("census", "mudcraft", "--board", "hex:2", "--output", tmp_path / name).status == 2
        assert not (tmp_path / name).exists()
