"""Lights Out with more states, patterns and buttons; and holes and triangles for both click puzzles."""

import json
from collections import Counter

import oracles
import pytest
import samples
from forging import rejected

from gridproof import (
    LightsOut,
    MudcraftPuzzle,
    PuzzleError,
    check,
    count,
    explain,
    generate,
    load,
    prove,
    render,
    solve,
    verify,
)
from gridproof.formats.native import puzzle_from
from gridproof.kinds.lightsout import modular
from gridproof.models.board import laid_out
from gridproof.models.puzzle import puzzle_id


def scrambled(rng, clicks, **rules):
    solved = LightsOut(start=[], **rules)
    return solved.scrambled(rng.choices(solved.buttons, k=clicks))


@pytest.mark.parametrize("engine", ["native", "cpsat"])
@pytest.mark.parametrize("data", oracles.reference("states"), ids=lambda data: data["name"])
def test_reference(data, engine):
    result = count(puzzle_from(data), engine=engine)
    assert {"clicks": result.clicks, "count": str(result.count)} == data["expect"]


@pytest.mark.parametrize("effort", [3e6, 3])
def test_agrees_with_brute_force_however_often_the_search_starts_again(monkeypatch, rng, effort):
    monkeypatch.setattr(modular, "_QUICK_EFFORT", effort)
    monkeypatch.setattr(modular, "_FIRST_LIST", 1)
    for _ in range(400):
        puzzle = samples.small_lights_out(rng)
        assert sorted(solve(puzzle, all=True).solutions) == sorted(oracles.shortest_lights_out(puzzle))


def test_a_search_that_gives_up_has_true_bounds(monkeypatch, rng):
    puzzles = [scrambled(rng, 60, board="square:8x5", pattern="block", states=k) for k in (3, 4, 6) * 4]
    minima = [solve(puzzle).clicks for puzzle in puzzles]
    monkeypatch.setattr(modular, "_QUICK_EFFORT", 300)
    monkeypatch.setattr(modular, "_MOST_EFFORT_WITHOUT_LIMIT", 1000)
    results = list(map(solve, puzzles))
    assert "undecided" in {result.verdict for result in results}
    for result, minimum in zip(results, minima, strict=True):
        assert (result.clicks or result.lower_bound) <= minimum <= len(result.solutions[0])


def test_a_light_scramble_is_settled_and_certified_whatever_the_nullity(rng, tmp_path):
    puzzle = scrambled(rng, 6, board="square:17x17", pattern="block", states=5)  # 5^33 solutions
    assert prove(puzzle, tmp_path / "proof").clicks == 6
    assert verify(tmp_path / "proof") == "the minimum is 6 clicks"


@pytest.mark.parametrize(
    ("pattern", "board", "cell", "effect"),
    [
        ("plus", "torus:2x3", 1, {1, 2, 3, 5}),
        ("neighbours", "square:3x3", 5, {2, 4, 6, 8}),
        ("block", "square:4x3", 4, {3, 4, 7, 8}),
        ("block", "torus:2x4", 1, {1, 2, 3, 4, 7, 8}),
        ("diagonal", "torus:4x3", 1, {1, 6, 8, 10, 12}),
        ("lines", "square:4x3", 6, {2, 5, 6, 7, 8, 10}),
        ("plus", "triangle:4", 5, {2, 3, 4, 5, 6, 8, 9}),
    ],
)
def test_a_click_moves_each_cell_of_its_pattern_one_state_on(pattern, board, cell, effect):
    position = LightsOut(board=board, pattern=pattern, states=3, start=[]).after([cell])
    assert position == effect


def test_a_witness_can_be_checked_by_hand(rng):
    witnesses = 0
    for _ in range(300):
        puzzle = samples.small_lights_out(rng)
        if witness := check(puzzle).witness:
            ends = [puzzle.after([button]) for button in puzzle.buttons if puzzle.may_click(button)]
            sums = [
                sum(map(end.state_of, witness)) % puzzle.states
                for end in (puzzle.target, puzzle.start, *ends)
            ]
            assert sums[0] not in sums[1:]
            assert len(set(sums[1:])) == 1
            witnesses += max(Counter(witness).values()) > 1
    assert witnesses > 10


def test_every_answer_is_certified(tmp_path, rng):
    arguments = Counter()
    for number in range(200):
        puzzle = samples.small_lights_out(rng)
        result, solutions = (
            prove(puzzle, tmp_path / str(number), count=True),
            oracles.shortest_lights_out(puzzle),
        )
        expected = f"in exactly {len(solutions)} way" if solutions else "there is no solution"
        assert expected in verify(tmp_path / str(number))
        arguments[result.verdict, result.witness is None] += 1
    assert len(arguments) == 4  # unique, multiple, a witness, and the cap


