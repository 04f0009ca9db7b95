"""The tools for whole collections, as commands on every core; and how well a typo is guessed."""

import argparse
import random
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import GRIDPROOF, duration, heading, require, row, timed

from gridproof import Nonogram, check, generate, load, repair, save


def whole_collections(title: str, puzzles: list[Nonogram]) -> None:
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
    """With one length off by one, and without its picture."""
    clues: list[list] = [list(clue) for clue in puzzle.rows + puzzle.columns]
    clue = rng.choice([clue for clue in clues if clue])
    length, key = clue[at := rng.randrange(len(clue))]
    clue[at] = length + (rng.choice([-1, 1]) if length > 1 else 1), key
    return puzzle.replace(rows=clues[: puzzle.height], columns=clues[puzzle.height :], goal=None)


def typos(title: str, puzzles: list[Nonogram], how_many: int) -> None:
    rng, ranks = random.Random(1), []
    small = (puzzle for puzzle in puzzles if any(puzzle.rows) and puzzle.width * puzzle.height <= 900)
    for puzzle in islice((puzzle for puzzle in small if check(puzzle).verdict == "unique"), how_many):
        pictures = [typo.picture for typo in repair(mistyped(puzzle, rng)).typos]
        meant = check(puzzle).solutions[0]
        ranks.append(pictures.index(meant) if meant in pictures else None)
    shares = (sum(rank is not None and rank < most for rank in ranks) / len(ranks) for most in (1, 5, 50))
    outcome = "the right guess is first in {:.0%}, among five in {:.0%}, and listed in {:.0%}".format(*shares)
    row(f"One length off by one, in {len(ranks)} {title}", "", outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--published", type=Path, help="a folder of .non files")
    options = parser.parse_args()
    heading("Work", "Time", "Outcome")
    if options.published:
        paths = sorted(options.published.glob("*.non"))
        random.Random(2).shuffle(paths)
        title, puzzles = "published puzzles", [puzzle for path in paths[:2000] for puzzle in load(path)]
    else:
        title, puzzles = "generated puzzles", generate(seed=1, size=20, count=100)
    nonograms = [puzzle for puzzle in puzzles if isinstance(puzzle, Nonogram)]
    whole_collections(title, nonograms)
    typos(title, nonograms, 355)


if __name__ == "__main__":
    main()
