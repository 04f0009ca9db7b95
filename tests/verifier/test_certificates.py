import gzip
import json
import shutil

import oracles
import pytest
import samples
from pysat.solvers import Glucose42

from gridproof import (
    CertificateError,
    InternalFault,
    LightsOut,
    MudcraftPuzzle,
    Nonogram,
    load,
    prove,
    verify,
)
from gridproof.kinds.nonogram import evidence
from gridproof.kinds.nonogram.native import NativeSearch
from gridproof.models.puzzle import puzzle_id

STORED = oracles.DATA / "version-1" / "certificates"


@pytest.mark.parametrize(
    ("name", "statement"), [("anchor", "the solution is unique"), ("lone-pair", "the minimum is 4 clicks")]
)
def test_stored_certificates_still_hold(name, statement):
    assert verify(STORED / name) == statement


def test_every_nonogram_verdict_is_proved(tmp_path, rng):
    statements = ["there is no solution", "the solution is unique", "there is more than one solution"]
    for number in range(120):
        puzzle, folder = samples.small_nonogram(rng), tmp_path / str(number)
        prove(puzzle, folder)
        solutions = len(oracles.all_grids(puzzle))
        assert verify(folder) == statements[min(solutions, 2)]
        assert (folder / "proof.drat").exists() == (solutions < 2)


def test_every_mudcraft_minimum_is_proved(tmp_path, rng):
    for number in range(60):
        puzzle = samples.small_mudcraft(rng) if number % 2 else samples.constrained_mudcraft(rng)
        prove(puzzle, tmp_path / str(number))
        clicks, _ = oracles.shortest_constrained_mudcraft(puzzle)
        expected = "there is no solution" if clicks is None else f"the minimum is {clicks} click"
        assert verify(tmp_path / str(number)).startswith(expected)


def test_unequal_totals_are_argued_where_refuting_them_is_hopeless(tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "_CONFLICTS_BEFORE_ARGUING", 100)
    prove(Nonogram([[1]] * 21, [[1]] * 20), tmp_path)
    assert verify(tmp_path) == "there is no solution: the rows total 21 cells, and the columns 20"


