"""Counting a nonogram's solutions, beside the model counter Ganak."""

import argparse
import json
import math
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from harness import ROOT, duration, gridproof, heading, require, row, timed, use_one_core
from pictures import flipped, transposed, write_clues

from gridproof import Nonogram, load
from gridproof.encoders import NonogramEncoding

SURVEY_COUNTS = {2556: 1_263_904, 10810: 5_222_571_924_721_419, 18297: 3}  # by webpbn number


def count_with_ganak(*paths: str) -> None:
    """Print Ganak's count for each file. This script runs itself with --ganak to time that."""
    import pyganak

    for path in paths:
        (puzzle,) = load(path)
        assert isinstance(puzzle, Nonogram)
        counter = pyganak.Counter()
        counter.add_clauses(list(NonogramEncoding(puzzle).clauses()))
        print("count", counter.count(), flush=True)


def time_known_counts(puzzles: list[tuple[Nonogram, str]], scratch: Path) -> None:
    """Time gridproof and Ganak on puzzles whose counts are known. Both must find those counts."""
    if not find_spec("pyganak"):
        row("The reference puzzles beside Ganak", "left out, since pyganak is not installed", "", "")
        return
    paths = [write_clues(puzzle, scratch / f"{number}.non") for number, (puzzle, _) in enumerate(puzzles)]
    ours = gridproof("count", *paths)
    ganak = timed([sys.executable, __file__, "--ganak", *paths])
    our_counts = [record["count"] for record in ours.records]
    ganak_counts = [line.split()[1] for line in ganak.output.splitlines() if line.startswith("count ")]
    require(our_counts == ganak_counts == [count for _, count in puzzles], "known counts")
    title = f"The {len(paths)} reference puzzles that Ganak finishes"
    comparison = f"Ganak {duration(ganak.seconds)}: {ganak.seconds / ours.seconds:.0f}x"
    row(title, comparison, duration(ours.seconds), f"{ours.megabytes:.0f} MB")


def time_count(name: str, path: Path, limit: float) -> str | None:
    """Time `count` on a file and print its row. Return the count, or None if it is undecided."""
    run = gridproof("count", path, "--time-limit", limit)
    count: str | None = run.records[0]["count"]
    row(name, f"{int(count):,}" if count else "undecided", duration(run.seconds), f"{run.megabytes:.0f} MB")
    return count


def time_unknown_count(puzzle: Nonogram, scratch: Path, limit: float) -> None:
    """Time a count that nothing else can confirm, and check it against two mirror images of the puzzle."""
    path = scratch / "one.non"
    count = time_count(str(puzzle.name), write_clues(puzzle, path), limit)
    if count is None:
        return
    for image in transposed(puzzle), flipped(puzzle):
        (record,) = gridproof("count", write_clues(image, path), "--time-limit", limit).records
        if record["count"] is None:
            row(f"{puzzle.name}, turned over", "undecided, so not confirmed", "", "")
        else:
            require(record["count"] == count, f"the images of {puzzle.name} differ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--survey", type=Path, help="the folder of Jan Wolter's survey puzzles")
    parser.add_argument("--limit", type=float, default=60, help="seconds for one count")
    parser.add_argument("--ganak", nargs="+", help=argparse.SUPPRESS)
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    if options.ganak:
        return count_with_ganak(*options.ganak)
    use_one_core()
    heading("Work", "Outcome", "Time", "Peak memory")
    reference = ROOT / "tests" / "data" / "counts.jsonl"
    counts = [json.loads(line)["expect"]["count"] for line in reference.read_text().splitlines()]
    puzzles = [
        (puzzle, count)
        for puzzle, count in zip(load(reference), counts, strict=True)
        if isinstance(puzzle, Nonogram)
    ]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        time_known_counts([(puzzle, count) for puzzle, count in puzzles if count], scratch)
        rooks = write_clues(Nonogram([[1]] * 18, [[1]] * 18), scratch / "rooks.non")
        require(time_count("18x18, every clue 1", rooks, options.limit) == str(math.factorial(18)), "18!")
        if options.survey:
            for number, expected in SURVEY_COUNTS.items():
                path = options.survey / f"webpbn-{number:05}.non"
                require(time_count(f"webpbn {number}", path, options.limit) == str(expected), str(number))
        for puzzle, count in puzzles:
            if options.long and count is None:
                time_unknown_count(puzzle, scratch, options.limit)


if __name__ == "__main__":
    main()
