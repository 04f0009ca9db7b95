"""Mudcraft and Lights Out. A baseline program, if given, gets the same 37- and 61-cell maps.

The baseline reads the number of cells, each cell's degree and neighbours (from 0), the start bits and the
target bits, and prints the fewest clicks and the number of sequences.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

from harness import Run, duration, gridproof, heading, require, row, timed, use_one_core

from gridproof import LightsOut, MudcraftPuzzle
from gridproof.models.board import as_board
from gridproof.models.puzzle import Puzzle

REFERENCE = Path(__file__).parent.parent / "tests" / "data" / "mudcraft.jsonl"
# From breadth-first search over the original board: the maps at each distance from all mud.
MAPS_BY_CLICKS = [1, 19, 232, 2101, 15232, 84627, 261383, 158045, 2648]
ALL_SEQUENCES, MOST_SEQUENCES, MAPS_WITH_ONE = 293_936_727, 109_642, 2493
A075464 = """1 4 5 4 15 28 33 40 25 44 55 72 105 56 117 104 147 188 141 224 245 276 231 270 353 356 405 416
345 376 553 428 469 520 563 600 761 772 561 696 891 940 953 772 1069 1188 971 1096 1165 1220
1317 1256 1487 1400"""


def run_on(puzzles: Iterable[Puzzle], command: str, *options: object) -> Run:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(puzzle.data()) + "\n" for puzzle in puzzles)
        file.flush()
        return gridproof(command, file.name, *options)


def random_maps(board: str, how_many: int) -> list[MudcraftPuzzle]:
    rng, cells = random.Random(board), as_board(board).cells
    return [
        MudcraftPuzzle(board=board, target=[c for c in cells if rng.random() < 0.5]) for _ in range(how_many)
    ]


def spread(seconds: Sequence[float]) -> str:
    return f"median {duration(median(seconds))}, slowest {duration(max(seconds))}"


def whole_table() -> None:
    maps = (MudcraftPuzzle(target=[c + 1 for c in range(19) if bits >> c & 1]) for bits in range(2**19))
    run = run_on(maps, "count")
    records = run.records
    by_clicks, counts = Counter(r["clicks"] for r in records), [int(r["count"]) for r in records]
    require([by_clicks[clicks] for clicks in range(9)] == MAPS_BY_CLICKS, "the table of minima")
    require(
        (sum(counts), max(counts), counts.count(1)) == (ALL_SEQUENCES, MOST_SEQUENCES, MAPS_WITH_ONE),
        "counts",
    )
    row("All 524,288 maps of 19 cells, `count`", duration(run.seconds), "agrees with breadth-first search")


def beside_baseline(board: str, how_many: int, baseline: Path | None, limit: float) -> None:
    puzzles = random_maps(board, how_many)
    ours, total, unfinished = run_on(puzzles, "count"), 0.0, 0
    for puzzle, record in zip(puzzles, ours.records, strict=True) if baseline else ():
        lists = [[len(near), *(cell - 1 for cell in near)] for near in puzzle.board.neighbour_lists]
        bits = [[int(cell in on) for cell in puzzle.board.cells] for on in (puzzle.start, puzzle.target)]
        run = timed(
            [baseline], limit, "\n".join(" ".join(map(str, n)) for n in [[len(lists)], *lists, *bits])
        )
        require(not run.finished or run.output.split() == [str(record["clicks"]), record["count"]], board)
        total, unfinished = total + run.seconds, unfinished + (not run.finished)
    cut_off = f" or more, as {unfinished} were stopped at {limit:g} s" if unfinished else ""
    remark = f"baseline {duration(total)}: {total / ours.seconds:.0f}x{cut_off}" if baseline else ""
    row(f"{how_many:,} maps of {as_board(board).size} cells, `count`", duration(ours.seconds), remark)


def one_by_one(board: str, how_many: int, limit: float, command: str = "count", *options: object) -> None:
    runs = [
        run_on([puzzle], command, "--time-limit", limit, *options) for puzzle in random_maps(board, how_many)
    ]
    decided = sum(run.records[0]["count" if command == "count" else "clicks"] is not None for run in runs)
    remark = f"{decided} decided within {limit:g} s; at most {max(run.megabytes for run in runs):,.0f} MB"
    row(
        f"{how_many} maps of {as_board(board).size} cells, each `{command}`",
        spread([r.seconds for r in runs]),
        remark,
    )


def bounded(board: str, limit: float) -> None:
    (puzzle,) = random_maps(board, 1)
    run = run_on([puzzle], "solve", "--time-limit", limit)
    (record,) = run.records
    require(puzzle.fault_in(record["solutions"][0]) is None, board)
    least, most = record["lower_bound"] or record["clicks"], len(record["solutions"][0])
    bounds = f"between {least:,} and {most:,} clicks: {most / least:.2f}"
    row(
        f"A map of {puzzle.board.size:,} cells, `solve --time-limit {limit:g}`", duration(run.seconds), bounds
    )


def cpsat(boards: Sequence[str], command: str, title: str) -> None:
    seconds = []
    for line in REFERENCE.read_text().splitlines():
        if (data := json.loads(line))["board"] in boards:
            run = gridproof(command, line, "--engine", "cpsat")
            require(run.records[0]["clicks"] == data["expect"]["clicks"], data["name"])
            require(command == "solve" or run.records[0]["count"] == data["expect"]["count"], data["name"])
            seconds.append(run.seconds)
    row(f"{len(seconds)} reference maps of {title}, each `{command} --engine cpsat`", spread(seconds), "")


def cpsat_on_random_maps(board: str, how_many: int) -> None:
    puzzles = random_maps(board, how_many)
    runs = [run_on([puzzle], "count", "--engine", "cpsat") for puzzle in puzzles]
    counts = [record["count"] for record in run_on(puzzles, "count").records]
    require([run.records[0]["count"] for run in runs] == counts, board)
    row(
        f"{how_many} maps of {as_board(board).size} cells, each `count --engine cpsat`",
        spread([r.seconds for r in runs]),
        "",
    )


def lights_out() -> None:
    def all_on(side: int) -> Run:
        return run_on([LightsOut(board=f"square:{side}x{side}", start=range(1, side * side + 1))], "count")

    runs = [all_on(side) for side in range(1, 55)]
    require([str(run.records[0]["clicks"]) for run in runs] == A075464.split(), "OEIS A075464")
    row(
        "Lights Out all on, n = 1 to 54, each `count`",
        spread([r.seconds for r in runs]),
        "agrees with OEIS A075464",
    )
    runs = [all_on(side) for side in range(55, 79)]
    require(all(run.records[0]["count"] for run in runs), "a board of 55 to 78 is undecided")
    row("The same, n = 55 to 78", spread([run.seconds for run in runs]), "all proved")
    run = all_on(100)
    row("Lights Out all on, 100x100, `count`", duration(run.seconds), f"{run.records[0]['clicks']:,} clicks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, help="its executable")
    parser.add_argument("--baseline-limit", type=float, default=20, help="seconds for it on one map")
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    use_one_core()
    heading("Work", "Time", "Remark")
    beside_baseline("hex:3", 10_000, None, 0)
    beside_baseline("hex:4", 50, options.baseline, options.baseline_limit)
    beside_baseline("hex:5", 5, options.baseline, options.baseline_limit)
    one_by_one("hex:6", 20, 120)
    one_by_one("hex:7", 3, 30)
    bounded("hex:10", 60)
    bounded("square:100x100", 60)
    lights_out()
    cpsat(["hex:3", "square:5x4"], "count", "19 and 20 cells")
    cpsat_on_random_maps("hex:4", 11)
    if options.long:
        one_by_one("hex:9", 6, 600, "solve", "--memory-limit", 16_000)
        cpsat_on_random_maps("hex:5", 5)
        whole_table()  # last, since a child's peak memory includes this process's


if __name__ == "__main__":
    main()
