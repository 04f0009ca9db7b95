"""Writing a table of levels."""

import csv
from io import StringIO

import pytest
from reading import save_with_warnings

from gridproof import LightsOut

AWKWARD = [
    *(f"a{char}b" for char in "\0\1\t\n\v\f\r\x1a\x1b\x1c\x7f\x85\x9b\xa0\u2028\ud800\udce9\ufeff\uffff"),
    *("a\r\nb", " a  b ", "\0", "\n", '"', "&#10;", "a\n====\nrows\n1", "a\n: rows", "]]><x>"),
    *("maxlen = 3;", "<puzzle>", "$1", "x" * 30_000),
]


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:20]))
def test_a_level_is_one_row_of_its_table(text):
    content, warnings = save_with_warnings(LightsOut(board="square:1x1", start=[1], name=text), "levels-csv")
    (row,) = csv.DictReader(StringIO(content.decode(), newline=""))
    assert len(content.decode().splitlines()) == 2
    assert row["par"] == "1"
    assert bool(warnings) == (row["name"].removeprefix("'") != text)
