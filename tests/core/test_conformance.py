"""One suite for every registered kind and each of its engines. Brute force is the judge."""

import json
import pickle
from io import BytesIO

import pytest
from brute_force import CASES

from gridproof import check, count, load, run_batch, save, solve
from gridproof.core.kind import BUILT_IN
from gridproof.core.question import SOLVERS
from gridproof.core.registry import kind_named
from gridproof.models.puzzle import puzzle_id

every_kind = pytest.mark.parametrize("kind", CASES)
ENGINES = [(kind, engine) for kind in CASES for engine in kind_named(kind.partition("/")[0]).engines]


def test_every_built_in_kind_has_cases():
    assert set(BUILT_IN) <= set(CASES)


@pytest.mark.parametrize(("kind", "engine"), ENGINES)
def test_an_engine_agrees_with_brute_force(kind, engine, rng):
    verdicts = set()
    for _ in range(40):
        puzzle, solutions = CASES[kind](rng)
        verdict = ("none", "unique", "multiple")[min(2, len(solutions))]
        verdicts.add(verdict)
        assert sorted(solve(puzzle, all=True, engine=engine).solutions) == sorted(solutions)
        counted, checked = count(puzzle, engine=engine), check(puzzle, engine=engine)
        assert (counted.count, counted.verdict, checked.verdict) == (len(solutions), verdict, verdict)
        assert checked.clicks == (len(min(solutions)) if solutions and puzzle.seeks_shortest else None)
        assert count(puzzle, engine=engine, max=1).at_least == (2 if verdict == "multiple" else None)
    assert len(verdicts) == 3


@pytest.mark.parametrize(("kind", "engine"), ENGINES)
def test_a_limit_gives_undecided_or_the_truth(kind, engine, rng):
    causes = set()
    for _ in range(10):
        puzzle, solutions = CASES[kind](rng)
        result = count(puzzle, engine=engine, time_limit=1e-9)
        causes.add(result.cause)
        assert result.count == len(solutions) or (result.count, result.verdict) == (None, "undecided")
    assert "time" in causes or engine == "native"  # the kernel may be done before it looks at the clock


@pytest.mark.parametrize("solver", SOLVERS)
def test_each_solver_agrees_with_brute_force(solver, rng):
    for kind in ["nonogram", "mudcraft", "binairo"] * 8:
        puzzle, solutions = CASES[kind](rng)
        result = count(puzzle, solver=solver)
        assert (result.count, result.engine, result.solver) == (len(solutions), "sat", solver)


@every_kind
def test_a_cross_check_needs_two_engines(kind, rng):
    result, engines = (
        count(CASES[kind](rng)[0], cross_check=True),
        list(kind_named(kind.partition("/")[0]).engines),
    )
    assert (result.engine, result.cause) == ("+".join(engines[:2]), None if engines[1:] else "engine")


@every_kind
def test_a_puzzle_survives_a_file_and_a_copy(kind, rng):
    for _ in range(10):
        puzzle = CASES[kind](rng)[0].replace(name="One")
        save(puzzle, file := BytesIO(), format="json")
        for twin in *load(file.getvalue()), pickle.loads(pickle.dumps(puzzle)), puzzle.replace():
            assert (twin, puzzle_id(twin)) == (puzzle, puzzle_id(puzzle.replace(name=None)))


@every_kind
def test_batches_answers_and_reports(kind, rng, cli, collection, saved, tmp_path, monkeypatch):
    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
    puzzles, solutions = zip(*(CASES[kind](rng) for _ in range(12)), strict=True)
    assert [result.count for result in run_batch("count", puzzles, jobs=2)] == list(map(len, solutions))
    command = ["solve", collection(puzzles), "--output", output := tmp_path / "out.csv", "--resume", "--json"]
    assert cli(*command).records == cli(*command).records
    assert cli("report", output, tmp_path / "report.html").status == 0
    puzzle, (solution, *_) = next((p, found) for p, found in zip(puzzles, solutions, strict=True) if found)
    assert len(cli("solve", json.dumps(puzzle.data())).out.splitlines()) > 1
    assert cli("check", json.dumps(puzzle.data()), "--answer", saved(json.dumps(solution))).status == 0
