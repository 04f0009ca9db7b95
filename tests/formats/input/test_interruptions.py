"""A limit that is reached while a puzzle is being read."""

import pytest
from reading import DOT, save_with_warnings

from gridproof import Nonogram
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.nonogram import non, tournament, webpbn
from gridproof.formats.sources import SourceReader
from gridproof.system.limits import Stopped


@pytest.mark.parametrize(("format", "module"), [("non", non), ("tournament", tournament), ("xml", webpbn)])
def test_a_limit_in_one_puzzle_does_not_lose_the_next(monkeypatch, format, module):
    content, parse, calls = save_with_warnings([DOT] * 3, format)[0], module._parse_puzzle, []

    def stopped_in_the_second(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise Stopped("the time is up")
        return parse(*arguments)

    monkeypatch.setattr(module, "_parse_puzzle", stopped_in_the_second)
    assert [type(entry.puzzle) for entry in SourceReader().read_content(content)] == [
        Nonogram,
        ReadingStopped,
        Nonogram,
    ]
