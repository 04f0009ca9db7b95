"""`prove --full` gives every claim a formula and a refutation, and `verify` reads all three files."""

import json

import kinds
import pytest
import samples
from forging import edit_json, failed_part

from gridproof import Kind, LightsOut, Mudcraft, MudcraftPuzzle, Nonogram, prove, verify
from gridproof.core.sat_solver import LratSolver
from gridproof.encoders import LightsOutEncoding
from gridproof.proofs import full
from gridproof.verifier.lrat import fault_in_lrat

pytestmark = pytest.mark.without_kernel

FILES = ["formula.cnf", "proof.drat", "proof.lrat"]


def all_lit(side):
    return LightsOut(board=f"square:{side}x{side}", start=range(1, side * side + 1))


def has_full_files(folder):
    return all((folder / name).exists() for name in FILES)


@pytest.mark.parametrize(
    ("puzzle", "count", "statement"),
    [
        (samples.dom(3), False, "the solution is unique"),
        (samples.rooks(4), True, "there are exactly 24 solutions"),
        (Nonogram([[2], [1]], [[1], [1]]), False, "there is no solution"),  # the totals differ
        (Nonogram([[3]], [[1], [1]]), False, "there is no solution"),  # the formula has the empty clause
        (Mudcraft(10), True, "the minimum is 2 clicks, in exactly 1 way"),
        (Mudcraft(), False, "the minimum is 0 clicks, in exactly 1 way"),
        (MudcraftPuzzle(board="hex:2", start=[1], target=[]), False, "there is no solution"),
        (all_lit(5), False, "the minimum is 15 clicks"),
        (all_lit(5), True, "the minimum is 15 clicks, in exactly 4 ways"),
        (LightsOut(board="square:5x5", start=[1]), False, "there is no solution"),
        (LightsOut(start=["012", "012", "020"], states=3, holes=[1, 9]), False, "the minimum is 9 clicks"),
        (
            kinds.Binairo(["??", "??"]),
            True,
            "there are exactly 2 solutions, by the rules of the kind binairo",
        ),
    ],
)
def test_the_files_refute_the_stored_formula(puzzle, count, statement, tmp_path):
    prove(puzzle, tmp_path, count=count, full=True)
    assert has_full_files(tmp_path)
    assert verify(tmp_path) == statement
    lines = (tmp_path / "formula.cnf").read_text().splitlines()
    clauses = [list(map(int, line.split()[:-1])) for line in lines if line[0] not in "cp"]
    assert fault_in_lrat(clauses, (tmp_path / "proof.lrat").read_text().splitlines()) is None


def test_two_solutions_need_no_refutation(tmp_path):
    prove(samples.rooks(2), tmp_path, full=True)
    assert verify(tmp_path) == "there is more than one solution"
    (tmp_path / "proof.lrat").write_text("1 0 0\n")
    assert failed_part(tmp_path) == "proof"


def test_every_lemma_is_used(tmp_path):
    prove(all_lit(5), tmp_path, full=True)
    steps = [line.split() for line in (tmp_path / "proof.lrat").read_text().splitlines() if " d " not in line]
    hints = {hint for words in steps for hint in words[words.index("0") :]}
    assert len(steps) > 20
    assert all(words[0] in hints for words in steps[:-1])


@pytest.mark.parametrize("name", FILES)
def test_each_file_must_hold_whatever_the_others_do(name, tmp_path):
    prove(samples.dom(4), tmp_path, full=True)
    lines = (tmp_path / name).read_text().splitlines(keepends=True)
    for kept in lines[:-1], lines[-1:], []:
        (tmp_path / name).write_text("".join(kept))
        assert failed_part(tmp_path) == name.partition(".")[0]


