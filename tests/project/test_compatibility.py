"""What a release has offered keeps working, and what its users have stored keeps opening."""

import inspect
import json
import pickle
import shutil

import kinds  # noqa: F401  (one stored certificate is of the example's kind)
import pytest
from oracles import DATA

import gridproof
import gridproof.encoders
from gridproof import Result, Verdict, load, verify
from gridproof.cli.parser import COMMANDS
from gridproof.formats.catalogue import READABLE, WRITABLE
from gridproof.results.lines import results_in
from gridproof.web.operations import OPERATIONS

SURFACE = json.loads((DATA / "surface.json").read_text("utf-8"))
VERSIONS = sorted(path.parent for path in DATA.glob("version-*/puzzles.jsonl"))  # some have only certificates


def exported(name):
    """Return the public function or class of this name."""
    return getattr(gridproof if name in gridproof.__all__ else gridproof.encoders, name)


def test_no_name_has_gone_and_none_is_added_unrecorded():
    assert set(SURFACE["exports"]) == {*gridproof.__all__, *gridproof.encoders.__all__}
    assert set(SURFACE["commands"]) == set(COMMANDS)
    assert SURFACE["record"] == list(Result().record())
    assert set(SURFACE["verdicts"]) == set(Verdict)
    assert set(SURFACE["routes"]) == {f"/api/{name}" for name in OPERATIONS}
    assert set(SURFACE["formats read"]) == {format.name for format in READABLE}
    assert set(SURFACE["formats written"]) == {format.name for format in WRITABLE}


@pytest.mark.parametrize("name", SURFACE["exports"])
def test_arguments_and_members_remain(name):
    promise = SURFACE["exports"][name]
    export = exported(name)
    fields = set()  # a field that is only annotated is no attribute of its class
    for base in getattr(export, "__mro__", ()):
        fields.update(getattr(base, "__annotations__", ()))
    for member in promise.get("members", ()):
        assert member in fields or hasattr(export, member)
    if "positional" in promise:
        signature = inspect.signature(export)
        assert list(signature.parameters)[: len(promise["positional"])] == promise["positional"]
        signature.bind(*promise["positional"], **dict.fromkeys(promise["keywords"]))


@pytest.mark.needs_kernel
def test_the_options_that_every_question_takes():
    options = {"engine": "auto", "cross_check": True, "time_limit": 60, "memory_limit": 500, "jobs": 1}
    for ask in gridproof.solve, gridproof.check, gridproof.count:
        assert ask(gridproof.Nonogram([[1]], [[1]]), **options).engine == "native+sat"


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_options_remain(cli, capfd, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    offered = {line.split()[0] for line in capfd.readouterr().out.splitlines() if line.startswith("  --")}
    assert offered == set(SURFACE["commands"][command])


@pytest.mark.parametrize("stored", VERSIONS, ids=lambda folder: folder.name)
def test_a_stored_puzzle_file_opens_whole(stored):
    lines = (stored / "puzzles.jsonl").read_text("utf-8").splitlines()
    opened = [json.loads(json.dumps(p.data() | p.notes)) for p in load(stored / "puzzles.jsonl")]
    assert opened == list(map(json.loads, lines))


def test_a_stored_level_pack_opens_with_its_pars():
    levels = list(load(DATA / "version-2" / "levels.json"))
    assert [gridproof.solve(level).clicks for level in levels] == [2, 3, 4]
    assert [level.notes["expect"]["clicks"] for level in levels] == [2, 3, 4]


@pytest.mark.parametrize("stored", VERSIONS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_stored_results_open_whole_and_resume(cli, monkeypatch, tmp_path, stored, name):
    monkeypatch.chdir(shutil.copytree(stored, tmp_path / "copy"))
    records = list(map(json.loads, (stored / "results.jsonl").read_text("utf-8").splitlines()))
    for result, record in zip(results_in(stored / name), records, strict=True):
        assert result.record().items() >= record.items()
    resumed = cli("check", "puzzles.jsonl", "--grade", "--ambiguity", "--output", name, "--resume", "--json")
    stored_times = [record["seconds"] for record in records if record["command"] == "check"]
    assert [record["seconds"] for record in resumed.records] == stored_times  # so none was solved again


@pytest.mark.parametrize(
    "folder", sorted(DATA.glob("version-*/certificates/*")), ids=lambda folder: folder.name
)
@pytest.mark.without_kernel
def test_stored_certificates_verify(folder):
    assert verify(folder)


def test_a_pickle_of_an_earlier_release_loads():
    stored = pickle.dumps(gridproof.Nonogram([[1]], [[1]]), protocol=0)
    as_earlier = stored.replace(b"gridproof.utilities.frozen_dict", b"gridproof.models.frozen")
    assert as_earlier != stored
    assert pickle.loads(as_earlier) == gridproof.Nonogram([[1]], [[1]])
