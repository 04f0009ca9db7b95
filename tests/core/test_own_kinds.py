"""The public door: a model, its checker and an encoder."""

import functools
import json
import os
import subprocess
import sys

import kinds
import pytest
from oracles import ROOT
from processes import GRIDPROOF

import gridproof
import gridproof.encoders
from gridproof import (
    Generated,
    InternalFault,
    Kind,
    MudcraftPuzzle,
    Nonogram,
    Puzzle,
    View,
    count,
    prove,
    solve,
    verify,
)
from gridproof.core.question import SOLVERS
from gridproof.encoders import Encoding, MudcraftParityModel, MudcraftStepEncoding
from gridproof.system.solvers import UNUSABLE_SOLVERS

EXAMPLE = ROOT / "examples" / "binairo"
TREE = [2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18]


def with_path(*folders):
    """Return this environment, with more folders to import from."""
    paths = [*map(str, folders), *filter(None, [os.environ.get("PYTHONPATH")])]
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


def test_an_entry_point_brings_a_kind_to_the_command_line(saved, tmp_path):
    saved("Name: example\nVersion: 1\n", "site/example-1.dist-info/METADATA")
    saved(
        "[gridproof.kinds]\nbinairo = binairo:BINAIRO\nbroken = nowhere:X\n",
        "site/example-1.dist-info/entry_points.txt",
    )
    environment = with_path(tmp_path / "site", EXAMPLE)

    def run(*arguments):
        return subprocess.run(
            [*GRIDPROOF, *arguments], env=environment, cwd=tmp_path, text=True, capture_output=True
        )

    puzzle = json.dumps({"kind": "binairo", "givens": ["0?", "??"], "name": "Small"})
    assert run("check", puzzle).stdout.endswith("(Small): unique: exactly 1 solution\n  01\n  10\n")
    assert run("prove", puzzle, "--output", "proof").returncode == 0
    assert "unique, by the rules of the kind binairo" in run("verify", "proof").stdout
    for bad, cause in ("broken", "cannot be loaded"), ("binairo", "not a binairo puzzle"):
        failed = run("check", json.dumps({"kind": bad, "givens": 7}))
        assert (failed.returncode, cause in failed.stderr) == (2, True)


@pytest.mark.parametrize("name", ["trap", "trap:KIND", "../trap"])
def test_a_certificate_cannot_have_code_loaded(saved, tmp_path, name):
    saved("open('sprung', 'w')", "trap.py")
    saved(json.dumps({"kind": name}), "proof/puzzle.json")
    saved("{}", "proof/claim.json")
    run = subprocess.run([*GRIDPROOF, "verify", "proof"], cwd=tmp_path, text=True, capture_output=True)
    assert (run.returncode, "must be installed" in run.stdout, (tmp_path / "sprung").exists()) == (
        1,
        True,
        False,
    )


@pytest.mark.needs_kernel  # the plain checker takes minutes for this refutation
def test_the_tree_with_a_rule_of_ones_own(tmp_path):
    puzzle = kinds.Sparing(target=TREE, spared=[17, 19])
    result = prove(puzzle, tmp_path / "proof", count=True)
    assert (result.clicks, result.count) == (7, 28)
    assert verify(tmp_path / "proof").startswith("the minimum is 7 clicks, in exactly 28 ways")


def test_a_rule_that_no_encoder_knows_is_refused():
    class Secret(Nonogram):
        def fault_in(self, answer):
            return "no"

    class Named(Nonogram):
        kind = "named"

    for model in Secret, Named:
        with pytest.raises(TypeError, match="rules of its own"):
            count(model([[1]], [[1]]))


def test_a_mere_subclass_is_still_built_in():
    class Square(Nonogram):
        def __init__(self, side):
            super().__init__([[side]] * side, [[side]] * side)

    assert solve(Square(2)).engine == solve(Nonogram([[1]], [[1]])).engine
    assert Square(1).data() == {"kind": "nonogram", "rows": [[1]], "columns": [[1]]}


def test_the_cap_on_clicks_is_not_assumed_under_another_rule():
    with pytest.raises(ValueError, match="max_clicks_per_cell"):
        MudcraftParityModel(kinds.Sparing(target=TREE, spared=[1]))


def test_a_rule_on_lights_out_is_about_a_set_of_cells():
    assert "repeats" in kinds.Odd(board="square:1x1", start=[1]).fault_in([1, 1, 1])


def test_a_kind_is_checked_as_it_is_made():
    class Impostor(Puzzle):
        kind = "nonogram"

    with pytest.raises(ValueError, match="built in"):
        Kind(Impostor, sat=Encoding)
    with pytest.raises(ValueError, match="built in"):
        Kind(MudcraftPuzzle, sat=Encoding)
    with pytest.raises(TypeError, match="needs an encoder"):
        Kind(kinds.Odd)


