"""Every command keeps its limits, even when it is given work for many minutes."""

import json
import random
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import samples
from forging import edit_json
from processes import GRIDPROOF, spin

import gridproof
from gridproof import LightsOut, MudcraftPuzzle, Nonogram, Undecided
from gridproof.cli import convert
from gridproof.cli.parser import COMMANDS
from gridproof.core.kernel import HAS_KERNEL

ENDLESS = {
    "solve": "hard.json",
    "check": "hard.json --engine sat",
    "count": "map.json",
    "prove": "hard.json --output out",
    "verify": "certificate",
    "convert": "map.json out.cnf --steps 4000",
    "explain": "lights.json",
    "repair": "hard.json --exact --output out.non",
    "generate": "--size 1000 --grade search --output out.non",
    "census": "mudcraft --board square:6x5",
    "render": "hard.json out.png --solution",
    "report": "results.jsonl out.html",
}


@pytest.fixture(scope="module")
def hard_work(tmp_path_factory):
    """A folder with the files that ENDLESS names."""
    folder = tmp_path_factory.mktemp("limits")
    rng = random.Random(1)
    gridproof.save(samples.hopeless(rng), folder / "hard.json")
    board = "square:100x100"
    gridproof.save(MudcraftPuzzle(board=board, target=samples.cells(rng, board)), folder / "map.json")
    gridproof.save(LightsOut(board="square:79x79", start=range(1, 79**2 + 1)), folder / "lights.json")
    record = gridproof.check(Nonogram.from_picture(samples.picture(rng, 5, 5, 0.9))).record()
    (folder / "results.jsonl").write_text((json.dumps(record) + "\n") * 100_000)
    gridproof.prove(LightsOut(board="square:39x39", start=[1, 2, 40]), folder / "certificate")
    edit_json(folder / "certificate" / "algebra.json", regions=[], bounds=[])  # so all 2^32 sums are weighed
    return folder


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "serve"])
def test_every_command_ends_at_its_time_limit(hard_work, command):
    if command in ("repair", "generate", "census") and not HAS_KERNEL:
        pytest.skip("it needs the C++ kernel")
    before = sorted(hard_work.iterdir())
    arguments = [*GRIDPROOF, command, *shlex.split(ENDLESS[command]), "--time-limit", "0.2"]
    run = subprocess.run(arguments, cwd=hard_work, capture_output=True, text=True, timeout=120)
    assert run.returncode == 3
    assert "time limit of 0.2 s" in run.stdout + run.stderr
    assert sorted(hard_work.iterdir()) == before


def hoard_memory(*ignored):
    """Take 2 GB, slowly enough for the watchdog to notice, and never look at a limit."""
    megabytes = []
    while len(megabytes) < 2000:
        megabytes.append(b"x" * 2**20)
        sum(range(20_000))


@pytest.mark.parametrize(
    ("work", "option", "cause"),
    [(spin, "--time-limit=0.1", "time"), (hoard_memory, "--memory-limit=20", "memory")],
)
def test_a_command_that_never_looks_at_its_limits_is_held_to_them(cli, monkeypatch, work, option, cause):
    monkeypatch.setattr(convert, "run", work)
    run = cli("convert", "Mudcraft(1)", "out.json", option)
    assert run.status == 3
    assert f"{cause} limit" in run.err


def test_json_output_says_that_a_command_was_cut_off(cli, monkeypatch):
    monkeypatch.setattr("gridproof.cli.explain.the_puzzle", spin)
    (record,) = cli("explain", "Mudcraft(1)", "--json", "--time-limit", 0.1).records
    assert (record["verdict"], record["cause"]) == ("undecided", "time")


def test_the_functions_keep_their_limits_in_any_thread(hard_work, tmp_path):
    puzzles = gridproof.load(hard_work / "map.json")
    with ThreadPoolExecutor() as threads:
        saving = threads.submit(gridproof.save, puzzles, tmp_path / "a.cnf", steps=4000, time_limit=0.1)
    with pytest.raises(Undecided, match="time limit"):
        saving.result()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.needs_kernel
def test_a_long_replay_is_cut_short(cli, monkeypatch):
    monkeypatch.setattr("gridproof.kinds.clicks.view._replay", spin)
    run = cli("solve", "Mudcraft(10)", "--replay", "--time-limit", 0.3)
    assert run.status == 3
    assert "cut short" in run.err


def test_an_image_too_large_for_the_memory_limit_is_never_made(tmp_path, monkeypatch):
    monkeypatch.setattr("PIL.Image.new", None)
    with pytest.raises(Undecided, match="memory limit"):
        gridproof.render(samples.rooks(100), tmp_path / "out.png", memory_limit=20)
