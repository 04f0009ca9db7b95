"""A results file survives kills, a full disk and a second run, and never replaces another file."""

import itertools
import subprocess

import pytest
import samples
from processes import GRIDPROOF, started, wait_until
from results_files import both_layouts, indices
from systems import needs_a_file_size_limit

from gridproof.results.index import RecordIndex


@both_layouts
def test_a_file_cut_off_anywhere_is_resumed(cli, collection, tmp_path, name, rng):
    source = collection([samples.rooks(2)] * 5)
    output = tmp_path / name
    assert cli("check", source, "--output", output).status == 1
    whole = output.read_bytes()
    for size in [0, 3, len(whole) - 1, len(whole), *rng.sample(range(len(whole)), 20)]:
        output.write_bytes(whole[:size])
        assert cli("check", source, "--output", output, "--resume").status == 1
        assert indices(output) == [1, 2, 3, 4, 5]
        assert output.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, size) + 1])


@both_layouts
@pytest.mark.parametrize("content", ["my notes", "my notes\n", '{"kind": "nonogram"}\n'])
def test_another_file_is_never_harmed(cli, saved, name, content):
    output = saved(content, name)
    for options in [], ["--resume"]:
        assert cli("check", "Mudcraft(10)", "--output", output, *options).status == 2
        assert output.read_text() == content
    assert cli("check", "Mudcraft(10)", "--output", output, "--overwrite").status == 0
    assert indices(output) == [1]


def test_the_input_cannot_be_the_output(cli, collection):
    source = collection([samples.rooks(2)])
    before = source.read_bytes()
    assert cli("check", source, "--output", source, "--overwrite").status == 2
    assert source.read_bytes() == before


def test_results_in_the_folder_are_not_taken_for_puzzles(cli, collection, tmp_path):
    collection([samples.rooks(1)] * 3)
    for name in "z.jsonl", "zz.jsonl":
        assert cli("check", tmp_path, "--output", tmp_path / name).status == 0
        assert indices(tmp_path / name) == [1, 2, 3]


def test_two_runs_cannot_share_a_file(cli, collection, tmp_path, rng):
    output = tmp_path / "out.jsonl"
    command = ["check", collection([samples.hopeless(rng)]), "--output", output]
    with started(*GRIDPROOF, *command):
        wait_until(output.exists)
        run = cli(*command, "--resume")
    assert run.status == 2
    assert "another run" in run.err


@both_layouts
def test_any_number_of_kills_leaves_one_record_for_each_puzzle(cli, collection, tmp_path, name, rng):
    source = collection([samples.nonogram(rng, 15, 15, 0.4) for _ in range(900)])
    output = tmp_path / name
    command = ["check", source, "--output", output, "--resume", "--jobs", 2]
    for lines in 120, 360, 600:
        with started(*GRIDPROOF, *command):  # and killed at the end of the block
            wait_until(lambda lines=lines: output.exists() and output.read_bytes().count(b"\n") > lines)
    assert cli(*command).status == 1
    assert indices(output) == list(range(1, 901))


@needs_a_file_size_limit
def test_a_full_disk_is_a_clear_error(cli, collection, tmp_path):
    import resource

    output = tmp_path / "out.jsonl"
    command = ["check", str(collection([samples.rooks(1)] * 50)), "--output", str(output)]
    run = subprocess.run(
        [*GRIDPROOF, *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "out.jsonl cannot be written: File too large" in run.stderr
    assert cli(*command, "--resume").status == 0
    assert indices(output) == list(range(1, 51))


@both_layouts
def test_ctrl_c_between_writing_and_indexing_loses_nothing(cli, collection, tmp_path, name, monkeypatch):
    real_add = RecordIndex.add
    calls = itertools.count(1)

    def interrupted_once(*arguments):
        if next(calls) == 3:
            raise KeyboardInterrupt
        real_add(*arguments)

    monkeypatch.setattr(RecordIndex, "add", interrupted_once)
    output = tmp_path / name
    run = cli("check", collection([samples.rooks(1)] * 5), "--output", output)
    assert (run.status, indices(output)) == (130, [1, 2, 3])


@pytest.mark.parametrize("options", [["--overwrite"], ["--resume", "--prune"]])
@pytest.mark.parametrize("sources", [["nosuch"], ["Mudcraft(1)", "nosuch"], ["empty"]])
@pytest.mark.usefixtures("scratch_folder")
def test_a_mistyped_source_leaves_the_old_results(cli, tmp_path, sources, options):
    (tmp_path / "empty").mkdir()
    output = tmp_path / "r.csv"
    cli("check", "Mudcraft(10)", "--output", output)
    before = output.read_bytes()
    run = cli("check", *sources, "--output", output, *options)
    assert (run.status, output.read_bytes()) == (2, before)
    assert sources[-1] in run.err


@pytest.mark.usefixtures("scratch_folder")
def test_a_source_that_is_no_puzzle_leaves_the_old_results(cli, saved, tmp_path):
    output = tmp_path / "r.csv"
    cli("check", "Mudcraft(10)", "--output", output)
    before = output.read_bytes()
    readme = saved("Some words, and more.\n", "README")
    assert cli("check", readme, "--output", output, "--overwrite").status == 2
    command = [*GRIDPROOF, "check", "-", "--output", output, "--resume", "--prune"]
    assert subprocess.run(command, input=b"", capture_output=True).returncode == 2
    assert output.read_bytes() == before
