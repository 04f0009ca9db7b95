"""Paths are read and written alike on every system."""

import os

import pytest
from systems import needs_windows

from gridproof.proofs.folders import FolderNamer
from gridproof.system.paths import legal_name

pytestmark = pytest.mark.usefixtures("scratch_folder")

ONE_CELL = '{"kind": "nonogram", "rows": [[1]], "columns": [[1]]}'


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CON", "CON_"),
        ("aux.tar.gz", "aux_.tar.gz"),
        ("com1.non", "com1_.non"),
        ("-nul.", "nul_"),
        ("console.non", "console.non"),
        ("the end...", "the-end"),
        ('12:30 <a|b> "c"?*', "12-30-a-b-c-"),
        ("a\\b/c", "a-b-c"),
    ],
)
def test_a_name_is_made_legal_everywhere(text, name):
    assert legal_name(text) == name


def test_a_certificates_folder_has_a_legal_name_of_its_own(saved):
    sources = [
        saved("", name).as_posix() for name in ("1/a.non", "2/A.non", "Claim.JSON", "xcon." + "n" * 76)
    ]
    namer = FolderNamer([])
    names = [namer.name(source, 1) for source in sources]
    assert names == ["a.non", "A.non~2", "Claim.JSON~2", "con_." + "n" * 76]


def test_stored_paths_have_slashes(cli, saved):
    saved(ONE_CELL, "a/b/c.json")
    sources = [os.path.join("a", "b", "c.json"), "a", os.path.join("a", "missing.json")]
    records = cli("check", *sources, "--json").records
    assert [record["source"] for record in records] == ["a/b/c.json", "a/b/c.json", "a/missing.json"]
    cli("prove", "a", "a", "--output", os.path.join("x", "y"))
    records = cli("verify", os.path.join("x", "y"), "--json").records
    assert [record["source"] for record in records] == ["x/y/b-c.json", "x/y/b-c.json~2"]


@pytest.mark.parametrize("board", ["#./..", "##/../#.", "...", ".../...", "../#./..", "**/**"])
def test_a_typed_board_is_not_taken_for_a_path(cli, board):
    (record,) = cli("solve", board, "--format", "lightsout", "--json").records
    assert (record["source"], record["kind"]) == (board, "lightsout")


@needs_windows
def test_wildcards_are_expanded(cli, saved):
    for name in "b.json", "a.json", "c.txt", ".hidden.json":
        saved(ONE_CELL, f"set [1]/{name}")
    records = cli("check", "set [1]\\*.json", "set [1]/?.txt", "*.none", "--json").records
    assert [(record["source"], record["verdict"]) for record in records] == [
        ("set [1]/a.json", "unique"),
        ("set [1]/b.json", "unique"),
        ("set [1]/c.txt", "unique"),
        ("*.none", "invalid"),
    ]
