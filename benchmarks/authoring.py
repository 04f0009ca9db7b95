"""The authors' tools and colour puzzles, as Python calls on one core."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from itertools import count as naturals
from itertools import islice
from statistics import mean, median
from typing import TypeVar

from harness import duration, heading, require, row, use_one_core
from pictures import random_picture

from gridproof import Nonogram, check, count, generate, repair, report
from gridproof.kinds.nonogram.authoring.random_pictures import random_blobs

T = TypeVar("T")
R = TypeVar("R")


def measured(work: Callable[[T], R], items: Iterable[T]) -> tuple[list[R], str]:
    results, times = [], []
    for item in list(items):
        began = time.perf_counter()
        results.append(work(item))
        times.append(time.perf_counter() - began)
    return results, f"median {duration(median(times))}, slowest {duration(max(times))}"


def ambiguous(make: Callable[[int], Nonogram], how_many: int, most: int | None = None) -> Iterator[Nonogram]:
    puzzles = (p for p in map(make, naturals()) if check(p).verdict == "multiple")
    return islice((p for p in puzzles if most is None or count(p, max=most).count), how_many)


def repairs(work: str, puzzles: list[Nonogram], grade: str | None = None, givens: bool = False) -> None:
    done, times = measured(lambda puzzle: repair(puzzle, grade=grade, givens=givens), puzzles)
    require(
        all(r.puzzle and check(r.puzzle, engine="sat").verdict == "unique" for r in done), "a repair failed"
    )
    proved = sum(r.proved_smallest for r in done)
    row(
        work,
        times,
        f"{mean(len(r.changes) for r in done):.2f} changes; {proved} of {len(done)} proved smallest",
    )


def colour() -> None:
    for work, colors in ("black and white", 1), ("four colours", 4):
        puzzle = generate(seed=1, size=100, colors=colors).replace(goal=None)
        assert isinstance(puzzle, Nonogram)
        results, times = measured(check, [puzzle] * 9)
        require(results[0].line_solvable, "not line-solvable")
        row(
            f"`check`, line-solvable 100x100 blobs, {work}",
            times,
            f"{sum(map(len, puzzle.rows)):,} blocks in the rows",
        )


def main() -> None:
    use_one_core()
    heading("Work", "Time", "Result")
    kinds = {
        "blobs": list(ambiguous(lambda seed: random_blobs(random.Random(seed), 30, 30, 1, 1, 0.45), 20)),
        "noise, 55% filled": list(ambiguous(lambda seed: random_picture(30, 0.55, seed), 20)),
        "noise, 50% filled": list(ambiguous(lambda seed: random_picture(30, 0.5, seed), 6)),
        "noise, 45% filled": list(ambiguous(lambda seed: random_picture(30, 0.45, seed), 6)),
    }
    for kind, puzzles in kinds.items():
        results, times = measured(lambda puzzle: check(puzzle, ambiguity=True), puzzles)
        cells = mean("".join(result.ambiguous or ()).count("?") for result in results)
        row(f"`check --ambiguity`, {len(puzzles)} of 30x30 {kind}", times, f"{cells:.0f} cells in doubt")
    small = list(
        ambiguous(
            lambda seed: random_blobs(random.Random(seed), 15, 12, 1, 0, 0.35 + seed % 4 * 0.05), 60, 299
        )
    )
    repairs("`repair`, 15x12 noise with under 300 solutions", small)
    repairs("The same, `--givens`", small, givens=True)
    repairs("The same, `--grade line`", small[:20], grade="line")
    for kind, puzzles in kinds.items():
        repairs(f"`repair`, 30x30 {kind}", puzzles[:10])
    for grade in "line", "probe", "search":
        times = measured(lambda seed: generate(seed=seed, size=20, grade=grade), range(10))[1]  # noqa: B023
        row(f"`generate`, 20x20, `--grade {grade}`", times, "")
    colour()
    page, batch = BytesIO(), [check(random_picture(25, 0.65, seed)) for seed in range(1000)] * 10
    row(
        "`report`, 10,000 of 25x25",
        measured(lambda r: report(r, page), [batch])[1],
        f"{page.tell() / 2**20:.1f} MB",
    )


if __name__ == "__main__":
    main()
