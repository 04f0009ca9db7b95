"""A file in a layout that could be taken for another is read as what was meant, or refused."""

import datetime
import random
import struct
import zlib
from io import BytesIO

import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill
from PIL import Image, ImageDraw

from gridproof import Nonogram, PuzzleError, load, run_batch
from gridproof.formats.sources import SourceReader

HOOK = ["##.#", "#...", "###."]


def random_puzzles(count=150):
    """Not square, and with no empty line, since a list cannot say which side an empty clue is on."""
    rng = random.Random(15)
    while count:
        width, height = rng.sample(range(3, 12), 2)
        picture = ["".join(rng.choices("#.", (3, 2), k=width)) for _ in range(height)]
        puzzle = Nonogram.from_picture(picture)
        if all(puzzle.rows + puzzle.columns):
            count -= 1
            yield puzzle


def words(clue):
    return [str(block.length) for block in clue]


def listed(clues):
    return "".join(" ".join(words(clue)) + "\n" for clue in clues)


def clues_of(puzzle):
    return puzzle.rows, puzzle.columns


def only(content, format=None):
    (puzzle,) = load(content if isinstance(content, bytes) else content.encode(), format=format)
    return puzzle


def test_the_size_may_stand_either_way_round_and_the_order_is_said_to_be_assumed():
    for puzzle in random_puzzles():
        for size in f"{puzzle.width} {puzzle.height}", f"{puzzle.height} {puzzle.width}":
            for first, second in clues_of(puzzle), clues_of(puzzle)[::-1]:
                (entry,) = SourceReader().read_content(f"{size}\n{listed(first + second)}".encode())
                assert clues_of(entry.puzzle) == (first, second)
                assert "columns-first" in entry.warnings[0]


def test_a_record_says_how_its_file_was_read(tmp_path):
    puzzle = Nonogram.from_picture(HOOK)
    for name, size in ("a.nin", "4 3"), ("b.nin", "3 4"), ("c.txt", "4 3"), ("d.txt", "3 4"):
        (tmp_path / name).write_text(f"{size}\n{listed(puzzle.rows + puzzle.columns)}")
    results = list(run_batch("check", tmp_path, jobs=1))
    assert [result.format for result in results] == ["nin", "nin", "nin", "rows-first"]
    assert [result.verdict == "none" for result in results] == [False, True, False, False]
    assert [len(result.warnings) for result in results] == [0, 1, 1, 1]
    (named,) = run_batch("check", tmp_path / "d.txt", format="rows-first", jobs=1)
    assert (named.format, named.warnings) == ("rows-first", ())


def test_clues_that_look_like_a_size_stay_clues():
    picture = ["####", "###.", "#...", "##.."]  # its first clues, 4 and 3, are as many as the 7 that follow
    puzzle = Nonogram.from_picture([*picture, "#..."])
    assert clues_of(only(f"{listed(puzzle.rows)}\n{listed(puzzle.columns)}", "rows-first")) == clues_of(
        puzzle
    )
    for puzzle in random_puzzles():
        text = f"{listed(puzzle.rows)}\n{listed(puzzle.columns)}"
        assert clues_of(only(text, "rows-first")) == clues_of(puzzle)


def test_one_list_is_not_divided_where_the_clues_would_not_fit():
    with pytest.raises(PuzzleError, match="one blank line"):
        only("9\n3\n6\n", "rows-first")


@pytest.mark.parametrize("on_the_right", [False, True])
@pytest.mark.parametrize("below", [False, True])
@pytest.mark.parametrize("filled_in", [False, True])
def test_clues_may_stand_on_any_side_of_the_grid(on_the_right, below, filled_in):
    def padded(clues, at_the_end):
        depth = max(map(len, clues))
        gaps = ([""] * (depth - len(clue)) for clue in clues)
        return [words(c) + gap if at_the_end else gap + words(c) for c, gap in zip(clues, gaps, strict=True)]

    for puzzle in random_puzzles(60):
        beside = padded(puzzle.rows, on_the_right)
        cells = [["x" if cell == "#" and filled_in else "" for cell in row] for row in puzzle.goal]
        body = list(zip(beside, cells, strict=True))
        margin = [
            ([""] * len(beside[0]), list(row)) for row in zip(*padded(puzzle.columns, below), strict=True)
        ]
        lines = body + margin if below else margin + body
        text = "".join(";".join(grid + side if on_the_right else side + grid) + "\n" for side, grid in lines)
        read = only(text)
        assert (clues_of(read), read.goal) == (clues_of(puzzle), puzzle.goal if filled_in else None)


def test_a_table_in_which_most_clues_do_not_fit_is_refused():
    with pytest.raises(PuzzleError):
        only("      3  1  2  2\n     -----------\n2 1 |           |\n3   |           |\n1 2 |           |\n")


