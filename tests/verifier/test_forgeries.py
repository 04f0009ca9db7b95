"""Whatever the verifier accepts must be true. Certificates are forged at random, and brute force judges."""

import gzip
import json
from contextlib import suppress

import pytest
from brute_force import CASES

from gridproof import CertificateError, prove, verify
from gridproof.encoders.dimacs import dimacs_lines
from gridproof.kinds.nonogram import evidence
from gridproof.proofs.checking import read_with_model
from gridproof.proofs.folders import read_certificate
from gridproof.proofs.full import BUILT_IN_FORMULAS
from gridproof.verifier.claims import Claim
from gridproof.verifier.folder import Folder
from gridproof.verifier.verifying import checked_claim

PROVABLE = [kind for kind in CASES if kind != "odd"]
FORMS = [{}, {"compact": True}, {"full": True}]
PUZZLES = 25
FORGERIES_PER_PUZZLE = 10


class Certificate:
    """A certificate's files in memory, with its puzzle and all the true solutions, or shortest ones."""

    def __init__(self, files, puzzle, true_solutions):
        self.files = dict(files)
        self.puzzle = puzzle
        self.true_solutions = true_solutions

    def read(self, name):
        return json.loads(self.files[name])

    def write(self, name, data):
        self.files[name] = json.dumps(data).encode()

    def restate(self, **changes):
        """Rewrite claim.json as a careful forger would, so that it fits the puzzle and the solutions."""
        header = self.read("claim.json")
        solutions = tuple(map(tuple, self.read("solution.json")["solutions"]))
        count = None if header["count"] is None else int(header["count"])
        claim = Claim(self.puzzle, solutions, count, header["evidence"])._replace(**changes)
        if solutions or claim.name != "minimum":  # a minimum cannot be worded without a solution
            self.write("claim.json", claim.header())

    def rewrite_formula(self):
        """Make formula.cnf fit the forged claim, so that only the proof can give the forger away."""
        header = self.read("claim.json")
        solutions = tuple(map(tuple, self.read("solution.json")["solutions"]))
        count = None if header["count"] is None else int(header["count"])
        claim = Claim(self.puzzle, solutions, count, "refutation")
        formula_of = BUILT_IN_FORMULAS.get(self.puzzle.kind)
        has_formula = count == 0 or (solutions and (count or claim.clicks))
        if formula_of and has_formula and len(set(map(len, solutions))) < 2:
            with suppress(CertificateError):
                formula = formula_of(claim)
                self.files["formula.cnf"] = "".join(dimacs_lines(formula.encode(), formula.clauses)).encode()

    def is_accepted(self):
        try:
            claim = checked_claim(Folder("forged", self.files), read_with_model)
        except CertificateError:
            return False
        assert claim.puzzle == self.puzzle
        return True

    def assert_claim_is_true(self):
        header = self.read("claim.json")
        solutions = self.true_solutions
        if not solutions:
            truth = "none", None
        elif self.puzzle.seeks_shortest:
            truth = "minimum", len(min(solutions))
        else:
            truth = "unique" if len(solutions) == 1 else "multiple", None
        assert (header["claim"], header["clicks"]) == truth
        assert header["count"] in (None, str(len(solutions)))


# Changes to the claim. `random_case` makes another puzzle of the same kind, with its solutions.


def change_count(forged, rng, random_case):
    count = int(forged.read("claim.json")["count"] or 2)
    forged.restate(count=rng.choice([max(0, count - 1), count + 1, 1, None]))


def drop_solution(forged, rng, random_case):
    """Turn multiple into unique, and unique into none."""
    shown = forged.read("solution.json")
    forged.write("solution.json", {key: items[:-1] for key, items in shown.items()})
    same_evidence = [forged.read("claim.json")["evidence"]] * 3
    evidence_name = rng.choice([*same_evidence, "line logic", "refutation", "argument", "solutions"])
    forged.restate(count=max(0, len(shown["solutions"]) - 1), evidence=evidence_name)


def lengthen_solution(forged, rng, random_case):
    """Claim a greater minimum, with a valid solution that has one or two more clicks."""
    puzzle = forged.puzzle
    solutions = forged.read("solution.json")["solutions"]
    if not puzzle.seeks_shortest or not solutions:
        return
    longer = [solutions[0] + [cell] * times for cell in puzzle.board.cells for times in (1, 2)]
    if valid := [clicks for clicks in longer if not puzzle.fault_in(clicks)]:
        forged.write("solution.json", {"solutions": [rng.choice(valid)], "cells": []})
        forged.restate(count=rng.choice([None, 1]))


def replace_puzzle(forged, rng, random_case):
    """Put in another puzzle with true solutions of its own, and keep the count and the evidence."""
    forged.puzzle, forged.true_solutions = random_case(rng)
    shown = forged.read("solution.json")
    shown["solutions"] = sorted(forged.true_solutions)[: len(shown["solutions"])]
    forged.write("puzzle.json", forged.puzzle.data())
    forged.write("solution.json", shown)
    forged.restate()


