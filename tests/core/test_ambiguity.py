"""`check --ambiguity` for kinds from outside, against brute force."""

import json
import re
from io import BytesIO
from itertools import product

import pytest
from brute_force import CASES
from clue_kinds import Futoshiki
from kinds import Binairo, Sudoku

from gridproof import Kind, Puzzle, check, report, solve
from gridproof.core import ambiguity
from gridproof.core.sampling import CpSatSampler, SatSampler
from gridproof.encoders import CpSatEncoding, Encoding
from gridproof.results.lines import results_in
from gridproof.system.budget import Budget


def digits(bits):
    return "".join(map(str, bits))


# Ways to spell a solution from its bits. In the last four, a place depends on many of them.
SPELLINGS = {
    "strings": lambda bits: (digits(bits[:3]), digits(bits[3:])),
    "flat": lambda bits: tuple(map(bool, bits)),
    "nested": lambda bits: ((bits[:2], digits(bits[2:4])), "x", bits[4:]),
    "numbers": lambda bits: tuple(2 * a + b for a, b in zip(bits[::2], bits[1::2], strict=True)),
    "chosen": lambda bits: tuple(index for index, bit in enumerate(bits) if bit),
    "sorted": lambda bits: tuple(sorted(index + 100 * bit for index, bit in enumerate(bits))),
    "ragged": lambda bits: (digits(bits).rstrip("0"), *[(1, 2)] * bits[0]),
    "summed": lambda bits: (bits, all(bits)),
}
# Each has an item that sums up the bits, and is the same in nearly all solutions.
RARE_SUMMARIES = {
    "beside": lambda bits: (bits, bits == (1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0)),
    "among": lambda bits: (*bits, int(sum(bits) == 13)),
    "last-row": lambda bits: (digits(bits), "yes" if sum(bits) == 1 else "no"),
}


class Bits(Puzzle):
    """Bits that satisfy some clauses, and are spelled in one of several ways."""

    kind = "bits"

    def __init__(self, size, clauses, spelling):
        self.size = size
        self.clauses = clauses
        self.spelling = spelling

    def fault_in(self, answer):
        return None  # the tests compare with `solutions`

    def solutions(self):
        return [
            (SPELLINGS | RARE_SUMMARIES)[self.spelling](bits)
            for bits in product([0, 1], repeat=self.size)
            if all(any(bits[abs(each) - 1] == (each > 0) for each in clause) for clause in self.clauses)
        ]


class BitsForCpSat(Bits):
    kind = "bits-for-cpsat"


class BitsEncoding(Encoding):
    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.cells = self.new_variables(puzzle.size)

    def clauses(self):
        return self.puzzle.clauses

    def decode(self, model):
        return (SPELLINGS | RARE_SUMMARIES)[self.puzzle.spelling](
            tuple(int(literal > 0) for literal in model)
        )


class BitsModel(CpSatEncoding):
    def __init__(self, puzzle):
        super().__init__()
        self.puzzle = puzzle
        self.cells = [self.model.new_int_var(0, 1, "") for _ in range(puzzle.size)]
        for clause in puzzle.clauses:
            self.model.add_bool_or([self.cells[v - 1] if v > 0 else ~self.cells[-v - 1] for v in clause])

    def decode(self, solver):
        return (SPELLINGS | RARE_SUMMARIES)[self.puzzle.spelling](tuple(map(solver.value, self.cells)))


Kind(Bits, sat=BitsEncoding)
Kind(BitsForCpSat, cpsat=BitsModel)


def expected(parts):
    """Compare all the solutions at once, place by place."""
    if len(set(parts)) == 1:
        return parts[0]
    for form in str, tuple:
        if all(isinstance(part, form) for part in parts):
            longest = max(map(len, parts))
            columns = [[part[at] if at < len(part) else None for part in parts] for at in range(longest)]
            if form is str:
                return "".join(column[0] if len(set(column)) == 1 else "?" for column in columns)
            return tuple(map(expected, columns))
    return None


def is_all_marks(common):
    return set(re.findall(r"\w+", repr(common))) <= {"None"}


@pytest.fixture(params=["listed", "sampled"])
def _either_method(request, monkeypatch):
    if request.param == "sampled":
        monkeypatch.setattr(ambiguity, "_VARIABLES_LISTED", 0)


@pytest.mark.usefixtures("_either_method")
@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(("model", "trials"), [(Bits, 12), (BitsForCpSat, 3)])
def test_any_form_of_solution(model, trials, spelling, rng):
    for _ in range(trials):
        clauses = [
            [rng.choice([v, -v]) for v in rng.sample(range(1, 7), rng.randint(1, 3))]
            for _ in range(rng.randint(1, 5))
        ]
        puzzle = model(6, clauses, spelling)
        solutions = puzzle.solutions()
        found = check(puzzle, ambiguity=True).ambiguous
        wanted = expected(solutions) if solutions else None
        if not ambiguity._VARIABLES_LISTED and spelling in ("chosen", "ragged") and is_all_marks(wanted):
            assert is_all_marks(found), puzzle  # there may be fewer of them
        else:
            assert found == wanted, puzzle


