"""Options that make no sense are refused before any work is done."""

import pytest
import samples

from gridproof import solve


@pytest.mark.parametrize(
    "options", [{"max": 0}, {"engine": "z3"}, {"time_limit": 0}, {"max": 2, "all": True}]
)
def test_bad_options(options):
    with pytest.raises(ValueError, match=r"max|engine|time limit"):
        solve(samples.rooks(2), **options)


@pytest.mark.parametrize("solver", ["kissat404", "lingeling", "z3"])
def test_a_solver_that_cannot_be_stopped_is_refused(cli, solver):
    run = cli("check", "Mudcraft(10)", "--engine", "sat", "--solver", solver)
    assert run.status == 2
    assert "can be stopped" in run.err
