"""Fuzzes the readers with atheris. Any outcome but a puzzle or a PuzzleError is a fault.

    python tests/fuzz_readers.py FORMAT CORPUS_FOLDER [libFuzzer's options, such as -max_total_time=120]

FORMAT is a name for `--format`, or `auto` for detection, or `answer` for a player's grid.
"""

import importlib
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gridproof"]):
    from gridproof import Nonogram, PuzzleError, formats
    from gridproof.formats.sources import SourceReader
    from gridproof.kinds.nonogram.answers import read_grid

    for module in pkgutil.iter_modules(formats.__path__):
        importlib.import_module(f"{formats.__name__}.{module.name}")

from test_formats import JSON, NON, TOURNAMENT
from test_other_formats import REFUSALS, TEXTS

FORMAT, CORPUS = sys.argv[1], Path(sys.argv[2])
PUZZLE = Nonogram.from_picture(["##.#", "....", ".###"])


def read(data):
    if FORMAT == "answer":
        with suppress(PuzzleError):
            PUZZLE.fault_in(read_grid(data, PUZZLE))
        return
    for entry in SourceReader(None if FORMAT == "auto" else FORMAT).read_content(data):
        if not isinstance(entry.puzzle, PuzzleError):
            entry.puzzle.warnings()


if __name__ == "__main__":
    CORPUS.mkdir(parents=True, exist_ok=True)
    seeds = [
        JSON,
        NON,
        TOURNAMENT,
        " . #\n. . .\n # .\n",
        "Mudcraft(2, 5)",
        "3x2:d3a6665cb,70",
        *TEXTS.values(),
        *map(Path.read_bytes, sorted(Path(__file__).parent.with_name("data").glob("reading/*"))),
    ]
    for number, seed in enumerate(seeds + [content for content, _ in REFUSALS if len(content) < 2000]):
        (CORPUS / f"seed-{number}").write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    atheris.Setup([sys.argv[0], *sys.argv[2:]], read)
    atheris.Fuzz()
