"""The .non format and its dialects, and other lists under headings."""

import pytest
from example_texts import EXAMPLE

from gridproof import load

NON = 'title "Été"\nwidth 4\nheight 3\n\nrows\n2,1\n0\n3\n\ncolumns\n1\n1,1\n1\n1,1\n'


def test_several_puzzles_under_headings():
    text = "".join(f"# a comment\nGRID {n}\nROWS\n[ {n} ]\nCOLUMNS\n" + "[ 1 ]\n" * n for n in (1, 2, 3))
    assert [(puzzle.name, puzzle.width) for puzzle in load(text.encode())] == [("1", 1), ("2", 2), ("3", 3)]


@pytest.mark.parametrize(
    "text",
    [
        NON,
        NON.rstrip(),
        NON.upper(),
        NON.replace("\n", "\r\n"),
        NON.replace("\n", "\r"),
        NON.replace("\n", "\n\n"),
        NON.replace("\n", " \t\n  "),
        NON.replace("\n0\n", "\n\n"),
        NON.replace(",", " "),
        NON.replace(",", "; "),
        NON.replace("1\n", "1,\n"),
        NON.replace("width 4\nheight 3", "columns 4\nrows 3"),
        NON.replace("width 4\nheight 3", "").replace("rows", "rows 3").replace("columns", "columns 4"),
        NON.replace("width 4\nheight 3", ""),
        "5 easy pieces\n" + NON,
        "note my color width ff0000\n" + NON,
        NON + "goal 1101\n0000\n0111\n",
    ],
)
def test_dialects(saved, text):
    (puzzle,) = load(saved(text))
    assert puzzle.content() == EXAMPLE.content()
    assert not puzzle.warnings()


def test_non_credits_colours_and_packs(saved):
    coloured = (
        'title "a "b" &copy; c&notes #1"\nby Me\ncolor r #f00\nrows\n1r,1b\ncolumns\n1r\n1b\ngoal "rb"\n'
    )
    first, second = load(saved(f"{coloured}====\n{NON}"))
    assert (first.name, first.author, first.goal) == ('a "b" © c&notes #1', "Me", ("rb",))
    assert (first.colors["r"], first.rows) == ("#f00", (((1, "r"), (1, "b")),))
    assert second.name == "Été"
