"""Every 4x4 and 4x5 picture: an engine must find the published numbers of unique and line-solvable ones."""

import argparse
import time
from collections.abc import Iterator
from itertools import product

from harness import duration, heading, require, row, use_one_core

from gridproof import Nonogram, check

# By width and height, the pictures that are unique, and those that line logic solves (OEIS A242876, A384764).
PUBLISHED = {(4, 4): (52_362, 51_234), (4, 5): (814_632, 801_832)}


def up_to_reflection(width: int, height: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Yield one picture of each set of mirror images, with the size of that set."""
    lines = ["".join(cells) for cells in product(".#", repeat=width)]
    for picture in product(lines, repeat=height):
        mirrored = tuple(line[::-1] for line in picture)
        images = {picture, picture[::-1], mirrored, mirrored[::-1]}
        if picture == min(images):
            yield picture, len(images)


def time_engine(engine: str, width: int, height: int) -> None:
    began = time.process_time()
    unique = 0
    line_solvable = 0
    for picture, images in up_to_reflection(width, height):
        result = check(Nonogram.from_picture(picture).replace(goal=None), engine=engine)
        require(result.verdict in ("unique", "multiple"), f"{engine} on {picture}")
        if result.verdict == "unique":
            unique += images
        if result.line_solvable:
            line_solvable += images
    require((unique, line_solvable) == PUBLISHED[width, height], f"{engine}: {unique}, {line_solvable}")
    row(
        f"{width}x{height}",
        engine,
        f"{unique:,}",
        f"{line_solvable:,}",
        duration(time.process_time() - began),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", default=["native"], help="sat and cpsat take many minutes")
    options = parser.parse_args()
    use_one_core()
    heading("Pictures", "Engine", "Unique", "Line-solvable", "Processor time")
    for engine in options.engines:
        for width, height in PUBLISHED:
            time_engine(engine, width, height)


if __name__ == "__main__":
    main()
