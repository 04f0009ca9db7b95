import pytest
import samples

from gridproof import Mudcraft, check

DIAGONALS = '{"kind": "nonogram", "rows": [[1], [1]], "columns": [[1], [1]], "goal": ["#.", ".#"]}'


@pytest.mark.parametrize(
    "text",
    [
        ".#\n#.\n",
        "My try\n0 1\n1 0\n",
        "$1\n0\t1\n1\t0\n",
        "x#\n#x",
        ",X\nX,\n",
        " #\n#",
        '[".#", "#."]',
        "P1 2 2 0110",
    ],
)
def test_an_answer_is_judged_by_the_rules_and_not_by_the_stored_picture(cli, saved, text):
    run = cli("check", DIAGONALS, "--answer", saved(text), "--json")
    assert (run.status, run.records[0]["verdict"], run.records[0]["solutions"]) == (
        0,
        "solved",
        [[".#", "#."]],
    )


@pytest.mark.parametrize(
    ("answer", "reason"),
    [("#./#.", "column 1 shows 2"), ("#./.?", "row 2, column 2 is not decided"), ("#../.#.", "not 2 wide")],
)
def test_a_wrong_answer_gets_its_first_fault(cli, answer, reason):
    run = cli("check", DIAGONALS, "--answer", answer)
    assert run.status == 1
    assert reason in run.out


def test_a_stored_picture_that_does_not_fit_is_no_answer():
    puzzle = samples.rooks(2).replace(goal=["##", ".."])
    result = check(puzzle, answer=puzzle.goal)
    assert result.verdict == "wrong"
    assert "row 1 shows 2" in result.warnings[0]


def test_a_record_or_a_picture_will_do_as_an_answer(cli, saved, tmp_path):
    duck = "puzzles/nonograms/duck.json"
    cli("convert", duck, tmp_path / "duck.png")
    for answer in saved(cli("solve", duck, "--json").out), tmp_path / "duck.png":
        assert cli("check", duck, "--answer", answer).status == 0


def test_clicks(cli, saved):
    assert "fewest clicks are 2" in cli("check", "Mudcraft(10)", "--answer", saved("click 10, 10\n")).out
    assert check(Mudcraft(10), answer=[10] * 4).warnings == ("the answer takes 4 clicks, and 2 will do",)
    assert cli("check", "Mudcraft(10)", "--answer", "10").status == 1
    assert cli("check", "Mudcraft(10)", "--answer", saved("ten")).status == 2
