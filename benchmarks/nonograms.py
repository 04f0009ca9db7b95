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

from harness import GRIDPROOF, Run, duration, gridproof, heading, require, row, timed, use_one_core
from pictures import dom, images, random_picture, saved, solves

from gridproof import Nonogram, load, save
from gridproof.kinds.nonogram.line_logic import LineLogic
from gridproof.system.budget import Budget

HARD_NINE = (2712, 6574, 8098, 9892, 10088, 10810, 12548, 18297, 22336)
FRONTIER = (
    (40, 0.43, "#"),
    (40, 0.35, "rgb"),
    (50, 0.45, "#"),
)  # the side, the share that is filled, the inks
GIANTS = ("knotty", "faase", "meow")


def checked(run: Run, paths: Sequence[Path]) -> list[str]:
    """The verdicts of a run, once each solution in it has been held to its clues."""
    puzzles = [puzzle for path in paths for puzzle in load(path)]
    for puzzle, record in zip(puzzles, run.records, strict=True):
        assert isinstance(puzzle, Nonogram)
        grids, needed = set(map(tuple, record["solutions"])), {"solved": 1, "unique": 1, "multiple": 2}
        require(len(grids) >= needed.get(record["verdict"], 0), f"too few solutions for {record['source']}")
        require(all(solves(grid, puzzle) for grid in grids), f"a false solution for {record['source']}")
    return [record["verdict"] for record in run.records]


class Race:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options

    def against_yardstick(self, command: str, paths: Sequence[Path]) -> tuple[float, float, list[str]]:
        ours = gridproof(command, *paths)
        script = Path(__file__).with_name("yardstick.py")
        theirs = timed([sys.executable, script, command, *paths])
        verdicts = checked(ours, paths)
        require(verdicts == theirs.output.split(), f"the yardstick disagrees on {paths[0]} or what follows")
        return ours.seconds, theirs.seconds, verdicts

    def peers(self, paths: Sequence[Path], verdicts: Sequence[str]) -> str:
        """Each peer gets a process for each file, and must print `unique` or `multiple`."""
        reports = []
        for peer in self._options.peer:
            command = shlex.split(peer)
            runs = [timed([*command, path], self._options.peer_limit) for path in paths]
            said = [re.search("unique|multiple", run.output.lower()) for run in runs]
            differing = sum(bool(word and word[0] != ours) for word, ours in zip(said, verdicts, strict=True))
            notes = [f"{said.count(None)} of {len(runs)} undecided"] * (None in said)
            notes += [f"{differing} DISAGREE"] * bool(differing)
            reports.append(
                ", ".join([f"{Path(command[0]).name} {duration(sum(r.seconds for r in runs))}", *notes])
            )
        return "; ".join(reports)


def compared(work: str, ours: float, theirs: float, peers: str = "") -> None:
    row(work, duration(ours), duration(theirs), f"{theirs / ours:.1f}x", peers)


def tournament(race: Race, name: str, path: Path) -> None:
    for command in "solve", "check":
        ours, theirs, verdicts = race.against_yardstick(command, [path])
        compared(f"{name}, `{command}`, {len(verdicts):,} puzzles", ours, theirs)


def like_a_tournament(scratch: Path) -> Path:
    """Random 25x25 pictures that go from half filled to 35%, as a tournament's do."""
    pictures = (random_picture(25, 0.5 - 0.15 * seed / 99, seed) for seed in range(100))
    save(pictures, path := scratch / "questions.txt", format="tournament")
    return path


def frontier(scratch: Path, cores: set[int]) -> None:
    for side, density, inks in FRONTIER:
        paths = [scratch / f"frontier-{seed}.json" for seed in range(10)]
        for seed, path in enumerate(paths):
            save(random_picture(side, density, seed, inks).replace(goal=None), path)
        runs = {path: gridproof("check", path, "--time-limit", 15) for path in paths}
        decided = [path for path, run in runs.items() if checked(run, [path]) != ["undecided"]]
        outcome = (
            f"{len(decided)} of 10 decided, median {duration(median(run.seconds for run in runs.values()))}"
        )
        colours = f" in {len(inks)} colours" * (len(inks) > 1)
        row(f"Random {side}x{side}, {density:.0%} filled{colours}, `check` within 15 s", outcome, "", "", "")
    if len(cores) > 1 and (hard := [path for path in decided if runs[path].seconds > 1]):
        os.sched_setaffinity(0, cores)
        both = sum(
            timed([GRIDPROOF, "check", path, "--jobs", 2, "--time-limit", 15]).seconds for path in hard
        )
        use_one_core()
        alone = sum(runs[path].seconds for path in hard)
        row(
            f"The {len(hard)} of those that took over 1 s, on two cores",
            duration(both),
            "",
            f"{alone / both:.1f}x one core",
            "",
        )


