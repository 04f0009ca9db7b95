"""Each of python-sat's solvers that is offered can be stopped."""

import pytest
import samples
from hard_puzzles import HARD_PUZZLES
from processes import call_in_child, is_stopped_by_ctrl_c
from pysat.examples.genhard import PHP
from systems import EVERY_SOLVER, needs_windows

from gridproof import check, count
from gridproof.core.sat_solver import LratSolver, SatSolver
from gridproof.system.budget import Budget


@pytest.mark.parametrize("solver", EVERY_SOLVER)
def test_every_solver_stops_at_a_limit_and_at_ctrl_c_and_stays_sound(solver):
    hard = HARD_PUZZLES["nonogram"]()

    def stop_twice_and_count_again():
        assert count(samples.rooks(4), solver=solver).count == 24
        assert check(hard, solver=solver, time_limit=0.25).cause == "time"
        assert is_stopped_by_ctrl_c(lambda: check(hard, solver=solver), cpu_seconds=0.25)
        return count(samples.rooks(4), solver=solver).count

    assert call_in_child(stop_twice_and_count_again) == 24


@pytest.mark.parametrize("name", EVERY_SOLVER)
def test_every_solver_honours_assumptions_and_a_limit_on_conflicts(name):
    solver = SatSolver(4, [[1, 2], [3, 4]], Budget(), name=name)
    assert (solver.solve(assumptions=[-1, 3, -2]), set(solver.core())) == (False, {-1, -2})
    assert (solver.solve_small([-1]), 2 in solver.last_model()) == (True, True)
    pigeons = SatSolver(56, PHP(7).clauses, Budget(), name=name)
    assert (pigeons.solve(conflicts=5), pigeons.solve()) == (None, False)


def test_ctrl_c_among_small_calls_leaves_the_solver_sound():
    def interrupt_and_ask_again():
        solver = SatSolver(2, [[1, 2]], Budget())

        def ask_for_ever():
            while True:
                solver.solve_small([-1, -2])

        return is_stopped_by_ctrl_c(ask_for_ever, cpu_seconds=0.1), solver.solve_small([-1])

    assert call_in_child(interrupt_and_ask_again) == (True, True)


@needs_windows
def test_a_solver_that_the_system_lacks_leaves_the_puzzle_undecided():
    result = count(samples.rooks(2), solver="ergo")
    assert (result.verdict, result.cause) == ("undecided", "engine")


def test_one_process_can_log_any_number_of_proofs():
    clauses = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    for _ in range(600):  # Windows allows 512 streams of the C library
        drat, lrat = SatSolver(2, clauses, Budget(), logs_proof=True), LratSolver(clauses, Budget())
        assert (drat.solve(), lrat.solve()) == (False, False)
        assert drat.proof()[-1] == "0"
        assert any(line.split()[1] == "0" for line in lrat.log())  # the empty clause
