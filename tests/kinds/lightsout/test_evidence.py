"""Certificates for Lights Out: true ones are accepted, and forged ones are rejected."""

import json
from collections import Counter

import oracles
import samples
from forging import failed_part_after

from gridproof import LightsOut, prove, verify


def null_basis_in(folder):
    return json.loads((folder / "algebra.json").read_text())["null_basis"]


def test_every_answer_with_two_states_is_certified(tmp_path, all_on, small_binary_puzzle):
    puzzles = [all_on(19), all_on(30), *(small_binary_puzzle() for _ in range(80))]
    for number, puzzle in enumerate(puzzles):
        folder = tmp_path / str(number)
        clicks = prove(puzzle, folder).clicks
        expected = "there is no solution" if clicks is None else f"the minimum is {clicks} click"
        assert verify(folder).startswith(expected)


def test_every_answer_is_certified(tmp_path, rng):
    cases_seen = set()
    for number in range(200):
        puzzle = samples.small_lights_out(rng)
        folder = tmp_path / str(number)
        result = prove(puzzle, folder, count=True)
        solutions = oracles.shortest_lights_out(puzzle)
        expected = f"in exactly {len(solutions)} way" if solutions else "there is no solution"
        assert expected in verify(folder)
        cases_seen.add((result.verdict, result.witness is None))
    assert len(cases_seen) == 4  # unique, multiple, none by a witness, and none by the cap


def test_a_light_scramble_is_settled_and_certified_whatever_the_nullity(scrambled, tmp_path):
    puzzle = scrambled(6, board="square:17x17", pattern="block", states=5)  # 5^33 solutions
    assert prove(puzzle, tmp_path / "proof").clicks == 6
    assert verify(tmp_path / "proof") == "the minimum is 6 clicks"


def test_a_forged_minimum_with_two_states_is_rejected(tmp_path, all_on):
    folder = tmp_path / "minimum"
    (clicks,) = prove(all_on(4), folder).solutions
    basis = null_basis_in(folder)
    longer = max((sorted(set(clicks) ^ set(vector)) for vector in basis), key=len)
    claim = {"clicks": len(longer), "statement": f"the minimum is {len(longer)} clicks"}
    assert failed_part_after(folder, solution={"solutions": [longer]}, claim=claim) == "claim"
    for wrong in basis[1:], [basis[0]] * 4, [[1], *basis[1:]], [basis[0] * 2, *basis[1:]], [[99]] * 4:
        assert failed_part_after(folder, algebra={"null_basis": wrong}) == "basis"


def test_a_forged_witness_is_rejected(tmp_path):
    folder = tmp_path / "none"
    prove(LightsOut(board="square:5x5", start=[1]), folder)
    for wrong in [1], [], None:
        assert failed_part_after(folder, algebra={"witness": wrong}) == "argument"


def test_forged_certificates_with_four_states_are_rejected(tmp_path):
    puzzle = LightsOut(board="square:5x2", states=4, pattern="block", start=["21330", "21330"])
    folder = tmp_path / "minimum"
    clicks, _ = prove(puzzle, folder, count=True).solutions
    basis = null_basis_in(folder)

    longer = [cell for cell, times in Counter([*clicks, *basis[-1]]).items() for _ in range(times % 4)]
    wrong_minimum = {
        "clicks": len(longer),
        "count": None,
        "statement": f"the minimum is {len(longer)} clicks",
    }
    assert failed_part_after(folder, solution={"solutions": [longer]}, claim=wrong_minimum) == "claim"
    wrong_count = {"count": "5", "statement": "the minimum is 3 clicks, in exactly 5 ways"}
    assert failed_part_after(folder, claim=wrong_count) == "claim"

    doubled = [*basis[:-1], basis[-1] * 2]  # it spans only half, which a test of rank would not see
    for wrong in basis[1:], doubled, [basis[0]] * len(basis), [[1], *basis[1:]], [[], *basis], [[99], *basis]:
        assert failed_part_after(folder, algebra={"null_basis": wrong}) == "basis"

    none = {"claim": "none", "clicks": None, "count": "0", "statement": "there is no solution"}
    assert failed_part_after(folder, solution={"solutions": []}, claim=none) == "claim"
    for algebra in {"uncapped_solution": []}, {"witness": [1, 1]}, {"witness": []}:
        assert (
            failed_part_after(folder, solution={"solutions": []}, claim=none, algebra=algebra) == "argument"
        )


def test_a_large_null_space_gets_regions_and_forged_ones_are_rejected(tmp_path, all_on):
    (clicks, *_) = prove(all_on(39), tmp_path, count=True).solutions
    assert verify(tmp_path) == "the minimum is 561 clicks, in exactly 4 ways"
    algebra = json.loads((tmp_path / "algebra.json").read_text())
    regions, bounds = algebra["regions"], algebra["bounds"]

    for wrong in [
        {"bounds": [0] * 4},
        {"bounds": [140] * 4},  # just as many as the solution has on these buttons, so ties could be missed
        {"bounds": bounds[1:]},
        {"bounds": [1.5] * 4},
        {"regions": regions * 2, "bounds": [100] * 8},
        {"regions": [*regions, []], "bounds": [0, 0, 0, 0, 999]},
        {"regions": [*regions, [9999]], "bounds": [0, 0, 0, 0, 999]},
    ]:
        assert failed_part_after(tmp_path, algebra=wrong) == "basis"

    longer = sorted(set(clicks) ^ set(algebra["null_basis"][0]))
    claim = {"clicks": len(longer), "count": None, "statement": f"the minimum is {len(longer)} clicks"}
    forged = {"solution": {"solutions": [longer]}, "claim": claim}
    assert failed_part_after(tmp_path, **forged) == "basis"
    assert failed_part_after(tmp_path, **forged, algebra={"bounds": [*bounds[:3], 999]}) == "claim"
