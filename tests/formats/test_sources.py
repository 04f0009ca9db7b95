import json

import pytest

from gridproof import Mudcraft, MudcraftPuzzle, Nonogram, PuzzleError, load
from gridproof.formats.sources import SourceReader

EXAMPLE = Nonogram.from_picture(["##.#", "....", ".###"])
NON = 'title "Été"\nwidth 4\nheight 3\n\nrows\n2,1\n0\n3\n\ncolumns\n1\n1,1\n1\n1,1\n'
JSON = '{"kind": "nonogram", "rows": [[2, 1], [], [3]], "columns": [[1], [1, 1], [1], [1, 1]]}'
TOURNAMENT = "$1\n1\n2\n\n2\n1\n\n"


def readings(path):
    return [entry.puzzle for entry in SourceReader().read(str(path))]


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


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(saved, encoding):
    (puzzle,) = load(saved(NON.encode(encoding), "wrong.json"))
    assert (puzzle.name, puzzle.content()) == ("Été", EXAMPLE.content())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text", ["##.#\n#...\n###.\n", "1101\n1000\n1110\n", "4 3\n2 1\n1\n3\n3\n1 1\n1\n1\n"]
)
def test_utf_16_needs_neither_a_mark_nor_letters(saved, encoding, text):
    assert list(load(saved(text.encode(encoding), "a.txt"))) == list(load(saved(text, "b.txt")))


def test_non_credits_colours_and_packs(saved):
    coloured = (
        'title "a "b" &copy; c&notes #1"\nby Me\ncolor r #f00\nrows\n1r,1b\ncolumns\n1r\n1b\ngoal "rb"\n'
    )
    first, second = load(saved(f"{coloured}====\n{NON}"))
    assert (first.name, first.author, first.goal) == ('a "b" © c&notes #1', "Me", ("rb",))
    assert (first.colors["r"], first.rows) == ("#f00", (((1, "r"), (1, "b")),))
    assert second.name == "Été"


@pytest.mark.parametrize(
    "text", [TOURNAMENT, TOURNAMENT[:-1], TOURNAMENT + "\n", TOURNAMENT.replace("\n", "\r\n")]
)
def test_tournament_files_put_columns_first_and_keep_blank_lines(saved, text):
    expected = Nonogram.from_picture(["##.", ".#.", "..."]).content()
    assert [puzzle.content() for puzzle in load(saved(text * 2))] == [expected] * 2


def test_mud_files(saved):
    start, target = Mudcraft(1, 19), Mudcraft(2, 5)
    assert list(load(saved(str(target)))) == [MudcraftPuzzle(target=target)]
    assert list(load(saved(f"{start}\n\n{target}\n"))) == [MudcraftPuzzle(start=start, target=target)]
    assert list(load(saved(" . #\n. . .\n # .\n"))) == [MudcraftPuzzle(board="hex:2", target=[2, 6])]
    assert list(load(saved("#", "one.mud"))) == [MudcraftPuzzle(board="hex:1", target=[1])]


def test_typed_puzzles():
    assert list(load("Mudcraft(2, 5,6,)")) == [MudcraftPuzzle(target=[2, 5, 6])]
    assert list(load("Mudcraft()")) == [MudcraftPuzzle(target=[])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("hello", "line 1: .* known format"),
        (NON.replace("2,1", "2,-1"), "line 6: .* at least 1"),
        (NON.replace("2,1", "2.5"), "line 6: '2.5' is not a block"),
        (NON.replace("height 3", "height 5"), "line 6: 3 clues follow, and the size asks for 5"),
        (NON.replace("width 4", "width 99999999"), "line 2: .* 1,000 cells a side"),
        (NON.replace("columns", "colums"), "line 11: .* 'colums' on line 10"),
        (NON.replace("columns", "rows"), "line 10: a second 'rows'"),
        (JSON.replace("}", ', "given": []}'), "line 1: unknown key 'given'; did you mean \"givens\""),
        (JSON.replace("}", ', "rows": []}'), "'rows' is given twice"),
        (JSON.replace("nonogram", "sudoku"), '"kind" must be'),
        ('{"kind": "mudcraft"}', 'needs "target"'),
        ('{\n"kind":\n"nonogram" 3}', "line 3: not valid JSON"),
        ('{"rows": ' + "[" * 100_000, "nested too deeply"),
        ('{"rows": ' + "9" * 5000 + "}", "huge number"),
        ("$1\n1\n1\n1\n", "line 1: 3 clue lines"),
        ("Mudcraft(20)", "no cell 20"),
        ("Mudcraft(__import__('os'))", "a map is written like"),
        (" . #\n. . .\n # . .\n", "line 3: 3 cells, where a hexagon"),
        (" . #\n. . .\n # x\n", "line 3: 'x' is neither"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_names_file_line_and_cause(saved, text, cause):
    with pytest.raises(PuzzleError, match=f"puzzle.txt: .*{cause}"):
        list(load(saved(text)))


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


def test_a_long_collection_is_read_across_chunks(saved):
    line = JSON.replace("}", ', "name": "' + "é" * 37 + '"}\r\n')
    assert [puzzle.name for puzzle in load(saved(line * 2000))] == ["é" * 37] * 2000


def test_folders_are_searched_in_sorted_order(saved, tmp_path):
    for name in "b.non", "a/z.non", "c.non", ".hidden/x.non":
        saved(NON, name)
    saved("Notes", "README")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    listener = SourceReader()
    sources = [entry.source for entry in listener.read(str(tmp_path))]
    assert sources == [str(tmp_path / name) for name in ("a/z.non", "b.non", "c.non")]
    assert list(listener.files_skipped) == [str(tmp_path / "README")]
