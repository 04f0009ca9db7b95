import json
import os
import shutil
import signal
import subprocess

import pytest
import samples
from processes import GRIDPROOF, children_of, started, wait_until

from gridproof import (
    BatchError,
    CertificateError,
    Mudcraft,
    PuzzleError,
    Undecided,
    load,
    prove,
    save,
    verify,
)
from gridproof.models.puzzle import puzzle_id

pytestmark = pytest.mark.usefixtures("scratch_folder")


@pytest.fixture
def site(tmp_path):
    save(samples.rooks(2), tmp_path / "site" / "a.non")
    save(samples.dom(3), tmp_path / "site" / "more" / "a.non")
    save([Mudcraft(10), Mudcraft(1, 2), Mudcraft(10)], tmp_path / "site" / "maps.jsonl")
    return tmp_path / "site"


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_shipped_puzzle_is_certified(cli, monkeypatch, jobs):
    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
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
    assert (run.status, "4 folders" in run.err, (tmp_path / "out" / "a.non").exists()) == (3, True, False)


def test_a_certificate_does_not_hide_those_under_it(cli, saved):
    cli("prove", "Mudcraft(10)", "--output", "out")
    saved("{", "out/inner/claim.json")
    assert [record["verified"] for record in cli("verify", "out", "--json").records] == [True, False]


def test_a_folder_that_is_being_written_is_refused(cli, site, tmp_path):
    command = *GRIDPROOF, "prove", "-", "--format", "jsonl", "--output", "out", "--jobs", 1
    with started(*command, stdin=subprocess.PIPE, text=True) as first:
        first.stdin.write('{"kind": "mudcraft", "target": [1]}\n' * 3)
        first.stdin.flush()
        wait_until((tmp_path / "out" / "puzzle-1").exists)
        for output in "out", "missing/../out/":
            for source in site, "Mudcraft(10)":
                run = cli("prove", source, "--output", output, "--resume")
                assert (run.status, "another run" in run.err) == (2, True)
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


@pytest.mark.parametrize(
    "output", ["missing/../out", "missing/../out/", "missing/../site/a.non", "site/a.non/"]
)
@pytest.mark.parametrize("command", ["prove", "repair"])
def test_an_output_is_taken_however_it_is_spelled(cli, site, saved, tmp_path, command, output):
    saved("mine", "out/notes.txt")
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    assert cli(command, site / "maps.jsonl", site / "more", "--output", output).status == 2
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


def ids_by_folder():
    return {name: puzzle_id(*load(f"out/{name}/puzzle.json")) for name in os.listdir("out")}


