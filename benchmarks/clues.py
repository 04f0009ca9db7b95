"""The author's tools on the two example kinds, as Python calls on one core."""

import argparse
import json
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from harness import ROOT, heading, require, row, time_each, use_one_core
from pysat.solvers import Glucose42

from gridproof import check, explain, generate

sys.path += [str(ROOT / "examples" / "binairo"), str(ROOT / "examples" / "sudoku")]
from binairo import Binairo, BinairoEncoding
from sudoku import DIGITS, Sudoku, SudokuEncoding

SEEDS = range(20)
HARDEST = 3  # so many of the generated puzzles are explained
ENCODERS = {"binairo": BinairoEncoding, "sudoku": SudokuEncoding}
# How the data set writes a cell, and how the example does.
SYMBOLS = {
    "binairo": {"-": "?", "1": "0", "2": "1"},
    "sudoku": {"-": "."} | {str(number): digit for number, digit in enumerate(DIGITS, 1)},
}


processor_time_each = partial(time_each, clock=time.process_time)


def clues_of(puzzle: Binairo | Sudoku) -> list[str]:
    return list(ENCODERS[puzzle.kind](puzzle).clues())


def time_generating(title: str, empty: Binairo | Sudoku) -> list[Any]:
    """Time `generate`, and confirm that each puzzle is unique, and that the first has no spare clue."""
    puzzles, times = processor_time_each(
        lambda seed: generate(empty.kind, source=empty, seed=seed, jobs=1), SEEDS
    )
    require(all(check(puzzle).verdict == "unique" for puzzle in puzzles), "a puzzle is not unique")
    for name in clues_of(puzzles[0]):
        require(check(puzzles[0].without([name])).verdict == "multiple", f"the clue {name} is spare")
    row(f"`generate`, {title}", times, f"{mean(len(clues_of(puzzle)) for puzzle in puzzles):.0f} clues")
    return puzzles


def left_open_by_propagation(puzzle: Binairo | Sudoku) -> int:
    """Count the variables that unit propagation leaves open. In a Sudoku, it finds the singles."""
    encoding = ENCODERS[puzzle.kind](puzzle)
    givens = [literal for [[literal]] in encoding.clues().values()]
    with Glucose42(bootstrap_with=encoding.rules()) as solver:
        _, implied = solver.propagate(givens)
    return len(set(encoding.cells) - set(map(abs, implied)))


def time_explaining(title: str, puzzles: list[Any]) -> None:
    explanations, times = processor_time_each(explain, puzzles)
    require(all(each.verdict == "solved" for each in explanations), "an explanation is not complete")
    row(f"`explain`, {title}", times, f"{mean(len(each.steps) for each in explanations):.0f} steps")


def time_ambiguity(title: str, puzzles: list[Any]) -> None:
    loosened = [puzzle.without(clues_of(puzzle)[:5]) for puzzle in puzzles]
    results, times = processor_time_each(lambda puzzle: check(puzzle, ambiguity=True), loosened)
    cells = mean("".join(result.ambiguous).count("?") for result in results)
    row(f"`check --ambiguity`, {title} without five clues", times, f"{cells:.0f} cells in doubt")


def rows_in(text: str, kind: str) -> tuple[str, ...]:
    """Read a grid of the data set: a line with its size, and then its rows."""
    return tuple("".join(SYMBOLS[kind][word] for word in line.split()) for line in text.splitlines()[1:])


def compare_with_published(folder: Path, model: type[Binairo | Sudoku]) -> None:
    """Check each puzzle of a set. It agrees if it is unique, and has the published solution."""
    name = model.__name__
    entries = json.loads((folder / name / f"{name}_dataset.json").read_text())["data"].values()
    puzzles = [model(rows_in(entry["problem"], model.kind)) for entry in entries]
    results, times = processor_time_each(check, puzzles)
    outcomes: Counter[str] = Counter()
    for entry, puzzle, result in zip(entries, puzzles, results, strict=True):
        published = rows_in(entry["solution"], model.kind)
        if fault := puzzle.fault_in(published):
            outcomes[f"are `{result.verdict}`, and in the published solution {fault}"] += 1
        elif result.verdict == "multiple":
            outcomes["have other solutions too"] += 1
        else:
            require(result.solutions == (published,), f"the solution of {puzzle!r} was missed")
            outcomes["agree"] += 1
    tally = "; ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common())
    row(f"`check`, {len(puzzles)} published {name} puzzles", times, tally)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzlekit", type=Path, help="the folder assets/data of puzzlekit-dataset")
    folder = parser.parse_args().puzzlekit
    use_one_core()
    heading("Work", "Processor time", "Result")
    for title, empty in ("9x9 Sudoku", Sudoku(["." * 9] * 9)), ("10x10 Binairo", Binairo(["?" * 10] * 10)):
        puzzles = time_generating(title, empty)
        hardest = sorted(puzzles, key=left_open_by_propagation)[-HARDEST:]
        time_explaining(f"the {HARDEST} hardest of them", hardest)
        time_ambiguity("the same", hardest)
    if folder:
        compare_with_published(folder, Sudoku)
        compare_with_published(folder, Binairo)


if __name__ == "__main__":
    main()
