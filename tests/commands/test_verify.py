"""verify checks certificates, and with --against compares them with the published puzzles."""

import json
import os

import pytest
import samples
from processes import spin

from gridproof import CertificateError, Mudcraft, PuzzleError, Undecided, load, prove, save, verify

pytestmark = pytest.mark.usefixtures("scratch_folder")

TWO_ROOKS = {"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}
LONE_TREE = {"kind": "mudcraft", "target": [10]}  # 2 clicks, in one way


def test_against_names_what_has_changed_or_has_no_certificate(cli, site, tmp_path):
    cli("prove", site, "--output", "out")
    save(samples.rooks(3), site / "a.non")
    save(samples.rooks(4), site / "new.non")
    (tmp_path / "out" / "more-a.non" / "solution.json").write_text('{"solutions": [["#"]]}')
    run = cli("verify", "out", "--against", "site", "--json")
    failed = {r["source"]: r["reason"] for r in run.records if not r["verified"] and r["index"]}
    assert run.status == 1
    assert failed == {
        "site/a.non": "it has changed since its certificate was made",
        "site/more/a.non": "its certificate does not hold",
        "site/new.non": "it has no certificate",
    }
    assert cli("verify", "out/a.non", "--against", "missing.non").status == 2


def test_a_published_file_that_was_emptied_is_noticed(cli, site):
    cli("prove", site, "--output", "out")
    (site / "maps.jsonl").write_text("")
    assert cli("verify", "out", "--against", site).status == 2
    (site / "maps.jsonl").write_text('{"moved": "elsewhere"}')
    run = cli("verify", "out", "--against", site)
    assert run.status == 1
    assert "holds no puzzle any more" in run.out
    with pytest.raises(CertificateError, match="any more"):
        verify("out", against=site)


def test_a_certificate_does_not_hide_those_under_it(cli, saved):
    cli("prove", "Mudcraft(10)", "--output", "out")
    saved("{", "out/inner/claim.json")
    assert [record["verified"] for record in cli("verify", "out", "--json").records] == [True, False]


def test_a_claim_stands_beside_its_own_puzzle_when_folders_are_swapped(cli):
    save(samples.rooks(1).replace(name="One"), "site/one.non")
    save(samples.rooks(2).replace(name="Two"), "site/two.non")
    cli("prove", "site", "--output", "out")
    for old, new in ("one", "spare"), ("two", "one"), ("spare", "two"):
        os.rename(f"out/{old}.non", f"out/{new}.non")
    assert cli("verify", "out", "--against", "site").out.splitlines()[:2] == [
        "site/two.non (Two): verified: there is more than one solution (solutions, checked directly)",
        "site/one.non (One): verified: the solution is unique (line logic, recomputed by a second program)",
    ]
    records = cli("verify", "out", "--against", "site", "--json").records
    assert [(r["count"], r["matches"][0]["source"]) for r in records] == [
        (None, "site/two.non"),
        ("1", "site/one.non"),
    ]
    own_line = cli("verify", "out/two.non").out
    assert own_line.startswith("out/two.non/puzzle.json (One): verified: the solution is unique")
    assert "not in the sources" in cli("verify", "out/two.non", "--against", "site/two.non").out


@pytest.mark.parametrize(
    ("puzzle", "expect", "status_without_count", "status_with_count"),
    [
        (TWO_ROOKS, None, 0, 0),
        (TWO_ROOKS, {"verdict": "multiple"}, 0, 0),
        (TWO_ROOKS, {"verdict": "solved"}, 0, 0),
        (TWO_ROOKS, {"verdict": "unique"}, 1, 1),
        (TWO_ROOKS, {"count": 2}, 1, 0),
        (TWO_ROOKS, {"count": 1}, 1, 1),
        (TWO_ROOKS, {"count": 0}, 1, 1),
        (TWO_ROOKS, {"count": 3}, 1, 1),
        (TWO_ROOKS, {"verdict": "fine"}, 2, 2),
        (TWO_ROOKS | {"rows": [[2], [1]]}, {"verdict": "none"}, 0, 0),
        (TWO_ROOKS | {"rows": [[2], [1]]}, {"verdict": "solved"}, 1, 1),
        (LONE_TREE, {"clicks": 2, "verdict": "solved"}, 0, 0),
        (LONE_TREE, {"clicks": 3}, 1, 1),
        (LONE_TREE, {"clicks": None}, 1, 1),
        (LONE_TREE, {"verdict": "unique"}, 1, 0),
        (LONE_TREE, {"verdict": "multiple"}, 1, 1),
        (LONE_TREE, {"verdict": "none"}, 1, 1),
    ],
)
def test_claims_are_held_to_what_the_source_expects(
    cli, saved, puzzle, expect, status_without_count, status_with_count
):
    source = saved(json.dumps(puzzle | {"expect": expect}), "source.json")
    cli("prove", source, "--output", "bare")
    cli("prove", source, "--output", "counted", "--count")
    assert cli("verify", "bare", "--against", source).status == 0
    for folders, status in (
        (["bare"], status_without_count),
        (["counted", "bare"], status_with_count),
        (["bare", "counted"], status_with_count),
    ):
        assert cli("verify", *folders, "--against", source, "--expect").status == status
        if status:
            with pytest.raises(CertificateError if status == 1 else PuzzleError):
                verify(folders, against=source, expect=True)
        else:
            assert verify(folders, against=source, expect=True)


def test_expect_needs_sources(cli):
    prove(Mudcraft(10), "out")
    assert cli("verify", "out", "--expect").status == 2
    with pytest.raises(ValueError, match="against"):
        verify("out", expect=True)


def test_a_stored_picture_that_does_not_fit_is_warned_of(cli, saved):
    good = saved(json.dumps(TWO_ROOKS), "good.json")
    bad = saved(json.dumps(TWO_ROOKS | {"goal": ["##", ".."]}), "bad.json").as_posix()
    cli("prove", good, "--output", "of-good")
    cli("prove", bad, "--output", "of-bad")
    for folder, source, blamed in ("of-good", bad, bad), ("of-bad", bad, bad), ("of-bad", good, "of-bad"):
        run = cli("verify", folder, "--against", source)
        assert (run.status, run.err.count("does not fit")) == (0, 1)
        assert f"{blamed}: warning" in run.err
        warnings = []
        verify(folder, against=source, on_warning=warnings.append)
        assert [warning.partition(": ")[0] for warning in warnings] == [str(blamed)]
    assert cli("verify", "of-bad", "--json").records[0]["warnings"]
    assert cli("verify", "of-good", "--against", good).err == ""


def test_a_source_whose_reading_meets_a_limit_is_undecided(cli, saved, monkeypatch):
    source = saved(json.dumps(TWO_ROOKS), "source.json")
    prove(next(load(source)), "out")
    prove(source, "many")
    monkeypatch.setattr("gridproof.formats.catalogue.detect", spin)
    run = cli("verify", "out", "--against", source, "--time-limit", 0.2, "--json")
    assert (run.status, run.records[-1]["cause"], run.records[-1]["failed"]) == (3, "time", None)
    with pytest.raises(Undecided):
        verify("out", against=source, time_limit=0.2)
    assert cli("prove", source, "--output", "out", "--resume", "--time-limit", 0.2).status == 3
    assert [result.cause for result in prove(source, "many", resume=True, time_limit=0.2)] == ["time"]
    assert verify(["out", "many"]) == "all 2 certificates hold"