def edited(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def lines_edited(path, change):
    path.write_text("\n".join(change(path.read_text().splitlines())) + "\n")


def other_puzzle(folder, **changes):
    """A forger would mend the hash too."""
    edited(folder / "puzzle.json", **changes)
    edited(folder / "claim.json", puzzle_id=puzzle_id(*load(folder / "puzzle.json")))


def longer_solution(folder):
    (clicks,) = json.loads((folder / "solution.json").read_text())["solutions"]
    edited(folder / "solution.json", solutions=[clicks + clicks[-1:] * 2])
    edited(folder / "claim.json", clicks=6, statement="the minimum is 6 clicks")


def claim_none(folder, argued):
    edited(folder / "solution.json", solutions=[])
    edited(folder / "claim.json", claim="none", clicks=None, argued=argued, statement="there is no solution")


def same_solution_twice(folder):
    edited(
        folder / "solution.json",
        solutions=json.loads((folder / "solution.json").read_text())["solutions"] * 2,
    )
    edited(folder / "claim.json", claim="multiple", statement="there is more than one solution")


FORGERIES = [
    ("lone-pair", "puzzle", lambda f: edited(f / "puzzle.json", target=[1])),
    ("lone-pair", "puzzle", lambda f: (f / "puzzle.json").write_text("{")),
    ("lone-pair", "solution", lambda f: other_puzzle(f, target=[1])),
    ("lone-pair", "formula", lambda f: other_puzzle(f, forbidden=[10])),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", clicks=5)),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", statement="the minimum is 5 clicks")),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", claim="unique")),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", statement="the minimum is 4 clicks: 999 ways")),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", ways=999)),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", argued=True)),
    ("lone-pair", "claim", lambda f: edited(f / "claim.json", version=99)),
    ("lone-pair", "formula", longer_solution),
    ("lone-pair", "argument", lambda f: claim_none(f, argued=True)),
    ("lone-pair", "solution", lambda f: edited(f / "solution.json", solutions=[[1, 2, 3, 4]])),
    ("lone-pair", "solution", lambda f: edited(f / "solution.json", solutions=[["#"]])),
    ("anchor", "claim", lambda f: edited(f / "claim.json", claim="multiple")),
    ("anchor", "claim", lambda f: edited(f / "claim.json", count="1")),
    ("anchor", "formula", lambda f: claim_none(f, argued=False)),
    ("anchor", "solution", same_solution_twice),
    ("anchor", "solution", lambda f: edited(f / "solution.json", solutions=[["." * 11] * 11])),
    ("anchor", "formula", lambda f: lines_edited(f / "formula.cnf", lambda lines: [*lines, "0"])),
    ("anchor", "formula", lambda f: lines_edited(f / "formula.cnf", lambda lines: [*lines[:-1], "1 0"])),
    ("anchor", "formula", lambda f: (f / "formula.cnf").unlink()),
    ("anchor", "proof", lambda f: (f / "proof.drat").unlink()),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("")),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("0\n")),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("trust me\n")),
    ("anchor", "proof", lambda f: (f / "proof.drat").write_text("999999999999 0\n")),
    ("lone-pair", "proof", lambda f: lines_edited(f / "proof.drat", lambda lines: lines[: len(lines) // 3])),
]


@pytest.mark.parametrize(("name", "part", "forge"), FORGERIES)
def test_a_changed_certificate_is_rejected(tmp_path, cli, name, part, forge):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    forge(folder)
    with pytest.raises(CertificateError) as caught:
        verify(folder)
    assert caught.value.part == part
    run = cli("verify", folder, "--json")
    assert (run.status, run.records[0]["failed"]) == (1, part)


def test_a_wrong_unique_gets_no_certificate(tmp_path, monkeypatch):
    monkeypatch.setattr(NativeSearch, "solutions", lambda self: iter([("#.", ".#")]))
    with pytest.raises(InternalFault):
        prove(samples.rooks(2), tmp_path / "proof")
    assert not list(tmp_path.iterdir())


def test_undecided_writes_nothing(tmp_path, rng):
    puzzle = MudcraftPuzzle(board="hex:20", target=samples.cells(rng, "hex:20"))
    assert prove(puzzle, tmp_path / "proof", time_limit=0.3).verdict == "undecided"
    assert not list(tmp_path.iterdir())


def test_prove_never_overwrites(cli, saved):
    folder = saved("mine", "taken/notes.txt").parent
    run = cli("prove", "Mudcraft(10)", "--output", folder)
    assert (run.status, [path.name for path in folder.iterdir()]) == (2, ["notes.txt"])
    assert "not an empty folder" in run.err


@pytest.mark.parametrize("folder", sorted((oracles.DATA / "forged").iterdir()), ids=lambda path: path.name)
def test_a_proof_with_rat_steps_after_a_deletion_is_rejected(folder):
    with pytest.raises(CertificateError) as caught:
        verify(folder)
    assert caught.value.part == "proof"


@pytest.mark.parametrize("kept", [0, 0.5, 0.9])
def test_a_proof_that_the_solver_could_not_log_whole_is_not_reported(cli, tmp_path, monkeypatch, kept):
    whole = Glucose42.get_proof
    monkeypatch.setattr(Glucose42, "get_proof", lambda self: whole(self)[: int(kept * len(whole(self)))])
    run = cli("prove", "puzzles/mudcraft/christmas-tree.mud", "--output", tmp_path / "proof")
    assert (run.status, list(tmp_path.iterdir())) == (3, [])
    assert "temporary folder" in run.out


@pytest.mark.parametrize("board", ["hex:4", "hex:5", "square:9x5", "torus:5x4"])
def test_the_verifier_recounts_mudcraft_as_the_engine_does(board, rng, tmp_path):
    for number in range(8):
        puzzle = MudcraftPuzzle(
            board=board,
            start=samples.cells(rng, board, rng.choice([0, 0.5])),
            target=samples.cells(rng, board),
            forbidden=samples.cells(rng, board, rng.choice([0, 0, 0.1, 0.4])),
            max_clicks_per_cell=rng.choice([None, None, 1, 2]),
        )
        result = prove(puzzle, tmp_path / str(number), count=True, compact=True)
        assert (f"exactly {result.count:,} way" if result.count else "no solution") in verify(
            tmp_path / str(number)
        )


@pytest.mark.parametrize("data", oracles.reference("counts")[:9], ids=lambda data: data["name"])
def test_reference_counts_are_certified(data, tmp_path):
    prove(next(load(json.dumps(data))), tmp_path, count=True)
    assert verify(tmp_path) == f"there are exactly {int(data['expect']['count']):,} solutions"


def test_the_verifier_recounts_colours_and_givens_as_the_engine_does(rng, tmp_path):
    swept = 0
    for number in range(40):
        puzzle = samples.nonogram(rng, 11, 9, 0.2, rng.choice(["#r", "rg", "#rg"]))
        puzzle = puzzle.replace(givens=["".join(rng.choices("?.", [60, 1], k=11)) for _ in range(9)])
        prove(puzzle, folder := tmp_path / str(number), count=True, compact=True)
        assert verify(folder)
        swept += (folder / "sweep.json").exists()
    assert swept > 5


def test_a_board_too_wide_to_sweep_gets_a_refutation(tmp_path):
    prove(MudcraftPuzzle(board="hex:12", target=[1, 397]), tmp_path, count=True, engine="sat")
    assert verify(tmp_path) == "the minimum is 4 clicks, in exactly 6 ways"


def test_a_board_too_large_to_refute_gets_a_sweep(tmp_path, rng):
    result = prove(MudcraftPuzzle(board="hex:5", target=samples.cells(rng, "hex:5")), tmp_path)
    assert verify(tmp_path) == f"the minimum is {result.clicks} clicks"
    assert not (tmp_path / "formula.cnf").exists()


@pytest.mark.parametrize(
    ("name", "content", "part"),
    [
        ("formula.cnf", b"p cnf 1 2\n1 0\n-1 0\n", "formula"),
        ("proof.drat", b"0\n", "proof"),
        ("proof.drat.gz", gzip.compress(b"0\n", mtime=0), "proof"),
    ],
    ids=["formula", "proof", "packed proof"],
)
def test_a_formula_or_proof_that_the_evidence_does_not_use_is_rejected(tmp_path, name, content, part):
    cases = [
        (Nonogram.from_picture(["##", "#."]), True),  # line logic
        (Nonogram.from_picture(["##", "#."]), False),  # a refutation in full
        (samples.dom(4), True),  # a packed refutation
        (samples.rooks(2), False),  # two solutions
        (Nonogram([[2]], [[1]]), True),  # an argument
        (MudcraftPuzzle(target=[10]), True),  # a sweep
        (MudcraftPuzzle(target=[]), False),  # no clicks
        (LightsOut(board="square:3x3", start=[1]), False),  # algebra
    ]
    for number, (puzzle, compact) in enumerate(cases):
        prove(puzzle, folder := tmp_path / str(number), compact=compact)
        assert verify(folder)
        if not (folder / name).exists():
            (folder / name).write_bytes(content)
            with pytest.raises(CertificateError) as caught:
                verify(folder)
            assert caught.value.part == part


def test_a_line_of_any_length_is_read_whole(tmp_path, monkeypatch):
    prove(samples.dom(4), tmp_path)
    for piece in range(1, 12):
        monkeypatch.setattr("gridproof.verifier.folder._PIECE", piece)
        assert verify(tmp_path) == "the solution is unique"
