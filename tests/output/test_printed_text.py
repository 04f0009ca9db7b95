"""Text from a puzzle's file stays text when it is printed or drawn."""

import json
import re
from io import BytesIO

import pytest
from reading import DOT, TITLED_NON
from systems import needs_unix_names

from gridproof import render
from gridproof.utilities.escaping import printable

COMMAND = re.compile(r"^\s*::|##\w*\[", re.MULTILINE)
NO_FONT_HAS = "\U00013000"  # a hieroglyph


@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=needs_unix_names) for name in ("::error::a", "  ::error::a")),
        "a ##[error]b",
        "###vso[task.complete]",
    ],
)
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


@needs_unix_names
def test_a_file_named_by_one_colon_makes_no_command(cli, scratch_folder, tmp_path):
    (tmp_path / ":").write_text(TITLED_NON % "")
    assert cli("check", ":").out.startswith("\\x3a: unique")


@needs_unix_names
def test_records_keep_a_name_that_is_like_a_command(cli, scratch_folder, tmp_path):
    (tmp_path / "::a.non").write_text(TITLED_NON % "##[b]")
    (record,) = cli("check", "::a.non", "--json").records
    assert (record["source"], record["name"]) == ("::a.non", "##[b]")


@pytest.mark.parametrize("text", ["a::b", ":a", "## [a]", "#[a]", "##.#"])
def test_harmless_text_is_printed_as_it_is(text):
    assert printable(text) == text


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
