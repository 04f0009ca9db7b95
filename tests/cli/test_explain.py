"""`explain` answers a game that sends it one puzzle after another."""

import json
from subprocess import PIPE

from processes import GRIDPROOF, started

DIAGONALS = {"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]]}
HOOK = {"kind": "nonogram", "rows": [[2], [1]], "columns": [[2], [1]]}
CORNER = {"kind": "lightsout", "start": [[1, 1], [1, 0]]}


def test_each_line_is_answered_before_the_next_is_read(cli, saved):
    a_file = str(saved("#?\n??\n"))
    exchanges = [  # each is a puzzle, its x-progress, and the same as --from
        (HOOK, None, None),
        (DIAGONALS, ["#?", "??"], "#?/??"),
        (DIAGONALS, "?#/??", "?#/??"),
        (HOOK, [[1, 1], [None, 1]], "##/?#"),
        (CORNER, [[0, 1], [1, 1]], ".#/##"),
        (CORNER, [], "[[0, 0], [0, 0]]"),
        ({"kind": "mudcraft", "target": "all"}, [1, 2], "Mudcraft(1, 2)"),
    ]
    faulty = ["junk", "[]", *(json.dumps(HOOK | {"x-progress": wrong}) for wrong in (["#"], 7, {}, a_file))]
    command = [*GRIDPROOF, "explain", "-", "--json", "--format", "jsonl", "--hint"]
    with started(*command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1) as run:

        def ask(line):
            run.stdin.write(line + "\n")
            return json.loads(run.stdout.readline())

        assert [ask(line)["verdict"] for line in faulty] == ["invalid"] * len(faulty)
        for index, (puzzle, progress, typed) in enumerate(exchanges, len(faulty) + 1):
            options = ["--from", typed] if typed else []
            (alone,) = cli("explain", json.dumps(puzzle), "--json", "--hint", *options).records
            assert ask(json.dumps(puzzle | {"x-progress": progress})) == alone | {
                "source": "-",
                "index": index,
            }
        run.stdin.close()
        assert (run.stdout.read(), run.wait()) == ("", 2)


def test_the_option_comes_before_the_key(cli):
    puzzle = json.dumps(DIAGONALS | {"x-progress": ["#?", "??"]})
    assert cli("explain", puzzle, "--json").records[0]["grid"] == ["#.", ".#"]
    assert cli("explain", puzzle, "--json", "--from", "?#/??").records[0]["grid"] == [".#", "#."]
