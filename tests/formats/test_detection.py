"""Random puzzles in layouts that are easily taken for each other. None may be misread."""

from itertools import zip_longest

import pytest
import samples

from gridproof import Nonogram, PuzzleError, load


def lines(clues, empty="0", between=" "):
    return [between.join(map(str, clue)) or empty for clue in clues]


def downwards(clues, to_the_bottom):
    rows = list(zip_longest(*(clue[::-1] if to_the_bottom else clue for clue in clues), fillvalue=""))
    return [list(map(str, row)) for row in (rows[::-1] if to_the_bottom else rows)]


def on_paper(puzzle, filled, blank):
    left = max(map(len, puzzle.rows))
    head = [[""] * left + row for row in downwards(puzzle.columns, True)]
    body = [
        [""] * (left - len(clue)) + list(map(str, clue)) + [filled if cell == "#" else blank for cell in row]
        for clue, row in zip(puzzle.rows, puzzle.goal, strict=True)
    ]
    return map(",".join, head + body)


def drawn(puzzle, filled, blank, between=""):
    return [between.join(filled if cell == "#" else blank for cell in row) for row in puzzle.goal]


LAYOUTS = {
    "mk": lambda p: [f"{p.height} {p.width}", *lines(p.rows), "#", *lines(p.columns)],
    "mk, blank": lambda p: [f"{p.height} {p.width}", *lines(p.rows, ""), "#", *lines(p.columns, "")],
    "nin, commas": lambda p: [f"{p.width},{p.height}", *lines(p.rows + p.columns, between=",")],
    "nin, blank": lambda p: [f"{p.width} {p.height}", *lines(p.rows + p.columns, "")],
    "cwd": lambda p: [str(p.height), str(p.width), *lines(p.rows), "", *lines(p.columns)],
    "cwd, blank": lambda p: [str(p.height), str(p.width), *lines(p.rows, ""), "", *lines(p.columns, "")],
    "two blocks": lambda p: [*map(",".join, downwards(p.columns, False)), "###", *lines(p.rows, between=",")],
    "paper": lambda p: on_paper(p, "", ""),
    "paper, tabs": lambda p: [line.replace(",", "\t") for line in on_paper(p, "", "")],
    "paper, crosses": lambda p: on_paper(p, "x", ""),
    "paper, ones": lambda p: on_paper(p, "1", "0"),
    "csv": lambda p: drawn(p, "1", "0", ","),
    "csv, crosses": lambda p: drawn(p, "X", "", ";"),
    "spaced digits": lambda p: drawn(p, "1", "0", " "),
    "digits": lambda p: drawn(p, "1", "0"),
    "hashes": lambda p: drawn(p, "#", "."),
    "spaced hashes": lambda p: drawn(p, "#", ".", " "),
    "dashes": lambda p: drawn(p, "#", "-"),
    "spaces": lambda p: drawn(p, "█", " "),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_known_by_its_content(rng, layout):
    refused = 0
    for most in [4, 12] * 200:
        picture = samples.picture(rng, *(rng.randint(1, most) for _ in "xy"), rng.uniform(0.2, 0.8))
        puzzle = Nonogram.from_picture(picture)
        if not all(clues[at] for clues in (puzzle.rows, puzzle.columns) for at in (0, -1)):
            continue  # some layouts cannot show an empty margin
        if "." not in "".join(picture):
            continue  # spaces between the cells would be the only background
        text = "\n".join(LAYOUTS[layout](puzzle)) + "\n"
        try:
            (found,) = load(text.encode())
            assert found.content() == puzzle.content(), text
        except PuzzleError:
            refused += 1
    assert refused <= 1