def test_forged_certificates_are_rejected(tmp_path):
    puzzle = LightsOut(board="square:5x2", states=4, pattern="block", start=["21330", "21330"])
    (clicks, _) = prove(puzzle, folder := tmp_path / "minimum", count=True).solutions
    basis = json.loads((folder / "algebra.json").read_text())["null_basis"]
    longer = [cell for cell, n in Counter([*clicks, *basis[-1]]).items() for _ in range(n % 4)]
    claim = {"clicks": len(longer), "count": None, "statement": f"the minimum is {len(longer)} clicks"}
    assert rejected(folder, solution={"solutions": [longer]}, claim=claim) == "claim"
    assert (
        rejected(folder, claim={"count": "5", "statement": "the minimum is 3 clicks, in exactly 5 ways"})
        == "claim"
    )
    doubled = [*basis[:-1], basis[-1] * 2]  # it spans only half, which a test of rank would not see
    for wrong in basis[1:], doubled, [basis[0]] * len(basis), [[1], *basis[1:]], [[], *basis], [[99], *basis]:
        assert rejected(folder, algebra={"null_basis": wrong}) == "basis"
    none = {"claim": "none", "clicks": None, "count": "0", "statement": "there is no solution"}
    assert rejected(folder, solution={"solutions": []}, claim=none) == "claim"
    for algebra in {"uncapped_solution": []}, {"witness": [1, 1]}, {"witness": []}:
        assert rejected(folder, solution={"solutions": []}, claim=none, algebra=algebra) == "argument"


def test_hints_lead_from_any_position(cli):
    puzzle = LightsOut(states=3, start=["012", "012", "020"], holes=[1, 9])
    steps = explain(puzzle).steps
    assert (len(steps), steps[0].before, steps[-1].after) == (9, " 1201202 ", " 0000000 ")
    for progress in steps[4].before.replace(" ", ""), steps[4].before.replace(" ", "~"):
        run = cli("explain", json.dumps(puzzle.data()), "--from", progress, "--hint", "--json")
        assert "5 clicks from here" in run.records[0]["steps"][0]["reason"]


def test_buttons_need_not_be_cells(cli):
    cubes = {"kind": "lightsout", "states": 4, "start": ["123"], "effects": [[1, 2], [2, 3], [1], [3]]}
    assert "click buttons " in cli("solve", json.dumps(cubes), "--replay").out
    assert LightsOut(start=[3], effects=[[1, 3], [1]]).board.size == 3
    assert check(puzzle_from(cubes), answer=[5]).reason == "there is no button 5"


@pytest.mark.parametrize(
    "rules", [{"states": 4, "pattern": "block"}, {"board": "triangle:4", "holes": [5], "states": 3}]
)
def test_a_generated_level_has_its_minimum(rules):
    level = generate("lightsout", seed=1, clicks=7, **rules)
    assert (solve(level, engine="cpsat").clicks, level.states) == (7, rules["states"])


def test_print_shows_states_and_leaves_holes_out(tmp_path):
    render(LightsOut(states=7, start=["06", "54"], holes=[1]), tmp_path / "level.svg")
    text = (tmp_path / "level.svg").read_text()
    assert (text.count("<polygon"), text.count(">6<"), text.count(">1<")) == (6, 1, 0)


def test_each_rule_changes_the_id_and_a_usual_value_does_not():
    plain = LightsOut(board="square:3x3", start=[5])
    assert plain == LightsOut(start=["000", "010", "000"], states=2, pattern="plus", holes=[])
    changes = [
        {},
        {"states": 3},
        {"pattern": "block"},
        {"holes": [1]},
        {"states": 3, "start": ["000", "020", "000"]},
    ]
    assert len({puzzle_id(plain.replace(**change)) for change in changes}) == len(changes)
    assert plain.replace(holes=[1]).replace(holes=[]) == plain


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"states": 11}, "from 2 to 10"),
        ({"states": "3"}, "whole number"),
        ({"start": ["02", "00"]}, "cell 2 is in state 2"),
        ({"start": ["01", "0"]}, "row 2 has 1 cell"),
        ({"start": ["0100"]}, "1 row"),
        ({"start": ["0a", "00"]}, "'a' is none"),
        ({"start": ["0~", "00"]}, "drawn as a hole"),
        ({"holes": [1]}, "cell 1 is a hole"),
        ({"holes": [5]}, "no cell 5"),
        ({"pattern": "knight"}, "one of plus"),
        ({"pattern": "lines", "board": "hex:2"}, "squares"),
        ({"pattern": "lines", "effects": [[1]]}, "effects"),
        ({"effects": [[1]], "forbidden": [2]}, "no button 2"),
        ({"effects": [[1, 1]], "states": 3}, "a cell twice"),
        ({"effects": []}, "a list for each button"),
    ],
)
def test_bad_rules_are_named(keys, cause):
    with pytest.raises(PuzzleError, match=cause):
        puzzle_from({"kind": "lightsout", "board": "square:2x2", "start": [1]} | keys)


