"""convert and save: each format reads back as what was written, or refuses the puzzle."""

from io import BytesIO

import pytest
import samples
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

from gridproof import Nonogram, PuzzleError, load, save
from gridproof.formats.catalogue import WRITABLE

pytestmark = pytest.mark.usefixtures("scratch_folder")

# Titles and authors that look like the syntax of one format or another.
AWKWARD_TEXTS = [None, "Été <b> &copy; & 🙂", '"a" b"', "rows", ": 1", "#d", "====", "$1", "5x5:1/1"]


@pytest.mark.parametrize("name", ["all.json", "all.jsonl"])
def test_native_files_hold_every_puzzle_whole(cli, name):
    assert cli("convert", "puzzles", name).status == 0
    assert list(load(name)) == list(load("puzzles"))


def legend_and_models(path, word):
    """Solve a DIMACS file. For each model, return what the `c WORD` comments say of its true variables."""
    formula = CNF(from_file=path)
    legend = [line.split()[2:] for line in formula.comments if line.startswith(f"c {word} ")]
    with Solver(name="glucose42", bootstrap_with=formula) as solver:
        return [
            [tuple(meaning) for variable, *meaning in legend if int(variable) in model]
            for model in solver.enum_models()
        ]


def test_a_cnf_maps_its_variables_to_cells(cli):
    cli("convert", '{"kind": "nonogram", "rows": [[], [1]], "columns": [[], [], [1]]}', "one.cnf")
    assert legend_and_models("one.cnf", "cell") == [[("2", "3", "#")]]


def test_a_mudcraft_cnf_has_a_model_for_each_shortest_sequence(cli):
    cli("convert", "puzzles/mudcraft/lone-tree.mud", "tree.cnf")
    assert legend_and_models("tree.cnf", "click") == [[("1", "10"), ("2", "10")]]


def test_the_optimum_of_the_cpsat_model_is_the_minimum(cli, tmp_path):
    cli("convert", "puzzles/mudcraft/triple-click.mud", "model.pbtxt")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format((tmp_path / "model.pbtxt").read_text())
    assert (solver.solve(model), solver.objective_value) == (cp_model.OPTIMAL, 6)


def test_a_nonogram_is_written_as_a_cpsat_model(cli, tmp_path):
    cli("convert", '{"kind": "nonogram", "rows": [[], [1]], "columns": [[], [1]]}', "model.pbtxt")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format((tmp_path / "model.pbtxt").read_text())
    assert solver.solve(model) == cp_model.OPTIMAL
    values = zip(model.proto.variables, solver.response_proto.solution, strict=True)
    assert [variable.name for variable, value in values if value] == ["cell_2_2"]


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("puzzles", "out.cnf", "cannot hold several puzzles"),
        ('{"kind": "lightsout", "board": "square:2x1", "start": [1]}', "out.cnf", "give --steps"),
        ("puzzles/nonograms/heart.non", "out.doc", "give --to"),
        ("puzzles/nonograms/duck.json", "out.nin", "cannot hold colours"),
        ("puzzles/nonograms/diagonal-with-a-given.json", "out.xml", "cannot hold givens"),
        ("puzzles/nonograms/impossible-corner.non", "out.png", "none was found"),
        ("puzzles/mudcraft/wreath.mud", "out.non", "cannot hold a Mudcraft puzzle"),
        ("missing.non", "out.json", "cannot be read"),
        ("out.json", "out.json", "does not overwrite its input"),
    ],
)
def test_a_refusal_leaves_the_old_file(cli, saved, source, name, cause):
    old = saved("old", name)
    run = cli("convert", source, name)
    assert (run.status, old.read_text()) == (2, "old")
    assert cause in run.err


def content_by_rgb(puzzle):
    """Return a nonogram's width, clues and givens, with colours as RGB, since a format may change keys."""
    clues = [[(length, puzzle.rgb(key)) for length, key in clue] for clue in puzzle.rows + puzzle.columns]
    return puzzle.width, clues, puzzle.givens


def random_puzzle_for(format, rng, side):
    """Return a nonogram of at most `side` cells a side, with only such features as the format holds."""
    inks = rng.choice(["#", "#r", "r", "#X7é<", "g&"]) if "colours" in format.holds else "#"
    colors = {key: f"#c0{number * 40:02x}10" for number, key in enumerate(inks) if key != "#"}
    if format.name == "tournament":
        width = height = side
    else:
        width, height = rng.randint(1, side), rng.randint(1, side)
    picture = samples.picture(rng, width, height, rng.choice([0, 0.1, 0.5, 0.97, 1]), inks)
    puzzle = Nonogram.from_picture(picture, colors=colors)
    if "givens" in format.holds and rng.random() < 0.6:
        share = rng.choice([0.02, 0.5, 1])
        givens = ["".join(cell if rng.random() < share else "?" for cell in row) for row in picture]
        puzzle = puzzle.replace(givens=givens)
    return puzzle.replace(**{field: rng.choice(AWKWARD_TEXTS) for field in ("name", "author", "copyright")})


def credits_of(puzzle):
    return puzzle.name, puzzle.author, puzzle.copyright


@pytest.mark.parametrize("format", [f for f in WRITABLE if f.readable], ids=lambda format: format.name)
def test_every_writer_round_trips(format, rng):
    for side in [1, 2, 3, 5, 8, 20, 40] * 15 + [300]:
        how_many = 1 + side % 3 if "several puzzles" in format.holds else 1
        puzzles = [random_puzzle_for(format, rng, side) for _ in range(how_many)]
        file = BytesIO()
        save(puzzles, file, format=format.name)
        # The .g file of a blank picture has nothing by which its format could be detected.
        is_undetectable = format.name == "g" and not any(puzzles[0].rows)
        loaded = load(file.getvalue(), format="g" if is_undetectable else None)
        for before, after in zip(puzzles, loaded, strict=True):
            assert content_by_rgb(after) == content_by_rgb(before)
            assert not after.warnings()
            assert bool(after.goal) == ("a stored picture" in format.holds)
            if "credits" in format.holds:
                assert credits_of(after) == credits_of(before)


def test_what_changes_no_answer_is_left_out_with_a_warning(cli):
    run = cli("convert", "puzzles/nonograms/heart.non", "-", "--to", "pattern")
    assert (run.status, run.out[:4]) == (0, "9x8:")
    assert "no place for the title" in run.err


def test_ids_and_urls_are_written_as_their_programs_do():
    puzzle = Nonogram.from_picture(["##.#", "....", ".###"])
    for format, written, text in [
        ("puzzlink", puzzle, "https://puzz.link/p?nonogram/4/3/1g111g1112h3g\n"),
        ("pattern", puzzle.replace(givens=["#???", ".???", "????"]), "4x3:1/1.1/1/1.1/2.1//3,Adh\n"),
    ]:
        file = BytesIO()
        save(written, file, format=format)
        assert file.getvalue().decode() == text


def test_a_tournament_file_holds_squares_of_one_size():
    with pytest.raises(PuzzleError, match="puzzle 2 is 3x3"):
        save([samples.rooks(2), samples.rooks(3)], BytesIO(), format="tournament")


def test_solve_writes_a_tournaments_answers(cli, saved):
    run = cli("solve", saved("$7\n2\n1\n2\n1\n$8\n2\n\n2\n\n"), "--to", "tournament")
    assert (run.status, run.out) == (1, "$7\n1\t1\n1\t0\n$8\n")


def test_too_many_steps_are_refused(cli, tmp_path):
    run = cli("convert", "Mudcraft(1)", tmp_path / "out.cnf", "--steps", 10**8)
    assert run.status == 2
    assert "too many" in run.err
