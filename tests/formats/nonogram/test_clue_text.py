import pytest

from gridproof import PuzzleError
from gridproof.formats.input.document import LONGEST_LINE, attempt
from gridproof.formats.nonogram.clue_text import parse_clue


def test_small_numbers_are_read_as_they_are_beside_a_comment(rng):
    pieces = ["1", "7", "99", "0", "-", ",", ",", " ", " ", "\t", "\xa0"]
    parsed = 0
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(6)))
        plain, commented = attempt(parse_clue, text), attempt(parse_clue, text + "// a comment")
        assert repr(plain) == repr(commented), text
        parsed += isinstance(plain, tuple)
    assert parsed > 1000


def test_a_line_of_small_numbers_can_be_too_long():
    with pytest.raises(PuzzleError, match="too long"):
        parse_clue("1 " * LONGEST_LINE)
