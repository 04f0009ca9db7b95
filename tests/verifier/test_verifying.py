"""Stored certificates still hold, and each way to change one is blamed on the right part."""

import gzip
import json
import shutil

import oracles
import pytest
import samples
from forging import edit_json, failed_part

from gridproof import LightsOut, MudcraftPuzzle, Nonogram, load, prove, verify
from gridproof.models.rules import puzzle_id
from gridproof.verifier.claims import METHODS

STORED = oracles.DATA / "version-1" / "certificates"


@pytest.mark.parametrize(
    ("name", "statement"), [("anchor", "the solution is unique"), ("lone-pair", "the minimum is 4 clicks")]
)
def test_stored_certificates_still_hold(name, statement):
    assert verify(STORED / name) == statement


def edit_lines(path, change):
    path.write_text("\n".join(change(path.read_text().splitlines())) + "\n")


def solutions_in(folder):
    return json.loads((folder / "solution.json").read_text())["solutions"]


def change_puzzle(folder, **changes):
    """Change the puzzle, and give the claim its new `puzzle_id`, as a forger would."""
    edit_json(folder / "puzzle.json", **changes)
    (puzzle,) = load(folder / "puzzle.json")
    edit_json(folder / "claim.json", puzzle_id=puzzle_id(puzzle))


def lengthen_solution(folder):
    """Repeat the last click twice more, which leads to the same map, and claim that as the minimum."""
    (clicks,) = solutions_in(folder)
    edit_json(folder / "solution.json", solutions=[[*clicks, clicks[-1], clicks[-1]]])
    edit_json(folder / "claim.json", clicks=6, statement="the minimum is 6 clicks")


def claim_none(folder, argued):
    edit_json(folder / "solution.json", solutions=[])
    edit_json(
        folder / "claim.json", claim="none", clicks=None, argued=argued, statement="there is no solution"
    )


def repeat_solution(folder):
    edit_json(folder / "solution.json", solutions=solutions_in(folder) * 2)
    edit_json(folder / "claim.json", claim="multiple", statement="there is more than one solution")


