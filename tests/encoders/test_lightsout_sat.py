import pytest
from formulas import models_of
from pysat.formula import CNF
from pysat.solvers import Solver

from gridproof import LightsOut, save
from gridproof.encoders import LightsOutEncoding


def test_a_caller_can_constrain_clicks():
    encoding = LightsOutEncoding(LightsOut(start=["11"], states=3), 2)
    assert sorted(models_of(encoding, [[encoding.click(1)]])) == [(1, 1), (1, 2)]
    assert models_of(encoding, [[encoding.click(2, times=2)]]) == [(2, 2)]
    for button, times in (0, 1), (3, 1), (1, 0), (1, 3):
        with pytest.raises(ValueError, match="no click"):
            encoding.click(button, times)


def test_an_exported_formula_has_the_shortest_solutions_and_names_its_variables(tmp_path):
    save(LightsOut(start=["111"], states=3), tmp_path / "out.cnf")
    formula = CNF(from_file=tmp_path / "out.cnf")
    legend = [tuple(map(int, line.split()[2:])) for line in formula.comments if line.startswith("c click")]
    with Solver(bootstrap_with=formula.clauses) as solver:
        (model,) = solver.enum_models()
    assert [(button, times) for variable, button, times in legend if variable in model] == [(2, 1), (2, 2)]