def test_an_encoder_whose_cells_include_a_helper_is_caught():
    class Coin(Puzzle):
        kind = "coin"

        def fault_in(self, answer):
            return None

    class Sloppy(Encoding):
        def __init__(self, puzzle):
            self.cells = self.new_variables(3)

        def clauses(self):
            return iter(())

        def decode(self, model):
            return [1 in model, 2 in model]

    Kind(Coin, sat=Sloppy)
    with pytest.raises(InternalFault, match="twice"):
        count(Coin())


FORMS = {  # each with its only solution, and a wrong answer of the same form
    "strings": (["12", "21"], ["21", "12"]),
    "spaced strings": (["a b", "b a"], ["b a", "a b"]),
    "rows": ([[1, 12], [12, 1]], [[12, 1], [1, 12]]),
    "rows of digits as text": ([["1", "2"], ["2", "1"]], [["2", "1"], ["1", "2"]]),
    "numbers": ([3, 10, -2], [10, 3, -2]),
    "truths": ([True, False], [False, True]),
    "pairs": ([["a", 1], ["b", 2]], [["a", 2], ["b", 1]]),
}


class Fixed(Puzzle):
    kind = "fixed-form"

    def __init__(self, form):
        self.form = form

    def fault_in(self, answer):
        solution = FORMS[self.form][0]
        given = json.loads(json.dumps(list(dict(answer).items()) if self.form == "pairs" else answer))
        return None if given == solution else "it differs"


class NoVariables(Encoding):
    cells = ()

    def __init__(self, puzzle):
        self.solution = FORMS[puzzle.form][0]

    def clauses(self):
        return []

    def decode(self, model):
        return self.solution


Kind(Fixed, sat=NoVariables)


@pytest.mark.parametrize("form", FORMS)
def test_a_kind_s_own_output_is_a_right_answer(cli, saved, form):
    puzzle, (right, wrong) = json.dumps(Fixed(form).data()), FORMS[form]
    printed, record = cli("solve", puzzle).out, cli("solve", puzzle, "--json")
    for text in record.out, printed, printed.partition("\n")[2], json.dumps(right):
        run = cli("check", puzzle, "--answer", saved(text), "--json")
        assert run.records[0]["solutions"] == record.records[0]["solutions"], text
    assert gridproof.check(Fixed(form), answer=right).verdict == "solved"
    assert cli("check", puzzle, "--answer", json.dumps(wrong), "--json").records[0]["reason"] == "it differs"


@pytest.mark.parametrize(
    ("answer", "status"),
    [("01/10", 0), ("0 1/1 0", 0), ("[[0, 1], [1, 0]]", 0), ("10/01", 1), ("[[0, 1]", 2)],
)
def test_answers_to_the_example(cli, answer, status):
    assert cli("check", '{"kind": "binairo", "givens": ["0?", "??"]}', "--answer", answer).status == status


@pytest.mark.parametrize(
    ("form", "text", "cause"),
    [
        ("rows", "1 x\n12 1", "'x'"),
        ("numbers", '{"solutions": []}', "no solution"),
        ("pairs", "a 1 1", "checker"),
        ("pairs", '{"a": 1}', "a list"),
    ],
)
def test_an_answer_that_cannot_be_understood_is_not_wrong(cli, saved, form, text, cause):
    run = cli("check", json.dumps(Fixed(form).data()), "--answer", saved(text))
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_every_solver_takes_a_formula_with_no_variables_or_an_empty_clause():
    names = [name for name in SOLVERS if name not in UNUSABLE_SOLVERS]
    program = f"""
from gridproof.system.budget import Budget
from gridproof.core.sat_solver import SatSolver
for name in {names}:
    formulas = (0, []), (3, []), (0, [[]]), (2, [[1, 2], []])
    print([SatSolver(*formula, Budget(), name=name).model() is not None for formula in formulas])
"""
    run = subprocess.run([sys.executable, "-c", program], text=True, capture_output=True)  # it may crash
    assert (run.returncode, set(run.stdout.splitlines())) == (0, {"[True, True, False, False]"})


FAULTY = """from gridproof import Kind, Nonogram
class Faulty(Nonogram):
    kind = "faulty"
def encode(puzzle):
    return {}["oops"]
KIND = Kind(Faulty, sat=encode)
"""


