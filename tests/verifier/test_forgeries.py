"""Whatever `verify` accepts must be true.

True certificates are changed at random, and brute force is the judge.
"""

import gzip
import json
import os
import shutil
import tracemalloc

import pytest
import samples
from brute_force import CASES

from gridproof import (
    CertificateError,
    InternalFault,
    LightsOut,
    Mudcraft,
    Undecided,
    _kernel,
    load,
    prove,
    verify,
)
from gridproof.kinds.lightsout.lightest import Coset
from gridproof.kinds.mudcraft import native
from gridproof.kinds.nonogram import counting, evidence
from gridproof.kinds.nonogram.native import NativeSearch
from gridproof.verifier.claims import Claim

PROVABLE = [kind for kind in CASES if kind != "odd"]
TREE = Mudcraft(2, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18)


@pytest.fixture(autouse=True)
def _sweeps_for_small_counts_too(monkeypatch):
    monkeypatch.setattr(evidence, "_ALWAYS_LISTED", 2)


def data(folder, name):
    return json.loads((folder / name).read_text())


def restated(folder, **changes):
    """A forger keeps the claim's file consistent with itself, and with the puzzle and solutions beside it."""
    header, (puzzle,) = data(folder, "claim.json"), load(folder / "puzzle.json")
    solutions = tuple(map(tuple, data(folder, "solution.json")["solutions"]))
    claim = Claim(puzzle, solutions, header["count"] and int(header["count"]), header["evidence"])._replace(
        **changes
    )
    if claim.name == "minimum" and not solutions:
        return
    (folder / "claim.json").write_text(json.dumps(claim.header()))


def other_count(folder, rng, case):
    count = int(data(folder, "claim.json")["count"] or 2)
    restated(folder, count=rng.choice([max(0, count - 1), count + 1, 1, None]))


def one_solution_fewer(folder, rng, case):
    """This turns multiple into unique, and unique into none."""
    shown, header = data(folder, "solution.json"), data(folder, "claim.json")
    (folder / "solution.json").write_text(json.dumps({key: items[:-1] for key, items in shown.items()}))
    evidence = rng.choice([header["evidence"]] * 3 + ["line logic", "refutation", "argument", "solutions"])
    restated(folder, count=max(0, len(shown["solutions"]) - 1), evidence=evidence)


def longer_solution(folder, rng, case):
    (puzzle,) = load(folder / "puzzle.json")
    for clicks in data(folder, "solution.json")["solutions"][:1] * puzzle.seeks_shortest:
        longer = ([*clicks, *more] for a in puzzle.board.cells for more in ([a], [a, a]))
        if works := [answer for answer in longer if not puzzle.fault_in(answer)]:
            (folder / "solution.json").write_text(json.dumps({"solutions": [rng.choice(works)], "cells": []}))
            restated(folder, count=rng.choice([None, 1]))


def other_puzzle(folder, rng, case):
    """It comes with true solutions of its own, and keeps the first one's count and evidence."""
    puzzle, solutions = case(rng)
    shown = data(folder, "solution.json")
    shown["solutions"] = sorted(solutions)[: len(shown["solutions"])]
    (folder / "puzzle.json").write_text(json.dumps(puzzle.data()))
    (folder / "solution.json").write_text(json.dumps(shown))
    restated(folder)


def other_sweep(folder, rng, case):
    for name in {"sweep.json", "algebra.json"}.intersection(os.listdir(folder)):
        evidence = data(folder, name)
        key = rng.choice(sorted(evidence))
        if key == "forced":  # fixing an open cell would lose solutions
            rows, ((solution, *_),) = evidence[key], data(folder, "solution.json").values()
            at = rng.randrange(len(rows))
            gone = {at * len(rows[0]) + x + 1 for x in range(len(rows[0]))}
            rows[at], evidence["order"] = (
                solution[at],
                [cell for cell in evidence["order"] if cell not in gone],
            )
        else:
            evidence[key] = rng.sample(evidence[key], max(0, len(evidence[key]) - rng.randint(0, 1)))
        (folder / name).write_text(json.dumps(evidence))


