"""Random puzzles in layouts that are easily taken for each other. None may be misread."""

import json
from itertools import zip_longest

import pytest
import samples
import yaml

from gridproof import Nonogram, PuzzleError, load
from gridproof.formats.sources import SourceReader


def clue_lines(clues, empty="0", between=" "):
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


# Each takes a puzzle, and gives the lines of its file.
LOOK_ALIKES = {
    "mk": lambda p: [f"{p.height} {p.width}", *clue_lines(p.rows), "#", *clue_lines(p.columns)],
    "mk, blank": lambda p: [
        f"{p.height} {p.width}",
        *clue_lines(p.rows, ""),
        "#",
        *clue_lines(p.columns, ""),
    ],
    "nin, commas": lambda p: [f"{p.width},{p.height}", *clue_lines(p.rows + p.columns, between=",")],
    "nin, blank": lambda p: [f"{p.width} {p.height}", *clue_lines(p.rows + p.columns, "")],
    "cwd": lambda p: [str(p.height), str(p.width), *clue_lines(p.rows), "", *clue_lines(p.columns)],
    "cwd, blank": lambda p: [
        str(p.height),
        str(p.width),
        *clue_lines(p.rows, ""),
        "",
        *clue_lines(p.columns, ""),
    ],
    "two blocks": lambda p: [
        *map(",".join, downwards(p.columns, False)),
        "###",
        *clue_lines(p.rows, between=","),
    ],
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


@pytest.mark.parametrize("layout", LOOK_ALIKES)
def test_a_layout_is_known_by_its_content(rng, layout):
    refused = 0
    for most in [4, 12] * 200:
        picture = samples.picture(rng, rng.randint(1, most), rng.randint(1, most), rng.uniform(0.2, 0.8))
        puzzle = Nonogram.from_picture(picture)
        if not all(clues[at] for clues in (puzzle.rows, puzzle.columns) for at in (0, -1)):
            continue  # some layouts cannot show an empty margin
        if "." not in "".join(picture):
            continue  # spaces between the cells would be the only background
        text = "\n".join(LOOK_ALIKES[layout](puzzle)) + "\n"
        try:
            (found,) = load(text.encode())
            assert found.content() == puzzle.content(), text
        except PuzzleError:
            refused += 1
    assert refused <= 1


def clue_lists_of(puzzle):
    return [puzzle.data()[side] for side in ("rows", "columns")]


def clue_text(clues, between=" ", empty="0", form="{}"):
    return "".join(form.format(between.join(map(str, clue)) or empty) + "\n" for clue in clues)


def on_one_line(clues, between, within):
    return between.join(within.join(map(str, clue)) or "0" for clue in clues)


def in_fives(clues):
    return "-\n".join(clue_text(clues[at : at + 5]) for at in range(0, len(clues), 5))


def letters(clues):
    return " ".join("".join(chr(ord("A") + length - 1) for length in clue) for clue in clues) + "\n"


# Each takes the rows, the columns and the picture as a matrix.
LAYOUTS = {
    "size, either way": lambda r, c, _: f"{len(r)} {len(c)}\n{clue_text(r + c)}",
    "size with x": lambda r, c, _: f"{len(c)}x{len(r)}\n{clue_text(r)}\n{clue_text(c)}",
    "size on two lines": lambda r, c, _: f"{len(c)}\n{len(r)}\n\n{clue_text(r)}\n{clue_text(c)}",
    "size, blank clues": lambda r, c, _: f"{len(r)} {len(c)}\n{clue_text(r + c, empty='')}",
    "size, comments": lambda r, c, _: (
        f"{len(c)} {len(r)}\n# rows\n{clue_text(r, empty='')}# cols\n{clue_text(c, empty='')}"
    ),
    "lengths": lambda r, c, _: f"{len(r)}\n{clue_text(r)}{len(c)}\n{clue_text(c)}",
    "blank line": lambda r, c, _: f"{clue_text(r, ',')}\n{clue_text(c, ',')}",
    "ampersand": lambda r, c, _: f"* a title\n{clue_text(r)}&\n{clue_text(c)}",
    "contest": lambda r, c, _: f"1\n{len(r)} {len(c)}\n{clue_text([[*clue, 0] for clue in r + c])}",
    "counted": lambda r, c, _: f"{len(r)} {len(c)}\n{clue_text([[len(clue), *clue] for clue in r + c])}",
    "brackets": lambda r, c, _: (
        f"GRID a\nCOLUMNS\n{clue_text(c, ' ', '', '[ {} ]')}ROWS\n{clue_text(r, ' ', '', '[{}]')}"
    ),
    "across and down": lambda r, c, _: f"Down:\n{clue_text(c, ', ')}\nAcross:\n{clue_text(r, ', ')}",
    "sections": lambda r, c, _: (
        f"[Size]\n{len(r)}\n[Row clues]\n{clue_text(r)}[Column clues]\n{clue_text(c)}"
    ),
    "fives": lambda r, c, _: f"# row clues\n{in_fives(r)}\n# col clues\n{in_fives(c)}",
    "letters": lambda r, c, _: letters(r) + letters(c) if all(r + c) else None,
    "a line each": lambda r, c, _: f"{on_one_line(r, ';', ',')}\n{on_one_line(c, ';', ',')}\n",
    "a list each": lambda r, c, _: f"{r}\n{c}\n",
    "json": lambda r, c, _: json.dumps({"colHints": c, "rowHints": r, "rows": len(r)}),
    "json, nested": lambda r, c, m: json.dumps({"level": {"clues": {"top": c, "left": r}, "solution": m}}),
    "json, vague": lambda r, c, _: json.dumps({"horizontal": c, "vertical": r}),
    "json, texts": lambda r, c, _: json.dumps(
        {"rows": clue_text(r).splitlines(), "cols": clue_text(c).splitlines()}
    ),
    "json, matrix": lambda r, c, m: json.dumps(m),
    "json, flat": lambda r, c, m: json.dumps(
        {"w": len(c), "h": len(r), "data": [x == 1 for y in m for x in y]}
    ),
    "yaml": lambda r, c, _: yaml.safe_dump({"row_runs": r, "column_runs": c}),
    "yaml, bits": lambda r, c, m: "grid:\n" + clue_text(m, "", form="  - {}"),
    "toml": lambda r, c, _: f"[puzzle]\nrows = {r}\ncolumns = {c}\n",
    "python": lambda r, c, _: f"# a puzzle\nROWS = {tuple(map(tuple, r))}\nCOLS = {c}\n",
    "json, pair": lambda r, c, _: json.dumps([r, c]),
    "json, a text each": lambda r, c, _: json.dumps(
        {"rows": on_one_line(r, ";", " "), "cols": on_one_line(c, ";", " ")}
    ),
    "json, grid to play on": lambda r, c, m: json.dumps(
        {"grid": [[0] * len(c)] * len(r), "p": {"rows": r, "cols": c}}
    ),
    "yaml, blocks": lambda r, c, _: (
        f"rows: |\n{clue_text(r, ',', form='  {}')}cols: |\n{clue_text(c, ',', form='  {}')}"
    ),
    "toml, list": lambda r, c, _: f"[[puzzle]]\nrows = {r}\ncols = {c}\n",
    "rule": lambda r, c, _: f"{clue_text(r)}---\n{clue_text(c)}",
    "ini": lambda r, c, _: (
        f"[clues]\nrows = {on_one_line(r, ', ', ' ')}\ncolumns = {on_one_line(c, ',', ' ')}\n"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_puzzle_is_read_as_itself_or_refused(rng, layout):
    read = refused = 0
    for most in [6, 14] * 60:
        picture = samples.picture(rng, *rng.sample(range(3, most + 1), 2), rng.uniform(0.3, 0.7))
        rows, columns = meant = clue_lists_of(Nonogram.from_picture(picture))
        text = LAYOUTS[layout](rows, columns, [[int(cell == "#") for cell in row] for row in picture])
        has_empty_margin = not all(clues[0] and clues[-1] for clues in meant)  # which a list cannot place
        if text and not has_empty_margin:
            (entry,) = SourceReader().read_content(text.encode())
            if isinstance(entry.puzzle, PuzzleError):
                refused += 1
            else:
                read += 1
                is_doubted = any("taken for the rows" in warning for warning in entry.warnings)
                assert clue_lists_of(entry.puzzle) in (meant, meant[::-1] if is_doubted else meant), text
    assert refused <= read // 10