# A stored certificate, the part that must be blamed, and a change to the certificate's folder f.
FORGERIES = [
    ("lone-pair", "puzzle", lambda f: edit_json(f / "puzzle.json", target=[1])),
    ("lone-pair", "puzzle", lambda f: (f / "puzzle.json").write_text("{")),
    ("lone-pair", "solution", lambda f: change_puzzle(f, target=[1])),
    ("lone-pair", "formula", lambda f: change_puzzle(f, forbidden=[10])),
    ("lone-pair", "claim", lambda f: edit_json(f / "claim.json", clicks=5)),
    ("lone-pair", "claim", lambda f: edit_json(f / "claim.json", statement="the minimum is 5 clicks")),
    ("lone-pair", "claim", lambda f: edit_json(f / "claim.json", claim="unique")),
    (
        "lone-pair",
        "claim",
        lambda f: edit_json(f / "claim.json", statement="the minimum is 4 clicks: 999 ways"),
    ),
    ("lone-pair", "claim", lambda f: edit_json(f / "claim.json", ways=999)),
    ("lone-pair", "claim", lambda f: edit_json(f / "claim.json", argued=True)),
    ("lone-pair", "claim", lambda f: edit_json(f / "claim.json", version=99)),
    ("lone-pair", "formula", lengthen_solution),
    ("lone-pair", "argument", lambda f: claim_none(f, argued=True)),
    ("lone-pair", "solution", lambda f: edit_json(f / "solution.json", solutions=[[1, 2, 3, 4]])),
    ("lone-pair", "solution", lambda f: edit_json(f / "solution.json", solutions=[["#"]])),
    ("anchor", "claim", lambda f: edit_json(f / "claim.json", claim="multiple")),
    ("anchor", "claim", lambda f: edit_json(f / "claim.json", count="1")),
    ("anchor", "formula", lambda f: claim_none(f, argued=False)),
    ("anchor", "solution", repeat_solution),
    ("anchor", "solution", lambda f: edit_json(f / "solution.json", solutions=[["." * 11] * 11])),
    ("anchor", "formula", lambda f: edit_lines(f / "formula.cnf", lambda lines: [*lines, "0"])),
    ("anchor", "formula", lambda f: edit_lines(f / "formula.cnf", lambda lines: [*lines[:-1], "1 0"])),
    # drat-trim would read the contradiction in this comment in place of the formula.
    ("anchor", "formula", lambda f: edit_lines(f / "formula.cnf", lambda x: ["c x cnf 1 2 1 0 -1 0", *x])),
    ("anchor", "formula", lambda f: edit_lines(f / "formula.cnf", lambda x: [*x[:-1], "c late", x[-1]])),
    ("anchor", "formula", lambda f: (f / "formula.cnf").write_text("c only a comment\n")),
    ("anchor", "formula", lambda f: (f / "formula.cnf").unlink()),
    ("anchor", "proof", lambda f: (f / "proof.drat").unlink()),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("")),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("0\n")),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("trust me\n")),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("999999999999 0\n")),
    ("lone-pair", "proof", lambda f: edit_lines(f / "proof.drat", lambda lines: lines[: len(lines) // 3])),
]


@pytest.mark.parametrize(("name", "part", "forge"), FORGERIES)
def test_a_changed_certificate_is_rejected(tmp_path, cli, name, part, forge):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    forge(folder)
    assert failed_part(folder) == part
    run = cli("verify", folder, "--json")
    assert run.status == 1
    assert run.records[0]["failed"] == part


@pytest.mark.parametrize("folder", sorted((oracles.DATA / "forged").iterdir()), ids=lambda path: path.name)
def test_a_proof_with_rat_steps_after_a_deletion_is_rejected(folder):
    assert failed_part(folder) == "proof"


# A file's name and content, and the part that it is.
UNRELATED_FILES = [
    ("formula.cnf", b"p cnf 1 2\n1 0\n-1 0\n", "formula"),
    ("proof.drat", b"0\n", "proof"),
    ("proof.drat.gz", gzip.compress(b"0\n"), "proof"),
]


@pytest.mark.parametrize(
    ("puzzle", "compact"),
    [
        pytest.param(Nonogram.from_picture(["##", "#."]), True, id="line logic"),
        pytest.param(Nonogram.from_picture(["##", "#."]), False, id="full refutation"),
        pytest.param(samples.dom(4), True, id="packed refutation"),
        pytest.param(samples.rooks(2), False, id="two solutions"),
        pytest.param(Nonogram([[2]], [[1]]), True, id="argument"),
        pytest.param(MudcraftPuzzle(target=[10]), True, id="sweep"),
        pytest.param(MudcraftPuzzle(target=[]), False, id="no clicks"),
        pytest.param(LightsOut(board="square:3x3", start=[1]), False, id="algebra"),
    ],
)
def test_a_formula_or_proof_that_the_evidence_does_not_use_is_rejected(tmp_path, puzzle, compact):
    prove(puzzle, tmp_path, compact=compact)
    assert verify(tmp_path)
    for name, content, part in UNRELATED_FILES:
        path = tmp_path / name
        if not path.exists():
            path.write_bytes(content)
            assert failed_part(tmp_path) == part
            path.unlink()


@pytest.mark.parametrize(
    ("puzzle", "options", "evidence", "methods"),
    [
        (samples.rooks(2), {}, "solutions", ["direct"]),
        (Nonogram([[2]], [[1]]), {"compact": True}, "argument", ["direct"]),
        (samples.rooks(1), {}, "refutation", ["refutation"]),
        (samples.rooks(1), {"compact": True}, "line logic", ["recomputation"]),
        (samples.dom(4), {"compact": True}, "line logic", ["recomputation", "refutation"]),
        (MudcraftPuzzle(target=[10]), {"count": True}, "sweep", ["recomputation"]),
        (MudcraftPuzzle(target=[]), {}, "refutation", ["direct"]),  # nothing is shorter than no clicks
        (LightsOut(start=["10"]), {}, "algebra", ["direct"]),
        (LightsOut(start=["11"]), {}, "algebra", ["recomputation"]),
        (LightsOut(start=["1"], states=3, max_clicks_per_cell=1), {}, "algebra", ["recomputation"]),
        (LightsOut(start=["11"]), {"full": True}, "refutation", ["refutation"]),
    ],
)
def test_verify_says_how_the_evidence_was_checked(cli, tmp_path, puzzle, options, evidence, methods):
    prove(puzzle, tmp_path, **options)
    (record,) = cli("verify", tmp_path, "--json").records
    assert (record["evidence"], record["methods"]) == (evidence, methods)
    text = cli("verify", tmp_path).out
    assert [method for method, words in METHODS.items() if words in text] == methods
