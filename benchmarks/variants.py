"""Lights Out with more states, the census, and nonograms with blotted blocks."""

import argparse
import random
from pathlib import Path
from statistics import median

from clicks import MAPS_BY_CLICKS, run_on, spread
from harness import GRIDPROOF, duration, heading, require, row, timed, use_one_core

from gridproof import LightsOut, Nonogram, generate, load
from gridproof.models.lights_out import PATTERNS


def scrambled(seed: int, side: int, states: int, pattern: str = "plus") -> LightsOut:
    rng, solved = (
        random.Random(seed),
        LightsOut(board=f"square:{side}x{side}", start=[], states=states, pattern=pattern),
    )
    return solved.scrambled([button for button in solved.buttons for _ in range(rng.randrange(states))])


def more_states() -> None:
    records = run_on([scrambled(seed, 5, 3) for seed in range(1000)], "count").records
    first, rest = records[0]["seconds"], median(record["seconds"] for record in records)
    row(
        "5x5 with three states, the search of `count`",
        f"median {1000 * rest:.1f} ms",
        f"the first, with its imports, {duration(first)}",
    )
    runs = [
        run_on([scrambled(1, 30, states, pattern)], "count")
        for states in range(3, 11)
        for pattern in PATTERNS
    ]
    bounded = [record for run in runs for record in run.records if record["clicks"] is None]
    worst = max((len(record["solutions"][0]) / record["lower_bound"] for record in bounded), default=1)
    outcome = (
        f"{len(runs) - len(bounded)} of {len(runs)} proved; the bounds are within a factor of {worst:.1f}"
    )
    row(
        "30x30 in each pattern with 3 to 10 states, each `count`",
        spread([run.seconds for run in runs]),
        outcome,
    )


def census(title: str, *arguments: object) -> list[int]:
    run = timed([GRIDPROOF, "census", *arguments, "--json"])
    histogram: list[int] = run.records[0]["histogram"]
    outcome = f"{sum(histogram):,} positions, up to {len(histogram) - 1} clicks, in {run.megabytes:,.0f} MB"
    row(f"`census` of {title}", duration(run.seconds), outcome)
    return histogram


def blotted(title: str, puzzles: list[Nonogram]) -> None:
    rng = random.Random(1)

    def hidden(clues: tuple) -> list:
        return [[["?" if rng.random() < 1 / 3 else length, key] for length, key in clue] for clue in clues]

    copies = [
        puzzle.replace(rows=hidden(puzzle.rows), columns=hidden(puzzle.columns), goal=None)
        for puzzle in puzzles
    ]
    runs = [run_on([puzzle], "check", "--time-limit", 30) for puzzle in copies]
    require(all(run.records[0]["verdict"] != "none" for run in runs), title)
    quick = sum(run.seconds < 1 for run in runs)
    work = f"{len(runs)} {title} with a third of their blocks blotted, each `check`"
    row(work, spread([run.seconds for run in runs]), f"{quick} take under a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--published", type=Path, help="a folder of .non files")
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    use_one_core()
    heading("Work", "Time", "Remark")
    more_states()
    require(census("Mudcraft's 19 cells", "mudcraft") == MAPS_BY_CLICKS, "the table of minima")
    census("5x5 Lights Out", "lightsout")
    census("Alien Tiles", "lightsout", "--board", "square:4x4", "--states", 3, "--pattern", "lines")
    if options.long:
        census("Mudcraft on 8x4 squares", "mudcraft", "--board", "square:8x4")
    blotted("generated 30x30", [generate(size=30, seed=seed) for seed in range(20)])
    if options.published:
        near_30 = (
            p
            for p in load(options.published)
            if min(p.width, p.height) >= 25 and max(p.width, p.height) <= 35
        )
        blotted("published puzzles of about 30x30", list(near_30)[:100])


if __name__ == "__main__":
    main()
