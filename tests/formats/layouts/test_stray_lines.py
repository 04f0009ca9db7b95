"""Empty lines, page numbers and footers in a table of clues."""

from io import BytesIO

import openpyxl
import pytest
from reading import clues_of, load_with_warnings

from gridproof import Nonogram, PuzzleError

LETTER = Nonogram.from_picture(["#####", "#...#", "####.", "#..#.", "#..##"])
TABLES = {
    "on paper": [";;;1;1;1;2", ";;5;1;1;3;1", ";5;;;;;", "1;1;;;;;", ";4;;;;;", "1;1;;;;;", "1;2;;;;;"],
    "two blocks": ["5;1;1;1;2", ";1;1;3;1", "####", "5", "1;1", "4", "1;1", "1;2"],
}


@pytest.fixture(params=["text", "workbook"])
def read(request):
    """Return a function that gives the puzzle in the lines of a table, and its warnings."""

    def read_lines(lines):
        file = BytesIO()
        if request.param == "text":
            file.write("\n".join(lines).encode())
        else:
            book = openpyxl.Workbook()
            for line in lines:
                book.active.append([cell or None for cell in line.split(";")])
            book.save(file)
        (puzzle,), warnings = load_with_warnings(file.getvalue(), format="clues")
        return clues_of(puzzle), " ".join(warnings)

    return read_lines


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("empty", ["", ";;;;"])
@pytest.mark.parametrize("place", [-1, -2, -3, -4])
def test_an_empty_line_that_cannot_be_a_clue_is_passed_over(read, layout, empty, place):
    lines = TABLES[layout]
    clues, warnings = read([*lines[:place], empty, *lines[place:]])
    assert clues == clues_of(LETTER)
    assert f"line {len(lines) + place + 1}: passed over" in warnings


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("footer", [["1"], ["", "12"], [";;;;", "1;;;;"]])
def test_a_page_number_that_may_be_a_clue_is_refused(read, layout, footer):
    lines = TABLES[layout] + footer
    with pytest.raises(PuzzleError, match=f"{len(lines)}: the clues fit together only if"):
        read(lines)


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("footer", ["-----", "1;/;2"])
def test_a_footer_that_is_no_clue_is_passed_over(read, layout, footer):
    lines = [*TABLES[layout], footer]
    clues, warnings = read(lines)
    assert clues == clues_of(LETTER)
    assert f"line {len(lines)}: passed over" in warnings


@pytest.mark.parametrize("layout", TABLES)
def test_a_spreadsheet_s_error_is_refused(read, layout):
    *lines, last = TABLES[layout]
    with pytest.raises(PuzzleError, match=f"line {len(lines) + 1}: '#DIV/0!'"):
        read([*lines, "#DIV/0!" + last[1:]])


@pytest.mark.parametrize("lines", [[";1;", ";1;1", "2;;", "", "1;;"], ["1;1", "1;", "####", "2", "", "1"]])
def test_an_empty_line_that_the_puzzle_needs_is_a_clue(read, lines):
    assert read(lines) == (clues_of(Nonogram.from_picture(["##", "..", "#."])), "")


def test_an_empty_line_that_may_be_a_clue_is_named(read):
    clues, warnings = read([";1;1;1", "1;;;", "", "2;;;"])
    assert clues == clues_of(Nonogram.from_picture(["#..", "...", ".##"]))
    assert "line 3: an empty line was taken for an empty clue" in warnings
