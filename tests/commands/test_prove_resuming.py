"""prove --resume keeps the certificates that still hold, and replaces nothing else."""

import os
import shutil
from pathlib import Path

import pytest
import samples

from gridproof import Mudcraft, load, save
from gridproof.models.rules import puzzle_id

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.mark.needs_kernel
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


def test_a_users_own_puzzle_file_is_no_certificate(cli, saved):
    text = '{"kind": "mudcraft", "target": [1], "x-note": "mine"}'
    users_file = saved(text, "mine/puzzle.json")
    assert cli("prove", users_file, "--output", "mine", "--resume").status == 2
    assert users_file.read_text() == text


def test_resuming_leaves_no_certificate_that_misleads(cli, site, rng, tmp_path):
    cli("prove", site, "--output", "out")
    save(samples.hopeless(rng), site / "a.non")
    (site / "maps.jsonl").unlink()
    run = cli("prove", site, "--output", "out", "--resume", "--time-limit", 1)
    assert run.status == 3
    assert "4 folders" in run.err
    assert not (tmp_path / "out" / "a.non").exists()


def ids_by_folder():
    """Return the id of the puzzle in each certificate under out/."""
    return {name: puzzle_id(*load(f"out/{name}/puzzle.json")) for name in os.listdir("out")}


@pytest.mark.parametrize(
    "order", [[4, 1, 2, 3], [2, 3], [3, 1, 2], [3, 2, 1], [2, 2, 1, 4, 3, 1], [4, 3]], ids=str
)
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("on_workers")
def test_resuming_goes_by_the_puzzle_and_not_by_its_place(cli, order, jobs):
    save([Mudcraft(cell) for cell in (1, 2, 3)], "maps.jsonl")
    cli("prove", "maps.jsonl", "--output", "out")
    earlier = ids_by_folder()
    save([Mudcraft(cell) for cell in order], "maps.jsonl")
    run = cli("prove", "maps.jsonl", "--output", "out", "--resume", "--json", "--jobs", jobs)
    assert [record["engine"] is not None for record in run.records] == [cell == 4 for cell in order]
    now = ids_by_folder()
    names = ["maps.jsonl", *(f"maps.jsonl-{n}" for n in range(2, len(order) + 1))]
    assert [now[name] for name in names] == [record["puzzle_id"] for record in run.records]
    assert set(earlier.values()) <= set(now.values())
    assert len(now) == len(order) + len({1, 2, 3} - set(order))
    assert cli("verify", "out", "--against", "maps.jsonl").status == 0


@pytest.mark.parametrize("source", ["site", "Mudcraft(10)"])
def test_the_draft_of_a_killed_run_blocks_nothing(cli, site, saved, source):
    saved("{", "out/.gridproof-0123456789ab/a.non/claim.json")
    assert cli("prove", source, "--output", "out", "--resume").status == 0
    assert cli("verify", "out", "--against", source).status == 0


def test_resuming_does_not_replace_a_puzzle_that_was_edited_inside_its_certificate(cli):
    cli("prove", "Mudcraft(10)", "--output", "c")
    assert cli("prove", "c/puzzle.json", "--output", "c", "--resume", "--count").status == 0
    edited = '{"kind": "mudcraft", "target": [1], "x-note": "mine"}'
    Path("c/puzzle.json").write_text(edited)
    assert cli("prove", "c/puzzle.json", "--output", "c", "--resume").status == 2
    assert Path("c/puzzle.json").read_text() == edited
