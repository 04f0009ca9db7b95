"""A small file that stands for a huge one is refused by its cause, and ordinary shorthand is still read."""

import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import yaml
from PIL import Image, ImageDraw, ImageFile

from gridproof import PuzzleError, load
from gridproof.formats.input.document import NotAPuzzle
from gridproof.formats.sources import SourceReader
from gridproof.kinds.nonogram.authoring import tracing
from gridproof.kinds.nonogram.authoring.tracing import TracingOptions, trace_image
from gridproof.system.limits import Limits, Stopped
from gridproof.system.watchdog import within_limits

ALIASES = "  a0: &a0 [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{','.join([f'*a{n}'] * 9)}]\n" for n in range(5)
)
CLUES = "rows: [[1]]\ncolumns: [[1]]\n"
KEY = ".".join("a" * 1200)
DEFAULTS = "".join(f"k{n}={n}w\n" for n in range(9000)) + "".join(f"[s{n}]\n" for n in range(500))
EXPANDING = {
    "aliases in notes": ("yaml", f"kind: nonogram\n{CLUES}meta:\n{ALIASES}", "aliases"),
    "an alias as a key": ("yaml", f"{ALIASES}  ? *a5\n  : 1\n", "aliases"),
    "aliases of a text": ("yaml", f"a: &a {'w' * 50_000}\nb: [{'*a,' * 1000}]\n", "aliases"),
    "a dotted key": ("toml", f"{KEY} = 1\n", "dotted key"),
    "a dotted table": ("toml", f"[[{KEY[:301]}]]\nb = 1\n", "dotted key"),
    "a quoted key": ("toml", "b = {" + KEY.replace("a", ' "a" ') + " = 1}\n", "dotted key"),
    "a key without a value": ("toml", f"b = 1\n{KEY}\n", "dotted key"),
    "defaults": ("ini", f"[DEFAULT]\n{DEFAULTS}", "DEFAULT"),
}


def only(content, format=None):
    (entry,) = SourceReader(format).read_content(content.encode() if isinstance(content, str) else content)
    return entry.puzzle


@pytest.mark.parametrize("case", EXPANDING)
def test_text_that_expands_is_refused_however_its_format_is_chosen(case, tmp_path):
    language, text, cause = EXPANDING[case]
    for name in f"a.{language}", "b.txt":
        (tmp_path / name).write_text(text)
    errors = [entry.puzzle for entry in SourceReader().read(str(tmp_path))]
    errors += [only(text, format) for format in (language, "lightsout", "picture")]
    assert len(errors) == 5
    for error in errors:
        assert isinstance(error, PuzzleError)
        assert not isinstance(error, NotAPuzzle)
        assert "expands too far" in str(error)
        assert cause in str(error)


def test_ordinary_shorthand_is_read():
    assert only("rows: &both [&one [1], [2]]\ncolumns: [[2], *one]\n").data()["columns"] == [[2], [1]]
    assert only("[DEFAULT]\nrows = 1;1\n[a]\ncolumns = 1;1\n").height == 2
    assert only("a.b.rows = [[1]]\na.b.columns = [[1]]\n").width == 1
    picture = only(f"grid: [&r [{'1,0,' * 500}]{',*r' * 999}]")
    assert picture.goal == ("#." * 500,) * 1000


def test_a_row_of_a_picture_is_no_dotted_key():
    rows = ["x." * 200, ".x" * 200]
    assert only("grid = '''\n" + "\n".join(rows) + "'''\n").goal == ("#." * 200, ".#" * 200)


def test_deep_or_circular_yaml_is_refused():
    assert "nested too deeply" in str(only("a: " + "[" * 200_000, "yaml"))
    assert "*a" in str(only("rows: &a [*a]\n", "yaml"))


@pytest.mark.parametrize("with_libyaml", {False, yaml.__with_libyaml__})
def test_the_words_of_yaml(with_libyaml, monkeypatch):
    monkeypatch.setattr(yaml, "__with_libyaml__", with_libyaml)
    for null in "", "~", "Null", "NULL", "null":
        assert only(f"rows:\n- [1]\n- {null}\ncolumns: [[1],[1]]").data()["rows"] == [[1], None]
    for text in "grid: [[True, False], [TRUE, true]]", "grid:\n- - True\n  - False\n- - True\n  - True\n":
        assert only(text).goal == ("#.", "##")
    assert only("grid:\n- 0101\n- 0011\n").goal == (".#.#", "..##")
    for written, name in ("True", "True"), ("'~'", "~"), ("~", None), (r'"\ud83d"', "\ud83d"):
        assert only(f"kind: nonogram\nname: {written}\n{CLUES}").name == name


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("spelling", ["{:.0E}", "{:.18e}", "{:.1f}", "{:.4f}"])
def test_a_whole_number_in_a_table_may_be_written_as_a_float(spelling, delimiter):
    text = "".join(delimiter.join(map(spelling.format, row)) + "\n" for row in [[1, 0, 0], [1, 1, 0]])
    assert only(text).goal == ("#..", "##.")


