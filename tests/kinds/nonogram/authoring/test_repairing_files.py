"""The files that `repair` writes, for one puzzle and for a collection."""

import json

import pytest
import samples

from gridproof import load, repair

TWO_DIAGONALS = "#.\n.#\n"


@pytest.fixture
def ambiguous_file(saved):
    return saved(TWO_DIAGONALS, "in/two.non")


@pytest.fixture
def site(saved):
    """A folder in several formats, with three puzzles that need repair, three that do not, and a text."""
    saved('catalogue "#7"\nby "Ada"\ntitle "Two"\nrows\n1\n1\ncolumns\n1\n1\n', "site/deep/two.non")
    saved("# a comment\nrows\n1\ncolumns\n1\n", "site/one.non")
    saved("2 2\n1\n1\n#\n1\n1\n", "site/other.mk")
    saved("About these puzzles", "site/README.md")
    rooks = samples.rooks(2).data()
    lines = [rooks, rooks | {"expect": {"verdict": "multiple"}}, {"kind": "mudcraft", "target": [10]}]
    return saved("".join(json.dumps(line) + "\n" for line in lines), "site/many.jsonl").parent


def test_the_command_writes_the_repaired_puzzle(cli, ambiguous_file, tmp_path):
    assert cli("repair", ambiguous_file, "--output", tmp_path / "new.non").status == 0
    assert cli("check", tmp_path / "new.non").status == 0


def test_the_input_is_never_overwritten(cli, ambiguous_file):
    for source in ambiguous_file, ambiguous_file.parent:
        assert cli("repair", source, "--output", ambiguous_file).status == 2
        assert ambiguous_file.read_text() == TWO_DIAGONALS


def test_givens_need_a_format_that_holds_them(cli, ambiguous_file, tmp_path):
    run = cli("repair", ambiguous_file, "--givens", "--output", tmp_path / "new.non")
    assert "cannot hold givens" in run.err


def test_the_fields_of_a_change_in_json(cli, ambiguous_file):
    (record,) = cli("repair", ambiguous_file, "--json").records
    assert record["changes"][0].keys() == {"row", "column", "before", "after"}


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.needs_kernel
def test_a_collection_gets_a_repaired_copy_with_the_same_layout(cli, site, tmp_path, on_workers, jobs):
    copy = tmp_path / "copy"
    run = cli("repair", site, "--output", copy, "--jobs", jobs)
    assert run.status == 0
    assert run.out.count("unique with 1 changed cell, proved smallest: row") == 3
    assert "6 puzzles: 3 needed no repair, 3 repaired" in run.out

    files = sorted(path.relative_to(copy).as_posix() for path in copy.rglob("*.*"))
    assert files == ["README.md", "deep/two.non", "many.jsonl", "one.non", "other.mk.jsonl"]
    assert "so it is in other.mk.jsonl" in run.err
    assert (copy / "one.non").read_bytes() == (site / "one.non").read_bytes()
    (two,) = load(copy / "deep/two.non")
    assert (two.name, two.author, two.notes["meta"]) == ("Two", "Ada", {"catalogue": "#7"})
    assert cli("check", copy, "--expect").status == 0
    assert cli("repair", site, "--output", copy).status == 2  # the copy is not overwritten


def test_one_bad_puzzle_does_not_spoil_a_collections_repair(cli, site, saved, tmp_path):
    saved('{"kind": ', "site/broken.json")
    impossible = saved("rows\n2\ncolumns\n1\n0\n", "site/typo.non")
    run = cli("repair", site, "--output", tmp_path / "all.jsonl", "--json")
    assert run.status == 2
    verdicts = [record["verdict"] for record in run.records]
    assert verdicts == ["invalid", "unique", "unique", "multiple", "unique", "unique", "unique", "none"]
    assert list(load(tmp_path / "all.jsonl"))[-1] == next(load(impossible))  # any fix would be a guess

    outcomes = repair(site, output=tmp_path / "copy")
    assert [len(outcome.changes) for outcome in outcomes] == [0, 1, 1, 0, 0, 0, 1, 0]
    assert (tmp_path / "copy/broken.json").read_text() == '{"kind": '


def test_a_collections_repair_keeps_to_each_expectation_and_names_what_it_leaves_out(cli, saved, tmp_path):
    for name, expected in ("a", {"count": 3}), ("b", {"verdict": "unique"}), (".c", {}):
        saved(json.dumps(samples.rooks(2).data() | {"expect": expected}), f"in/{name}.json")
    run = cli("repair", tmp_path / "in", "--output", tmp_path / "out", "--json")
    assert (run.status, [record["verdict"] for record in run.records]) == (1, ["wrong", "unique"])
    assert ".c.json: it is hidden" in run.err
    checked = cli("check", tmp_path / "out", "--expect", "--json").records
    assert [record["unmet"] for record in checked] == [["the count should be 3, and is 2"], []]
