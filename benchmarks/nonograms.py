"""Solving and checking nonograms, beside the yardstick and any peers. Other people's puzzles are optional."""

import argparse
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from statistics import geometric_mean, mean, median
from typing import NamedTuple

from harness import (
    GRIDPROOF,
    ROOT,
    Run,
    duration,
    gridproof,
    heading,
    published_sample,
    require,
    row,
    timed,
    use_one_core,
)
from pictures import dom, images, random_picture, solves, write_clues

from gridproof import Nonogram, load, save
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

# Hard puzzles of Jan Wolter's survey, by their webpbn numbers.
HARD_NINE = (2712, 6574, 8098, 9892, 10088, 10810, 12548, 18297, 22336)
# Random pictures at the edge of what can be decided: the side, the share that is filled, and the inks.
FRONTIER = ((40, 0.43, "#"), (40, 0.35, "rgb"), (50, 0.45, "#"))
# Puzzles of the survey that are timed without the yardstick.
GIANTS = ("knotty", "faase", "meow")


def checked_verdicts(run: Run, paths: Sequence[Path]) -> list[str]:
    """Check each solution of a run against its clues, and return the run's verdicts."""
    solutions_needed = {"solved": 1, "unique": 1, "multiple": 2}
    puzzles = [puzzle for path in paths for puzzle in load(path)]
    for puzzle, record in zip(puzzles, run.records, strict=True):
        assert isinstance(puzzle, Nonogram)
        grids = set(map(tuple, record["solutions"]))
        needed = solutions_needed.get(record["verdict"], 0)
        require(len(grids) >= needed, f"too few solutions for {record['source']}")
        require(all(solves(grid, puzzle) for grid in grids), f"a false solution for {record['source']}")
    return [record["verdict"] for record in run.records]


class Comparison(NamedTuple):
    our_seconds: float
    yardstick_seconds: float
    verdicts: list[str]


def compare_with_yardstick(command: str, paths: Sequence[Path]) -> Comparison:
    """Time gridproof and the yardstick on the same files, and require the same verdicts."""
    ours = gridproof(command, *paths)
    theirs = timed([sys.executable, Path(__file__).with_name("yardstick.py"), command, *paths])
    verdicts = checked_verdicts(ours, paths)
    require(verdicts == theirs.output.split(), f"the yardstick disagrees on {paths[0]} or what follows")
    return Comparison(ours.seconds, theirs.seconds, verdicts)


class Peers(NamedTuple):
    """Other solvers. Each gets a process for each file, and must print `unique` or `multiple`."""

    commands: list[str]
    limit: float  # seconds for one puzzle

    def report(self, paths: Sequence[Path], verdicts: Sequence[str]) -> str:
        """Run every peer, and return the table's cell: its time, and where it fails or disagrees."""
        return "; ".join(self._report_one(shlex.split(command), paths, verdicts) for command in self.commands)

    def _report_one(self, command: list[str], paths: Sequence[Path], verdicts: Sequence[str]) -> str:
        runs = [timed([*command, path], self.limit) for path in paths]
        undecided = 0
        disagreements = 0
        for run, our_verdict in zip(runs, verdicts, strict=True):
            their_verdict = re.search("unique|multiple", run.output.lower())
            if their_verdict is None:
                undecided += 1
            elif their_verdict[0] != our_verdict:
                disagreements += 1
        parts = [f"{Path(command[0]).name} {duration(sum(run.seconds for run in runs))}"]
        if undecided:
            parts.append(f"{undecided} of {len(runs)} undecided")
        if disagreements:
            parts.append(f"{disagreements} DISAGREE")
        return ", ".join(parts)


def comparison_row(work: str, ours: float, theirs: float, peers: str = "") -> None:
    """Print a row with our time, the yardstick's, and their ratio."""
    row(work, duration(ours), duration(theirs), f"{theirs / ours:.1f}x", peers)


def time_tournament(name: str, path: Path) -> None:
    for command in "solve", "check":
        ours, theirs, verdicts = compare_with_yardstick(command, [path])
        comparison_row(f"{name}, `{command}`, {len(verdicts):,} puzzles", ours, theirs)


