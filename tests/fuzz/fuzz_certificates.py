"""Fuzzes the verifier with atheris. Each input edits one file of a true certificate.

The only outcomes allowed are a CertificateError, and a claim that is still true. docs/architecture.md has the
command.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path
from types import FunctionType

import atheris
import kinds
import samples

import gridproof
from gridproof.proofs.checking import model_and_encoder
from gridproof.verifier.folder import Folder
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
    kinds.Binairo(["??", "??"]),
]
VALUES = [
    None,
    True,
    False,
    0,
    1,
    2,
    -1,
    7,
    10**30,
    1.5,
    "",
    "0",
    "1",
    "2",
    "?",
    "#",
    [],
    {},
    [[]],
    ["#"],
    [[1]],
    [1],
]
VALUES += [
    "none",
    "unique",
    "multiple",
    "minimum",
    "sweep",
    "argument",
    "solutions",
    "line logic",
    "algebra",
    "odd",
]


def certificates():
    for puzzle in PUZZLES:
        for options in {}, {"count": True}, {"count": True, "compact": True}:
            with tempfile.TemporaryDirectory() as folder:
                gridproof.prove(puzzle, folder, **options)
                yield {path.name: path.read_bytes() for path in Path(folder).iterdir()}


CERTIFICATES = list(certificates())


def edited(value, choices):
    """One place in a JSON value is replaced, dropped or repeated."""
    if not isinstance(value, list | dict) or not value or not choices.ConsumeIntInRange(0, 4):
        return choices.PickValueInList(VALUES)
    key = choices.PickValueInList(list(value) if isinstance(value, dict) else list(range(len(value))))
    if (action := choices.ConsumeIntInRange(0, 5)) == 0:
        del value[key]
    elif action == 1 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = edited(value[key], choices)
    return value


def verify(data):
    choices = atheris.FuzzedDataProvider(data)
    files = dict(choices.PickValueInList(CERTIFICATES))
    for name in {choices.PickValueInList(sorted(files)) for _ in range(3)}:
        if name.endswith(".json") and choices.ConsumeIntInRange(0, 3):
            files[name] = json.dumps(edited(json.loads(files[name]), choices)).encode()
        else:
            is_unpacked = name.endswith(".gz") and choices.ConsumeBool()
            content = gzip.decompress(files[name]) if is_unpacked else files[name]
            at, length = choices.ConsumeIntInRange(0, len(content)), choices.ConsumeIntInRange(0, 8)
            content = (
                content[:at] + choices.ConsumeBytes(choices.ConsumeIntInRange(0, 12)) + content[at + length :]
            )
            files[name] = gzip.compress(content) if is_unpacked else content
    try:
        claim = checked_claim(Folder("fuzzed", files), model_and_encoder)
    except gridproof.CertificateError:
        return
    truth = gridproof.count(claim.puzzle)
    assert claim.clicks == truth.clicks
    assert claim.count in (None, truth.count)
    assert claim.name != "multiple" or truth.count > 1


if __name__ == "__main__":
    for name, module in list(sys.modules.items()):
        if name.startswith(("gridproof.verifier", "gridproof.models")):
            for thing in vars(module).values():
                for function in vars(thing).values() if isinstance(thing, type) else [thing]:
                    if isinstance(function, FunctionType) and function.__module__ == name:
                        atheris.instrument_func(function)
    atheris.Setup(sys.argv, verify)
    atheris.Fuzz()
