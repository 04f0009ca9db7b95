"""`convert`: puzzles as native JSON, or one puzzle as a solver's model."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from gridproof.api import solve
from gridproof.cli.arguments import TARGETS
from gridproof.cli.inputs import entries_of, only_puzzle, require_not_input
from gridproof.cli.status import Status, UsageError
from gridproof.encoders import LightsOutModel, MudcraftParityModel, MudcraftStepEncoding, NonogramEncoding
from gridproof.encoders.cnf import Encoding
from gridproof.formats import native
from gridproof.formats.dimacs import dimacs_lines
from gridproof.formats.saving import draft_of
from gridproof.formats.sources import Entry
from gridproof.models.click_puzzles import LightsOut, MudcraftPuzzle
from gridproof.models.nonogram import Nonogram
from gridproof.models.puzzle import Puzzle


def run(options: Namespace) -> Status:
    path = Path(options.outfile)
    target = options.to or next((name for name, ends in TARGETS.items() if path.suffix.lower() in ends), None)
    if target is None:
        raise UsageError(f"{path}: its extension names no format; give --to {'|'.join(TARGETS)}")
    require_not_input(options.outfile, options.sources)
    entries = entries_of(options)
    with draft_of(path) as draft:
        if target == "cpsat":
            _write_cpsat(only_puzzle(entries, "a CP-SAT model"), draft)
            return Status.OK
        with open(draft, "w", encoding="utf-8") as file:
            if target == "cnf":
                encoding = _encoding(only_puzzle(entries, "a .cnf file"), options.steps)
                file.writelines(dimacs_lines(encoding, list(encoding.clauses())))
            else:
                file.writelines(_json_lines(entries) if target == "jsonl" else _json(entries))
    return Status.OK


def _json_lines(entries: Iterator[Entry]) -> Iterator[str]:
    return (json.dumps(native.data_of(only_puzzle(iter([entry]), "convert"))) + "\n" for entry in entries)


def _json(entries: Iterator[Entry]) -> Iterator[str]:
    """One puzzle is an object, and several are a list."""
    lines = _json_lines(entries)
    first, second = next(lines), next(lines, None)
    yield first if second is None else f"[{first},{second}"
    yield from (f",{line}" for line in lines)
    yield "" if second is None else "]\n"


def _encoding(puzzle: Puzzle, steps: int | None) -> Encoding:
    if isinstance(puzzle, Nonogram):
        return NonogramEncoding(puzzle)
    if not isinstance(puzzle, MudcraftPuzzle):
        raise UsageError(f"a {puzzle.kind} puzzle has no .cnf form")
    if steps is None and (steps := (result := solve(puzzle)).clicks) is None:
        raise UsageError(f"give --steps, since there is no minimum to take: {result.reason}")
    return MudcraftStepEncoding(puzzle, steps, sorted_only=False)


def _write_cpsat(puzzle: Puzzle, path: Path) -> None:
    if not isinstance(puzzle, MudcraftPuzzle | LightsOut):
        raise UsageError(f"a {puzzle.kind} puzzle has no CP-SAT model; convert it to .cnf")
    parity = (
        LightsOutModel(puzzle) if isinstance(puzzle, LightsOut) else MudcraftParityModel(puzzle, ordered=True)
    )
    parity.model.minimize(parity.total)
    if not parity.model.export_to_file(str(path)):
        raise UsageError(f"{path.name}: the model could not be written")