@pytest.mark.usefixtures("_either_method")
@pytest.mark.parametrize(
    ("kind", "engine"),
    [("binairo", "sat"), ("odd", "cpsat"), *product(["open-corner", "sparing-any"], ["sat", "cpsat"])],
)
def test_kinds_with_helpers_or_shortest_solutions(kind, engine, rng):
    for _ in range(8):
        puzzle, solutions = CASES[kind](rng)
        found = check(puzzle, ambiguity=True, engine=engine).ambiguous
        assert found == (expected(list(solutions)) if solutions else None), puzzle


@pytest.mark.usefixtures("_either_method")
def test_cells_with_a_variable_for_each_value(rng):
    empty = Sudoku(["...."] * 4)
    grids = solve(empty, all=True).solutions
    for _ in range(10):
        puzzle = Sudoku(["".join(rng.choice(f"{cell}..") for cell in row) for row in rng.choice(grids)])
        solutions = [grid for grid in grids if not puzzle.fault_in(grid)]
        assert check(puzzle, ambiguity=True).ambiguous == expected(solutions)


@pytest.mark.parametrize("model", [Bits, BitsForCpSat])
def test_solutions_too_many_to_list(model):
    # Bit 1 is forced, and bit 2 is 0 in only one solution out of 2**198.
    rare = [[2, -bit if bit % 2 else bit] for bit in range(3, 201)]
    result = check(model(200, [[1], *rare], "strings"), ambiguity=True, time_limit=60)
    assert result.ambiguous == ("1??", "?" * 197)


def test_a_place_that_depends_on_all_the_variables_is_found_among_many_solutions():
    assert check(Bits(100, [[1]], "summed"), ambiguity=True).ambiguous == ((1, *[None] * 99), None)


@pytest.mark.parametrize("spelling", RARE_SUMMARIES)
@pytest.mark.parametrize("model", [Bits, BitsForCpSat])
def test_a_sample_is_not_trusted_with_an_item_that_sums_up_others(model, spelling):
    puzzle = model(14, [], spelling)
    encoding = BitsEncoding(puzzle) if model is Bits else BitsModel(puzzle)
    sampler = SatSampler(encoding, Budget()) if model is Bits else CpSatSampler(encoding, None, Budget())
    samples = sampler.samples()
    assert len({sample.solution[-1] for sample in samples}) == 1  # the sample misses it
    assert not ambiguity._shows_every_difference(samples, sampler, Budget())


def test_a_rare_summary_is_not_called_fixed():
    result = check(Bits(100, [], "among"), ambiguity=True, time_limit=1)
    assert result.ambiguous == (None,) * 101 or (result.verdict, result.ambiguous) == ("undecided", None)


def test_a_sample_is_enough_for_a_decoder_that_needs_one_value_in_each_cell():
    result = check(Futoshiki(7, [(0, 1, 3)]), ambiguity=True, time_limit=60)
    assert result.ambiguous == ((None, 3, *[None] * 5), *[(None,) * 7] * 6)


def test_a_limit_leaves_the_ambiguity_unfinished():
    result = check(Bits(60, [[1]], "chosen"), ambiguity=True, time_limit=1)
    assert (result.verdict, result.unfinished, result.ambiguous) == ("undecided", "ambiguity", None)


@pytest.mark.parametrize(
    ("puzzle", "lines"),
    [
        (Binairo(["0101", "1010", "????", "????"]), ["0101", "1010", "????", "????"]),
        (Bits(4, [[1], [-2], [3]], "numbers"), ["2 ?"]),
        (Bits(6, [[1], [3], [5], [6]], "nested"), ["(1, ?) 1?", "x", "1 1"]),
    ],
)
def test_the_terminal_shows_the_marks(cli, puzzle, lines):
    run = cli("check", json.dumps(puzzle.data()), "--ambiguity")
    assert [line.strip() for line in run.out.splitlines()[1:-1]] == lines
    assert run.err == ""


@pytest.mark.parametrize("name", ["results.jsonl", "results.csv"])
def test_it_is_stored_resumed_and_reported(cli, saved, tmp_path, monkeypatch, name):
    puzzles = [Bits(6, [[2], [-3]], spelling) for spelling in SPELLINGS]
    source = saved("\n".join(json.dumps(puzzle.data()) for puzzle in puzzles), "bits.jsonl")
    command = ["check", source, "--output", tmp_path / name, "--resume", "--json", "--jobs", 1]
    assert {record["ambiguous"] for record in cli(*command).records} == {None}
    cli(*command, "--ambiguity")
    monkeypatch.delattr(BitsEncoding, "decode")  # from here on, nothing can be solved again
    stored = (tmp_path / name).read_bytes()
    assert cli(*command, "--ambiguity").status == 1
    assert (tmp_path / name).read_bytes() == stored
    results = list(results_in(tmp_path / name))[-len(puzzles) :]
    assert [result.ambiguous for result in results] == [expected(puzzle.solutions()) for puzzle in puzzles]
    report(results, BytesIO())