@pytest.mark.parametrize("format", [None, "picture"])
@pytest.mark.parametrize("cells", [("1", "0", " "), ("1", "0", ""), ("1", "0", ","), ("#", ".", "")])
def test_a_size_above_a_picture_is_no_row(format, cells):
    ink, paper, between = cells
    for puzzle in random_puzzles(30):
        rows = "".join(between.join(ink if c == "#" else paper for c in row) + "\n" for row in puzzle.goal)
        if len(set(rows) & {ink, paper}) == 2:
            for size in f"{puzzle.width} {puzzle.height}", f"{puzzle.height}x{puzzle.width}":
                assert only(f"{size}\n{rows}", format).goal == puzzle.goal


def test_a_first_row_that_is_as_wide_as_the_others_is_no_size():
    assert only("2,2\n1,0\n0,1\n", "picture").height == 3


def drawn(picture, cell, lines=None):
    image = Image.new("RGB", (len(picture[0]) * cell + bool(lines), len(picture) * cell + bool(lines)))
    for y, row in enumerate(picture):
        for x, mark in enumerate(row):
            corners = x * cell, y * cell, (x + 1) * cell, (y + 1) * cell
            ImageDraw.Draw(image).rectangle(corners, "black" if mark == "#" else "white", lines)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_an_enlarged_picture_is_refused_or_gets_a_warning():
    for puzzle in random_puzzles(20):
        with pytest.raises(PuzzleError, match="drawn on a grid"):
            only(drawn(puzzle.goal, 8, "grey"))
        for cell in 1, 2, 7:
            (entry,) = SourceReader().read_content(drawn(puzzle.goal, cell))
            assert entry.puzzle.width == cell * puzzle.width
            assert bool(entry.warnings) == (cell > 1)


@pytest.mark.parametrize("bits", [2, 4, 8])
def test_a_transparent_grey_is_the_background(bits):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = (1 << (16 - 2 * bits)).to_bytes(2)[: 1 + bits // 8]  # black, and the darkest grey
    parts = [
        (b"IHDR", struct.pack(">IIBBBBB", 2, 1, bits, 0, 0, 0, 0)),
        (b"tRNS", b"\0\1"),
        (b"IDAT", zlib.compress(b"\0" + pixels)),
        (b"IEND", b""),
    ]
    assert only(b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)).goal == ("#.",)


def workbook(rows=(), fills=(), merged=(), palette=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, color in dict(fills).items():
        book.active[cell].fill = PatternFill("solid", fgColor=color)
    for cells in merged:
        book.active.merge_cells(cells)
    book._colors = palette or book._colors
    book.save(file := BytesIO())
    return file.getvalue()


def test_a_merged_range_is_filled_throughout():
    assert only(workbook(fills={"A1": "000000", "A2": "000000"}, merged=["A1:C1"])).goal == ("###", "#..")
    assert only(workbook([["x"], ["x", None, "x"]], merged=["A1:B1"])).goal == ("##.", "#.#")
    titled = only(workbook([["My puzzle"], ["x", None, "x"], [None, "x"]], merged=["A1:C1"]))
    assert (titled.name, titled.goal) == ("My puzzle", ("#.#", ".#."))


def test_colours_are_those_of_the_workbook():
    fills = {"A1": Color(indexed=9), "B1": Color(indexed=8), "C1": Color(indexed=9)}
    assert only(workbook(fills=fills)).goal == (".#.",)
    assert only(workbook(fills=fills, palette=["00ffffff"] * 9 + ["00000000"] * 55)).goal == ("#.#",)
    assert list(only(workbook(fills={"A1": Color(theme=4)})).colors.values()) == ["#4f81bd"]


def test_a_cell_that_does_not_hold_what_was_typed_is_named():
    with pytest.raises(PuzzleError, match="'B1' has no stored value"):
        only(workbook([[1, "=A1"], [0, 1]]))
    with pytest.raises(PuzzleError, match="A3 holds a date"):
        only(workbook([[None, 1, 1, 1, 1], [1], [datetime.date(2026, 1, 2)]]))


def test_a_clue_may_have_commas_in_one_cell():
    puzzle = Nonogram.from_picture(HOOK)
    rows = [[None, *(",".join(words(clue)) for clue in puzzle.columns)]]
    rows += [[",".join(words(clue))] for clue in puzzle.rows]
    assert clues_of(only(workbook(rows))) == clues_of(puzzle)


def test_a_typo_does_not_turn_a_table_round():
    puzzle = only(",,,2\n1,,,\n")
    assert (listed(puzzle.rows), listed(puzzle.columns)) == ("1\n", "\n\n2\n")


@pytest.mark.parametrize("text", ["0,1,2,3\n1,0,1,1\n0,1,1,0\n1,1,1,0\n", "1 #..#\n2 .##.\n3 #.#.\n"])
def test_the_numbers_of_rows_and_columns_are_no_cells(saved, text):
    with pytest.raises(PuzzleError, match="numbered"):
        list(load(saved(text, "picture.csv")))
