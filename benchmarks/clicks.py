"""Mudcraft and Lights Out. A baseline program, if given, gets the same 37- and 61-cell maps.

The baseline reads the number of cells, each cell's degree and neighbours (from 0), the start bits and the
target bits, and prints the fewest clicks and the number of sequences.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness import (
    ROOT,
    Run,
    duration,
    gridproof,
    heading,
    median_and_slowest,
    require,
    row,
    run_on,
    timed,
    use_one_core,
)

from gridproof import LightsOut, MudcraftPuzzle
from gridproof.models.written_boards import as_board

REFERENCE = ROOT / "tests" / "data" / "mudcraft.jsonl"
# From breadth-first search over the original board: the maps at each distance from all mud.
MAPS_BY_CLICKS = [1, 19, 232, 2101, 15232, 84627, 261383, 158045, 2648]
ALL_SEQUENCES = 293_936_727  # the shortest sequences of all those maps together
MOST_SEQUENCES = 109_642  # of any one map
MAPS_WITH_ONE_SEQUENCE = 2493
# From the OEIS: the fewest clicks for the n x n Lights Out board that is all on, for n = 1 to 54.
A075464 = """1 4 5 4 15 28 33 40 25 44 55 72 105 56 117 104 147 188 141 224 245 276 231 270 353 356 405 416
345 376 553 428 469 520 563 600 761 772 561 696 891 940 953 772 1069 1188 971 1096 1165 1220
1317 1256 1487 1400"""


def random_maps(board: str, how_many: int) -> list[MudcraftPuzzle]:
    """Return maps in which each cell is forest with probability 1/2, the same on every call."""
    rng = random.Random(board)
    cells = as_board(board).cells
    return [
        MudcraftPuzzle(board=board, target=[cell for cell in cells if rng.random() < 0.5])
        for _ in range(how_many)
    ]


def time_whole_table() -> None:
    """Count every map of the original board, and compare with breadth-first search."""
    cells = range(1, 20)
    maps = (
        MudcraftPuzzle(target=[cell for cell in cells if bits >> (cell - 1) & 1]) for bits in range(2**19)
    )
    run = run_on(maps, "count")
    records = run.records
    maps_by_clicks = Counter(record["clicks"] for record in records)
    counts = [int(record["count"]) for record in records]
    require([maps_by_clicks[clicks] for clicks in range(9)] == MAPS_BY_CLICKS, "the table of minima")
    require(sum(counts) == ALL_SEQUENCES, "the sum of the counts")
    require(max(counts) == MOST_SEQUENCES, "the largest count")
    require(counts.count(1) == MAPS_WITH_ONE_SEQUENCE, "the number of unique maps")
    row("All 524,288 maps of 19 cells, `count`", duration(run.seconds), "agrees with breadth-first search")


def baseline_input(puzzle: MudcraftPuzzle) -> str:
    """Spell a map in the baseline's format, which the top of this file describes."""
    lines = [[puzzle.board.size]]
    for neighbours in puzzle.board.neighbour_lists:
        lines.append([len(neighbours), *(cell - 1 for cell in neighbours)])
    for forest in puzzle.start, puzzle.target:
        lines.append([int(cell in forest) for cell in puzzle.board.cells])
    return "\n".join(" ".join(map(str, numbers)) for numbers in lines)


def time_batch(board: str, how_many: int, baseline: Path | None = None, limit: float = 0) -> None:
    """Count random maps in one run. A baseline, if given, gets `limit` seconds for each and must agree."""
    puzzles = random_maps(board, how_many)
    ours = run_on(puzzles, "count")
    remark = ""
    if baseline:
        runs = [timed([baseline], limit, baseline_input(puzzle)) for puzzle in puzzles]
        for run, record in zip(runs, ours.records, strict=True):
            if run.finished:
                require(run.output.split() == [str(record["clicks"]), record["count"]], board)
        total = sum(run.seconds for run in runs)
        unfinished = sum(not run.finished for run in runs)
        remark = f"baseline {duration(total)}: {total / ours.seconds:.0f}x"
        if unfinished:
            remark += f" or more, as {unfinished} were stopped at {limit:g} s"
    row(f"{how_many:,} maps of {as_board(board).size} cells, `count`", duration(ours.seconds), remark)


