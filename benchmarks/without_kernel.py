"""The cost of having no kernel: each command runs with it, and then with GRIDPROOF_KERNEL=off."""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from harness import ROOT, duration, heading, require, row, timed, use_one_core
from nonograms import write_random_tournament

from gridproof import load, save
from gridproof.core.kernel import HAS_KERNEL

TREE = ROOT / "puzzles" / "mudcraft" / "christmas-tree.mud"
COMPARED_FIELDS = ("verdict", "clicks", "count", "line_solvable")
TOURNAMENT_STRIDE = 20  # a tournament's puzzles get harder from first to last, so the sample spans them all


def processor_time() -> float:
    """Return the processor time of all the commands that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def compare(work: str, *arguments: object, repeats: int = 1) -> None:
    """Time a command with and without the kernel in turn, require the same answers, and print the row."""
    seconds: dict[str, list[float]] = {"on": [], "off": []}
    answers = {}
    for setting in ["on", "off"] * repeats:
        os.environ["GRIDPROOF_KERNEL"] = setting
        began = processor_time()
        run = timed([sys.executable, "-m", "gridproof", *arguments, "--json", "--jobs", 1])
        seconds[setting].append(processor_time() - began)
        answers[setting] = [[record[field] for field in COMPARED_FIELDS] for record in run.records]
    require(answers["on"] and answers["on"] == answers["off"], f"{work}: the kernel changes an answer")
    with_kernel, without = median(seconds["on"]), median(seconds["off"])
    row(work, duration(with_kernel), duration(without), f"{without / with_kernel:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournament", type=Path, help="a tournament's question file")
    parser.add_argument("--survey", type=Path, help="the folder of Jan Wolter's survey puzzles")
    options = parser.parse_args()
    if not HAS_KERNEL:
        sys.exit("There is no kernel to compare with.")
    use_one_core()
    heading("Work", "With the kernel", "Without", "Ratio")
    compare("The Christmas tree, `count`", "count", TREE, repeats=3)
    with tempfile.TemporaryDirectory() as scratch:
        if options.tournament:
            sample = list(load(options.tournament))[::TOURNAMENT_STRIDE]
            path = Path(scratch, "sample.txt")
            save(sample, path, format="tournament")
            compare(f"{len(sample)} puzzles of {options.tournament.name}, `check`", "check", path)
        else:
            compare("100 random 25x25, `check`", "check", write_random_tournament(Path(scratch)))
    if options.survey:
        paths = sorted(options.survey.glob("webpbn-*.non"))
        compare(f"{len(paths)} published puzzles, `check`", "check", *paths)


if __name__ == "__main__":
    main()
