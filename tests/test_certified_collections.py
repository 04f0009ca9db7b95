import json
import shutil

import pytest
import samples

from gridproof import CertificateError, Mudcraft, prove, save, verify

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.fixture
def site(tmp_path):
    save(samples.rooks(2), tmp_path / "site" / "a.non")
    save(samples.dom(3), tmp_path / "site" / "more" / "a.non")
    save([Mudcraft(10), Mudcraft(1, 2), Mudcraft(10)], tmp_path / "site" / "maps.jsonl")
    return tmp_path / "site"


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_shipped_puzzle_is_certified(cli, monkeypatch, jobs):
    monkeypatch.setattr("gridproof.batch.runner._PATIENCE", 1e-9)
    proved = cli("prove", "puzzles", "--count", "--output", "out", "--json", "--jobs", jobs)
    checked = cli("verify", "out", "--against", "puzzles", "--json", "--jobs", jobs)
    assert (proved.status, checked.status) == (0, 0)
    claims = [{r["puzzle_id"]: (r["clicks"], r["count"]) for r in run.records} for run in (proved, checked)]
    assert (
        claims[0]
        == claims[1]
        == {r["puzzle_id"]: (r["clicks"], r["count"]) for r in cli("count", "puzzles", "--json").records}
    )


def test_each_puzzle_gets_a_compact_certificate_of_its_own(cli, site, tmp_path):
    assert "6 certificates are in out." in cli("prove", site, site / "a.non", "--output", "out").out
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["a.non", "a.non~2", "maps.jsonl", "maps.jsonl-2", "maps.jsonl-3", "more-a.non"]
    assert not list(tmp_path.glob("out/*/formula.cnf"))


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


def test_resuming_keeps_only_what_still_holds(cli, site, tmp_path):
    cli("prove", site, "--output", "out")
    assert cli("prove", site, "--output", "out").status == 2
    save(samples.rooks(3), site / "a.non")
    (tmp_path / "out" / "more-a.non" / "proof.drat.gz").write_text("damaged")
    shutil.rmtree(tmp_path / "out" / "maps.jsonl-2")
    run = cli("prove", site, "--output", "out", "--resume", "--json")
    assert [record["engine"] for record in run.records] == ["native", None, "native", None, "native"]
    assert cli("verify", "out", "--against", site).status == 0
    assert all(
        record["count"]
        for record in cli("prove", site, "--output", "out", "--resume", "--count", "--json").records
    )


def test_resuming_replaces_nothing_but_certificates(cli, site, saved):
    notes = saved("mine", "out/a.non/notes.txt")
    run = cli("prove", site, "--output", "out", "--resume", "--json")
    assert (run.status, notes.read_text()) == (2, "mine")
    assert [record["verdict"] == "invalid" for record in run.records] == [True, False, False, False, False]
    assert cli("prove", "Mudcraft(1)", "--output", notes.parent, "--resume").status == 2


def test_one_puzzle_that_cannot_be_certified_spoils_no_other(cli, site, saved, rng):
    save(samples.hopeless(rng), site / "hard.json")
    saved("rows\n1\n", "site/broken.non")
    run = cli("prove", site, "--output", "out", "--time-limit", 1, "--json")
    assert (run.status, [r["verdict"] for r in run.records][1:3]) == (3, ["invalid", "undecided"])
    assert [record["verified"] for record in cli("verify", "out", "--json").records] == [True] * 5


def test_certificates_inside_the_source_are_not_taken_for_puzzles(cli, site):
    for _ in range(2):
        assert len(cli("prove", site, "--output", site / "proofs", "--resume", "--json").records) == 5


def test_collections_in_python(site):
    assert [result.count for result in prove([site / "a.non", Mudcraft(10)], "out", count=True)] == [2, 1]
    assert verify("out", against=[Mudcraft(10), site / "a.non"]) == "all 2 certificates hold"
    with pytest.raises(CertificateError, match=r"maps\.jsonl: it has no certificate"):
        verify("out", against=site)
    assert json.loads((site.parent / "out" / "a.non" / "claim.json").read_text())["count"] == "2"


def test_a_users_own_puzzle_file_is_no_certificate(cli, saved):
    own = saved(text := '{"kind": "mudcraft", "target": [1], "x-note": "mine"}', "mine/puzzle.json")
    assert (cli("prove", own, "--output", "mine", "--resume").status, own.read_text()) == (2, text)


def test_a_published_file_that_was_emptied_is_noticed(cli, site):
    cli("prove", site, "--output", "out")
    (site / "maps.jsonl").write_text("")
    assert cli("verify", "out", "--against", site).status == 2
    (site / "maps.jsonl").write_text('{"moved": "elsewhere"}')
    run = cli("verify", "out", "--against", site)
    assert (run.status, "holds no puzzle any more" in run.out) == (1, True)
    with pytest.raises(CertificateError, match="any more"):
        verify("out", against=site)


def test_resuming_leaves_no_certificate_that_misleads(cli, site, rng, tmp_path):
    cli("prove", site, "--output", "out")
    save(samples.hopeless(rng), site / "a.non")
    (site / "maps.jsonl").unlink()
    run = cli("prove", site, "--output", "out", "--resume", "--time-limit", 1)
    assert (run.status, "3 folders" in run.err, (tmp_path / "out" / "a.non").exists()) == (3, True, False)


def test_a_certificate_does_not_hide_those_under_it(cli, saved):
    cli("prove", "Mudcraft(10)", "--output", "out")
    saved("{", "out/inner/claim.json")
    assert [record["verified"] for record in cli("verify", "out", "--json").records] == [True, False]
