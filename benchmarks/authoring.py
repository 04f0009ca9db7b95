"""The authors' tools and colour puzzles, as Python calls on one core."""

import itertools
import random
from collections.abc import Callable
from functools import partial
from io import BytesIO
from statistics import mean

from harness import heading, require, row, time_each, use_one_core
from pictures import random_picture

from gridproof import Nonogram, check, count, generate, repair, report
from gridproof.kinds.nonogram.authoring.random_pictures import random_blobs


def ambiguous_puzzles(
    puzzle_for_seed: Callable[[int], Nonogram], how_many: int, most_solutions: int | None = None
) -> list[Nonogram]:
    """Try the seeds 0, 1, 2, ..., and return the first puzzles that have several solutions."""
    puzzles: list[Nonogram] = []
    seeds = itertools.count()
    while len(puzzles) < how_many:
        puzzle = puzzle_for_seed(next(seeds))
        if check(puzzle).verdict != "multiple":
            continue
        if most_solutions is None or count(puzzle, max=most_solutions).count is not None:
            puzzles.append(puzzle)
    return puzzles


def large_blobs(seed: int) -> Nonogram:
    return random_blobs(random.Random(seed), 30, 30, 1, 1, 0.45)


def small_noise(seed: int) -> Nonogram:
    """Return 15x12 cells of noise, from 35% to 50% filled."""
    density = 0.35 + seed % 4 * 0.05
    return random_blobs(random.Random(seed), 15, 12, 1, 0, density)


def time_ambiguity(title: str, puzzles: list[Nonogram]) -> None:
    results, times = time_each(partial(check, ambiguity=True), puzzles)
    cells = mean("".join(result.ambiguous or ()).count("?") for result in results)
    row(f"`check --ambiguity`, {len(puzzles)} of 30x30 {title}", times, f"{cells:.0f} cells in doubt")


def time_repairs(title: str, puzzles: list[Nonogram], grade: str | None = None, givens: bool = False) -> None:
    """Time `repair`, and confirm with the SAT engine that each repaired puzzle is unique."""
    repairs, times = time_each(lambda puzzle: repair(puzzle, grade=grade, givens=givens), puzzles)
    for outcome in repairs:
        require(outcome.puzzle and check(outcome.puzzle, engine="sat").verdict == "unique", "a repair failed")
    changes = mean(len(outcome.changes) for outcome in repairs)
    proved = sum(outcome.proved_smallest for outcome in repairs)
    row(title, times, f"{changes:.2f} changes; {proved} of {len(repairs)} proved smallest")


def time_generating(grade: str) -> None:
    _, times = time_each(lambda seed: generate(seed=seed, size=20, grade=grade), range(10))
    row(f"`generate`, 20x20, `--grade {grade}`", times, "")


def time_line_logic(title: str, colors: int) -> None:
    puzzle = generate(seed=1, size=100, colors=colors).replace(goal=None)
    assert isinstance(puzzle, Nonogram)
    results, times = time_each(check, [puzzle] * 9)
    require(results[0].line_solvable, "not line-solvable")
    blocks = sum(map(len, puzzle.rows))
    row(f"`check`, line-solvable 100x100 blobs, {title}", times, f"{blocks:,} blocks in the rows")


def time_report() -> None:
    results = [check(random_picture(25, 0.65, seed)) for seed in range(1000)] * 10
    page = BytesIO()
    _, times = time_each(lambda batch: report(batch, page), [results])
    row("`report`, 10,000 of 25x25", times, f"{page.tell() / 2**20:.1f} MB")


def main() -> None:
    use_one_core()
    heading("Work", "Time", "Result")
    large = {
        "blobs": ambiguous_puzzles(large_blobs, 20),
        "noise, 55% filled": ambiguous_puzzles(partial(random_picture, 30, 0.55), 20),
        "noise, 50% filled": ambiguous_puzzles(partial(random_picture, 30, 0.5), 6),
        "noise, 45% filled": ambiguous_puzzles(partial(random_picture, 30, 0.45), 6),
    }
    for title, puzzles in large.items():
        time_ambiguity(title, puzzles)
    small = ambiguous_puzzles(small_noise, 60, most_solutions=299)
    time_repairs("`repair`, 15x12 noise with under 300 solutions", small)
    time_repairs("The same, `--givens`", small, givens=True)
    time_repairs("The same, `--grade line`", small[:20], grade="line")
    for title, puzzles in large.items():
        time_repairs(f"`repair`, 30x30 {title}", puzzles[:10])
    for grade in "line", "probe", "search":
        time_generating(grade)
    time_line_logic("black and white", colors=1)
    time_line_logic("four colours", colors=4)
    time_report()


if __name__ == "__main__":
    main()
