"""Counting beside Ganak."""

import argparse
import json
import math
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from harness import duration, gridproof, heading, require, row, timed, use_one_core
from pictures import flipped, saved, transposed

from gridproof import Nonogram, load
from gridproof.encoders import NonogramEncoding

ROOT = Path(__file__).parent.parent
SURVEY_COUNTS = {2556: 1_263_904, 10810: 5_222_571_924_721_419, 18297: 3}


def count_with_ganak(*paths: str) -> None:
    import pyganak

    for path in paths:
        (puzzle,) = load(path)
        assert isinstance(puzzle, Nonogram)
        counter = pyganak.Counter()
        counter.add_clauses(list(NonogramEncoding(puzzle).clauses()))
        print("count", counter.count(), flush=True)


def known_counts(puzzles: list[tuple[Nonogram, str]], scratch: Path) -> None:
    paths = [saved(puzzle, scratch / f"{n}.non") for n, (puzzle, _) in enumerate(puzzles)]
    if not find_spec("pyganak"):
        return row("The reference puzzles beside Ganak", "left out, since pyganak is not installed", "", "")
    ours, theirs = gridproof("count", *paths), timed([sys.executable, __file__, "--ganak", *paths])
    by_ganak = [line.split()[1] for line in theirs.output.splitlines() if line.startswith("count ")]
    require([r["count"] for r in ours.records] == by_ganak == [count for _, count in puzzles], "known counts")
    beside = f"Ganak {duration(theirs.seconds)}: {theirs.seconds / ours.seconds:.0f}x"
    row(
        f"The {len(paths)} reference puzzles that Ganak finishes",
        beside,
        duration(ours.seconds),
        f"{ours.megabytes:.0f} MB",
    )


def counted(name: str, path: Path, limit: float) -> str | None:
    run = gridproof("count", path, "--time-limit", limit)
    count: str | None = run.records[0]["count"]
    row(name, f"{int(count):,}" if count else "undecided", duration(run.seconds), f"{run.megabytes:.0f} MB")
    return count


def unknown_count(puzzle: Nonogram, scratch: Path, limit: float) -> None:
    if count := counted(str(puzzle.name), saved(puzzle, scratch / "one.non"), limit):
        for image in transposed(puzzle), flipped(puzzle):
            again = gridproof("count", saved(image, scratch / "one.non"), "--time-limit", limit).records[0]
            require(again["count"] in (count, None), f"the images of {puzzle.name} differ")
            if again["count"] is None:
                row(f"{puzzle.name}, turned over", "undecided, so not confirmed", "", "")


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
        (p, count) for p, count in zip(load(reference), counts, strict=True) if isinstance(p, Nonogram)
    ]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        known_counts([(puzzle, count) for puzzle, count in puzzles if count], scratch)
        rooks = saved(Nonogram([[1]] * 18, [[1]] * 18), scratch / "rooks.non")
        require(counted("18x18, every clue 1", rooks, options.limit) == str(math.factorial(18)), "18!")
        if options.survey:
            for number, expected in SURVEY_COUNTS.items():
                path = options.survey / f"webpbn-{number:05}.non"
                require(counted(f"webpbn {number}", path, options.limit) == str(expected), str(number))
        for puzzle in (puzzle for puzzle, count in puzzles if options.long and not count):
            unknown_count(puzzle, scratch, options.limit)


if __name__ == "__main__":
    main()
