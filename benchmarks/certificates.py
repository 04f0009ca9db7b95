"""How long certificates take to write and to check, and how large they are."""

import argparse
import random
import shutil
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import (
    ROOT,
    Run,
    duration,
    gridproof,
    heading,
    median_and_slowest,
    published_sample,
    require,
    row,
    timed,
    use_one_core,
)
from pictures import dom

from gridproof import LightsOut, MudcraftPuzzle, Nonogram, count, load, save
from gridproof.models.puzzle import Puzzle
from gridproof.models.written_boards import as_board


class Certified(NamedTuple):
    """The runs of `prove` and `verify` for one source, and the folder of its certificates."""

    proving: Run
    verifying: Run
    folder: Path

    @property
    def figures(self) -> tuple[str, str, str]:
        """The table's cells for the two times and the size."""
        size = sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())
        return duration(self.proving.seconds), duration(self.verifying.seconds), f"{size / 1000:,.0f} KB"


def claims_of(run: Run) -> set[tuple[str, int | None, str | None]]:
    return {(record["puzzle_id"], record["clicks"], record["count"]) for record in run.records}


def certify(scratch: Path, source: Puzzle | Path, *options: str) -> Certified:
    """Prove and verify a puzzle or a folder of puzzles, and require that both report the same claims."""
    if isinstance(source, Puzzle):
        save(source, scratch / "puzzle.json")
        source = scratch / "puzzle.json"
    folder = scratch / "proof"
    shutil.rmtree(folder, ignore_errors=True)
    proving = gridproof("prove", source, "--output", folder, *options)
    verifying = gridproof("verify", folder, "--against", source)
    require(claims_of(proving) == claims_of(verifying), str(source))
    require(all(record["verified"] for record in verifying.records), str(source))
    return Certified(proving, verifying, folder)


def random_map(board: str, seed: int) -> MudcraftPuzzle:
    """Return a random map, whose rules go round with the seed: plain, a start, forbidden cells, caps."""
    rng = random.Random(seed)

    def random_cells(share: float) -> list[int]:
        return [cell for cell in as_board(board).cells if rng.random() < share]

    variants = [(0, 0, None), (0.5, 0, None), (0, 0.08, 2), (0.5, 0, 1)]
    start_share, forbidden_share, cap = variants[seed % len(variants)]
    return MudcraftPuzzle(
        board=board,
        target=random_cells(0.5),
        start=random_cells(start_share),
        forbidden=random_cells(forbidden_share),
        max_clicks_per_cell=cap,
    )


def time_mudcraft(scratch: Path, board: str, maps: int) -> None:
    """Certify the minimum and the count of those random maps that the search counts within 10 s."""
    proving_seconds = []
    verifying_seconds = []
    ratios_to_search = []  # of the slow verifications; start-up dominates the others
    for seed in range(maps):
        puzzle = random_map(board, seed)
        search = count(puzzle, time_limit=10)
        if search.count is None:
            continue
        runs = certify(scratch, puzzle, "--count")
        proving_seconds.append(runs.proving.seconds)
        verifying_seconds.append(runs.verifying.seconds)
        if runs.verifying.seconds > 5:
            ratios_to_search.append(runs.verifying.seconds / search.seconds)
    remark = ""
    if ratios_to_search:
        remark = f"those over 5 s take at most {max(ratios_to_search):.0f} times the search"
    title = (
        f"Mudcraft, minimum and count: {len(proving_seconds)} of {maps} maps of {as_board(board).size} cells"
    )
    row(
        title,
        f"median {duration(median(proving_seconds))}",
        median_and_slowest(verifying_seconds),
        "",
        remark,
    )


def time_lights_out(scratch: Path, sides: range) -> None:
    """Certify the minimum and the count of each square board with every light on."""
    certificates = []
    for side in sides:
        puzzle = LightsOut(board=f"square:{side}x{side}", start=range(1, side * side + 1))
        certificates.append(certify(scratch, puzzle, "--count"))
    proving = median_and_slowest([runs.proving.seconds for runs in certificates])
    verifying = median_and_slowest([runs.verifying.seconds for runs in certificates])
    row(f"Lights Out all on, sides {sides[0]} to {sides[-1]}", proving, verifying, "", "")


def time_counts(scratch: Path) -> None:
    """Certify the counts of the reference nonograms that take under a second."""
    puzzles = load(ROOT / "tests/data/counts.jsonl")
    quick = [puzzle for puzzle in puzzles if count(puzzle, time_limit=1).count is not None]
    certificates = [certify(scratch, puzzle, "--count") for puzzle in quick]
    proving = duration(max(runs.proving.seconds for runs in certificates))
    verifying = duration(max(runs.verifying.seconds for runs in certificates))
    title = f"The {len(quick)} reference counts that take under a second"
    row(title, f"slowest {proving}", f"slowest {verifying}", "", "")


def time_refutation(scratch: Path, name: str, source: Puzzle | Path, drat_trim: str | None) -> None:
    """Certify a claim by a DRAT refutation, and compare `verify` with drat-trim if that is given."""
    runs = certify(scratch, source)
    remark = ""
    if drat_trim:
        peer = timed([drat_trim, runs.folder / "formula.cnf", runs.folder / "proof.drat"])
        require("s VERIFIED" in peer.output, f"drat-trim rejects the proof of {name}")
        ratio = runs.verifying.seconds / peer.seconds
        remark = f"drat-trim takes {duration(peer.seconds)}: {ratio:.1f} times"
    row(f"A refutation: {name}", *runs.figures, remark)


def time_published(scratch: Path, folder: Path) -> None:
    """Certify a sample of published puzzles as one collection."""
    paths = published_sample(folder)
    site = scratch / "site"
    site.mkdir()
    for path in paths:
        shutil.copy(path, site)
    row(f"{len(paths):,} published puzzles, against their files", *certify(scratch, site).figures, "")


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
        examples: dict[str, Puzzle | Path] = {
            "The tree: 6 clicks, in 120 ways": ROOT / "puzzles/mudcraft/christmas-tree.mud",
            "12x12 with every clue 1: 12! solutions": Nonogram([[1]] * 12, [[1]] * 12),
            "Lights Out, 30x30 all on: minimum and count": LightsOut(
                board="square:30x30", start=range(1, 901)
            ),
        }
        for name, source in examples.items():
            row(name, *certify(scratch, source, "--count").figures, "")
        time_counts(scratch)
        time_refutation(scratch, "a map of 37 cells", random_map("hex:4", 0), options.drat_trim)
        time_refutation(scratch, "12-Dom", dom(12), options.drat_trim)
        if options.survey:
            time_refutation(scratch, "webpbn 8098", options.survey / "webpbn-08098.non", options.drat_trim)
        if options.published:
            time_published(scratch, options.published)
        time_mudcraft(scratch, "hex:5", maps=12)
        time_mudcraft(scratch, "hex:6", maps=12)
        if options.long:
            time_mudcraft(scratch, "hex:7", maps=4)
            time_lights_out(scratch, range(1, 79))


if __name__ == "__main__":
    main()
