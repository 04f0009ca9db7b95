"""Titles, authors and licences are carried from format to format."""

from io import BytesIO

import pytest
from example_texts import XML
from reading import load_with_warnings, save_with_warnings

from gridproof import Nonogram, load, save
from gridproof.formats.credits import credits_of

CREDITED_NON = 'catalogue "a site #7"\ntitle "Dot"\nlicense CC0-1.0\nrows\n1\ncolumns\n1\n'


def test_credits_of_a_set():
    (puzzle,) = load(XML.encode())
    assert (puzzle.name, puzzle.copyright) == (None, "© Me & you")


@pytest.mark.parametrize("format", ["non", "json", "xml", "g", "png"])
def test_catalogue_and_license_are_carried(format):
    file = BytesIO()
    assert save(load(CREDITED_NON.encode()), file, format=format) == ()
    again = BytesIO()
    save(load(file.getvalue()), again, format="non")
    assert b"a site #7" in again.getvalue()
    assert b"CC0-1.0" in again.getvalue()


AWKWARD = [
    *(f"a{char}b" for char in "\0\1\t\n\v\f\r\x1a\x1b\x1c\x7f\x85\x9b\xa0\u2028\ud800\udce9\ufeff\uffff"),
    *("a\r\nb", " a  b ", "\0", "\n", '"', "&#10;", "a\n====\nrows\n1", "a\n: rows", "]]><x>"),
    *("maxlen = 3;", "<puzzle>", "$1", "x" * 30_000),
]


@pytest.mark.parametrize("format", ["json", "jsonl", "xml", "non", "g", "png"])
@pytest.mark.parametrize("word", ["title", "author", "copyright", "description"])
def test_credits_are_read_back_or_their_change_is_named(format, word):
    plain = Nonogram([[1], [2]], [[2], [1]], name="Step")
    for text in AWKWARD:
        if word == "description":
            puzzle = plain.with_notes({"meta": {word: text}})
        else:
            puzzle = plain.replace(**{word.replace("title", "name"): text})
        content, warnings = save_with_warnings(puzzle, format)
        (again,), doubts = load_with_warnings(content)
        assert (again.content(), doubts) == (puzzle.content(), [])
        is_changed = credits_of(again) != credits_of(puzzle)
        assert [word in warning for warning in warnings] == ([True] if is_changed else []), ascii(text)
        assert not (is_changed and "json" in format)