# Changes to the evidence


def keep_evidence(forged, rng):
    """Leave the evidence as it is."""


def change_sweep_or_algebra(forged, rng):
    """Shuffle one of the evidence's lists and perhaps drop an item, or else force one more row."""
    for name in {"sweep.json", "algebra.json"}.intersection(forged.files):
        data = forged.read(name)
        key = rng.choice(sorted(data))
        if key == "forced":
            force_row(data, forged.read("solution.json")["solutions"][0], rng)
        else:
            length = max(0, len(data[key]) - rng.randint(0, 1))
            data[key] = rng.sample(data[key], length)
        forged.write(name, data)


def invent_regions(forged, rng):
    """Give Lights Out some regions, which may overlap, with any bounds."""
    if "algebra.json" in forged.files:
        data = forged.read("algebra.json")
        buttons = rng.choice(data.get("null_basis") or [[]])
        data["regions"] = [
            rng.sample(buttons, len(buttons) // rng.randint(1, 3)) for _ in range(rng.randint(1, 2))
        ]
        data["bounds"] = [rng.randint(-1, 4) for _ in data["regions"]]
        forged.write("algebra.json", data)


def force_row(sweep, solution, rng):
    """Fix a row as one solution has it. If the row has an open cell, that loses solutions."""
    row = rng.randrange(len(solution))
    width = len(solution[row])
    sweep["forced"][row] = solution[row]
    sweep["order"] = [cell for cell in sweep["order"] if (cell - 1) // width != row]


def change_proof(forged, rng):
    """Garble the proof, and sometimes replace the formula by a compact proof of just the empty clause."""
    files = forged.files
    if "proof.drat" in files:
        files["proof.drat"] = garble(files["proof.drat"], rng)
    if "proof.lrat" in files:
        files["proof.lrat"] = garble_hints(files["proof.lrat"], rng)
        if rng.random() < 0.7:  # so that the LRAT alone decides
            del files["proof.drat"]
    if "proof.drat.gz" in files:
        files["proof.drat.gz"] = gzip.compress(garble(gzip.decompress(files["proof.drat.gz"]), rng))
    if rng.random() < 0.3:
        files.pop("formula.cnf", None)
        files["proof.drat.gz"] = gzip.compress(b"0\n")


def garble_hints(proof, rng):
    """Change a few numbers of an LRAT proof, or take a lemma's literals out."""
    lines = [line.split() for line in proof.splitlines()]
    for words in rng.choices(lines, k=rng.randint(0, 2)):
        place = rng.randrange(len(words))
        if rng.random() < 0.3 and b"0" in words:
            del words[1 : words.index(b"0")]
        else:
            words[place : place + 1] = rng.choice([[b"-" + words[place]], [words[0]]])
    return b"".join(b" ".join(words) + b"\n" for words in lines)


def garble(proof, rng):
    """Return a few invented unit clauses or deletions, a random half of the proof, and the empty clause."""
    invented = []
    for _ in range(rng.randint(0, 3)):
        prefix = b"d " if rng.randint(0, 1) else b""
        invented.append(prefix + b"%d 0\n" % rng.randint(-30, 30))
    lines = proof.splitlines(keepends=True)
    return b"".join([*invented, *rng.sample(lines, len(lines) // 2), b"0\n"])


@pytest.mark.parametrize("kind", PROVABLE)
@pytest.mark.parametrize(
    "options", [{"count": count} | form for count in (False, True) for form in FORMS], ids=str
)
def test_true_claims_verify_and_no_changed_one_that_is_false(kind, options, rng, tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "_ALWAYS_LISTED", 2)  # so that small counts get a sweep too
    random_case = CASES[kind]
    rejections = 0
    for number in range(PUZZLES):
        puzzle, solutions = random_case(rng)
        folder = tmp_path / str(number)
        prove(puzzle, folder, **options)
        genuine = Certificate(read_certificate(folder), puzzle, solutions)
        header = genuine.read("claim.json")
        assert verify(folder) == header["statement"]
        genuine.assert_claim_is_true()
        if options.get("count"):
            assert header["count"] is not None

        for _ in range(FORGERIES_PER_PUZZLE):
            forged = Certificate(genuine.files, puzzle, solutions)
            change_evidence = rng.choice(
                [change_sweep_or_algebra, invent_regions, change_proof, keep_evidence]
            )
            change_claim = rng.choice([change_count, drop_solution, lengthen_solution, replace_puzzle])
            change_evidence(forged, rng)
            change_claim(forged, rng, random_case)
            if options.get("full") and rng.random() < 0.7:
                forged.rewrite_formula()
            if forged.is_accepted():
                forged.assert_claim_is_true()
            else:
                rejections += 1
    assert rejections > 50
