"""What a format cannot hold is refused or named, and a solution is written where it has a place."""

import json
from io import BytesIO

import pytest

from gridproof import Nonogram, PuzzleError, load, save

CREDITED_NON = 'catalogue "a site #7"\ntitle "Dot"\nlicense CC0-1.0\nrows\n1\ncolumns\n1\n'


def test_what_is_not_carried_is_named():
    assert save(load(CREDITED_NON.encode()), BytesIO(), format="nin") == (
        "nin has no place for the title, catalogue, license",
    )
    data = {"kind": "nonogram", "rows": [[1]], "columns": [[1]], "goal": ["#"], "expect": {}, "x-a": 1}
    file = BytesIO()
    assert save(load(json.dumps(data)), file, format="json") == ()
    assert json.loads(file.getvalue()) == data
    (warning,) = save(load(json.dumps(data)), BytesIO(), format="g")
    assert warning.endswith("stored picture, key 'expect', key 'x-a'")


def test_puzz_link_cannot_hold_a_block_of_256():
    save(Nonogram.from_picture(["#" * 255]), BytesIO(), format="puzzlink")
    with pytest.raises(PuzzleError, match="256"):
        save(Nonogram.from_picture(["#" * 256]), BytesIO(), format="puzzlink")
    assert next(load("https://puzz.link/p?type=player&nonogram/4/3/1g111g1112h3g")).width == 4


@pytest.mark.parametrize("format", ["non", "xml", "json", "jsonl"])
def test_solve_writes_each_puzzle_with_its_solution(cli, collection, format):
    hook, impossible = Nonogram([[2], [1]], [[2], [1]]), Nonogram([[1]], [[]])
    run = cli("solve", collection([hook, impossible]), "--to", format)
    assert (run.status, list(load(run.out.encode()))) == (1, [hook.replace(goal=["##", "#."]), impossible])


def test_solve_writes_the_clicks_beside_a_click_puzzle(cli):
    assert cli("solve", "Mudcraft()", "--to", "json").records[0]["x-solution"] == []
    assert cli("solve", "Mudcraft()", "--to", "non").status == 2
