"""Mudcraft's shortest solutions as multisets, and the reason for a minimum. Brute force is the judge."""

import itertools
import re
from collections import Counter

import pytest
import samples
from oracles import ROOT

from gridproof import Mudcraft, MudcraftPuzzle, count, explain, load, solve
from gridproof.kinds.mudcraft.orders import Orders
from gridproof.system.budget import Budget

TREE = "puzzles/mudcraft/christmas-tree.mud"


def puzzles(rng, number, most_clicks=7):
    for _ in range(number):
        puzzle = rng.choice([samples.small_mudcraft, samples.constrained_mudcraft])(rng)
        if (solve(puzzle).clicks or 0) <= most_clicks:
            yield puzzle


def numbered(clicks):
    return [(cell, clicks[: at + 1].count(cell)) for at, cell in enumerate(clicks)]


@pytest.mark.parametrize("engine", ["native", "cpsat", "sat"])
def test_the_groups_are_those_of_the_listed_solutions(rng, engine):
    for puzzle in puzzles(rng, 50, most_clicks=5):
        expected = Counter(tuple(sorted(clicks)) for clicks in solve(puzzle, all=True).solutions)
        groups = count(puzzle, groups=True, engine=engine).groups
        assert {group["clicks"]: group["orders"] for group in groups} == expected
        assert [group["orders"] for group in groups] == sorted(expected.values(), reverse=True)
        capped = count(puzzle, groups=True, max=1, engine=engine)
        assert (capped.groups, capped.count) == (groups[:1], expected.total())


def test_the_rules_are_all_that_the_orders_share_and_no_more(rng):
    kinds = set()
    for puzzle in puzzles(rng, 150):
        for group in count(puzzle, groups=True, max=3).groups:
            every = [numbered(order) for order in set(itertools.permutations(group["clicks"]))]
            working = [order for order in every if not puzzle.fault_in([cell for cell, _ in order])]
            shared = set.intersection(*(set(itertools.combinations(order, 2)) for order in working))
            direct = {(a, b) for a, b in shared if not any({(a, c), (c, b)} <= shared for c in working[0])}
            rules, are_enough = Orders(puzzle, Counter(group["clicks"]), Budget()).shared_rules()
            assert sorted(rules) == sorted((a, b) for a, b in direct if a[0] != b[0])
            keeping = [order for order in every if all(order.index(a) < order.index(b) for a, b in rules)]
            assert are_enough == (len(keeping) == len(working))
            kinds.add((bool(rules), are_enough))
    assert len(kinds) == 4


def test_the_tree(cli, tmp_path):
    command = ["count", TREE, "--output", tmp_path / "results.csv", "--resume", "--json"]
    assert cli(*command).records[0]["groups"] is None
    for _ in "fresh", "resumed":
        assert cli(*command, "--groups").records[0]["groups"] == [
            {"clicks": [2, 2, 10, 17, 18, 19], "orders": "120"}
        ]
    text = cli("count", TREE, "--groups", "--cross-check").out
    assert "{2, 2, 10, 17, 18, 19}: 120 orders" in text
    assert "17 and 19 before 18" in text
    assert "does nothing" in cli("count", "puzzles/nonograms/rooks.non", "--groups").err


def meeting_the_parities(puzzle, size):
    allowed = [cell for cell in puzzle.board.cells if cell not in puzzle.forbidden]
    for clicks in itertools.combinations_with_replacement(allowed, size):
        is_capped = max(Counter(clicks).values(), default=0) > (puzzle.max_clicks_per_cell or size)
        if not is_capped and (puzzle.after(clicks) ^ puzzle.target) <= set(clicks):
            yield clicks


def test_the_reason_for_a_minimum_is_true(rng):
    flaws = set()
    for puzzle in [
        *puzzles(rng, 200),
        *load(ROOT / TREE),
        MudcraftPuzzle(target=Mudcraft(1, 4, 5, 7, 8, 11)),
    ]:
        explanation = explain(puzzle)
        if not (minimum := len(explanation.steps)):
            continue
        by_size = [list(meeting_the_parities(puzzle, size)) for size in range(minimum)]
        least = next((size for size, found in enumerate(by_size) if found), minimum)
        assert re.search(f"(alone takes|alone allow) {least} click", explanation.reason)
        for size in range(least, minimum):
            (sentence,) = re.findall(f"With {size} clicks?, (.*)", explanation.reason)
            assert sentence.startswith(f"{len(by_size[size]) or 'no'} multiset")
            for clicks, cells in re.findall(r"\{(.*)\}, \D*([0-9, and]+)", sentence):
                clicks, cells = (tuple(map(int, re.findall("[0-9]+", text))) for text in (clicks, cells))
                assert clicks in by_size[size]
                assert all(
                    (puzzle.after(order) ^ puzzle.target) & set(cells)
                    for order in itertools.permutations(clicks)
                )
                flaws.add(sentence.split()[-1])
    assert flaws == {"back.", "forest.", "wrong."}
