"""Each of python-sat's solvers that is offered can be stopped."""

import pytest
import samples
from hard_puzzles import HARD_PUZZLES
from processes import call_in_child, is_stopped_by_ctrl_c

from gridproof import check, count
from gridproof.core.question import SOLVERS


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_stops_at_a_limit_and_at_ctrl_c_and_stays_sound(solver):
    hard = HARD_PUZZLES["nonogram"]()

    def stop_twice_and_count_again():
        assert count(samples.rooks(4), solver=solver).count == 24
        assert check(hard, solver=solver, time_limit=0.25).cause == "time"
        assert is_stopped_by_ctrl_c(lambda: check(hard, solver=solver), cpu_seconds=0.25)
        return count(samples.rooks(4), solver=solver).count

    assert call_in_child(stop_twice_and_count_again) == 24
