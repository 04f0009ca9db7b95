from itertools import product

import pytest
from pysat.solvers import Solver

from gridproof.encoders.cnf import Encoding, at_most, exactly_one
from gridproof.encoders.dimacs import dimacs_lines


def allowed_counts(clauses, variables):
    """Return, for each setting of the variables, how many are true and whether the clauses allow it."""
    with Solver(name="glucose42", bootstrap_with=clauses) as solver:
        settings = product(*([variable, -variable] for variable in variables))
        return {(sum(literal > 0 for literal in setting), solver.solve(setting)) for setting in settings}


def test_exactly_one():
    variables = range(1, 5)
    assert allowed_counts(exactly_one(variables), variables) == {(count, count == 1) for count in range(5)}


@pytest.mark.parametrize("limit", range(5))
def test_at_most(limit):
    encoding = Encoding()
    variables = encoding.new_variables(4)
    counters = [encoding.new_variables(limit) for _ in variables]
    clauses = at_most(limit, variables, counters)
    assert allowed_counts(clauses, variables) == {(count, count <= limit) for count in range(5)}


def test_the_dimacs_header_counts_the_variables_that_a_caller_added():
    encoding = Encoding()
    encoding.new_variables(2)
    assert "".join(dimacs_lines(encoding, lambda: [[1, -5], []])) == "p cnf 5 2\n1 -5 0\n0\n"


class TwoClues(Encoding):
    def __init__(self):
        self.cells = self.new_variables(2)

    def rules(self):
        yield [1, 2]

    def clues(self):
        return {"left": [[1]], "right": [[-2], [-1, -2]]}

    def fact(self, literal):
        return f"lamp {literal}\nis on"


def test_the_formula_is_the_rules_and_then_the_clues_and_the_facts_are_its_legend():
    encoding = TwoClues()
    assert list(encoding.clauses()) == [[1, 2], [1], [-2], [-1, -2]]
    assert list(encoding.legend()) == ["fact 1 lamp 1 is on", "fact 2 lamp 2 is on"]


@pytest.mark.parametrize("fact", [{"a": 1}, None, lambda row, column: "", lambda number: 6])
def test_a_fact_with_another_meaning_gives_no_legend(fact):
    encoding = TwoClues()
    encoding.fact = fact
    assert list(encoding.legend()) == []
