"""One suite for every registered kind and each of its engines: right answers, limits, files and batches."""

import json
import pickle
import time
from io import BytesIO

import pytest
from brute_force import CASES
from hard_puzzles import HARD_PUZZLES
from processes import NeverReturned, call_in_child, spin
from systems import EVERY_SOLVER

from gridproof import check, count, load, run_batch, save, solve
from gridproof.core.kind import BUILT_IN
from gridproof.core.registry import kind_named, kind_of
from gridproof.core.search import Search
from gridproof.models.rules import puzzle_id
from gridproof.system import budget
from gridproof.system.budget import Budget
from gridproof.system.limits import Limits, Stopped


def engines_of(case):
    """Return the engines, by name, for a key of CASES."""
    kind_name = case.partition("/")[0]
    return kind_named(kind_name).engines


def engine_case(case, engine):
    """Return a test's parameter. What `auto` takes for a built-in kind is tested without the kernel too."""
    kind = kind_named(case.partition("/")[0])
    is_the_default = kind.name in BUILT_IN and engine == kind.first_engine("auto")
    return pytest.param(case, engine, marks=[pytest.mark.without_kernel] if is_the_default else [])


every_kind = pytest.mark.parametrize("kind", CASES)
every_engine = pytest.mark.parametrize(
    ("kind", "engine"), [engine_case(kind, engine) for kind in CASES for engine in engines_of(kind)]
)


def test_every_built_in_kind_has_cases():
    assert set(BUILT_IN) <= set(CASES) == set(HARD_PUZZLES)


@every_engine
def test_an_engine_agrees_with_brute_force(kind, engine, rng):
    verdicts_seen = set()
    for _ in range(40):
        puzzle, solutions = CASES[kind](rng)
        verdict = {0: "none", 1: "unique"}.get(len(solutions), "multiple")
        fewest_clicks = len(min(solutions)) if solutions and puzzle.seeks_shortest else None
        verdicts_seen.add(verdict)

        assert sorted(solve(puzzle, all=True, engine=engine).solutions) == sorted(solutions)
        counted = count(puzzle, engine=engine)
        assert (counted.count, counted.verdict) == (len(solutions), verdict)
        checked = check(puzzle, engine=engine)
        assert (checked.verdict, checked.clicks) == (verdict, fewest_clicks)
        assert count(puzzle, engine=engine, max=1).at_least == (2 if verdict == "multiple" else None)
    assert verdicts_seen == {"none", "unique", "multiple"}


@pytest.mark.parametrize("solver", EVERY_SOLVER)
def test_each_solver_agrees_with_brute_force(solver, rng):
    for kind in ["nonogram", "mudcraft", "binairo"] * 8:
        puzzle, solutions = CASES[kind](rng)
        result = count(puzzle, solver=solver)
        assert (result.count, result.engine, result.solver) == (len(solutions), "sat", solver)


def assert_stops_by_itself(engine, puzzle, cpu_seconds=30):
    """Let an engine count the solutions of a hard puzzle, and assert that its time limit stops it.

    The search is called directly, so there is no watchdog to stop it from outside. An engine that ignores its
    budget works on until `call_in_child` gives up on it.
    """

    def cause_of_stop():
        # With processor time as the clock, the search gets equally far on a busy machine and an idle one.
        budget.monotonic = time.process_time
        search = engine(puzzle, Budget(Limits(seconds=0.3)), None)
        try:
            if search.another() is not None:
                search.count()
        except Stopped as stop:
            return stop.cause
        finally:
            search.close()
        return "it finished, so the puzzle is too easy"

    assert call_in_child(cause_of_stop, cpu_seconds) == "time"


@every_engine
def test_an_engine_stops_by_itself_at_its_limit(kind, engine, rng):
    easy_puzzles = (CASES[kind](rng)[0] for _ in range(100))
    # An easy puzzle first loads the engine's libraries, which would otherwise use up the limit.
    assert any(count(puzzle, engine=engine).count for puzzle in easy_puzzles)
    assert_stops_by_itself(engines_of(kind)[engine], HARD_PUZZLES[kind]())


def test_the_check_of_limits_fails_for_an_engine_that_ignores_its_budget():
    class DeafSearch(Search):
        solutions = spin

    with pytest.raises(NeverReturned):
        assert_stops_by_itself(DeafSearch, HARD_PUZZLES["nonogram"](), cpu_seconds=1)


def test_the_check_of_limits_fails_for_an_engine_that_never_interrupts_its_solver():
    def deaf_engine(puzzle, its_budget, solver):
        its_budget.supervise = lambda work, interrupt: work()
        return kind_of(puzzle).engines["sat"](puzzle, its_budget, solver)

    with pytest.raises(NeverReturned):
        assert_stops_by_itself(deaf_engine, HARD_PUZZLES["nonogram"](), cpu_seconds=1)


@every_engine
def test_a_limit_gives_undecided_or_the_truth(kind, engine, rng):
    causes = set()
    for _ in range(10):
        puzzle, solutions = CASES[kind](rng)
        result = count(puzzle, engine=engine, time_limit=1e-9)
        causes.add(result.cause)
        assert result.count == len(solutions) or (result.count, result.verdict) == (None, "undecided")
    assert "time" in causes or engine == "native"  # the kernel may be done before it looks at the clock


@every_kind
def test_a_cross_check_needs_two_engines(kind, rng):
    puzzle, _ = CASES[kind](rng)
    engines = list(engines_of(kind))
    result = count(puzzle, cross_check=True)
    assert result.engine == "+".join(engines[:2])
    assert result.cause == (None if len(engines) > 1 else "engine")


@every_kind
def test_a_puzzle_survives_a_file_and_a_copy(kind, rng):
    for _ in range(10):
        unnamed, _ = CASES[kind](rng)
        puzzle = unnamed.replace(name="One")
        file = BytesIO()
        save(puzzle, file, format="json")
        for copy in *load(file.getvalue()), pickle.loads(pickle.dumps(puzzle)), puzzle.replace():
            assert copy == puzzle
            assert puzzle_id(copy) == puzzle_id(unnamed)


@every_kind
@pytest.mark.usefixtures("on_workers")
def test_batches_answers_and_reports(kind, rng, cli, collection, saved, tmp_path):
    cases = [CASES[kind](rng) for _ in range(12)]
    puzzles = [puzzle for puzzle, _ in cases]
    counts = [result.count for result in run_batch("count", puzzles, jobs=2)]
    assert counts == [len(solutions) for _, solutions in cases]

    output = tmp_path / "out.csv"
    command = ["solve", collection(puzzles), "--output", output, "--resume", "--json"]
    first_run, resumed_run = cli(*command), cli(*command)
    assert resumed_run.records == first_run.records
    assert cli("report", output, tmp_path / "report.html").status == 0

    puzzle, solutions = next(case for case in cases if case[1])
    text = json.dumps(puzzle.data())
    assert len(cli("solve", text).out.splitlines()) > 1
    assert cli("check", text, "--answer", saved(json.dumps(min(solutions)))).status == 0
