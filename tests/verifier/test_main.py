"""`python -P -m gridproof.verifier` agrees with `gridproof verify`."""

import os
import subprocess
import sys

import pytest
import samples
from forging import edit_json
from oracles import DATA
from systems import needs_links

from gridproof import prove
from gridproof.models.rules import puzzle_id
from gridproof.verifier import __main__ as verifier


def test_it_prints_the_name_as_text_with_the_id_and_the_claim(tmp_path):
    puzzle = samples.rooks(1).replace(name="Caf\xe9\x1b[2J\n::error::")
    prove(puzzle, tmp_path)
    command = [sys.executable, "-P", "-m", "gridproof.verifier", tmp_path]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert dict(map(str.strip, line.split(":", 1)) for line in run.stdout.splitlines()[1:-1]) == {
        "name": r"Caf\xe9\x1b[2J\n::error::",
        "puzzle_id": puzzle_id(puzzle),
        "claim": "the solution is unique",
        "evidence": "a refutation checked step by step",
    }


def test_it_finds_the_certificates_and_has_the_statuses_of_verify(cli, capfd, tmp_path):
    for name in "good/a", "good/deeper/b", "bad/a", "bad/a/forged":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        prove(samples.rooks(2), tmp_path / name)
    edit_json(tmp_path / "bad/a/forged/claim.json", claim="unique")
    (tmp_path / "good/.hidden").mkdir()
    (tmp_path / "empty").mkdir()
    for names, status in (["good"], 0), (["bad"], 1), (["empty", "good"], 1), (["good", "missing"], 2):
        paths = [str(tmp_path / name) for name in names]
        assert verifier.main(paths) == status
        accepted = capfd.readouterr().out.count(": verified\n")
        run = cli("verify", *paths, "--json")
        assert (run.status, sum(record["verified"] for record in run.records)) == (status, accepted)


@needs_links
def test_a_folder_with_only_a_link_to_itself_does_not_pass(cli, tmp_path):
    (tmp_path / "self").symlink_to(tmp_path, target_is_directory=True)
    assert verifier.main([str(tmp_path)]) == cli("verify", tmp_path).status == 1


def test_a_kind_that_is_not_built_in_is_not_accepted():
    assert verifier.main([str(DATA / "version-2" / "certificates" / "binairo")]) == 1


@pytest.mark.parametrize(
    ("error", "status"), [(MemoryError, 3), (RecursionError, 3), (KeyError, 4), (KeyboardInterrupt, 130)]
)
def test_a_check_that_cannot_finish_neither_accepts_nor_rejects(monkeypatch, tmp_path, error, status):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(verifier, "checked_claim", fail)
    assert verifier.main([str(tmp_path)]) == status