def other_proof(folder, rng, case):
    for name, (read, write) in {
        "proof.drat": (bytes, bytes),
        "proof.drat.gz": (gzip.decompress, gzip.compress),
    }.items():
        if (folder / name).exists():
            lines = read((folder / name).read_bytes()).splitlines(keepends=True)
            invented = [
                b"d " * rng.randint(0, 1) + b"%d 0\n" % rng.randint(-30, 30) for _ in range(rng.randint(0, 3))
            ]
            (folder / name).write_bytes(
                write(b"".join([*invented, *rng.sample(lines, len(lines) // 2), b"0\n"]))
            )
    if rng.random() < 0.3:
        (folder / "formula.cnf").unlink(missing_ok=True)
        (folder / "proof.drat.gz").write_bytes(gzip.compress(b"0\n"))


def is_true(header, solutions):
    clicks = len(min(solutions)) if solutions and header["claim"] == "minimum" else None
    name = (
        "none"
        if not solutions
        else "minimum"
        if clicks is not None
        else ("unique", "multiple")[len(solutions) > 1]
    )
    return (header["claim"], header["clicks"]) == (name, clicks) and header["count"] in (
        None,
        str(len(solutions)),
    )


@pytest.mark.parametrize("kind", PROVABLE)
@pytest.mark.parametrize(
    "options", [{}, {"compact": True}, {"count": True}, {"count": True, "compact": True}], ids=str
)
def test_true_claims_verify_and_no_changed_one_that_is_false(kind, options, rng, tmp_path):
    rejected = 0
    for number in range(25):
        truths = {}

        def case(rng, truths=truths):
            puzzle, truths[puzzle] = (made := CASES[kind](rng))
            return made

        puzzle, solutions = case(rng)
        prove(puzzle, folder := tmp_path / str(number), **options)
        assert verify(folder)
        assert is_true(header := data(folder, "claim.json"), solutions)
        assert header["count"] or not options.get("count")
        for attempt in range(10):
            forged = shutil.copytree(folder, tmp_path / f"{number}-{attempt}")
            for change in (
                rng.choice([other_sweep, other_proof, lambda *_: None]),
                rng.choice([other_count, one_solution_fewer, longer_solution, other_puzzle]),
            ):
                change(forged, rng, case)
            try:
                verify(forged)
            except CertificateError:
                rejected += 1
            else:
                assert is_true(data(forged, "claim.json"), truths[next(load(forged / "puzzle.json"))])
    assert rejected > 50


def loses_a_multiset(monkeypatch):
    add = native.NativeSearch._add
    monkeypatch.setattr(
        native.NativeSearch, "_add", lambda self, *found: add(self, *found) if len(self._orders) < 1 else None
    )


def overrates_the_parities(monkeypatch):
    monkeypatch.setattr(_kernel.MultisetSearch, "parity_minimum", lambda self: 7)


def loses_a_group(monkeypatch):
    monkeypatch.setattr(counting, "independent_groups", lambda *grid: _kernel.independent_groups(*grid)[1:])


def stops_at_the_first(monkeypatch):
    monkeypatch.setattr(NativeSearch, "solutions", lambda self: iter([("#.", ".#")]))


def miscounts_the_lightest(monkeypatch):
    count_lightest = Coset.count_lightest
    monkeypatch.setattr(Coset, "count_lightest", lambda self: count_lightest(self) - 1)


TWO_GROUPS = samples.rooks(10).replace(givens=["?" * 5 + "." * 5] * 5 + ["." * 5 + "?" * 5] * 5)


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(
    ("puzzle", "count", "plant"),
    [
        (Mudcraft(6, 7, 9, 13), True, loses_a_multiset),
        (TREE, False, overrates_the_parities),
        (TWO_GROUPS, True, loses_a_group),
        (samples.rooks(2), False, stops_at_the_first),
        (LightsOut(board="square:5x5", start=range(1, 26)), True, miscounts_the_lightest),
    ],
)
def test_a_bug_in_an_engine_gives_no_certificate_that_verifies(
    monkeypatch, tmp_path, puzzle, count, plant, compact
):
    plant(monkeypatch)
    with pytest.raises((InternalFault, CertificateError)):  # noqa: PT012
        assert prove(puzzle, tmp_path, count=count, compact=compact).verdict != "undecided"
        verify(tmp_path)


def test_a_huge_or_endless_certificate_is_refused_or_undecided(tmp_path):
    prove(samples.dom(4), tmp_path, compact=True)
    (proof := tmp_path / "proof.drat.gz").write_bytes(gzip.compress(b"c\n" * 10**6) * 2000)
    with pytest.raises(Undecided, match="time limit"):
        verify(tmp_path, time_limit=0.1)
    proof.write_bytes(gzip.compress(b"1 " * 10**6) * 200)
    with pytest.raises(CertificateError, match="too long"):
        verify(tmp_path)
    proof.unlink()
    os.mkfifo(proof)
    with pytest.raises(CertificateError, match="missing"):
        verify(tmp_path)


@pytest.mark.parametrize(
    ("name", "word"), [("proof.drat.gz", b"1 "), ("proof.drat.gz", b"cc"), ("solution.json", b"[],")]
)
def test_one_huge_line_is_not_parsed_beyond_the_memory_limit(tmp_path, name, word):
    prove(samples.dom(4), tmp_path, compact=True)
    if name.endswith(".gz"):
        (tmp_path / name).write_bytes(gzip.compress(word * 10**6) * 30)
    else:
        (tmp_path / name).write_bytes(b"[" + word * 2 * 10**6)
    tracemalloc.start()
    try:
        with pytest.raises(Undecided, match="memory limit"):
            verify(tmp_path, memory_limit=30)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30 * 2**20


def test_an_order_that_would_need_a_huge_table_is_refused(tmp_path, rng):
    prove(
        puzzle := next(load(json.dumps({"kind": "mudcraft", "board": "hex:6", "target": [1]}))),
        tmp_path,
        count=True,
    )
    (tmp_path / "sweep.json").write_text(json.dumps({"order": rng.sample(puzzle.board.cells, 91)}))
    with pytest.raises(CertificateError, match="too large"):
        verify(tmp_path)