def test_an_exception_in_a_kind_is_reported_with_its_file_and_line(saved, tmp_path):
    saved("Name: faulty\nVersion: 1\n", "site/faulty-1.dist-info/METADATA")
    saved("[gridproof.kinds]\nfaulty = faulty:KIND\n", "site/faulty-1.dist-info/entry_points.txt")
    saved(FAULTY, "site/faulty.py")
    puzzle = json.dumps({"kind": "faulty", "rows": [[1]], "columns": [[1]]})
    environment = with_path(tmp_path / "site")
    batch = f"import gridproof as g; print(*(r.reason for r in g.run_batch('check', [{puzzle!r}])))"
    request = json.dumps({"puzzle": json.loads(puzzle)})
    page = f"from gridproof.web.operations import *; print(answer('check', {request!r}, Limits()))"
    for command in (
        [*GRIDPROOF, "check", puzzle],
        [*GRIDPROOF, "check", saved(f"{puzzle}\n" * 40, "many.jsonl"), "--jobs", "2"],
        [sys.executable, "-c", batch],
        [sys.executable, "-c", page],
    ):
        run = subprocess.run(command, env=environment, text=True, capture_output=True)
        shown = run.stdout + run.stderr
        assert "a fault in the kind faulty: KeyError" in shown, command
        assert "faulty.py, line 5, in encode" in shown
        assert "internal fault" not in shown
    direct = "import faulty, gridproof; gridproof.check(faulty.Faulty([[1]], [[1]]))"
    run = subprocess.run([sys.executable, "-c", direct], env=environment, text=True, capture_output=True)
    assert 'faulty.py", line 5, in encode' in run.stderr


class Lamps(Puzzle):
    """Every lamp of a row is on."""

    kind = "lamps"

    def __init__(self, length):
        self.length = length

    def fault_in(self, answer):
        return None if answer == (1,) * self.length else "a lamp is off"


class LampsEncoding(Encoding):
    def __init__(self, puzzle):
        self.cells = self.new_variables(puzzle.length)

    def clauses(self):
        return [[cell] for cell in self.cells]

    def decode(self, model):
        return [int(literal > 0) for literal in model]


class LampsView(View):
    def puzzle_lines(self, puzzle):
        yield "o" * puzzle.length

    def solution_lines(self, puzzle, result, *, color, replay):
        yield "*" * sum(result.solutions[0] if result.solutions else ())


class LampsKind(Kind):
    generator_options = frozenset(["size"])

    def view(self):
        return LampsView()

    def generate(self, rng, unique, budget, size=9):
        return Generated(Lamps(rng.randint(1, size)))


LampsKind(Lamps, sat=LampsEncoding)


def test_a_kind_s_own_view_is_used(cli):
    assert str(Lamps(3)) == "ooo"
    assert cli("solve", json.dumps(Lamps(3).data())).out.splitlines()[1] == "  ***"


def test_a_kind_s_own_generator_is_used(cli):
    lamps = gridproof.generate("lamps", size=3, count=3, seed=1, jobs=1)
    assert sorted(puzzle.length for puzzle in lamps) == [1, 2, 3]
    run = cli("generate", "lamps", "--size", 3, "--count", 3, "--seed", 1, "--json")
    assert [record["length"] for record in run.records] == [puzzle.length for puzzle in lamps]
    assert cli("generate", "lamps", "--colors", 2).status == 2


@pytest.mark.parametrize("command", ["generate binairo", "census binairo", "generate nosuch"])
def test_a_kind_that_lacks_a_tool_is_bad_input(cli, command):
    assert cli(*command.split()).status == 2


def test_what_a_kind_can_do_is_declared_and_does_not_depend_on_its_module():
    class Renamed(MudcraftPuzzle):
        kind = "renamed"
        has_standard_rules = True

    class Lookalike(MudcraftPuzzle):
        __module__ = "gridproof.models.click_puzzles"
        kind = "lookalike"

    assert Renamed(target=TREE).most_clicks() == MudcraftPuzzle(target=TREE).most_clicks()
    assert Lookalike(target=TREE).most_clicks() is None


def test_another_rule_for_clicks_may_lead_back_to_all_mud():
    class Clearing(MudcraftPuzzle):
        kind = "clearing"

        def click(self, on, cell):
            on.discard(cell)

    puzzle = Clearing(start=[1], target=[])
    assert puzzle.fault_in([1]) is None
    assert puzzle.plain_impossibility() is None


def test_the_keys_are_those_of_the_constructor_and_not_of_what_it_wraps():
    def with_default_colour(constructor):
        @functools.wraps(constructor)
        def wrapper(self, length):
            constructor(self, length, "red")

        return wrapper

    class Wrapped(Puzzle):
        kind = "wrapped"

        @with_default_colour
        def __init__(self, length, colour):
            self.length = length

    assert Wrapped(2).data() == {"kind": "wrapped", "length": 2}


def test_a_subclass_s_own_helpers_change_no_encoding():
    class WithHelper(MudcraftPuzzle):
        kind = "with-helper"

        def must_change(self, cell):
            return cell in self.target

    class Counting(MudcraftStepEncoding):
        def __init__(self, puzzle, steps):
            super().__init__(puzzle, steps)
            self._counter = self._click = self._forest = 0

    Kind(WithHelper, sat=Counting, cpsat=MudcraftParityModel)
    puzzle = WithHelper(start=[1], target=[2, 3, 5, 6], max_clicks_per_cell=1)
    assert solve(puzzle, cross_check=True).solutions == ((2,),)
