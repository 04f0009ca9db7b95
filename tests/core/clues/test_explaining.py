"""`explain` for kinds that name their clues, against brute force."""

import json
import re
from itertools import combinations, product

import kinds
import pytest
from clue_kinds import (
    EMPTY_BOARDS,
    Futoshiki,
    FutoshikiEncoding,
    LeanMines,
    Mines,
    MinesEncoding,
    keeping,
    names_in,
    solutions_of,
    some_clues,
)
from pysat.solvers import Solver

from gridproof import Kind, PuzzleError, explain, generate
from gridproof.core.outcomes import Explanation
from gridproof.output.explanations import explanation_lines

each_board = pytest.mark.parametrize("board", EMPTY_BOARDS[:3], ids=lambda board: board.kind)
SMALL = Futoshiki(3, [(0, 0, 1), (1, 1, 3)])  # its solution is 123/231/312


def is_true(fact, solution):
    row, column, value = re.search(r"r(\d)c(\d) (?:=|is) (\w+)", fact).groups()
    cell = solution[int(row) - 1][int(column) - 1]
    return (str(cell) == {"a": "*", "safe": "."}.get(value, value)) != fact.startswith("not")


class Oracle:
    """Says by brute force what clues and facts force. A set of grids is an integer with a bit for each."""

    def __init__(self, puzzle):
        self.grids = solutions_of(keeping(puzzle, []))
        self.clues = {}
        for name in names_in(puzzle):
            alone = keeping(puzzle, [name])
            self.clues[name] = sum(1 << k for k, grid in enumerate(self.grids) if not alone.fault_in(grid))

    def fact(self, fact):
        return sum(1 << k for k, grid in enumerate(self.grids) if is_true(fact, grid))

    def forces(self, items, target):
        others = (1 << len(self.grids)) - 1 & ~target
        for item in items:
            others &= item
        return not others


def assert_sound(puzzle, steps, known=()):
    """Check that each step is forced by just what it cites, and that each elimination is used."""
    oracle = Oracle(puzzle)
    known = list(known)
    for number, step in enumerate(steps):
        assert set(step.facts) <= set(known)
        assert step.fact not in known
        items = [oracle.clues[name] for name in step.clues] + list(map(oracle.fact, step.facts))
        target = oracle.fact(step.fact)
        assert oracle.forces(items, target)
        assert not any(oracle.forces(items[:k] + items[k + 1 :], target) for k in range(len(items)))
        assert step.rule == "value" or any(step.fact in later.facts for later in steps[number:])
        known.append(step.fact)


@each_board
def test_a_unique_puzzle_is_solved_by_minimal_steps_with_the_easiest_first(board):
    for puzzle in generate(board.kind, source=board, seed=1, count=2, jobs=1):
        explanation = explain(puzzle)
        steps = explanation.steps
        assert (explanation.verdict, [explanation.grid]) == ("solved", solutions_of(puzzle))
        assert_sound(puzzle, steps)
        (hint,) = explain(puzzle, hint=True).steps
        assert (hint.fact, hint.clues) == (steps[0].fact, steps[0].clues)

        oracle = Oracle(puzzle)
        items = list(oracle.clues.values())
        values = [step for step in steps if step.rule == "value"]
        shown = puzzle.numbers() if isinstance(puzzle, Mines) else getattr(puzzle, "givens", ())
        assert len(values) + len(shown) == sum(map(len, explanation.grid))
        for number, step in enumerate(values[:6]):
            targets = [oracle.fact(later.fact) for later in values[number:]]
            for fewer in combinations(items, len(step.clues) + len(step.facts) - 1):
                assert not any(oracle.forces(fewer, target) for target in targets)
            items.append(targets[0])


@each_board
def test_an_ambiguous_puzzle_is_explained_as_far_as_is_forced(rng, board):
    puzzles = [some_clues(rng, board, share) for share in (0, 0.1, 0.15, 0.2, 0.25, 0.3)]
    for puzzle in puzzles:
        solutions = solutions_of(puzzle)
        explanation = explain(puzzle)
        assert explanation.verdict == ("multiple" if len(solutions) > 1 else "solved")
        assert_sound(puzzle, explanation.steps)
        for y, row in enumerate(explanation.grid):
            for x, cell in enumerate(row):
                values = {solution[y][x] for solution in solutions}
                assert {cell} == values if len(values) == 1 else cell in ("?", None)


