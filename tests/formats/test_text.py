"""Users' text on its way in and out: encodings, control characters, fonts, and inks that look the same."""

import csv
import json
import re
from io import BytesIO, StringIO

import pytest

from gridproof import LightsOut, Nonogram, check, load, render, save
from gridproof.formats.credits import credits_of
from gridproof.formats.input.interruptions import ReadingStopped
from gridproof.formats.nonogram import non, tournament, webpbn
from gridproof.formats.sources import SourceReader
from gridproof.system.limits import Stopped
from gridproof.utilities.escaping import printable

NON = 'title "%s"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n'
XML = (
    '<?xml version="1.0" encoding="%s"?>\n'
    "<puzzleset><puzzle><title>%s</title><solution><image>|X|</image></solution></puzzle></puzzleset>"
)
DOT = Nonogram.from_picture(["#"])


def read(content, **settings):
    warnings = []
    return list(load(content, on_warning=warnings.append, **settings)), warnings


def written(puzzles, format):
    file = BytesIO()
    warnings = save(puzzles, file, format=format)
    return file.getvalue(), warnings


@pytest.mark.parametrize("title", ["Cat+Dog", "C+AGE-", "a~{b~}"])
@pytest.mark.parametrize("declared", ["ISO-8859-1", "UTF-8", "US-ASCII"])
def test_plain_text_is_not_taken_for_an_escaped_encoding(title, declared):
    assert next(load((XML % (declared, title)).encode())).name == title
    assert next(load((NON % title).encode())).name == title


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [NON % "Été", "##.\n.#.\n", XML % ("UTF-32", "Été")])
def test_utf_32_needs_no_mark(encoding, text):
    assert read(text.encode(encoding)) == read(text.replace("UTF-32", "UTF-8").encode())


@pytest.mark.parametrize("title", ["Città", "© 2004 Jan", "£5 or €6", "½"])
def test_a_short_title_in_windows_1252(title):
    for text in NON % title, XML % ("UTF-8", title):
        (puzzle,), warnings = read(text.encode("cp1252"))
        assert (puzzle.name, warnings) == (title, [])


@pytest.mark.parametrize(
    ("content", "line"),
    [
        pytest.param(NON.encode() % b"Caf\x81", 1, id="in no encoding"),
        pytest.param(b"\xef\xbb\xbf" + NON.encode() % b"Caf\xe9", 1, id="after a mark"),
        pytest.param(
            NON.encode() % b"a" + b"# a long comment\n" * 4000 + b'title "Caf\xe9"',
            4008,
            id="after much ASCII",
        ),
        pytest.param(XML.encode() % (b"UTF-8", b"Caf\x81"), 2, id="xml"),
        pytest.param(b'{"kind": "mudcraft", "target": [1],\n"name": "Caf\x81"}', 2, id="json"),
    ],
)
def test_a_byte_that_cannot_be_decoded_gets_a_warning(content, line):
    (puzzle,), (warning,) = read(content)
    assert puzzle.name == "Caf\ufffd"
    assert warning.startswith(f"line {line} has a byte that could not be decoded")


def test_a_picture_is_not_text_to_be_decoded():
    assert read(written(DOT, "png")[0])[1] == []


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
        content, warnings = written(puzzle, format)
        (again,), doubts = read(content)
        assert (again.content(), doubts) == (puzzle.content(), [])
        is_changed = credits_of(again) != credits_of(puzzle)
        assert [word in warning for warning in warnings] == ([True] if is_changed else []), ascii(text)
        assert not (is_changed and "json" in format)


@pytest.mark.parametrize("text", AWKWARD, ids=lambda text: ascii(text[:20]))
def test_a_level_is_one_row_of_its_table(text):
    content, warnings = written(LightsOut(board="square:1x1", start=[1], name=text), "levels-csv")
    (row,) = csv.DictReader(StringIO(content.decode(), newline=""))
    assert len(content.decode().splitlines()) == 2
    assert row["par"] == "1"
    assert bool(warnings) == (row["name"].removeprefix("'") != text)


COMMAND = re.compile(r"^\s*::|##\w*\[", re.MULTILINE)


