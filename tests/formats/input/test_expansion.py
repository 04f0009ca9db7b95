"""A small file that stands for a huge one is refused by its cause, and ordinary shorthand is still read."""

import pytest
from reading import read_one

from gridproof import PuzzleError, load
from gridproof.formats.input.document import NotAPuzzle
from gridproof.formats.sources import SourceReader
from gridproof.system.limits import Limits
from gridproof.system.watchdog import within_limits

YAML_CLUES = "rows: [[1]]\ncolumns: [[1]]\n"
DOTTED_KEY = ".".join("a" * 1200)
DEFAULTS = "".join(f"k{n}={n}w\n" for n in range(9000)) + "".join(f"[s{n}]\n" for n in range(500))


ALIASES = "  a0: &a0 [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{','.join([f'*a{n}'] * 9)}]\n" for n in range(5)
)


EXPANDING = {
    "aliases in notes": ("yaml", f"kind: nonogram\n{YAML_CLUES}meta:\n{ALIASES}", "aliases"),
    "an alias as a key": ("yaml", f"{ALIASES}  ? *a5\n  : 1\n", "aliases"),
    "aliases of a text": ("yaml", f"a: &a {'w' * 50_000}\nb: [{'*a,' * 1000}]\n", "aliases"),
    "a dotted key": ("toml", f"{DOTTED_KEY} = 1\n", "dotted key"),
    "a dotted table": ("toml", f"[[{DOTTED_KEY[:301]}]]\nb = 1\n", "dotted key"),
    "a quoted key": ("toml", "b = {" + DOTTED_KEY.replace("a", ' "a" ') + " = 1}\n", "dotted key"),
    "a key without a value": ("toml", f"b = 1\n{DOTTED_KEY}\n", "dotted key"),
    "defaults": ("ini", f"[DEFAULT]\n{DEFAULTS}", "DEFAULT"),
}


@pytest.mark.parametrize("case", EXPANDING)
def test_text_that_expands_is_refused_however_its_format_is_chosen(case, tmp_path):
    language, text, cause = EXPANDING[case]
    for name in f"a.{language}", "b.txt":
        (tmp_path / name).write_text(text)
    errors = [entry.puzzle for entry in SourceReader().read(str(tmp_path))]
    errors += [read_one(text, format) for format in (language, "lightsout", "picture")]
    assert len(errors) == 5
    for error in errors:
        assert isinstance(error, PuzzleError)
        assert not isinstance(error, NotAPuzzle)
        assert "expands too far" in str(error)
        assert cause in str(error)


def test_ordinary_shorthand_is_read():
    assert read_one("rows: &both [&one [1], [2]]\ncolumns: [[2], *one]\n").data()["columns"] == [[2], [1]]
    assert read_one("[DEFAULT]\nrows = 1;1\n[a]\ncolumns = 1;1\n").height == 2
    assert read_one("a.b.rows = [[1]]\na.b.columns = [[1]]\n").width == 1
    picture = read_one(f"grid: [&r [{'1,0,' * 500}]{',*r' * 999}]")
    assert picture.goal == ("#." * 500,) * 1000


def test_a_row_of_a_picture_is_no_dotted_key():
    rows = ["x." * 200, ".x" * 200]
    assert read_one("grid = '''\n" + "\n".join(rows) + "'''\n").goal == ("#." * 200, ".#" * 200)


def test_python_literals_are_not_parsed_without_room(monkeypatch):
    monkeypatch.setattr("gridproof.formats.layouts.data_files.ast", None)
    error = within_limits(lambda: read_one("grid = (" + "1," * 400_000 + ")"), Limits(megabytes=50))
    assert "memory limit" in str(error)


def test_a_yaml_file_cannot_grow_without_limit():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 30)}]\n" for n in range(30))
    with pytest.raises(PuzzleError):
        list(load(f"a0: &a0 [1, 2]\n{levels}rows: *a30\ncols: *a30\n".encode(), format="yaml"))
