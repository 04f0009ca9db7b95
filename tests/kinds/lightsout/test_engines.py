import itertools
import json

import oracles
import pytest
import samples
from forging import rejected

from gridproof import LightsOut, PuzzleError, check, count, load, prove, solve, verify
from gridproof.formats.native import puzzle_from
from gridproof.kinds.lightsout import lightest
from gridproof.kinds.lightsout.by_parts import lightest_by_parts
from gridproof.kinds.lightsout.elimination import Elimination, sublattices
from gridproof.system.budget import Budget

A075464 = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224]
A075464 += [245, 276, 231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563]


def all_on(side):
    return LightsOut(board=f"square:{side}x{side}", start=range(1, side * side + 1))


def scrambled(puzzle, clicks):
    on = set()
    for cell in clicks:
        puzzle.click(on, cell)
    return puzzle.replace(start=on ^ puzzle.target)


def small_puzzle(rng):
    board = rng.choice(["square:3x2", "square:5x2", "hex:2", "torus:3x3", samples.graph(rng, 9)])
    puzzle = LightsOut(
        board=board,
        start=samples.cells(rng, board),
        target=samples.cells(rng, board, rng.choice([0, 0.5])),
        forbidden=samples.cells(rng, board, rng.choice([0, 0, 0.2])),
        max_clicks_per_cell=rng.choice([None] * 8 + [0, 2]),
    )
    if rng.random() < 0.5:  # few different effects make a large null space
        effects = [samples.cells(rng, board, 0.3) for _ in range(5)]
        puzzle = puzzle.replace(effects=rng.choices(effects, k=puzzle.board.size))
    return scrambled(puzzle, samples.cells(rng, board)) if rng.random() < 0.6 else puzzle


def shortest(puzzle):
    for size in range(puzzle.board.size + 1):
        if found := [c for c in itertools.combinations(puzzle.board.cells, size) if not puzzle.fault_in(c)]:
            return found
    return []


@pytest.mark.parametrize("engine", ["native", "cpsat"])
def test_agrees_with_brute_force(engine, rng):
    for _ in range(200):
        puzzle = small_puzzle(rng)
        expected, result = shortest(puzzle), count(puzzle, engine=engine)
        assert (result.count, result.clicks) == (len(expected), len(expected[0]) if expected else None)
        assert sorted(solve(puzzle, engine=engine, all=True).solutions) == expected


def test_the_route_for_large_null_spaces_is_exact_on_small_ones(monkeypatch, rng):
    puzzles = [scrambled(all_on(n), rng.sample(range(1, n * n), k)) for n in (9, 16, 19) for k in (3, 30, 70)]
    puzzles += [small_puzzle(rng) for _ in range(100)]
    expected = [solve(puzzle, all=True) for puzzle in puzzles]
    monkeypatch.setattr(lightest, "_QUICK_DIMENSIONS", 0)
    monkeypatch.setattr(lightest, "_CHUNK_RANK", 5)
    for trials, most in (10**6, 40), (100, 40), (100, 0):
        monkeypatch.setattr(lightest, "_MOST_TRIALS", trials)
        monkeypatch.setattr(lightest, "MOST_DIMENSIONS", most)
        for puzzle, truth in zip(puzzles, expected, strict=True):
            result = solve(puzzle, all=True)
            if most == 0 and result.verdict == "undecided":
                assert result.lower_bound <= truth.clicks <= len(result.solutions[0])
            else:
                assert sorted(result.solutions) == sorted(truth.solutions)


@pytest.mark.parametrize(
    "board", ["square:9x9", "square:19x19", "square:23x11", "square:16x16", "torus:12x10"]
)
def test_searching_by_parts_agrees_with_trying_every_sum(rng, board):
    blank, concluded = LightsOut(board=board, start=[]), 0
    basis, cells = Elimination(blank, Budget()).null_basis, blank.board.size
    for _ in range(10):
        offset = rng.getrandbits(cells) & rng.choice([-1, rng.getrandbits(cells)])
        sums = [offset]
        for vector in basis:
            sums += [other ^ vector for other in sums]
        least = min(map(int.bit_count, sums))
        for bound, lightest_so_far in lightest_by_parts(offset, basis, sublattices(blank), Budget(), 2**60):
            if bound > least:
                assert lightest_so_far == {vector for vector in sums if vector.bit_count() == least}
                concluded += 1
    assert concluded == 10