def write_random_tournament(scratch: Path) -> Path:
    """Write 100 random 25x25 pictures that go from half filled to 35%, as a tournament's do."""
    pictures = (random_picture(25, 0.5 - 0.15 * seed / 99, seed) for seed in range(100))
    path = scratch / "questions.txt"
    save(pictures, path, format="tournament")
    return path


def time_frontier(scratch: Path, side: int, density: float, inks: str) -> dict[Path, float]:
    """Check ten random pictures, for 15 s each. Return the seconds of those that were decided."""
    paths = [scratch / f"frontier-{seed}.json" for seed in range(10)]
    for seed, path in enumerate(paths):
        save(random_picture(side, density, seed, inks).replace(goal=None), path)
    runs = {path: gridproof("check", path, "--time-limit", 15) for path in paths}
    decided = {
        path: run.seconds for path, run in runs.items() if checked_verdicts(run, [path]) != ["undecided"]
    }
    outcome = f"{len(decided)} of 10 decided, median {duration(median(run.seconds for run in runs.values()))}"
    colours = f" in {len(inks)} colours" if len(inks) > 1 else ""
    row(f"Random {side}x{side}, {density:.0%} filled{colours}, `check` within 15 s", outcome, "", "", "")
    return decided


def time_on_two_cores(seconds_on_one_core: dict[Path, float], cores: set[int]) -> None:
    """Check again, with two jobs, those puzzles that took over a second on one core."""
    paths = [path for path, seconds in seconds_on_one_core.items() if seconds > 1]
    if len(cores) < 2 or not paths:
        return
    os.sched_setaffinity(0, cores)
    on_two = sum(timed([GRIDPROOF, "check", path, "--jobs", 2, "--time-limit", 15]).seconds for path in paths)
    use_one_core()
    on_one = sum(seconds_on_one_core[path] for path in paths)
    title = f"The {len(paths)} of those that took over 1 s, on two cores"
    row(title, duration(on_two), "", f"{on_one / on_two:.1f}x one core", "")


def time_cost_of_a_limit(scratch: Path) -> None:
    """Compare the best of five runs with a time limit and without."""
    path = write_clues(dom(13), scratch / "dom.non")
    limited = []
    unlimited = []
    for _ in range(5):
        limited.append(gridproof("check", path, "--time-limit", 60).seconds)
        unlimited.append(gridproof("check", path).seconds)
    times = f"{duration(min(limited))} and {duration(min(unlimited))}"
    row("13-Dom, with `--time-limit` and without", times, "", "", "")


def time_published(peers: Peers, folder: Path, scratch: Path) -> None:
    """Check a sample of published puzzles, with their stored pictures and without."""
    paths = published_sample(folder)
    ours, theirs, verdicts = compare_with_yardstick("check", paths)
    comparison_row(f"{len(paths):,} published puzzles, `check`", ours, theirs, peers.report(paths, verdicts))
    without_pictures = [clues_only(path, scratch) for path in paths]
    run = gridproof("check", *without_pictures)
    require(checked_verdicts(run, without_pictures) == verdicts, "a verdict depends on the stored picture")
    comparison_row("The same without their stored pictures", run.seconds, theirs)


def clues_only(path: Path, scratch: Path) -> Path:
    """Copy a puzzle into `scratch` without its stored picture, and return the copy."""
    (puzzle,) = load(path)
    assert isinstance(puzzle, Nonogram)
    return write_clues(puzzle, scratch / path.name)


def time_hard_nine(peers: Peers, survey: Path, scratch: Path) -> None:
    """Check each puzzle of HARD_NINE in all eight orientations, so that luck in the search evens out."""
    our_seconds = []
    their_seconds = []
    for number in HARD_NINE:
        (puzzle,) = load(survey / f"webpbn-{number:05}.non")
        assert isinstance(puzzle, Nonogram)
        paths = [write_clues(image, scratch / f"{number}-{n}.non") for n, image in enumerate(images(puzzle))]
        ours, theirs, verdicts = compare_with_yardstick("check", paths)
        comparison_row(f"webpbn {number}, `check`, 8 images", ours, theirs, peers.report(paths, verdicts))
        our_seconds.append(ours)
        their_seconds.append(theirs)
    comparison_row("The hard nine, in total", sum(our_seconds), sum(their_seconds))
    comparison_row(
        "The hard nine, geometric mean", geometric_mean(our_seconds), geometric_mean(their_seconds)
    )


