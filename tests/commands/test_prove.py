"""prove writes a folder of certificates, which survives interruptions and other runs."""

import json
import os
import subprocess

import pytest
import samples
from processes import GRIDPROOF, press_ctrl_c, started, wait_until, workers_of

from gridproof import BatchError, CertificateError, Mudcraft, Nonogram, prove, save, verify

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("on_workers")
def test_every_shipped_puzzle_is_certified(cli, jobs):
    def claims(run):
        return {record["puzzle_id"]: (record["clicks"], record["count"]) for record in run.records}

    proved = cli("prove", "puzzles", "--count", "--output", "out", "--json", "--jobs", jobs)
    verified = cli("verify", "out", "--against", "puzzles", "--json", "--jobs", jobs)
    assert (proved.status, verified.status) == (0, 0)
    assert claims(proved) == claims(verified) == claims(cli("count", "puzzles", "--json"))


def test_each_puzzle_gets_a_compact_certificate_of_its_own(cli, site, tmp_path):
    assert "6 certificates are in out." in cli("prove", site, site / "a.non", "--output", "out").out
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["a.non", "a.non~2", "maps.jsonl", "maps.jsonl-2", "maps.jsonl-3", "more-a.non"]
    assert not list(tmp_path.glob("out/*/formula.cnf"))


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


def test_a_folder_that_is_being_written_is_refused(cli, site, tmp_path):
    command = *GRIDPROOF, "prove", "-", "--format", "jsonl", "--output", "out", "--jobs", 1
    with started(*command, stdin=subprocess.PIPE, text=True) as first:
        first.stdin.write('{"kind": "mudcraft", "target": [1]}\n' * 3)
        first.stdin.flush()
        wait_until((tmp_path / "out" / "puzzle-1").exists)
        for output in "out", "missing/../out/":
            for source in site, "Mudcraft(10)":
                run = cli("prove", source, "--output", output, "--resume")
                assert run.status == 2
                assert "another run" in run.err
        for puzzles in Mudcraft(10), [Mudcraft(10)]:
            with pytest.raises(BatchError, match="another run"):
                prove(puzzles, "out")
        first.stdin.close()
        assert first.wait() == 0
    assert sorted(os.listdir("out")) == ["puzzle-1", "puzzle-2", "puzzle-3"]
    assert cli("prove", site, "--output", "out", "--resume").status == 0


def test_a_folder_is_held_from_before_its_first_certificate_and_within_one_process():
    def puzzles():
        with pytest.raises(BatchError, match="another run"):
            prove(Mudcraft(1), "out")
        yield Mudcraft(10)

    prove(puzzles(), "out")
    assert os.listdir("out") == ["puzzle-1"]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("on_workers")
def test_ctrl_c_as_a_draft_is_made_leaves_none(cli, site, tmp_path, monkeypatch, jobs):
    real_mkdir = os.mkdir

    def interrupted_mkdir(path, *arguments, **settings):
        real_mkdir(path, *arguments, **settings)
        if os.path.basename(path).startswith(".gridproof-"):
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "mkdir", interrupted_mkdir)
    assert cli("prove", site, "--output", "out", "--jobs", jobs).status == 130
    assert not list(tmp_path.rglob(".gridproof-*"))


def test_ctrl_c_among_workers_leaves_only_whole_certificates(cli, collection, rng, tmp_path):
    source = collection(samples.small_mudcraft(rng) for _ in range(3000))
    with started(*GRIDPROOF, "prove", source, "--output", "out", "--jobs", 2) as run:
        wait_until(lambda: workers_of(run.pid) and (tmp_path / "out" / "puzzles.jsonl-50").exists())
        press_ctrl_c(run)
        assert run.wait() == 130
    assert not list(tmp_path.rglob(".gridproof-*"))
    assert cli("verify", "out").status == 0


def test_a_formula_too_large_for_the_memory_limit_gives_way_to_line_logic(monkeypatch):
    monkeypatch.setattr("gridproof.core.sat_solver._BYTES_FOR_A_VARIABLE", 10**9)
    assert prove(Nonogram.from_picture(["##", "#."]), "out").verdict == "unique"
    assert not os.path.exists("out/formula.cnf")
    assert verify("out") == "the solution is unique"


def test_certificates_in_a_source_folder_are_not_read_as_puzzles(cli, monkeypatch, tmp_path):
    save(samples.rooks(1), "work/a.non")
    save(Mudcraft(10), "work/b.json")
    monkeypatch.chdir(tmp_path / "work")
    assert cli("prove", ".", "--output", "proofs").status == 0
    run = cli("check", ".", "--json")
    assert (run.status, [record["source"] for record in run.records]) == (0, ["./a.non", "./b.json"])
    assert cli("verify", "proofs", "--against", ".").status == 0
