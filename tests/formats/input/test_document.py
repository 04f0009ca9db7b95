"""Decoding a file, whatever its encoding."""

from io import BytesIO

import pytest
from example_texts import EXAMPLE, XML
from reading import DOT, TITLED_NON, TITLED_XML, load_with_warnings, save_with_warnings

from gridproof import load
from gridproof.formats.input.document import Document

NON = 'title "Été"\nwidth 4\nheight 3\n\nrows\n2,1\n0\n3\n\ncolumns\n1\n1,1\n1\n1,1\n'
JSON = '{"kind": "nonogram", "rows": [[2, 1], [], [3]], "columns": [[1], [1, 1], [1], [1, 1]]}'


@pytest.mark.parametrize(
    ("encoding", "title"), [("windows-1251", "Кот"), ("Shift_JIS", "猫"), ("ISO-8859-2", "Żółw")]
)
def test_xml_declares_its_encoding(encoding, title):
    text = XML.replace('"1.0"', f'"1.0" encoding="{encoding}"').replace(
        "<puzzle>", f"<puzzle><title>{title}</title>"
    )
    assert next(load(text.encode(encoding))).name == title


def test_a_title_may_come_after_much_ascii():
    line = '{"kind": "mudcraft", "target": [1], "name": "%s"}\n'
    assert list(load((line % "a" * 3000 + line % "é").encode()))[-1].name == "é"


@pytest.mark.parametrize("title", ["Cat+Dog", "C+AGE-", "a~{b~}"])
@pytest.mark.parametrize("declared", ["ISO-8859-1", "UTF-8", "US-ASCII"])
def test_plain_text_is_not_taken_for_an_escaped_encoding(title, declared):
    assert next(load((TITLED_XML % (declared, title)).encode())).name == title
    assert next(load((TITLED_NON % title).encode())).name == title


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [TITLED_NON % "Été", "##.\n.#.\n", TITLED_XML % ("UTF-32", "Été")])
def test_utf_32_needs_no_mark(encoding, text):
    assert load_with_warnings(text.encode(encoding)) == load_with_warnings(
        text.replace("UTF-32", "UTF-8").encode()
    )


@pytest.mark.parametrize("title", ["Città", "© 2004 Jan", "£5 or €6", "½"])
def test_a_short_title_in_windows_1252(title):
    for text in TITLED_NON % title, TITLED_XML % ("UTF-8", title):
        (puzzle,), warnings = load_with_warnings(text.encode("cp1252"))
        assert (puzzle.name, warnings) == (title, [])


@pytest.mark.parametrize(
    ("content", "line"),
    [
        pytest.param(TITLED_NON.encode() % b"Caf\x81", 1, id="in no encoding"),
        pytest.param(b"\xef\xbb\xbf" + TITLED_NON.encode() % b"Caf\xe9", 1, id="after a mark"),
        pytest.param(
            TITLED_NON.encode() % b"a" + b"# a long comment\n" * 4000 + b'title "Caf\xe9"',
            4008,
            id="after much ASCII",
        ),
        pytest.param(TITLED_XML.encode() % (b"UTF-8", b"Caf\x81"), 2, id="xml"),
        pytest.param(b'{"kind": "mudcraft", "target": [1],\n"name": "Caf\x81"}', 2, id="json"),
    ],
)
def test_a_byte_that_cannot_be_decoded_gets_a_warning(content, line):
    (puzzle,), (warning,) = load_with_warnings(content)
    assert puzzle.name == "Caf\ufffd"
    assert warning.startswith(f"line {line} has a byte that could not be decoded")


def test_a_picture_is_not_text_to_be_decoded():
    assert load_with_warnings(save_with_warnings(DOT, "png")[0])[1] == []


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


def test_a_long_collection_is_read_across_chunks(saved):
    line = JSON.replace("}", ', "name": "' + "é" * 37 + '"}\r\n')
    assert [puzzle.name for puzzle in load(saved(line * 2000))] == ["é" * 37] * 2000


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("length", range(2**16 - 6, 2**16 + 1))
def test_a_line_end_may_span_two_chunks(line_end, length):
    text = "a" * length + "\n\nb\n"
    assert Document(BytesIO(text.replace("\n", line_end).encode())).text() == text
