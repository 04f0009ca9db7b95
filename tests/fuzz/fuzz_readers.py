"""Fuzzes the readers with atheris. Any outcome but a puzzle or a PuzzleError is a fault.

    python tests/fuzz/fuzz_readers.py FORMAT CORPUS_FOLDER [libFuzzer's options, such as -max_total_time=120]

FORMAT is a name for `--format`, or `auto` for detection, or `answer` for a player's grid. With `layout`, the
first byte of each input chooses a stated layout.
"""

import importlib
import pkgutil
import runpy
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gridproof"]):
    from gridproof import Nonogram, PuzzleError, formats
    from gridproof.formats.sources import SourceReader
    from gridproof.kinds.nonogram.answers import read_grid

    # The readers are imported lazily, which would be too late to instrument them.
    for module in pkgutil.walk_packages(formats.__path__, f"{formats.__name__}."):
        importlib.import_module(module.name)

TESTS = Path(__file__).parents[1]
FORMAT = sys.argv[1]
CORPUS = Path(sys.argv[2])
LONGEST_SEED = 2000
LAYOUTS = [  # each with its format
    ("rows columns givens", None),
    ("title height width columns rows:reversed", None),
    ("skip side rows:counted columns:counted picture skip", None),
    ("picture", None),
    ("title picture", None),
    ("width height picture", None),
    ("side picture picture", "lightsout"),
    ("title picture", "lightsout"),
]
PUZZLE = Nonogram.from_picture(["##.#", "....", ".###"])


def read(data):
    """Read one input, and let any unexpected error escape."""
    if FORMAT == "answer":
        with suppress(PuzzleError):
            PUZZLE.fault_in(read_grid(data, PUZZLE))
        return
    layout, format_name = None, None if FORMAT == "auto" else FORMAT
    if FORMAT == "layout":
        layout, format_name = LAYOUTS[sum(data[:1]) % len(LAYOUTS)]
        data = data[1:]
    for entry in SourceReader(format_name, layout=layout).read_content(data):
        if not isinstance(entry.puzzle, PuzzleError):
            entry.puzzle.warnings()


def seeds():
    """Yield the inputs to start from: an example of each format, and the texts that tests expect to fail."""
    sys.path.append(str(TESTS / "support"))
    catalogue_tests = runpy.run_path(str(TESTS / "formats" / "test_catalogue.py"))
    yield '{"kind": "nonogram", "rows": [[2], [1]], "columns": [[2], [1]]}'
    yield 'title "Hook"\nwidth 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n'
    yield "$1\n1\n2\n\n2\n1\n\n"
    yield " . #\n. . .\n # .\n"
    yield "Mudcraft(2, 5)"
    yield "3x2:d3a6665cb,70"
    yield from catalogue_tests["TEXTS"].values()
    yield from (path.read_bytes() for path in sorted(TESTS.glob("data/reading/*")))
    yield from (content for content, _ in catalogue_tests["REFUSALS"] if len(content) < LONGEST_SEED)


if __name__ == "__main__":
    CORPUS.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        choice_of_layout = bytes([number % len(LAYOUTS)]) if FORMAT == "layout" else b""
        content = seed if isinstance(seed, bytes) else seed.encode()
        (CORPUS / f"seed-{number}").write_bytes(choice_of_layout + content)
    atheris.Setup([sys.argv[0], *sys.argv[2:]], read)
    atheris.Fuzz()
