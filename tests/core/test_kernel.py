"""gridproof without the kernel: the same answers, and one sentence for what cannot be done."""

import csv
import json
import os
import subprocess
import sys

import pytest
import samples
from oracles import DATA, ROOT
from processes import GRIDPROOF

from gridproof.core.kernel import HAS_KERNEL

pytestmark = pytest.mark.without_kernel

HEART = "puzzles/nonograms/heart.non"
KITE = "puzzles/nonograms/kite.non"
TREE = "puzzles/mudcraft/christmas-tree.mud"

# Runs the command line as if neither compiled module had been built.
NOT_BUILT = """
import sys

class NotBuilt:
    def find_spec(self, name, path, target=None):
        if name in ("gridproof._kernel", "gridproof.verifier._unit_propagation"):
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, NotBuilt())
from gridproof.cli import main
sys.exit(main())
"""


def run(*arguments, kernel="off", program=GRIDPROOF, text=None):
    environment = os.environ | {"GRIDPROOF_KERNEL": kernel}
    command = [*program, *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=environment, input=text, capture_output=True, encoding="utf-8"
    )


def records(*arguments, **settings):
    return list(map(json.loads, run(*arguments, "--json", **settings).stdout.splitlines()))


def mixed_puzzles(rng):
    """Return small puzzles of every kind and variant."""
    puzzles = []
    for _ in range(40):
        puzzles += [samples.small_nonogram(rng, 8), samples.small_blotted(rng), samples.small_lights_out(rng)]
    for _ in range(8):
        puzzles += [samples.nonogram(rng, 9, 8, 0.35), samples.small_mudcraft(rng)]
        puzzles.append(samples.constrained_mudcraft(rng))
    return puzzles


def test_the_version_says_whether_there_is_a_kernel(cli, capfd):
    assert run("--version").stdout.splitlines()[1:] == ["kernel: no"]
    with pytest.raises(SystemExit):
        cli("--version")
    assert capfd.readouterr().out.splitlines()[1:] == ["kernel: yes" if HAS_KERNEL else "kernel: no"]


def test_an_installation_without_compiled_modules_works_and_says_how_to_get_them(tmp_path):
    settings = {"kernel": "", "program": [sys.executable, "-c", NOT_BUILT]}
    assert run("--version", **settings).stdout.endswith("kernel: no\n")
    assert run("prove", HEART, "--output", tmp_path, **settings).returncode == 0
    assert run("verify", tmp_path, **settings).returncode == 0
    census = run("census", "mudcraft", **settings)
    assert census.returncode == 3
    assert "compiler" in census.stderr


def test_the_examples_have_their_known_answers_on_workers():
    with (ROOT / "puzzles" / "answers.tsv").open() as file:
        answers = list(csv.DictReader(file, delimiter="\t"))
    paths = [f"puzzles/{answer['file']}" for answer in answers]
    counted = records("count", *paths, "--jobs", 2, "--time-limit", 100)  # a limit sends them to workers
    for answer, record in zip(answers, counted, strict=True):
        assert (record["count"], str(record["clicks"] or "-")) == (answer["count"], answer["clicks"])
        assert record["engine"] == {"nonogram": "sat", "mudcraft": "cpsat"}[record["kind"]]
    for answer, record in zip(answers, records("check", *paths), strict=True):
        assert record["verdict"] == answer["verdict"]
        assert record["line_solvable"] == {"yes": True, "no": False, "-": None}[answer["line_solvable"]]


@pytest.mark.needs_kernel
@pytest.mark.parametrize("question", [["check", "--ambiguity"], ["count", "--groups"]], ids=" ".join)
def test_the_records_are_those_that_the_kernel_gives(question, rng, cli, collection):
    def comparable(record):
        # Of several solutions, each engine may show others.
        solutions = record["solutions"] if record["verdict"] == "unique" else len(record["solutions"])
        return record | {"solutions": solutions, "engine": None, "solver": None, "seconds": None}

    source = collection(mixed_puzzles(rng))
    expected = cli(*question, source, "--json").records
    assert list(map(comparable, records(*question, source))) == list(map(comparable, expected))


@pytest.mark.needs_kernel
def test_the_explanations_are_those_that_the_kernel_gives(rng):
    program = """
import json, sys, gridproof
for puzzle in gridproof.load(sys.stdin.buffer.read(), format="jsonl"):
    record = gridproof.explain(puzzle).record()
    if puzzle.seeks_shortest:  # each engine may click in another order
        record["steps"] = len(record["steps"])
    print(json.dumps(record))
"""
    text = "".join(json.dumps(puzzle.data()) + "\n" for puzzle in mixed_puzzles(rng))
    plain, compiled = (
        run(kernel=kernel, program=[sys.executable, "-c", program], text=text).stdout
        for kernel in ("off", "")
    )
    assert plain.splitlines() == compiled.splitlines()
    for words in '"probe"', '"overlap"', '"reach"', "multisets meet the parities":
        assert words in plain


def test_counts_are_proved_and_verify_with_either_checker(rng, cli, collection, tmp_path):
    source = collection([*mixed_puzzles(rng)[::5], samples.rooks(9)])
    folder = tmp_path / "certificates"
    counts = [record["count"] for record in records("prove", source, "--count", "--output", folder)]
    assert counts == [record["count"] for record in cli("count", source, "--json").records]
    assert run("verify", folder, "--against", source).returncode == 0
    assert cli("verify", folder, "--against", source).status == 0


@pytest.mark.parametrize(
    "arguments",
    [
        ["convert", HEART, "{}/heart.cnf"],
        ["render", KITE, "{}/kite.svg", "--ambiguity"],
        ["render", HEART, TREE, "{}/book.pdf"],
        ["prove", TREE, "--output", "{}/tree"],
        ["explain", "puzzles/nonograms/anchor.non"],
        ["check", HEART, "--cross-check"],
        ["verify", DATA / "version-1" / "certificates"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_command_works(arguments, tmp_path):
    done = run(*(str(argument).format(tmp_path) for argument in arguments))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_limit_stops_a_search(collection):
    source = collection([samples.dom(24), samples.rooks(2)])
    stopped, easy = records("check", source, "--time-limit", 1)
    assert (stopped["verdict"], stopped["cause"], easy["verdict"]) == ("undecided", "time", "multiple")


@pytest.mark.parametrize(
    "arguments",
    [
        ["census", "lightsout"],
        ["generate", "--count", 3],
        ["repair", KITE],
        ["check", HEART, "--grade"],
        ["solve", HEART, "--engine", "native"],
        ["solve", TREE, "--engine", "native"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_what_needs_the_kernel_says_so_once(arguments):
    refused = run(*arguments)
    assert refused.returncode == 3
    assert (refused.stdout + refused.stderr).count("needs the C++ kernel") == 1


def test_the_page_gets_a_verdict_though_it_asks_for_a_grade():
    program = """
import sys
import gridproof.web.warm_up
from gridproof.system.limits import Limits
from gridproof.web.operations import answer
print(answer("check", sys.stdin.buffer.read(), Limits()).body.decode())
"""
    request = json.dumps({"puzzle": samples.rooks(1).data(), "grade": True})
    record = json.loads(run(program=[sys.executable, "-c", program], text=request).stdout)
    assert (record["verdict"], record["line_solvable"], record["grade"]) == ("unique", True, None)