@pytest.mark.parametrize("name", ["::error::a", "  ::error::a", "a ##[error]b", "###vso[task.complete]"])
@pytest.mark.parametrize(
    "command",
    [
        ["check", "NAME", "NAME"],
        ["solve", "NAME"],
        ["count", "NAME"],
        ["repair", "NAME", "NAME"],
        ["render", "NAME", "--to", "pdf", "NAME.pdf"],
        ["prove", "NAME", "--output", "NAME.proof"],
        ["check", "NAME.missing"],
    ],
    ids=" ".join,
)
def test_no_line_is_a_command_to_a_ci_runner(cli, scratch_folder, tmp_path, name, command):
    (tmp_path / name).write_text(f'title "{name}"\nrows\n1\n1\ncolumns\n1\n1\n')
    run = cli(*(word.replace("NAME", name) for word in command))
    assert "\\x" in run.out + run.err
    assert not COMMAND.search(run.out + run.err)


def test_a_file_named_by_one_colon_makes_no_command(cli, scratch_folder, tmp_path):
    (tmp_path / ":").write_text(NON % "")
    assert cli("check", ":").out.startswith("\\x3a: unique")


def test_records_keep_a_name_that_is_like_a_command(cli, scratch_folder, tmp_path):
    (tmp_path / "::a.non").write_text(NON % "##[b]")
    (record,) = cli("check", "::a.non", "--json").records
    assert (record["source"], record["name"]) == ("::a.non", "##[b]")


@pytest.mark.parametrize("text", ["a::b", ":a", "## [a]", "#[a]", "##.#"])
def test_harmless_text_is_printed_as_it_is(text):
    assert printable(text) == text


NO_FONT_HAS = "\U00013000"  # a hieroglyph


@pytest.mark.parametrize("field", ["name", "author", "copyright"])
def test_a_png_warns_of_letters_that_it_lacks(field):
    warnings = []
    puzzle = DOT.replace(**{field: f"A {NO_FONT_HAS}"})
    render(puzzle, BytesIO(), format="png", on_warning=warnings.append)
    assert [NO_FONT_HAS in warning for warning in warnings] == [True]
    assert render(puzzle, BytesIO(), format="png", show="solution").warnings == tuple(warnings)


@pytest.mark.parametrize(
    ("title", "outfile", "count"),
    [(NO_FONT_HAS, "a.png", 1), (NO_FONT_HAS, "a.svg", 0), ("A cat?", "a.png", 0)],
)
def test_the_command_warns_of_a_title_in_boxes(cli, tmp_path, title, outfile, count):
    run = cli("render", json.dumps(DOT.replace(name=title).data()), tmp_path / outfile, "--json")
    assert (run.status, run.err.count("warning"), len(run.records[0]["warnings"])) == (0, count, count)


def two_inks(first, second):
    colors = {key: color for key, color in zip("rb", (first, second), strict=True) if color}
    return Nonogram.from_picture(["r.", ".b" if second else ".#"], colors=colors)


@pytest.mark.parametrize(
    "colors", [("#ff0000", "#ff0000"), ("#F00", "#ff0000"), ("#000", None), ("#ffffff", "#ff0000")]
)
@pytest.mark.parametrize("format", [None, "json", "xml", "non", "g"])
def test_inks_of_one_colour_get_a_warning(colors, format):
    puzzle = two_inks(*colors)
    if format:
        (puzzle,) = load(written(puzzle, format)[0])
    result = check(puzzle)
    assert result.verdict == "unique"
    assert ["same colour" in warning for warning in result.warnings] == [True]


def test_different_or_unused_inks_get_no_warning():
    assert not check(two_inks("#ff0000", "#fe0000")).warnings
    assert not check(Nonogram.from_picture(["r"], colors={"r": "#000", "b": "#000"})).warnings


@pytest.mark.parametrize(
    "text",
    [
        '<puzzle><color name="white">00f</color><color name="blue" char="b">00f</color>'
        "<solution><image>|b.|</image></solution></puzzle>",
        '<puzzle><color name="black">00f</color><color name="blue" char="b">00f</color>'
        "<solution><image>|bX|</image></solution></puzzle>",
        "#d\n  0:   #0000ff\n  b:b  #0000ff\n: rows\n1b\n: columns\n1b\n: end\n",
    ],
)
def test_an_ink_in_the_colour_of_a_files_own_background_or_black(text):
    _, (warning,) = read(text.encode())
    assert "same colour, #0000ff" in warning


@pytest.mark.parametrize(("format", "module"), [("non", non), ("tournament", tournament), ("xml", webpbn)])
def test_a_limit_in_one_puzzle_does_not_lose_the_next(monkeypatch, format, module):
    content, parse, calls = written([DOT] * 3, format)[0], module._parse_puzzle, []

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
