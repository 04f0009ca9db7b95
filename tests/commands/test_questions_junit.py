"""--junit writes a test case for each puzzle."""

import json
from xml.etree import ElementTree

import samples

from gridproof import run_batch

ROOKS = {"kind": "nonogram", "rows": [[1]] * 3, "columns": [[1]] * 3}


def expecting(puzzle, **expect):
    """Return a puzzle's JSON text, with these expectations."""
    return json.dumps(puzzle | {"expect": expect})


def test_junit_has_a_case_for_each_puzzle_and_keeps_text_as_text(cli, saved):
    title = '<b> & "x" ]]> \x07 \ud800 猫'
    folder = saved(json.dumps(ROOKS | {"name": title}), "d/a&1.json").parent
    saved(expecting(ROOKS, verdict="multiple"), "d/b.json")
    saved('{"kind": ', "d/c.json")
    for _ in "first", "with the file among the sources":
        assert cli("check", folder, "--expect", "--strict", "--junit", folder / "junit.xml").status == 2
    suite = ElementTree.parse(folder / "junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [["failure"], [], ["error"]]
    assert suite[0].get("name").endswith('a&1.json (<b> & "x" ]]> \\x07 \\ud800 猫)')
    assert cli("check", folder, "--junit", folder / "b.json").status == 2
    list(run_batch("count", [samples.rooks(2)], junit=folder / "own.xml"))
    assert ElementTree.parse(folder / "own.xml").getroot().get("tests") == "1"