def test_either_proof_is_enough_but_needs_the_formula(tmp_path):
    for name in FILES:
        prove(samples.dom(2), tmp_path / name, full=True)
        (tmp_path / name / name).unlink()
    assert verify(tmp_path / "proof.drat") == verify(tmp_path / "proof.lrat") == "the solution is unique"
    assert failed_part(tmp_path / "formula.cnf") == "formula"


def test_lights_out_cannot_count_one_solution_in_two_orders(tmp_path):
    prove(all_lit(3), tmp_path, count=True, full=True)
    edit_json(tmp_path / "solution.json", solutions=[[1, 3, 5, 7, 9], [3, 1, 5, 7, 9]])
    edit_json(tmp_path / "claim.json", count="2", statement="the minimum is 5 clicks, in exactly 2 ways")
    assert failed_part(tmp_path) == "solution"


def test_resuming_a_collection_replaces_only_what_is_not_full(cli, collection, tmp_path):
    output = tmp_path / "proofs"
    command = ["prove", collection([samples.dom(2), all_lit(3), samples.rooks(2)]), "--output", output]
    assert cli(*command).status == 0
    assert not list(output.glob("*/proof.lrat"))
    assert cli(*command, "--full", "--resume").status == 0
    assert list(map(has_full_files, sorted(output.iterdir()))) == [True, True, False]
    for path in output.glob("*/claim.json"):
        edit_json(path)  # which puts it on one line
    assert cli(*command, "--full", "--resume").status == 0
    assert [path.read_text().count("\n") for path in output.glob("*/claim.json")] == [0, 0, 0]
    assert verify(output) == "all 3 certificates hold"


def test_full_and_compact_exclude_each_other(cli, tmp_path):
    assert cli("prove", "Mudcraft(10)", "--output", tmp_path, "--full", "--compact").status == 2


def test_too_many_solutions_to_list_are_undecided(tmp_path):
    result = prove(samples.rooks(9), tmp_path, count=True, full=True)
    assert (result.verdict, result.count) == ("undecided", None)
    assert not list(tmp_path.iterdir())


def test_a_log_that_outgrows_the_memory_limit_is_undecided(tmp_path, monkeypatch):
    monkeypatch.setattr(full, "_CONFLICTS_AT_A_TIME", 10)
    monkeypatch.setattr(full, "_COPIES_OF_THE_LOG", 10**9)
    result = prove(all_lit(9), tmp_path, full=True)
    assert (result.verdict, result.cause) == ("undecided", "memory")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("lost", [slice(-30, None), slice(10, 40)])
def test_a_log_with_lost_lines_gives_no_certificate(tmp_path, monkeypatch, lost):
    log = LratSolver.log

    def damaged_log(solver):
        lines = list(log(solver))
        del lines[lost]
        return lines

    monkeypatch.setattr(LratSolver, "log", damaged_log)
    result = prove(all_lit(5), tmp_path, full=True)
    assert (result.verdict, result.cause) == ("undecided", "machine")
    assert not list(tmp_path.iterdir())


class NotBoth(LightsOut):
    """The cells 1 and 3 are not both clicked."""

    kind = "not-both"

    def fault_in(self, answer):
        return "both" if {1, 3} <= set(answer) else super().fault_in(answer)


class NotBothClauses(LightsOutEncoding):
    def clauses(self):
        yield from super().clauses()
        yield [-self.click(1), -self.click(3)]


@pytest.mark.parametrize("is_full", [False, True])
def test_a_rule_added_to_lights_out_gets_certificates(tmp_path, is_full):
    Kind(NotBoth, sat=NotBothClauses)
    prove(NotBoth(start=["###", "###", "###"]), tmp_path / "none", full=is_full)
    assert verify(tmp_path / "none").startswith("there is no solution")
    prove(NotBoth(start=["##"] * 3), tmp_path / "some", count=True, full=is_full)
    assert verify(tmp_path / "some")
    claim = json.loads((tmp_path / "some" / "claim.json").read_text())
    assert (claim["clicks"], claim["count"]) == (2, "2")
