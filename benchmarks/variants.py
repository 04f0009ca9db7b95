"""Lights Out with more states or other patterns, the census, and nonograms with blotted blocks."""

import argparse
import os
import random
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from clicks import MAPS_BY_CLICKS
from harness import (
    GRIDPROOF,
    duration,
    heading,
    median_and_slowest,
    require,
    row,
    run_on,
    timed,
    use_one_core,
)

from gridproof import LightsOut, Nonogram, generate, load
from gridproof.models.lights_out_rules import PATTERNS

# The most clicks on a square board, by its side, as the GitHub repository wmboyles/LightsOut-Math gives them.
PUBLISHED_MOST_CLICKS = {9: 37, 11: 65, 14: 123, 16: 124, 17: 199, 24: 375, 29: 443, 34: 763, 35: 721}


def scrambled(seed: int, side: int, states: int, pattern: str = "plus") -> LightsOut:
    """Return a square board on which each button was clicked a random number of times."""
    rng = random.Random(seed)
    solved = LightsOut(board=f"square:{side}x{side}", start=[], states=states, pattern=pattern)
    return solved.scrambled([button for button in solved.buttons for _ in range(rng.randrange(states))])


def time_more_states() -> None:
    """Time Lights Out with more than two states: many small boards, then a large one of each variant."""
    records = run_on([scrambled(seed, side=5, states=3) for seed in range(1000)], "count").records
    seconds = [record["seconds"] for record in records]
    remark = f"the first, with its imports, {duration(seconds[0])}"
    row("5x5 with three states, the search of `count`", f"median {1000 * median(seconds):.1f} ms", remark)

    puzzles = [scrambled(1, 30, states, pattern) for states in range(3, 11) for pattern in PATTERNS]
    runs = [run_on([puzzle], "count") for puzzle in puzzles]
    unproved = [record for run in runs for record in run.records if record["clicks"] is None]
    worst_gap = max((len(record["solutions"][0]) / record["lower_bound"] for record in unproved), default=1)
    proved = len(runs) - len(unproved)
    outcome = f"{proved} of {len(runs)} proved; the bounds are within a factor of {worst_gap:.1f}"
    times = median_and_slowest([run.seconds for run in runs])
    row("30x30 in each pattern with 3 to 10 states, each `count`", times, outcome)


def time_lines(side: int, how_many: int) -> None:
    """Time Lights Out with two states and the pattern `lines`. An odd side n has the nullity 2n - 2."""
    runs = [run_on([scrambled(seed, side, states=2, pattern="lines")], "count") for seed in range(how_many)]
    counted = sum(run.records[0]["count"] is not None for run in runs)
    outcome = f"{counted} counted, in at most {max(run.megabytes for run in runs):,.0f} MB"
    title = f"{how_many} boards of {side}x{side} with the pattern `lines`, each `count`"
    row(title, median_and_slowest([run.seconds for run in runs]), outcome)


def time_census(title: str, *arguments: object) -> list[int]:
    """Time `census` and print its row. Return how many positions take 0, 1, 2, ... clicks."""
    run = timed([GRIDPROOF, "census", *arguments, "--json"])
    histogram: list[int] = run.records[0]["histogram"]
    outcome = f"{sum(histogram):,} positions, up to {len(histogram) - 1} clicks, in {run.megabytes:,.0f} MB"
    row(f"`census` of {title}", duration(run.seconds), outcome)
    return histogram


def time_worst(side: int) -> None:
    """Measure the processor time of `census lightsout --worst` on a square board."""
    before = os.times()
    run = timed([GRIDPROOF, "census", "lightsout", "--board", f"square:{side}x{side}", "--worst", "--json"])
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    (record,) = run.records
    require(
        record["most_clicks"] == PUBLISHED_MOST_CLICKS.get(side, record["most_clicks"]), f"the side {side}"
    )
    most = record["most_clicks"] or f"{record['lower_bound']} to {record['upper_bound']}"
    row(f"`census lightsout --worst`, {side}x{side}", duration(seconds), f"{most} clicks")


def time_blotted(title: str, puzzles: list[Nonogram]) -> None:
    """Hide the lengths of a third of the blocks, and check each puzzle for up to 30 s."""
    rng = random.Random(1)

    def blot(clue: Iterable[tuple[int, str]]) -> list[list[int | str]]:
        return [["?" if rng.random() < 1 / 3 else length, key] for length, key in clue]

    runs = []
    for puzzle in puzzles:
        rows = [blot(clue) for clue in puzzle.rows]
        columns = [blot(clue) for clue in puzzle.columns]
        runs.append(
            run_on([puzzle.replace(rows=rows, columns=columns, goal=None)], "check", "--time-limit", 30)
        )
    require(all(run.records[0]["verdict"] != "none" for run in runs), title)
    quick = sum(run.seconds < 1 for run in runs)
    work = f"{len(runs)} {title} with a third of their blocks blotted, each `check`"
    row(work, median_and_slowest([run.seconds for run in runs]), f"{quick} take under a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--published", type=Path, help="a folder of .non files")
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    use_one_core()
    heading("Work", "Time", "Remark")
    time_more_states()
    time_lines(side=25, how_many=20)
    if options.long:
        time_lines(side=29, how_many=5)
    require(time_census("Mudcraft's 19 cells", "mudcraft") == MAPS_BY_CLICKS, "the table of minima")
    time_census("5x5 Lights Out", "lightsout")
    time_census("Alien Tiles", "lightsout", "--board", "square:4x4", "--states", 3, "--pattern", "lines")
    if options.long:
        time_census("Mudcraft on 8x4 squares", "mudcraft", "--board", "square:8x4")
    for side in [9, 11, 14, 17, 24, 34, 35] + ([16, 29, 19, 23, 30, 32, 33, 39] if options.long else []):
        time_worst(side)
    generated = [generate(size=30, seed=seed) for seed in range(20)]
    time_blotted("generated 30x30", [puzzle for puzzle in generated if isinstance(puzzle, Nonogram)])
    if options.published:
        nonograms = (puzzle for puzzle in load(options.published) if isinstance(puzzle, Nonogram))
        near_30 = [puzzle for puzzle in nonograms if 25 <= puzzle.width <= 35 and 25 <= puzzle.height <= 35]
        time_blotted("published puzzles of about 30x30", near_30[:100])


if __name__ == "__main__":
    main()