def test_a_step_cites_an_earlier_fact_in_place_of_a_clue():
    board = EMPTY_BOARDS[2]
    for puzzle in generate(board.kind, source=board, seed=1, count=6, jobs=1):
        oracle = Oracle(puzzle)
        earlier = []
        for step in explain(puzzle).steps:
            items = [oracle.clues[name] for name in step.clues] + list(map(oracle.fact, step.facts))
            target = oracle.fact(step.fact)
            for k, fact in product(range(len(step.clues)), earlier):
                assert len(step.clues) == 1 or not oracle.forces([*items[:k], fact, *items[k + 1 :]], target)
            earlier.append(target)


def test_a_step_shows_its_fact_at_the_prompt():
    (step,) = explain(SMALL, hint=True).steps
    assert f"fact={step.fact!r}" in repr(step)


def test_a_long_step_is_broken_up_by_what_a_cell_is_not():
    givens = [(0, 0, 6), (0, 1, 1), (0, 2, 4), (0, 3, 2), (4, 0, 4), (4, 3, 3), (5, 2, 1)]
    less = [(1, 1, 2, 1), (1, 3, 2, 3), (1, 5, 2, 5), (3, 2, 3, 3), (3, 4, 2, 4), (4, 0, 5, 0), (5, 3, 5, 4)]
    puzzle = Futoshiki(6, givens, less)
    encoding = FutoshikiEncoding(puzzle)
    literals = {encoding.fact(variable): variable for variable in encoding.cells}
    literals |= {f"not ({fact})": -variable for fact, variable in literals.items()}

    def forces(items, fact):  # there are too many Latin squares for brute force
        clauses = [*encoding.rules(), [-literals[fact]], *(clause for item in items for clause in item)]
        with Solver(bootstrap_with=clauses) as solver:
            return not solver.solve()

    steps = explain(puzzle).steps
    eliminations = [step.fact for step in steps if step.rule == "elimination"]
    users = [step for step in steps if set(eliminations) & set(step.facts)]
    assert eliminations
    assert set(eliminations) <= {fact for step in users for fact in step.facts}
    for step in users + [step for step in steps if step.fact in eliminations]:
        items = [encoding.clues()[name] for name in step.clues] + [[[literals[fact]]] for fact in step.facts]
        assert forces(items, step.fact)
        assert not any(forces(items[:k] + items[k + 1 :], step.fact) for k in range(len(items)))


def test_a_clue_of_one_literal_is_no_given_if_the_drawing_does_not_show_it():
    (step,) = explain(LeanMines(["1?"])).steps
    assert (step.fact, step.clues) == ("r1c2 is a mine", ("0,0",))


@each_board
def test_steps_are_minimal_without_the_exact_search(board, monkeypatch):
    monkeypatch.setattr("gridproof.core.clues.supports._FIRST_EFFORT", -(10**9))
    puzzle = generate(board.kind, source=board, seed=1)
    explanation = explain(puzzle)
    assert [explanation.grid] == solutions_of(puzzle)
    assert_sound(puzzle, explanation.steps)


@pytest.mark.parametrize("typed", ["12?/???/???", "1 2 ./. . ./. . .", "[[1,2,0],[null,0,0],[0,0,0]]"])
def test_a_hint_goes_on_from_a_player_s_grid(cli, typed):
    run = cli("explain", json.dumps(SMALL.data()), "--from", typed, "--hint", "--json")
    (step,) = run.records[0]["steps"]
    assert (run.status, step["fact"]) == (0, "r2c3 = 1")
    assert run.records[0]["grid"] == [[1, 2, None], [None, 3, 1], [None] * 3]


