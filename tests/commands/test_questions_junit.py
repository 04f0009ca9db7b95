"""--junit writes a test case for each puzzle."""

import json
from xml.etree import ElementTree

import samples

from gridproof import LightsOut, Nonogram, repair, run_batch
from gridproof.kinds.nonogram.kind import NonogramKind
from gridproof.system.limits import out_of_time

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


def failures(puzzles, tmp_path):
    list(run_batch("check", puzzles, junit=tmp_path / "junit.xml", jobs=1))
    return list(ElementTree.parse(tmp_path / "junit.xml").iter("failure"))


def test_a_failure_says_what_to_fix(tmp_path):
    ambiguous = Nonogram.from_picture(["#..", ".#.", "...", "###"])
    impossible = Nonogram([[1, 2], [1], [1]], [[3], [1], [], [1]])
    puzzles = [ambiguous, impossible, LightsOut(start=["11"]), LightsOut(start=["10"])]
    doubts, conflict, two_ways, unsolvable = failures(puzzles, tmp_path)
    cells = "row 1, column 1; row 1, column 2; row 2, column 1; row 2, column 2"
    assert doubts.get("message").endswith(f"are {cells}")
    assert doubts.text.count("?") == 5  # and one in the legend
    assert conflict.get("message").endswith(", ".join(repair(impossible).conflict))
    assert "row 1 was meant as 2 1" in conflict.get("message")
    assert all(clicks in two_ways.get("message") for clicks in ("[1]", "[2]"))
    assert unsolvable.text == unsolvable.get("message")


def test_without_time_for_all_the_cells_a_failure_has_those_of_two_solutions(tmp_path, monkeypatch):
    def too_slow(*arguments):
        raise out_of_time(5)

    monkeypatch.setattr(NonogramKind, "ambiguous_places", too_slow)
    (failure,) = failures([samples.rooks(2)], tmp_path)
    assert "Among the cells in doubt are row 1, column 1;" in failure.text
