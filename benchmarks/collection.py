"""The tools for whole collections, as commands on every core; and how well a typo is guessed."""

import argparse
import random
from itertools import islice
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import GRIDPROOF, duration, heading, require, row, timed

from gridproof import Nonogram, check, generate, load, repair, save


def time_repair_and_booklet(title: str, puzzles: list[Nonogram]) -> None:
    """Time `repair` on a whole collection, and `render` on a booklet of its first 100 puzzles."""
    with TemporaryDirectory() as folder:
        source, hundred, copy = (Path(folder, f"{name}.jsonl") for name in ("all", "hundred", "copy"))
        save(puzzles, source)
        save(puzzles[:100], hundred)
        run = timed([GRIDPROOF, "repair", source, "--output", copy, "--json"])
        verdicts = {record["verdict"] for record in timed([GRIDPROOF, "check", copy, "--json"]).records}
        require("multiple" not in verdicts, "a repaired puzzle is still ambiguous")
        repaired = sum(bool(record["changes"]) for record in run.records)
        row(f"`repair` of {len(puzzles):,} {title}", duration(run.seconds), f"{repaired} are repaired")
        run = timed([GRIDPROOF, "render", hundred, Path(folder, "book.pdf"), "--json"])
        row("A booklet of 100 of them", duration(run.seconds), "")


def mistyped(puzzle: Nonogram, rng: random.Random) -> Nonogram:
    """Return the puzzle with one block's length off by one, and without its picture."""
    clues: list[list[tuple[int, str]]] = [list(clue) for clue in puzzle.rows + puzzle.columns]
    clue = rng.choice([clue for clue in clues if clue])
    block = rng.randrange(len(clue))
    length, key = clue[block]
    error = rng.choice([-1, 1]) if length > 1 else 1
    clue[block] = length + error, key
    return puzzle.replace(rows=clues[: puzzle.height], columns=clues[puzzle.height :], goal=None)


def measure_typo_guesses(title: str, puzzles: list[Nonogram], how_many: int) -> None:
    """Mistype unique puzzles of up to 900 cells, and see how high `repair` ranks the right guess."""
    rng = random.Random(1)
    small = (puzzle for puzzle in puzzles if any(puzzle.rows) and puzzle.width * puzzle.height <= 900)
    unique = (puzzle for puzzle in small if check(puzzle).verdict == "unique")
    ranks = []  # from 0; infinite if the right guess is not listed
    for puzzle in islice(unique, how_many):
        guesses = [typo.picture for typo in repair(mistyped(puzzle, rng)).typos]
        picture = check(puzzle).solutions[0]
        ranks.append(guesses.index(picture) if picture in guesses else inf)

    def share_among(first: int) -> str:
        return f"{sum(rank < first for rank in ranks) / len(ranks):.0%}"

    outcome = (
        f"the right guess is first in {share_among(1)}, among five in {share_among(5)}, "
        f"and listed in {share_among(50)}"
    )
    row(f"One length off by one, in {len(ranks)} {title}", "", outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--published", type=Path, help="a folder of .non files")
    options = parser.parse_args()
    heading("Work", "Time", "Outcome")
    if options.published:
        paths = sorted(options.published.glob("*.non"))
        random.Random(2).shuffle(paths)
        title = "published puzzles"
        puzzles = [puzzle for path in paths[:2000] for puzzle in load(path)]
    else:
        title = "generated puzzles"
        puzzles = generate(seed=1, size=20, count=100)
    nonograms = [puzzle for puzzle in puzzles if isinstance(puzzle, Nonogram)]
    time_repair_and_booklet(title, nonograms)
    measure_typo_guesses(title, nonograms, how_many=355)


if __name__ == "__main__":
    main()