def test_a_player_s_cells_are_facts_and_choose_among_solutions():
    explanation = explain(Futoshiki(3), progress=["2??", "?1?", "???"])
    assert (explanation.verdict, explanation.grid) == ("solved", ((2, 3, 1), (3, 1, 2), (1, 2, 3)))
    assert_sound(Futoshiki(3), explanation.steps, known=["r1c1 = 2", "r2c2 = 1"])
    assert explain(Mines(["1?", "??"]), progress=["?*", "??"]).grid == (".*", "..")


@pytest.mark.parametrize(("rows", "mistake"), [("12?/1?3/???", (2, 1)), ("??7/???/???", (1, 3))])
def test_a_player_s_first_mistake_is_named(rows, mistake):
    explanation = explain(SMALL, progress=rows.split("/"))
    assert (explanation.verdict, explanation.mistake, explanation.steps) == ("wrong", mistake, ())


def test_a_single_row_can_be_typed(cli):
    run = cli("explain", json.dumps(Futoshiki(2).data()), "--from", "2?1?", "--json")
    assert run.records[0]["grid"] == [[2, 1], [1, 2]]


def test_a_player_s_grid_of_another_shape_is_refused():
    with pytest.raises(PuzzleError, match="shape"):
        explain(SMALL, progress=["12??", "??", "???"])


def test_an_impossible_puzzle_has_no_steps():
    explanation = explain(Futoshiki(3, [(0, 0, 1), (0, 1, 1)]))
    assert (explanation.verdict, explanation.steps) == ("none", ())


def test_a_solution_that_is_no_grid_is_explained_without_one():
    class Listed(Futoshiki):
        kind = "test-listed"

        def fault_in(self, answer):
            return super().fault_in(
                [[answer[0] // 10 ** (3 * y + x) % 10 for x in range(3)] for y in range(3)]
            )

    class ListedEncoding(FutoshikiEncoding):
        def decode(self, model):
            return [
                sum(d * 10 ** (3 * y + x) for (y, x, d), variable in self.has.items() if variable in model)
            ]

    Kind(Listed, sat=ListedEncoding)
    puzzle = Listed(3, SMALL.givens)
    assert [step.fact for step in explain(puzzle).steps] == [step.fact for step in explain(SMALL).steps]
    assert explain(puzzle, hint=True).grid is None
    with pytest.raises(PuzzleError, match="a player's grid"):
        explain(puzzle, progress=["???"] * 3)


def test_rows_within_the_parts_of_a_solution_are_read_cell_by_cell():
    class Halves(Mines):
        kind = "test-halves"

        def fault_in(self, answer):
            return super().fault_in([*answer[0], *answer[1]])

    class HalvesEncoding(MinesEncoding):
        def decode(self, model):
            rows = super().decode(model)
            return rows[:1], rows[1:]

    Kind(Halves, sat=HalvesEncoding)
    explanation = explain(Halves(["1??", "???"]), progress=[["?*?"], ["???"]])
    assert explanation.grid == ((".*?",), ("..?",))


def test_a_word_can_be_one_cell():
    names = ["Ann", "Bertie", "Cleo"]

    class Named(Futoshiki):
        kind = "test-named"

        def fault_in(self, answer):
            digits = [names.index(name) + 1 for name in answer]
            return super().fault_in([digits[:3], digits[3:6], digits[6:]])

    class NamedEncoding(FutoshikiEncoding):
        def decode(self, model):
            return [names[digit - 1] for row in super().decode(model) for digit in row]

    Kind(Named, sat=NamedEncoding)
    explanation = explain(Named(3), progress=["Ann", "Cleo", *"???????"])
    assert explanation.grid == ("Ann", "Cleo", "Bertie", *"??????")


def test_a_flat_solution_stays_on_one_line_while_all_of_it_is_open():
    explanation = Explanation("multiple", "stuck", grid=(None, None, None))
    assert list(explanation_lines(SMALL, explanation, hint=False, color=False))[1:] == ["  ? ? ?"]


def test_the_steps_are_printed_with_the_grid(cli):
    run = cli("explain", json.dumps(kinds.Binairo(["00??", "????", "????", "????"]).data()))
    assert run.status == 1
    assert run.out.splitlines()[0] == "1. r1c3 = 1: it follows from the clues r1c1 and r1c2"
    assert run.out.splitlines()[-4] == "  0011"
