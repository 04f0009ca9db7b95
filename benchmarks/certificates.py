"""How long certificates take to write and to check, and how large they are."""

import argparse
import random
import shutil
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import Run, duration, gridproof, heading, require, row, timed, use_one_core
from pictures import dom

from gridproof import LightsOut, MudcraftPuzzle, Nonogram, count, load, save
from gridproof.models.board import as_board
from gridproof.models.puzzle import Puzzle

ROOT = Path(__file__).parent.parent


class Certified(NamedTuple):
    proving: Run
    verifying: Run
    folder: Path

    @property
    def figures(self) -> tuple[str, str, str]:
        size = sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())
        return duration(self.proving.seconds), duration(self.verifying.seconds), f"{size / 1000:,.0f} KB"


def certified(scratch: Path, source: Puzzle | Path, *options: str) -> Certified:
    if isinstance(source, Puzzle):
        save(source, source := scratch / "puzzle.json")
    shutil.rmtree(folder := scratch / "proof", ignore_errors=True)
    proving = gridproof("prove", source, "--output", folder, *options)
    verifying = gridproof("verify", folder, "--against", source)
    claims = (
        {(r["puzzle_id"], r["clicks"], r["count"]) for r in run.records} for run in (proving, verifying)
    )
    require(next(claims) == next(claims) and all(r["verified"] for r in verifying.records), f"{source}")
    return Certified(proving, verifying, folder)


def random_map(board: str, seed: int) -> MudcraftPuzzle:
    """Every second one has a start, and of every four, one has forbidden cells and two have a cap."""
    rng, cells = random.Random(seed), as_board(board).cells
    target, start, forbidden = (
        [cell for cell in cells if rng.random() < share]
        for share in (0.5, 0.5 * (seed % 2), 0.08 * (seed % 4 == 2))
    )
    cap = [None, None, 2, 1][seed % 4]
    return MudcraftPuzzle(
        board=board, target=target, start=start, forbidden=forbidden, max_clicks_per_cell=cap
    )


def mudcraft(scratch: Path, board: str, maps: int) -> None:
    times = []
    for puzzle in (random_map(board, seed) for seed in range(maps)):
        if (search := count(puzzle, time_limit=10)).count is not None:
            times.append((certified(scratch, puzzle, "--count"), search.seconds))
    verifying = [made.verifying.seconds for made, _ in times]
    ratios = [made.verifying.seconds / search for made, search in times if made.verifying.seconds > 5]
    row(
        f"Mudcraft, minimum and count: {len(times)} of {maps} maps of {as_board(board).size} cells",
        f"median {duration(median(made.proving.seconds for made, _ in times))}",
        f"median {duration(median(verifying))}, slowest {duration(max(verifying))}",
        "",
        f"those over 5 s take at most {max(ratios):.0f} times the search" if ratios else "",
    )


def counts(scratch: Path) -> None:
    quick = [p for p in load(ROOT / "tests/data/counts.jsonl") if count(p, time_limit=1).count is not None]
    made = [certified(scratch, puzzle, "--count") for puzzle in quick]
    slowest = (duration(max(run.seconds for run in runs)) for runs in list(zip(*made, strict=True))[:2])
    row(
        f"The {len(quick)} reference counts that take under a second",
        *(f"slowest {s}" for s in slowest),
        "",
        "",
    )


def refutation(scratch: Path, name: str, source: Puzzle | Path, drat_trim: str | None) -> None:
    made, beside = certified(scratch, source), ""
    if drat_trim:
        peer = timed([drat_trim, made.folder / "formula.cnf", made.folder / "proof.drat"])
        require("s VERIFIED" in peer.output, f"drat-trim rejects the proof of {name}")
        beside = (
            f"drat-trim takes {duration(peer.seconds)}: {made.verifying.seconds / peer.seconds:.1f} times"
        )
    row(f"A refutation: {name}", *made.figures, beside)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--published", type=Path, help="a folder of .non files; 1,000 are taken, evenly spaced"
    )
    parser.add_argument("--survey", type=Path, help="the folder of Jan Wolter's survey puzzles")
    parser.add_argument("--drat-trim", help="that program, to time beside verify")
    parser.add_argument("--long", action="store_true", help="also the rows that take minutes")
    options = parser.parse_args()
    use_one_core()
    heading("Claim", "`prove`", "`verify`", "Size", "Beside")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name, source in {
            "The tree: 6 clicks, in 120 ways": ROOT / "puzzles/mudcraft/christmas-tree.mud",
            "12x12 with every clue 1: 12! solutions": Nonogram([[1]] * 12, [[1]] * 12),
            "Lights Out, 30x30 all on: minimum and count": LightsOut(
                board="square:30x30", start=range(1, 901)
            ),
        }.items():
            row(name, *certified(scratch, source, "--count").figures, "")
        counts(scratch)
        refutation(scratch, "a map of 37 cells", random_map("hex:4", 0), options.drat_trim)
        refutation(scratch, "12-Dom", dom(12), options.drat_trim)
        if options.survey:
            refutation(scratch, "webpbn 8098", options.survey / "webpbn-08098.non", options.drat_trim)
        if options.published:
            paths = sorted(options.published.glob("*.non"))
            (site := scratch / "site").mkdir()
            for path in (taken := paths[:: max(1, len(paths) // 1000)][:1000]):
                shutil.copy(path, site)
            row(
                f"{len(taken):,} published puzzles, against their files",
                *certified(scratch, site).figures,
                "",
            )
        for board, maps in [("hex:5", 12), ("hex:6", 12), *[("hex:7", 4)] * options.long]:
            mudcraft(scratch, board, maps)


if __name__ == "__main__":
    main()