def test_a_fraction_in_a_table_is_refused():
    with pytest.raises(PuzzleError, match="1E-01"):
        list(load(b"1E+00,0E+00\n1E-01,1E+00\n", format="csv"))


def workbook(sheet, string="x", method=ZIP_DEFLATED, sheets=1):
    """Write a workbook with this XML in its sheet, and one shared string."""
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    openpyxl.Workbook().save(plain := BytesIO())
    with ZipFile(plain) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {namespace}>{sheet}</worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst {namespace}><si><t>{string}</t></si></sst>"
    strings = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        "</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{strings}"/></Types>'
    )
    entry = parts["xl/workbook.xml"].partition("<sheets>")[2].partition("</sheets>")[0]
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(entry, entry * sheets)
    with ZipFile(packed := BytesIO(), "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return packed.getvalue()


CELL = '<c t="s"><v>0</v></c>'
ONE_CELL = f"<sheetData><row>{CELL}</row></sheetData>"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (
            {"sheet": f"<sheetData><row>{CELL * 70}</row></sheetData>", "string": "w" * 2**20},
            "expands too far",
        ),
        (
            {"sheet": f'{ONE_CELL}<mergeCells><mergeCell ref="A1:BXX2000"/></mergeCells>'},
            "'Sheet' is too large",
        ),
        ({"sheet": f'<sheetData><row>{CELL}</row><row r="9999999999"/></sheetData>'}, "'Sheet' is too large"),
        ({"sheet": ONE_CELL, "sheets": 3}, "share one part"),
        ({"sheet": ONE_CELL, "method": ZIP_BZIP2}, "packed by a method"),
    ],
)
def test_a_workbook_that_expands_is_refused(settings, cause):
    assert cause in str(only(workbook(**settings)))


def test_a_part_of_a_workbook_cannot_hide_its_size():
    data = bytearray(workbook(ONE_CELL, "w" * 2**22))
    struct.pack_into("<I", data, data.rindex(b"xl/sharedStrings.xml") - 22, 100)  # in the zip's directory
    assert "expands beyond" in str(only(bytes(data)))


def test_python_literals_are_not_parsed_without_room(monkeypatch):
    monkeypatch.setattr("gridproof.formats.layouts.data_files.ast", None)
    error = within_limits(lambda: only("grid = (" + "1," * 400_000 + ")"), Limits(megabytes=50))
    assert "memory limit" in str(error)


def encoded(image, format="PNG"):
    image.save(file := BytesIO(), format)
    return file.getvalue()


def test_an_image_is_not_decoded_without_room(monkeypatch):
    data = encoded(Image.new("1", (9000, 9000)))
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    with pytest.raises(Stopped, match="memory limit"):
        within_limits(lambda: trace_image(data, 15, 1, TracingOptions()), Limits(megabytes=50))


def drawing(side):
    image = Image.new("RGB", (side, side), "white")
    ImageDraw.Draw(image).ellipse([side * share for share in (0.1, 0.2, 0.6, 0.7)], "red")
    ImageDraw.Draw(image).line([side * share for share in (0.9, 0.1, 0.7, 0.8)], "black")
    return image


def test_a_large_image_is_not_copied_whole():
    data = encoded(drawing(4000).convert("L"))
    assert within_limits(lambda: trace_image(data, 15, 1, TracingOptions()), Limits(megabytes=40)).width == 15


@pytest.mark.parametrize("colors", [1, 2])
@pytest.mark.parametrize("trim", [False, True])
def test_the_strips_of_an_image_do_not_show(colors, trim, monkeypatch):
    data = encoded(drawing(300))
    whole = trace_image(data, 20, colors, TracingOptions(trim=trim))
    monkeypatch.setattr(tracing, "_PIXELS_IN_A_STRIP", 2000)
    assert trace_image(data, 20, colors, TracingOptions(trim=trim)).goal == whole.goal
