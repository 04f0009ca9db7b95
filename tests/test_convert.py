import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

from gridproof import load

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.parametrize("name", ["all.json", "all.jsonl"])
def test_native_files_hold_every_puzzle_whole(cli, name):
    assert cli("convert", "puzzles", name).status == 0
    assert list(load(name)) == list(load("puzzles"))


def legend_and_models(path, word):
    formula = CNF(from_file=path)
    legend = [line.split()[2:] for line in formula.comments if line.startswith(f"c {word} ")]
    with Solver(name="glucose42", bootstrap_with=formula) as solver:
        return [
            [tuple(rest) for variable, *rest in legend if int(variable) in model]
            for model in solver.enum_models()
        ]


def test_a_cnf_maps_its_variables_to_cells(cli):
    cli("convert", '{"kind": "nonogram", "rows": [[], [1]], "columns": [[], [], [1]]}', "one.cnf")
    assert legend_and_models("one.cnf", "cell") == [[("2", "3", "#")]]


def test_a_mudcraft_cnf_has_a_model_for_each_shortest_sequence(cli):
    cli("convert", "puzzles/mudcraft/lone-tree.mud", "tree.cnf")
    assert legend_and_models("tree.cnf", "click") == [[("1", "10"), ("2", "10")]]


def test_the_optimum_of_the_cpsat_model_is_the_minimum(cli, tmp_path):
    cli("convert", "puzzles/mudcraft/triple-click.mud", "model.pbtxt")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format((tmp_path / "model.pbtxt").read_text())
    assert (solver.solve(model), solver.objective_value) == (cp_model.OPTIMAL, 6)


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("puzzles", "out.cnf", "more than one puzzle"),
        ("puzzles/nonograms/heart.non", "out.pb", "no CP-SAT model"),
        ("puzzles/nonograms/heart.non", "out.doc", "give --to"),
        ("missing.non", "out.json", "cannot be read"),
        ("out.json", "out.json", "does not overwrite its input"),
    ],
)
def test_a_refusal_leaves_the_old_file(cli, saved, source, name, cause):
    old = saved("old", name)
    run = cli("convert", source, name)
    assert (run.status, old.read_text()) == (2, "old")
    assert cause in run.err
