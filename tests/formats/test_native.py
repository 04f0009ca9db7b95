"""gridproof's own JSON."""

import json

import pytest
import yaml
from example_texts import EXAMPLE

from gridproof import Nonogram, PuzzleError, load
from gridproof.formats.sources import SourceReader

JSON = '{"kind": "nonogram", "rows": [[2, 1], [], [3]], "columns": [[1], [1, 1], [1], [1, 1]]}'


def test_our_own_puzzles_keep_their_givens_in_a_wrapper():
    puzzle = Nonogram([[1], [1]], [[1], [1]], givens=["#?", "??"])
    for text in (
        json.dumps({"puzzles": [puzzle.data()]}),
        yaml.safe_dump(json.loads(json.dumps(puzzle.data()))),
    ):
        assert list(load(text.encode())) == [puzzle]


def readings(path):
    return [entry.puzzle for entry in SourceReader().read(str(path))]


def test_one_bad_line_of_a_collection_spoils_no_other(saved):
    lines = [JSON[:30], JSON, "rubbish", "", JSON, JSON[:20], JSON]
    found = readings(saved("\n".join(lines)))
    assert [str(p)[:6] if isinstance(p, PuzzleError) else p.width for p in found] == [
        "line 1",
        4,
        "line 3",
        4,
        "line 6",
        4,
    ]


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        JSON.replace("[3]", "[3.0]").replace("nonogram", "Nonogram "),
        f"[{JSON}]",
        json.dumps(json.loads(JSON), indent=2),
        json.dumps(json.loads(JSON) | {"meta": [{"a": 1}, {"b": 2}], "x-note": 1, "name": None}, indent=0),
    ],
)
def test_dialects(saved, text):
    (puzzle,) = load(saved(text))
    assert puzzle.content() == EXAMPLE.content()
    assert not puzzle.warnings()
