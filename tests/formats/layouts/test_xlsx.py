"""Workbooks are read as their users see them, within limits."""

import datetime
import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill
from reading import HOOK, block_lengths, clues_of, load_one, read_one

from gridproof import Nonogram, PuzzleError, load

CELL = '<c t="s"><v>0</v></c>'
ONE_CELL = f"<sheetData><row>{CELL}</row></sheetData>"


def workbook(rows=(), fills=(), merged=(), palette=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, color in dict(fills).items():
        book.active[cell].fill = PatternFill("solid", fgColor=color)
    for cells in merged:
        book.active.merge_cells(cells)
    book._colors = palette or book._colors
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_merged_range_is_filled_throughout():
    assert load_one(workbook(fills={"A1": "000000", "A2": "000000"}, merged=["A1:C1"])).goal == ("###", "#..")
    assert load_one(workbook([["x"], ["x", None, "x"]], merged=["A1:B1"])).goal == ("##.", "#.#")
    titled = load_one(workbook([["My puzzle"], ["x", None, "x"], [None, "x"]], merged=["A1:C1"]))
    assert (titled.name, titled.goal) == ("My puzzle", ("#.#", ".#."))


def test_colours_are_those_of_the_workbook():
    fills = {"A1": Color(indexed=9), "B1": Color(indexed=8), "C1": Color(indexed=9)}
    assert load_one(workbook(fills=fills)).goal == (".#.",)
    assert load_one(workbook(fills=fills, palette=["00ffffff"] * 9 + ["00000000"] * 55)).goal == ("#.#",)
    assert list(load_one(workbook(fills={"A1": Color(theme=4)})).colors.values()) == ["#4f81bd"]


def test_a_cell_that_does_not_hold_what_was_typed_is_named():
    with pytest.raises(PuzzleError, match="'B1' has no stored value"):
        load_one(workbook([[1, "=A1"], [0, 1]]))
    with pytest.raises(PuzzleError, match="A3 holds a date"):
        load_one(workbook([[None, 1, 1, 1, 1], [1], [datetime.date(2026, 1, 2)]]))


def test_a_clue_may_have_commas_in_one_cell():
    puzzle = Nonogram.from_picture(HOOK)
    rows = [[None, *(",".join(block_lengths(clue)) for clue in puzzle.columns)]]
    rows += [[",".join(block_lengths(clue))] for clue in puzzle.rows]
    assert clues_of(load_one(workbook(rows))) == clues_of(puzzle)


def workbook_of_xml(sheet, string="x", method=ZIP_DEFLATED, sheets=1):
    """Write a workbook with this XML in its sheet, and one shared string."""
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    plain = BytesIO()
    openpyxl.Workbook().save(plain)
    with ZipFile(plain) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {namespace}>{sheet}</worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst {namespace}><si><t>{string}</t></si></sst>"
    strings = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{strings}"/></Types>'
    )
    entry = parts["xl/workbook.xml"].partition("<sheets>")[2].partition("</sheets>")[0]
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(entry, entry * sheets)
    packed = BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (
            {"sheet": f"<sheetData><row>{CELL * 70}</row></sheetData>", "string": "w" * 2**20},
            "expands too far",
        ),
        (
            {"sheet": f'{ONE_CELL}<mergeCells><mergeCell ref="A1:BXX2000"/></mergeCells>'},
            "'Sheet' is too large",
        ),
        ({"sheet": f'<sheetData><row>{CELL}</row><row r="9999999999"/></sheetData>'}, "'Sheet' is too large"),
        ({"sheet": ONE_CELL, "sheets": 3}, "share one part"),
        ({"sheet": ONE_CELL, "method": ZIP_BZIP2}, "packed by a method"),
    ],
)
def test_a_workbook_that_expands_is_refused(settings, cause):
    assert cause in str(read_one(workbook_of_xml(**settings)))


def test_a_part_of_a_workbook_cannot_hide_its_size():
    data = bytearray(workbook_of_xml(ONE_CELL, "w" * 2**22))
    struct.pack_into("<I", data, data.rindex(b"xl/sharedStrings.xml") - 22, 100)  # in the zip's directory
    assert "expands beyond" in str(read_one(bytes(data)))


@pytest.mark.parametrize(("name", "format"), [("a.txt", "xlsx"), ("a.xlsx", None)])
def test_a_text_that_is_called_a_workbook_is_refused(saved, name, format):
    with pytest.raises(PuzzleError, match=r"not a whole \.xlsx workbook"):
        list(load(saved("Some words", name), format=format))
