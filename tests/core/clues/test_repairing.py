"""`repair` and `generate` for kinds that name their clues, against brute force."""

import json
import pickle

import pytest
from clue_kinds import (
    EMPTY_BOARDS,
    Futoshiki,
    Mines,
    Skyscrapers,
    keeping,
    names_in,
    solutions_of,
    some_clues,
)

from gridproof import PuzzleError, Undecided, generate, load, repair
from gridproof.core.clues.deletion import Deletion
from gridproof.system.limits import out_of_time

each_board = pytest.mark.parametrize("board", EMPTY_BOARDS, ids=lambda board: board.kind)


def clues_of(puzzle):
    """Return the clues in a form that does not depend on their names."""
    return {keeping(puzzle, [name]).replace(name=None) for name in names_in(puzzle)}


def assert_unique_and_needs(puzzle, names):
    assert len(solutions_of(puzzle)) == 1
    assert all(len(solutions_of(puzzle.without({name}))) > 1 for name in names)


def mixed(rng, board):
    """Return a puzzle with clues of two solutions."""
    one, other = some_clues(rng, board, 0.5), some_clues(rng, board, 0.5)
    if isinstance(board, Mines):
        return board.replace(rows=[*one.rows[:1], *other.rows[1:]])
    if isinstance(board, Skyscrapers):
        return board.replace(views=one.views + other.views)
    return board.replace(givens=one.givens[:2], less=other.less)


@each_board
def test_a_conflict_is_real_and_minimal(rng, board):
    impossible = [puzzle for puzzle in (mixed(rng, board) for _ in range(12)) if not solutions_of(puzzle)]
    assert impossible
    for puzzle in impossible:
        outcome = repair(puzzle)
        assert (outcome.verdict, outcome.conflict_is_minimal, outcome.added) == ("none", True, None)
        assert not solutions_of(keeping(puzzle, outcome.conflict))
        assert all(solutions_of(keeping(puzzle, set(outcome.conflict) - {name})) for name in outcome.conflict)


@each_board
def test_added_clues_make_it_unique_and_each_is_needed(rng, board):
    for share in 0, 0.1, 0.2, 0.3, 0.4:
        puzzle = some_clues(rng, board, share).replace(name="Mine")
        outcome = repair(puzzle)
        if outcome.verdict == "multiple":
            assert all(len(solutions_of(puzzle.with_all_clues(s))) > 1 for s in solutions_of(puzzle))
            continue
        assert (outcome.verdict, outcome.puzzle.name, outcome.removed) == ("unique", "Mine", None)
        assert_unique_and_needs(outcome.puzzle, outcome.added)
        assert clues_of(outcome.puzzle.without(set(outcome.added))) == clues_of(puzzle)


@each_board
def test_a_minimal_puzzle_has_no_spare_clue(rng, board):
    outcomes = []
    for share in 0.3, 0.3, 0.5, 0.5, 0.8, 1:
        puzzle = some_clues(rng, board, share)
        outcome = repair(puzzle, minimal=True)
        if outcome.verdict == "unique":
            assert_unique_and_needs(outcome.puzzle, names_in(outcome.puzzle))
            left = clues_of(puzzle.without(set(outcome.removed)))
            assert clues_of(outcome.puzzle.without(set(outcome.added))) == left
            assert solutions_of(outcome.puzzle)[0] in solutions_of(puzzle)
            outcomes.append(outcome)
    assert any(outcome.removed for outcome in outcomes)


def test_the_stored_solution_is_kept():
    solution = solutions_of(Futoshiki(4))[100]
    assert solutions_of(repair(Futoshiki(4).with_stored_solution(solution)).puzzle) == [solution]


def test_a_puzzle_that_no_clues_make_unique_fails(cli):
    twins = next(
        full
        for full in map(Skyscrapers(4).with_all_clues, solutions_of(Skyscrapers(4)))
        if len(solutions_of(full)) > 1
    )
    run = cli("repair", json.dumps(twins.data()), "--json")
    assert (run.status, run.records[0]["verdict"], run.records[0]["puzzle"]) == (1, "multiple", None)
    with pytest.raises(Undecided, match="no solution of the source is unique"):
        generate(twins.kind, source=twins)


def test_a_conflict_that_a_limit_cuts_short_is_real_and_not_called_minimal(monkeypatch):
    def stop(self):
        raise out_of_time(1)

    monkeypatch.setattr(Deletion, "_confirm", stop)
    outcome = repair(Futoshiki(4, [(0, 0, 1), (0, 1, 1), (3, 3, 2)]))
    assert (outcome.conflict, outcome.conflict_is_minimal) == (((0, 0, 1), (0, 1, 1)), False)


def test_a_repair_still_unpacks_into_ten_and_keeps_its_clues_in_a_pickle():
    outcome = repair(Futoshiki(2))
    assert len(outcome) == 10
    assert len(outcome.added) == 1
    assert pickle.loads(pickle.dumps(outcome)).record() == outcome.record()


@pytest.mark.usefixtures("on_workers")
def test_a_collection_is_repaired_on_workers(cli, collection, tmp_path):
    full = Futoshiki(3).with_all_clues(solutions_of(Futoshiki(3))[0])
    source = collection([Futoshiki(3), full, Futoshiki(3, [(0, 0, 1), (0, 1, 1)])])
    run = cli("repair", source, "--minimal", "--jobs", 2, "--json", "--output", tmp_path / "out.jsonl")
    assert run.status == 1
    changed = [(bool(record["added"]), bool(record["removed"])) for record in run.records]
    assert changed == [(True, False), (False, True), (False, False)]
    assert run.records[2]["conflict"] == [[0, 0, 1], [0, 1, 1]]
    for puzzle in list(load(tmp_path / "out.jsonl"))[:2]:
        assert_unique_and_needs(puzzle, names_in(puzzle))
    assert "3 puzzles: 1 none, 2 repaired" in cli("repair", source, "--minimal").out


@each_board
def test_generated_puzzles_differ_are_unique_and_have_no_spare_clue(board):
    puzzles = generate(board.kind, source=board, seed=3, count=4, jobs=1)
    assert len({solutions_of(puzzle)[0] for puzzle in puzzles}) > 1
    for puzzle in puzzles:
        assert_unique_and_needs(puzzle, names_in(puzzle))
    assert generate(board.kind, source=board, seed=3) == puzzles[0]


@pytest.mark.usefixtures("on_workers")
def test_the_command_generates_from_solutions_of_its_source(cli):
    source = Futoshiki(4, [(0, 0, 3), (1, 1, 3)])
    typed = json.dumps(source.data())
    run = cli("generate", source.kind, "--from", typed, "--seed", 1, "--count", 3, "--jobs", 2)
    puzzles = list(map(Futoshiki.from_data, run.records))
    assert puzzles == generate(source.kind, source=source, seed=1, count=3, jobs=1)
    assert all(solutions_of(puzzle)[0] in solutions_of(source) for puzzle in puzzles)
    assert cli("generate", "test-mines", "--from", typed).status == 2


def test_nothing_is_generated_from_an_impossible_source():
    with pytest.raises(PuzzleError, match="no solution"):
        generate("test-futoshiki", source=Futoshiki(2, [(0, 0, 1), (0, 1, 1)]))


def test_a_time_limit_stops_the_tools():
    assert repair(Futoshiki(16), time_limit=0.05).verdict == "undecided"
    with pytest.raises(Undecided) as stop:
        generate("test-futoshiki", source=Futoshiki(16), time_limit=0.05)
    assert stop.value.cause == "time"
