"""The questions of tournaments."""

import pytest

from gridproof import Nonogram, load

TOURNAMENT = "$1\n1\n2\n\n2\n1\n\n"


@pytest.mark.parametrize(
    "text",
    [
        TOURNAMENT[:-1],
        TOURNAMENT + "\n",
        *(TOURNAMENT.replace("\n", end) for end in ("\n", "\r\n", "\r\r\n")),
    ],
)
def test_tournament_files_put_columns_first_and_keep_blank_lines(saved, text):
    expected = Nonogram.from_picture(["##.", ".#.", "..."]).content()
    assert [puzzle.content() for puzzle in load(saved(text * 2))] == [expected] * 2
