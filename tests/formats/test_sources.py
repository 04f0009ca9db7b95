"""From files, folders and typed puzzles to entries."""

from io import BytesIO

import pytest
from example_texts import TEXTS
from reading import HOOK, as_clue_lines
from systems import CAN_LINK, needs_unix_names

from gridproof import MudcraftPuzzle, Nonogram, PuzzleError, load, report, run_batch
from gridproof.formats.sources import SourceReader

NON = 'title "Été"\nwidth 4\nheight 3\n\nrows\n2,1\n0\n3\n\ncolumns\n1\n1,1\n1\n1,1\n'
JSON = '{"kind": "nonogram", "rows": [[2, 1], [], [3]], "columns": [[1], [1, 1], [1], [1, 1]]}'


def test_a_record_says_how_its_file_was_read(tmp_path):
    puzzle = Nonogram.from_picture(HOOK)
    for name, size in ("a.nin", "4 3"), ("b.nin", "3 4"), ("c.txt", "4 3"), ("d.txt", "3 4"):
        (tmp_path / name).write_text(f"{size}\n{as_clue_lines(puzzle.rows + puzzle.columns)}")
    results = list(run_batch("check", tmp_path, jobs=1))
    assert [result.format for result in results] == ["nin", "nin", "nin", "rows-first"]
    assert [result.verdict == "none" for result in results] == [False, True, False, False]
    assert [len(result.warnings) for result in results] == [0, 1, 1, 1]
    (named,) = run_batch("check", tmp_path / "d.txt", format="rows-first", jobs=1)
    assert (named.format, named.warnings) == ("rows-first", ())


@pytest.mark.parametrize("results", ["results.jsonl", "results.csv"])
@needs_unix_names
def test_the_report_names_the_files_that_were_skipped(cli, saved, tmp_path, results):
    saved(TEXTS["mk"], "set/a.mk")
    readme = saved("Like this:\n\nrows\n1\ncolumns\n1\n", "set/README.md")
    saved("Some words", "set/<z>.txt")

    def page(*options):
        cli("check", tmp_path / "set", "--output", tmp_path / results, *options)
        file = BytesIO()
        assert sum(report(tmp_path / results, file).values()) == 1
        return file.getvalue().decode()

    first = page()
    assert "README.md: it is documentation" in first
    assert "&lt;z&gt;.txt: line 1" in first
    readme.unlink()
    assert "1 file held no puzzle" in page("--resume")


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
        (JSON.replace("nonogram", "kakuro"), '"kind" must be'),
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


def test_folders_are_searched_in_sorted_order(saved, tmp_path):
    for name in "b.non", "a/z.non", "c.non", ".hidden/x.non":
        saved(NON, name)
    saved("Notes", "README")
    if CAN_LINK:
        (tmp_path / "a" / "loop").symlink_to(tmp_path)
    listener = SourceReader()
    sources = [entry.source for entry in listener.read(str(tmp_path))]
    assert sources == [(tmp_path / name).as_posix() for name in ("a/z.non", "b.non", "c.non")]
    assert list(listener.files_skipped) == [(tmp_path / "README").as_posix()]
