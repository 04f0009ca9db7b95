import json

from gridproof import LightsOut, explain


def test_hints_lead_from_any_position(cli):
    puzzle = LightsOut(states=3, start=["012", "012", "020"], holes=[1, 9])
    steps = explain(puzzle).steps
    assert (len(steps), steps[0].before, steps[-1].after) == (9, " 1201202 ", " 0000000 ")
    for progress in steps[4].before.replace(" ", ""), steps[4].before.replace(" ", "~"):
        run = cli("explain", json.dumps(puzzle.data()), "--from", progress, "--hint", "--json")
        assert "5 clicks from here" in run.records[0]["steps"][0]["reason"]
