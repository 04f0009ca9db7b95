"""Kinds that have only some of the optional methods, use their names otherwise, or get them wrong."""

import json
from itertools import count

import kinds
import pytest
from clue_kinds import Futoshiki, FutoshikiEncoding, solutions_of

from gridproof import InternalFault, Kind, Puzzle, PuzzleError, check, explain, generate, repair
from gridproof.encoders import Encoding

NUMBERS = count()
FULL = Futoshiki(3).with_all_clues(solutions_of(Futoshiki(3))[0])
TOOLS = {
    "repair": lambda model: repair(model(3)),
    "conflict": lambda model: repair(model(3, [(0, 0, 1), (0, 1, 1), (2, 2, 2)])),
    "minimal": lambda model: repair(model(3, FULL.givens, FULL.less), minimal=True),
    "explain": lambda model: explain(model(3, [(0, 0, 1), (1, 1, 3)])),
    "generate": lambda model: generate(model.kind, source=model(3), seed=1),
}


def variant(of_model=(), of_encoder=()):
    """Return the model of a new kind: Futoshiki with some members replaced."""
    model = type("Model", (Futoshiki,), {"kind": f"variant-{next(NUMBERS)}", **dict(of_model)})
    Kind(model, sat=type("Encoder", (FutoshikiEncoding,), dict(of_encoder)))
    return model


@pytest.mark.parametrize(
    ("method", "needed_by"),
    [
        ("without", ["repair", "minimal", "generate"]),
        ("with_all_clues", ["repair", "generate"]),
        ("fact", ["explain"]),
    ],
)
@pytest.mark.parametrize("stand_in", ["default", "data", "another method"])
def test_a_tool_names_the_method_that_it_lacks_and_the_others_work(method, needed_by, stand_in):
    default = getattr(Encoding if method == "fact" else Puzzle, method)
    member = {"default": default, "data": [1], "another method": lambda self, a, b: 0}[stand_in]
    model = variant(of_encoder={method: member}) if method == "fact" else variant({method: member})
    for name, tool in TOOLS.items():
        if name in needed_by:
            with pytest.raises(PuzzleError, match=rf"write the method \w+\.{method}\("):
                tool(model)
        else:
            assert tool(model)


@pytest.mark.parametrize("members", [{}, {"clues": [3], "rules": "text"}, {"clues": lambda self: iter(())}])
def test_a_kind_with_only_clauses_is_checked_and_is_told_what_to_write(members):
    def clauses(self):
        return FutoshikiEncoding(self.puzzle).clauses()

    model = variant(of_encoder={"clauses": clauses, "clues": Encoding.clues} | members)
    assert check(model(3)).verdict == "multiple"
    for tool in TOOLS.values():
        with pytest.raises(PuzzleError, match=r"Encoder\.clues\(\)"):
            tool(model)


def test_a_rule_that_only_clauses_knows_is_not_passed_over():
    with pytest.raises(PuzzleError, match=r"OpenCornerClauses\.rules\(\)"):
        repair(kinds.OpenCorner([[1], [1]], [[1], [1]]), minimal=True)


def drops_nothing(self, names):
    return self


def drops_everything(self, names):
    return type(self)(self.side)


def keeps_the_signs(self, names):
    return type(self)(self.side, Futoshiki.without(self, names).givens, self.less)


@pytest.mark.parametrize(
    ("without", "tools"),
    [
        (drops_nothing, TOOLS),
        (drops_everything, ["conflict", "minimal", "generate"]),
        (keeps_the_signs, ["minimal", "generate"]),
    ],
)
def test_the_author_is_told_if_clues_and_without_disagree(without, tools):
    model = variant({"without": without})
    for name in tools:
        with pytest.raises(InternalFault, match=r"clues\(\) and without\(\) disagree"):
            TOOLS[name](model)


def test_the_author_is_told_if_without_drops_another_clue_that_would_do_as_well():
    def drops_the_opposite_given(self, names):
        return Futoshiki.without(self, {(1 - y, 1 - x, digit) for y, x, digit in names})

    model = variant({"without": drops_the_opposite_given})
    with pytest.raises(InternalFault, match=r"clues\(\) and without\(\) disagree"):
        repair(model(2, [(0, 0, 1), (1, 1, 1)]), minimal=True)


def test_the_command_line_blames_the_kind_for_a_disagreement(cli):
    model = variant({"without": drops_nothing})
    board = json.dumps(model(3).data())
    for command in ["repair", board], ["generate", model.kind, "--from", board]:
        run = cli(*command)
        assert (run.status, run.out) == (4, "")
        assert run.err.startswith(f"gridproof: a fault in the kind {model.kind}: clues() and without()")


@pytest.mark.parametrize(
    ("with_all_clues", "problem"),
    [
        (lambda self, solution: type(self)(3, [(0, 0, 1), (0, 1, 1)]), "not true of the solution"),
        (lambda self, solution: Futoshiki.with_all_clues(self, solution).replace(less=()), "own clues"),
    ],
)
def test_the_author_is_told_if_with_all_clues_is_wrong(with_all_clues, problem):
    with pytest.raises(InternalFault, match=problem):
        repair(variant({"with_all_clues": with_all_clues})(3, less=[(0, 0, 0, 1)]))


def test_a_place_for_a_clue_is_not_a_clue():
    model = variant(of_encoder={"clues": lambda self: {None: []} | FutoshikiEncoding.clues(self)})
    assert None not in TOOLS["minimal"](model).removed
