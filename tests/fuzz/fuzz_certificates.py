"""Fuzzes the verifier with atheris. Each input edits up to three files of a true certificate.

The only outcomes allowed are a CertificateError, and a claim that is still true. What the verifier alone
accepts, `verify` must accept as the same claim. docs/architecture.md has the command.
"""

import gzip
import json
import sys
import tempfile
from contextlib import suppress
from types import FunctionType

import atheris
import kinds
import samples
from oracles import DATA

import gridproof
from gridproof.models.rules import puzzle_id
from gridproof.proofs.checking import read_with_model
from gridproof.proofs.folders import read_certificate
from gridproof.verifier import lightsout, mudcraft  # noqa: F401  (loaded now, so that they are instrumented)
from gridproof.verifier.folder import Folder
from gridproof.verifier.puzzle_file import read_puzzle
from gridproof.verifier.verifying import checked_claim

PUZZLES = [
    samples.rooks(2),
    samples.rooks(5),
    samples.dom(2),
    gridproof.Nonogram([[1]], [[1], [1]]),
    gridproof.Nonogram.from_picture(["r#.", ".r#"], colors=samples.PALETTE),
    gridproof.MudcraftPuzzle(board="hex:2", target=[1, 4]),
    gridproof.MudcraftPuzzle(board="square:3x1", target=[1], forbidden=[1, 2]),
    gridproof.LightsOut(board="square:4x4", start=range(1, 17)),
    gridproof.LightsOut(board="square:2x1", start=[1]),
    gridproof.LightsOut(start=["11"], states=3),
    gridproof.Nonogram([["?"], None], [None, [1]], givens=["?#", "??"], name="Blots", author="A"),
    gridproof.MudcraftPuzzle(board=[[2], [1, 3], [2]], target=[1], holes=[3], max_clicks_per_cell=2),
    gridproof.LightsOut(start=[1], target=[2], effects=[[1], [1, 2], []], forbidden=[1]),
    kinds.Binairo(["??", "??"]),
]
OPTIONS = [
    {},
    {"count": True},
    {"count": True, "compact": True},
    {"full": True},
    {"count": True, "full": True},
]
# What may be put in the place of a JSON value.
NUMBERS = [0, 1, 2, -1, 7, 10**30, 1.5]
STRINGS = ["", "0", "1", "2", "?", "#"]
CONTAINERS = [[], {}, [[]], ["#"], [[1]], [1]]
CLAIM_NAMES = ["none", "unique", "multiple", "minimum"]
EVIDENCE_NAMES = ["sweep", "argument", "solutions", "line logic", "algebra", "refutation"]
KIND_WITHOUT_ENCODER = "odd"
VALUES = [
    None,
    True,
    False,
    *NUMBERS,
    *STRINGS,
    *CONTAINERS,
    *CLAIM_NAMES,
    *EVIDENCE_NAMES,
    KIND_WITHOUT_ENCODER,
]


def true_certificates():
    """Yield the files of each puzzle's certificates: plain, with a count, compact and full."""
    for puzzle in PUZZLES:
        for options in OPTIONS:
            with tempfile.TemporaryDirectory() as folder:
                gridproof.prove(puzzle, folder, **options)
                yield read_certificate(folder)


# `prove` writes regions only for boards that are too large to fuzz, so a stored certificate supplies them.
WITH_REGIONS = read_certificate(DATA / "version-3" / "certificates" / "lights-regions")
CERTIFICATES = [*true_certificates(), *[WITH_REGIONS] * len(OPTIONS)]


def one_in(number, choices):
    """Return True for one of so many choices of the fuzzer."""
    return choices.ConsumeIntInRange(0, number - 1) == 0


def edit_value(value, choices):
    """Replace, drop or repeat one item at any depth of a JSON value, and return the new value."""
    has_items = isinstance(value, list | dict) and len(value) > 0
    if not has_items or one_in(5, choices):
        return choices.PickValueInList(VALUES)
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = choices.PickValueInList(keys)
    action = choices.ConsumeIntInRange(0, 5)
    if action == 0:
        del value[key]
    elif action == 1 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = edit_value(value[key], choices)
    return value


def edit_bytes(content, choices):
    """Replace up to 8 bytes by up to 12 others."""
    start = choices.ConsumeIntInRange(0, len(content))
    end = start + choices.ConsumeIntInRange(0, 8)
    return content[:start] + choices.ConsumeBytes(choices.ConsumeIntInRange(0, 12)) + content[end:]


def edit_file(name, content, choices):
    """Edit a file. Mostly that leaves it valid JSON or gzip, so that the edit gets past the parser."""
    if name.endswith(".json") and not one_in(4, choices):
        return json.dumps(edit_value(json.loads(content), choices)).encode()
    if name.endswith(".gz") and choices.ConsumeBool():
        return gzip.compress(edit_bytes(gzip.decompress(content), choices))
    return edit_bytes(content, choices)


def accepted_claim(files, reader):
    """Return the claim of a certificate, or None if it is rejected."""
    try:
        return checked_claim(Folder("fuzzed", files), reader)
    except gridproof.CertificateError:
        return None


def with_new_id(files):
    """Make claim.json name the edited puzzle, so that the forgery gets as far as its evidence."""
    for reader in read_puzzle, lambda data: read_with_model(data)[0]:
        with suppress(ValueError):  # which CertificateError and PuzzleError are
            folder = Folder("fuzzed", files)
            puzzle = reader(folder.read_json("puzzle.json", "puzzle"))
            header = folder.read_json("claim.json", "claim") | {"puzzle_id": puzzle_id(puzzle)}
            return files | {"claim.json": json.dumps(header).encode()}
    return files


def check_one_input(data):
    """Forge the certificate that the fuzzer's bytes describe. If it is accepted, its claim must be true."""
    choices = atheris.FuzzedDataProvider(data)
    files = dict(choices.PickValueInList(CERTIFICATES))
    if "proof.lrat" in files and choices.ConsumeBool():
        del files["proof.drat"]  # so that the LRAT alone decides
    for name in {choices.PickValueInList(sorted(files)) for _ in range(choices.ConsumeIntInRange(1, 3))}:
        files[name] = edit_file(name, files[name], choices)
    if choices.ConsumeBool():
        files = with_new_id(files)
    claim = accepted_claim(files, read_with_model)
    if strict_claim := accepted_claim(files, lambda data: (read_puzzle(data), {})):
        assert claim
        assert (strict_claim.header(), strict_claim.methods) == (claim.header(), claim.methods)
    if claim is None:
        return
    assert claim.methods
    truth = gridproof.count(claim.puzzle)
    assert claim.clicks == truth.clicks
    assert claim.count in (None, truth.count)
    if claim.name == "multiple":
        assert truth.count > 1


def instrument(module):
    """Let atheris see the coverage of the functions and methods that a module defines."""
    for member in vars(module).values():
        candidates = vars(member).values() if isinstance(member, type) else [member]
        for candidate in candidates:
            if isinstance(candidate, FunctionType) and candidate.__module__ == module.__name__:
                atheris.instrument_func(candidate)


if __name__ == "__main__":
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith(("gridproof.verifier", "gridproof.models")):
            instrument(module)
    atheris.Setup(sys.argv, check_one_input)
    atheris.Fuzz()