def test_the_route_by_parts_agrees_on_a_board_of_32_dimensions(monkeypatch):
    monkeypatch.setattr(lightest, "MOST_DIMENSIONS", 0)
    assert count(all_on(39)).clicks == 561  # OEIS A075464


@pytest.mark.parametrize("data", oracles.reference("lightsout"), ids=lambda data: data["name"])
def test_reference(data):
    result = count(puzzle_from(data))
    assert {"clicks": result.clicks, "count": str(result.count)} == data["expect"]


def test_published_minima():
    assert [solve(all_on(side)).clicks for side in range(1, 36)] == A075464


def test_none_comes_with_a_witness():
    puzzle = LightsOut(board="square:5x5", start=[1])
    result = check(puzzle)
    assert result.verdict == "none"
    assert 1 in result.witness
    assert all(
        len({cell, *puzzle.board.neighbours(cell)} & set(result.witness)) % 2 == 0 for cell in range(1, 26)
    )


def test_a_huge_null_space_gives_bounds_unless_the_scramble_is_light():
    hard = solve(all_on(79))
    assert hard.verdict == "undecided"
    assert 0 < hard.lower_bound < len(hard.solutions[0])
    clicks = tuple(range(7, 6000, 150))
    easy = check(scrambled(all_on(79), clicks))
    assert (easy.verdict, easy.solutions) == ("unique", (clicks,))


def test_independent_parts_multiply():
    pairs = [[cell + 1 if cell % 2 else cell - 1] for cell in range(1, 401)]
    result = count(LightsOut(board=pairs, start=range(1, 401)))
    assert (result.clicks, result.count) == (200, 2**200)


def test_every_answer_is_certified(tmp_path, rng):
    for number, puzzle in enumerate([all_on(19), all_on(30), *(small_puzzle(rng) for _ in range(80))]):
        clicks = prove(puzzle, tmp_path / str(number)).clicks
        expected = "there is no solution" if clicks is None else f"the minimum is {clicks} click"
        assert verify(tmp_path / str(number)).startswith(expected)


def test_forged_certificates_are_rejected(tmp_path):
    (clicks,) = prove(all_on(4), folder := tmp_path / "minimum").solutions
    basis = json.loads((folder / "algebra.json").read_text())["null_basis"]
    longer = max((sorted(set(clicks) ^ set(vector)) for vector in basis), key=len)
    claim = {"clicks": len(longer), "statement": f"the minimum is {len(longer)} clicks"}
    assert rejected(folder, solution={"solutions": [longer]}, claim=claim) == "claim"
    for wrong in basis[1:], [basis[0]] * 4, [[1], *basis[1:]], [basis[0] * 2, *basis[1:]], [[99]] * 4:
        assert rejected(folder, algebra={"null_basis": wrong}) == "basis"
    prove(LightsOut(board="square:5x5", start=[1]), folder := tmp_path / "none")
    for wrong in [1], [], None:
        assert rejected(folder, algebra={"witness": wrong}) == "argument"


@pytest.mark.parametrize("text", ["#..\n.##\n", "Level 1\n1 0 0\n0 1 1", "1,0,0\r\n0,1,1\r\n\r\n"])
def test_drawings(saved, text):
    (puzzle,) = load(saved(text), format="lightsout")
    assert puzzle.content() == LightsOut(board="square:3x2", start=[1, 5, 6]).content()


def test_a_hexagon_with_a_target(saved):
    (puzzle,) = load(saved(" # .\n. . .\n . .\n\n . .\n. # .\n . .\n"), format="lightsout")
    assert puzzle == LightsOut(board="hex:2", start=[1], target=[4])


def test_flip_game_ids():
    (puzzle,) = load("2x2r:c631,9")
    assert (puzzle.effects, puzzle.start) == (((1, 2), (2, 3), (3, 4), (4,)), {1, 4})
    assert puzzle_from(json.loads(json.dumps(puzzle.data()))) == puzzle
    with pytest.raises(PuzzleError, match="4 hex digits"):
        list(load("2x2:c63,9"))


def test_replay_draws_the_board_after_each_click(cli):
    lines = cli("solve", "##", "--format", "lightsout", "--replay").out.splitlines()
    assert lines[-1].strip() == ". ."
    assert lines[-2].strip().startswith("1: cell")