def cost_of_a_limit(scratch: Path) -> None:
    path = saved(dom(13), scratch / "dom.non")
    pairs = [(gridproof("check", path, "--time-limit", 60), gridproof("check", path)) for _ in range(5)]
    limited, free = (min(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    row("13-Dom, with `--time-limit` and without", f"{duration(limited)} and {duration(free)}", "", "", "")


def published(race: Race, folder: Path, scratch: Path) -> None:
    everything = sorted(folder.glob("*.non"))
    paths = everything[:: max(1, len(everything) // 1000)][:1000]
    ours, theirs, verdicts = race.against_yardstick("check", paths)
    compared(f"{len(paths):,} published puzzles, `check`", ours, theirs, race.peers(paths, verdicts))
    bare = [clues_only(path, scratch) for path in paths]
    run = gridproof("check", *bare)
    require(checked(run, bare) == verdicts, "a verdict depends on the stored picture")
    compared("The same without their stored pictures", run.seconds, theirs)


def clues_only(path: Path, scratch: Path) -> Path:
    (puzzle,) = load(path)
    assert isinstance(puzzle, Nonogram)
    return saved(puzzle, scratch / path.name)


def hard_nine(race: Race, survey: Path, scratch: Path) -> None:
    times = []
    for number in HARD_NINE:
        (puzzle,) = load(survey / f"webpbn-{number:05}.non")
        assert isinstance(puzzle, Nonogram)
        paths = [saved(image, scratch / f"{number}-{n}.non") for n, image in enumerate(images(puzzle))]
        ours, theirs, verdicts = race.against_yardstick("check", paths)
        compared(f"webpbn {number}, `check`, 8 images", ours, theirs, race.peers(paths, verdicts))
        times.append((ours, theirs))
    for name, combine in ("in total", sum), ("geometric mean", geometric_mean):
        compared(f"The hard nine, {name}", *map(combine, zip(*times, strict=True)))


def giants(race: Race, survey: Path, scratch: Path) -> None:
    for name in GIANTS:
        paths = [clues_only(survey / f"{name}.non", scratch)]
        run = gridproof("check", *paths, "--time-limit", 120)
        verdicts = checked(run, paths)
        row(
            f"{name.title()}, `check`",
            f"{duration(run.seconds)}, {verdicts[0]}",
            "",
            "",
            race.peers(paths, verdicts),
        )


def cold_start() -> None:
    easy = Path(__file__).parent.parent / "puzzles" / "nonograms" / "heart.non"
    pairs = [(timed([GRIDPROOF, "check", easy]), timed([sys.executable, "-c", "pass"])) for _ in range(41)]
    require(all("unique" in run.output for run, _ in pairs), "the heart is unique")
    ours, bare = (median(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    row(
        "One easy puzzle, cold start",
        duration(ours),
        f"`python -c pass` {duration(bare)}",
        f"{ours / bare:.1f} times as long",
        "",
    )


def large(scratch: Path) -> None:
    """Line work is the revisions of lines, times the blocks and the 64-cell words of an average line."""
    figures = []
    for side in 160, 500:
        puzzle = random_picture(side, 0.8, seed=1)
        paths = [saved(puzzle, scratch / f"{side}.non")]
        run = gridproof("check", *paths)
        require(checked(run, paths) == ["unique"] and run.records[0]["line_solvable"], "not line-solvable")
        row(f"Line-solvable {side}x{side}", f"{duration(run.seconds)}, {run.megabytes:.0f} MB", "", "", "")
        work = LineLogic(puzzle, Budget()).grid.revisions() * mean(map(len, puzzle.rows)) * ceil(side / 64)
        figures.append((run.records[0]["seconds"], work))
    time, work = (big / small for small, big in zip(*figures, strict=True))
    row("From the one to the other", f"solving time {time:.0f}x, line work {work:.0f}x", "", "", "")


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
    race = Race(options)
    heading("Work", "gridproof", "Yardstick", "Speed-up", "Peers")
    with tempfile.TemporaryDirectory() as scratch:
        cold_start()
        large(Path(scratch))
        tournament(race, "Like a tournament", like_a_tournament(Path(scratch)))
        frontier(Path(scratch), cores)
        cost_of_a_limit(Path(scratch))
        if options.published:
            published(race, options.published, Path(scratch))
        if options.survey:
            hard_nine(race, options.survey, Path(scratch))
            giants(race, options.survey, Path(scratch))
        if options.tournament:
            tournament(race, options.tournament.name, options.tournament)


if __name__ == "__main__":
    main()