@pytest.mark.parametrize(
    "order", [[4, 1, 2, 3], [2, 3], [3, 1, 2], [3, 2, 1], [2, 2, 1, 4, 3, 1], [4, 3]], ids=str
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_resuming_goes_by_the_puzzle_and_not_by_its_place(cli, monkeypatch, order, jobs):
    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
    save([Mudcraft(cell) for cell in (1, 2, 3)], "maps.jsonl")
    cli("prove", "maps.jsonl", "--output", "out")
    earlier = ids_by_folder()
    save([Mudcraft(cell) for cell in order], "maps.jsonl")
    run = cli("prove", "maps.jsonl", "--output", "out", "--resume", "--json", "--jobs", jobs)
    assert [record["engine"] is not None for record in run.records] == [cell == 4 for cell in order]
    now, names = ids_by_folder(), ["maps.jsonl", *(f"maps.jsonl-{n}" for n in range(2, len(order) + 1))]
    assert [now[name] for name in names] == [record["puzzle_id"] for record in run.records]
    assert set(earlier.values()) <= set(now.values())
    assert len(now) == len(order) + len({1, 2, 3} - set(order))
    assert cli("verify", "out", "--against", "maps.jsonl").status == 0


@pytest.mark.parametrize("source", ["site", "Mudcraft(10)"])
def test_the_draft_of_a_killed_run_blocks_nothing(cli, site, saved, source):
    saved("{", "out/.gridproof-0123456789ab/a.non/claim.json")
    assert cli("prove", source, "--output", "out", "--resume").status == 0
    assert cli("verify", "out", "--against", source).status == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_as_a_draft_is_made_leaves_none(cli, site, tmp_path, monkeypatch, jobs):
    def interrupted(path, *more, make=os.mkdir, **settings):
        make(path, *more, **settings)
        if os.path.basename(path).startswith(".gridproof-"):
            raise KeyboardInterrupt

    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
    monkeypatch.setattr(os, "mkdir", interrupted)
    assert cli("prove", site, "--output", "out", "--jobs", jobs).status == 130
    assert not list(tmp_path.rglob(".gridproof-*"))


def test_ctrl_c_among_workers_leaves_only_whole_certificates(cli, collection, rng, tmp_path):
    source = collection(samples.small_mudcraft(rng) for _ in range(3000))
    with started(*GRIDPROOF, "prove", source, "--output", "out", "--jobs", 2) as run:
        wait_until(lambda: children_of(run.pid) and (tmp_path / "out" / "puzzles.jsonl-50").exists())
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait() == 130
    assert not list(tmp_path.rglob(".gridproof-*"))
    assert cli("verify", "out").status == 0


def test_a_claim_stands_beside_its_own_puzzle_when_folders_are_swapped(cli):
    save(samples.rooks(1).replace(name="One"), "site/one.non")
    save(samples.rooks(2).replace(name="Two"), "site/two.non")
    cli("prove", "site", "--output", "out")
    for old, new in ("one", "spare"), ("two", "one"), ("spare", "two"):
        os.rename(f"out/{old}.non", f"out/{new}.non")
    assert cli("verify", "out", "--against", "site").out.splitlines()[:2] == [
        "site/two.non (Two): verified: there is more than one solution",
        "site/one.non (One): verified: the solution is unique",
    ]
    records = cli("verify", "out", "--against", "site", "--json").records
    assert [(r["count"], r["matches"][0]["source"]) for r in records] == [
        (None, "site/two.non"),
        ("1", "site/one.non"),
    ]
    assert (
        cli("verify", "out/two.non").out
        == "out/two.non/puzzle.json (One): verified: the solution is unique\n"
    )
    assert "not in the sources" in cli("verify", "out/two.non", "--against", "site/two.non").out


TWO_ROOKS = {"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}
LONE_TREE = {"kind": "mudcraft", "target": [10]}  # 2 clicks, in one way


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
    bad = saved(json.dumps(TWO_ROOKS | {"goal": ["##", ".."]}), "bad.json")
    cli("prove", good, "--output", "of-good")
    cli("prove", bad, "--output", "of-bad")
    for folder, source, blamed in ("of-good", bad, bad), ("of-bad", bad, bad), ("of-bad", good, "of-bad"):
        run, heard = cli("verify", folder, "--against", source), []
        verify(folder, against=source, on_warning=heard.append)
        assert (run.status, run.err.count("does not fit"), f"{blamed}: warning" in run.err) == (0, 1, True)
        assert [warning.partition(": ")[0] for warning in heard] == [str(blamed)]
    assert cli("verify", "of-bad", "--json").records[0]["warnings"]
    assert cli("verify", "of-good", "--against", good).err == ""


def test_a_source_whose_reading_meets_a_limit_is_undecided(cli, saved, monkeypatch):
    def endless(*arguments):
        while True:
            pass

    source = saved(json.dumps(TWO_ROOKS), "source.json")
    prove(next(load(source)), "out")
    prove(source, "many")
    monkeypatch.setattr("gridproof.formats.catalogue.detect", endless)
    run = cli("verify", "out", "--against", source, "--time-limit", 0.2, "--json")
    assert (run.status, run.records[-1]["cause"], run.records[-1]["failed"]) == (3, "time", None)
    with pytest.raises(Undecided):
        verify("out", against=source, time_limit=0.2)
    assert cli("prove", source, "--output", "out", "--resume", "--time-limit", 0.2).status == 3
    assert [result.cause for result in prove(source, "many", resume=True, time_limit=0.2)] == ["time"]
    assert verify(["out", "many"]) == "all 2 certificates hold"