def test_a_hole_cuts_a_mudcraft_board():
    puzzle = MudcraftPuzzle(board="square:3x1", holes=[2], start=[1], target=[3])
    assert "part of the board that holds cell 1" in check(puzzle).reason
    assert check(puzzle.replace(start=[]), answer=[2]).reason == "cell 2 may not be clicked"


@pytest.mark.parametrize(
    ("board", "hole"), [("square:5x4", 8), ("hex:3", 10), ("hex:4", 19), ("triangle:5", 8)]
)
def test_a_blank_inside_a_drawing_is_a_hole(rng, board, hole):
    for _ in range(20):
        blank = LightsOut(board=board, start=[])
        holes = {hole, *rng.sample([2, 3, 6], 1)} - set(blank.board.neighbours(hole))
        puzzle = blank.replace(start=set(samples.cells(rng, board)) - holes, holes=holes)
        text = laid_out(puzzle.board, puzzle.marks(puzzle.start))
        assert list(load(text.encode(), format="lightsout")) == [puzzle]
        if not puzzle.board.has_squares:
            (same,) = load(text.encode(), format="mud")
            assert same == MudcraftPuzzle(board=board, holes=holes, target=puzzle.start)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  # .\n# . . #\n  . #\n", {"start": ["0100", "1001", "0010"], "holes": [1, 4, 9, 12]}),
        ("# | . | #\n. | # | .\n", {"start": ["101", "010"]}),
        ("#   .   #\n.   #   .\n", {"start": ["101", "010"]}),
        ("Pattern: heart\nSeed: 123456789\n10\n01\n", {"start": ["10", "01"], "name": "Pattern: heart"}),
        (
            '{"settings": {"numStates": "3"}, "pattern": "lines", "holes": [1], '
            '"levels": [{"grid": [[0, 1], [1, 1]]}]}',
            {"start": ["01", "11"], "states": 3, "pattern": "lines", "holes": [1]},
        ),
        ("~#\n..\n", {"start": ["01", "00"], "holes": [1]}),
        ("#\n..\n#.#\n", {"board": "triangle:3", "start": [1, 4, 6]}),
        ("states 3\npattern lines\n012\n210\n", {"start": ["012", "210"], "states": 3, "pattern": "lines"}),
        ('{"states": 3, "levels": [{"grid": [[0, 2], [1, 1]]}]}', {"start": ["02", "11"], "states": 3}),
    ],
)
def test_drawings_and_packs(text, expected):
    assert list(load(text.encode(), format="lightsout")) == [LightsOut(**expected)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("012\n210\n", "states 3"),
        ("[[0, 2], [1, 1]]", "states"),
        ("01\n10\n\nstates 3\n02\n11\n", "above the first level"),
        ("states 3\nstates 4\n02\n11\n", "stands once"),
        ("101\n010\n~~~\n101\n011\n", "only holes"),
        ('{"grid": [[0, 1], [1, 1]], "holes": [[1, 0], [0, 0]]}', "holes: a cell"),
        ("# . #\n. #\n# . .\n", "a hole is drawn as ~"),
    ],
)
def test_the_states_and_the_holes_are_never_guessed(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        list(load(text.encode(), format="lightsout"))


@pytest.mark.parametrize(
    "text",
    [
        "  1 0\n0 1 1\n0 1\n",
        "3 states\n10\n01\n",
        "holes 1 4\n01\n10\n",
        '{"grid": ["10", "01"], "pattern": "knight"}',
    ],
)
def test_what_may_be_a_rule_and_is_not_read_gets_a_warning(text):
    heard = []
    assert len(list(load(text.encode(), format="lightsout", on_warning=heard.append))) == len(heard) == 1


def test_a_triangle_is_known_by_its_shape():
    assert list(load(b"  #\n . .\n# . #\n")) == [MudcraftPuzzle(board="triangle:3", target=[1, 4, 6])]