def time_each_map(board: str, how_many: int, limit: float, command: str = "count", *options: object) -> None:
    """Give each of some random maps a run of its own, with a time limit."""
    puzzles = random_maps(board, how_many)
    runs = [run_on([puzzle], command, "--time-limit", limit, *options) for puzzle in puzzles]
    answer_field = "count" if command == "count" else "clicks"
    decided = sum(run.records[0][answer_field] is not None for run in runs)
    remark = f"{decided} decided within {limit:g} s; at most {max(run.megabytes for run in runs):,.0f} MB"
    title = f"{how_many} maps of {as_board(board).size} cells, each `{command}`"
    row(title, median_and_slowest([run.seconds for run in runs]), remark)


def measure_bounds(board: str, limit: float) -> None:
    """Show how close the bounds come on a map that is too large for a proof."""
    (puzzle,) = random_maps(board, 1)
    run = run_on([puzzle], "solve", "--time-limit", limit)
    (record,) = run.records
    solution = record["solutions"][0]
    require(puzzle.fault_in(solution) is None, board)
    lower_bound = record["lower_bound"] or record["clicks"]
    bounds = f"between {lower_bound:,} and {len(solution):,} clicks: {len(solution) / lower_bound:.2f}"
    title = f"A map of {puzzle.board.size:,} cells, `solve --time-limit {limit:g}`"
    row(title, duration(run.seconds), bounds)


def time_cpsat_on_reference_maps(boards: Sequence[str], title: str) -> None:
    """Count the reference maps of these boards with CP-SAT, and compare with their known answers."""
    seconds = []
    for line in REFERENCE.read_text().splitlines():
        reference = json.loads(line)
        if reference["board"] in boards:
            run = gridproof("count", line, "--engine", "cpsat")
            for field in "clicks", "count":
                require(run.records[0][field] == reference["expect"][field], reference["name"])
            seconds.append(run.seconds)
    row(
        f"{len(seconds)} reference maps of {title}, each `count --engine cpsat`",
        median_and_slowest(seconds),
        "",
    )


def time_cpsat_on_random_maps(board: str, how_many: int) -> None:
    """Count random maps with CP-SAT, and compare with the native engine."""
    puzzles = random_maps(board, how_many)
    runs = [run_on([puzzle], "count", "--engine", "cpsat") for puzzle in puzzles]
    counts = [record["count"] for record in run_on(puzzles, "count").records]
    require([run.records[0]["count"] for run in runs] == counts, board)
    row(
        f"{how_many} maps of {as_board(board).size} cells, each `count --engine cpsat`",
        median_and_slowest([run.seconds for run in runs]),
        "",
    )


def time_lights_out(*, with_hardest: bool) -> None:
    """Count the shortest solutions of square boards that are all on."""

    def all_on(side: int) -> Run:
        return run_on([LightsOut(board=f"square:{side}x{side}", start=range(1, side * side + 1))], "count")

    runs = [all_on(side) for side in range(1, 55)]
    require([str(run.records[0]["clicks"]) for run in runs] == A075464.split(), "OEIS A075464")
    row(
        "Lights Out all on, n = 1 to 54, each `count`",
        median_and_slowest([run.seconds for run in runs]),
        "agrees with OEIS A075464",
    )
    runs = [all_on(side) for side in range(55, 79)]
    require(all(run.records[0]["count"] for run in runs), "a board of 55 to 78 is undecided")
    row("The same, n = 55 to 78", median_and_slowest([run.seconds for run in runs]), "all proved")
    for side in [79, 95, 100] if with_hardest else [100]:
        run = all_on(side)
        (record,) = run.records
        require(record["count"], f"the board of side {side} is undecided")
        outcome = f"{record['clicks']:,} clicks, count {record['count']}, in {run.megabytes:,.0f} MB"
        row(f"Lights Out all on, {side}x{side}, `count`", duration(run.seconds), outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="its executable")
    parser.add_argument("--baseline-limit", type=float, default=20, help="seconds for it on one map")
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    use_one_core()
    heading("Work", "Time", "Remark")
    time_batch("hex:3", 10_000)
    time_batch("hex:4", 50, options.baseline, options.baseline_limit)
    time_batch("hex:5", 5, options.baseline, options.baseline_limit)
    time_each_map("hex:6", 20, limit=120)
    time_each_map("hex:7", 3, limit=30)
    measure_bounds("hex:10", limit=60)
    measure_bounds("square:100x100", limit=60)
    time_lights_out(with_hardest=options.long)
    time_cpsat_on_reference_maps(["hex:3", "square:5x4"], "19 and 20 cells")
    time_cpsat_on_random_maps("hex:4", 11)
    if options.long:
        time_each_map("hex:9", 6, 120, "solve")
        time_cpsat_on_random_maps("hex:5", 5)
        time_whole_table()  # last, since a child's peak memory includes this process's


if __name__ == "__main__":
    main()