def time_giants(peers: Peers, survey: Path, scratch: Path) -> None:
    for name in GIANTS:
        paths = [clues_only(survey / f"{name}.non", scratch)]
        run = gridproof("check", *paths, "--time-limit", 120)
        verdicts = checked_verdicts(run, paths)
        outcome = f"{duration(run.seconds)}, {verdicts[0]}"
        row(f"{name.title()}, `check`", outcome, "", "", peers.report(paths, verdicts))


def time_cold_start() -> None:
    """Compare `check` of an easy puzzle with the start-up of Python itself, by the medians of 41 runs."""
    our_seconds = []
    python_seconds = []
    for _ in range(41):
        run = timed([GRIDPROOF, "check", ROOT / "puzzles" / "nonograms" / "heart.non"])
        require("unique" in run.output, "the heart is unique")
        our_seconds.append(run.seconds)
        python_seconds.append(timed([sys.executable, "-c", "pass"]).seconds)
    ours = median(our_seconds)
    python = median(python_seconds)
    ratio = f"{ours / python:.1f} times as long"
    row("One easy puzzle, cold start", duration(ours), f"`python -c pass` {duration(python)}", ratio, "")


def time_large_puzzles(scratch: Path) -> None:
    """Time two large line-solvable puzzles, and compare the growth of the time with that of the line work.

    Line work is the revisions of lines, times the blocks and the 64-cell words of an average line.
    """
    seconds = []
    line_work = []
    for side in 160, 500:
        puzzle = random_picture(side, 0.8, seed=1)
        path = write_clues(puzzle, scratch / f"{side}.non")
        run = gridproof("check", path)
        require(
            checked_verdicts(run, [path]) == ["unique"] and run.records[0]["line_solvable"],
            "not line-solvable",
        )
        row(f"Line-solvable {side}x{side}", f"{duration(run.seconds)}, {run.megabytes:.0f} MB", "", "", "")
        revisions = LineLogic(puzzle, Budget()).grid.revisions()
        seconds.append(run.records[0]["seconds"])
        line_work.append(revisions * mean(map(len, puzzle.rows)) * ceil(side / 64))
    growth = f"solving time {seconds[1] / seconds[0]:.0f}x, line work {line_work[1] / line_work[0]:.0f}x"
    row("From the one to the other", growth, "", "", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournament", type=Path, help="a tournament question file")
    parser.add_argument(
        "--published", type=Path, help="a folder of .non files; 1,000 are taken, evenly spaced"
    )
    parser.add_argument("--survey", type=Path, help="the folder of Jan Wolter's survey puzzles")
    parser.add_argument("--peer", action="append", default=[], help="a command that checks one .non file")
    parser.add_argument("--peer-limit", type=float, default=10, help="seconds for a peer on one puzzle")
    options = parser.parse_args()
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    use_one_core()
    peers = Peers(options.peer, options.peer_limit)
    heading("Work", "gridproof", "Yardstick", "Speed-up", "Peers")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        time_cold_start()
        time_large_puzzles(scratch)
        time_tournament("Like a tournament", write_random_tournament(scratch))
        for side, density, inks in FRONTIER:
            decided = time_frontier(scratch, side, density, inks)
        time_on_two_cores(decided, cores)  # of the last size
        time_cost_of_a_limit(scratch)
        if options.published:
            time_published(peers, options.published, scratch)
        if options.survey:
            time_hard_nine(peers, options.survey, scratch)
            time_giants(peers, options.survey, scratch)
        if options.tournament:
            time_tournament(options.tournament.name, options.tournament)


if __name__ == "__main__":
    main()
