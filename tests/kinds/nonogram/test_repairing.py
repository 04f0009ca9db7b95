import itertools
import json

import oracles
import pytest
import samples

from gridproof import Nonogram, check, load, repair
from gridproof.models.nonogram import rows_of


def is_good(puzzle, grade):
    if grade == "line":
        return "?" not in "".join(oracles.line_logic(puzzle))
    return oracles.grade(puzzle) != "search" if grade == "probe" else len(oracles.all_grids(puzzle)) == 1


def edited(puzzle, edits, givens):
    cells = "".join(edits.get(at, key) for at, key in enumerate("".join(puzzle.goal)))
    shown = "".join(edits.get(at, "?") if givens else "?" for at in range(len(cells)))
    return Nonogram.from_picture(
        rows_of(cells, puzzle.width), colors=puzzle.colors, givens=rows_of(shown, puzzle.width)
    )


def all_edits(puzzle, size, givens):
    cells = "".join(puzzle.goal)
    for places in itertools.combinations(range(len(cells)), size):
        choices = [cells[at] if givens else ("." + puzzle.inks).replace(cells[at], "") for at in places]
        yield from (dict(zip(places, keys, strict=True)) for keys in itertools.product(*choices))


@pytest.mark.parametrize("grade", [None, "line", "probe"])
@pytest.mark.parametrize("givens", [False, True])
def test_a_repair_works_and_none_is_smaller(rng, grade, givens):
    pictures = (samples.picture(rng, 5, 4, 0.35, rng.choice(["#", "#", "#r"])) for _ in itertools.count())
    puzzles = (Nonogram.from_picture(picture, colors=samples.PALETTE) for picture in pictures)
    for puzzle in itertools.islice((p for p in puzzles if not is_good(p, grade)), 25):
        done = repair(puzzle, grade=grade, givens=givens)
        assert (done.verdict, done.proved_smallest, done.lower_bound) == ("unique", True, len(done.changes))
        versions = [
            edited(puzzle, {(c.row - 1) * puzzle.width + c.column - 1: c.after for c in changes}, givens)
            for changes in (done.changes, *done.alternatives)
        ]
        assert versions[0] == done.puzzle
        assert len(set(versions)) == len(versions)
        assert all(is_good(version, grade) for version in versions)
        for size in range(1, len(done.changes)):
            assert not any(
                is_good(edited(puzzle, edits, givens), grade) for edits in all_edits(puzzle, size, givens)
            )


def test_a_unique_puzzle_is_left_alone():
    done = repair(hook := Nonogram.from_picture(["##", "#."], name="hook"))
    assert (done.puzzle, done.changes, done.alternatives, done.proved_smallest) == (hook, (), (), True)


def test_a_hard_case_is_repaired_without_a_false_proof():
    done = repair(samples.rooks(9))
    assert check(done.puzzle, engine="sat").verdict == "unique"
    # With eight of the nine rooks revealed the last is forced, and with fewer two can always change places.
    revealed = repair(samples.rooks(9), givens=True)
    assert revealed.lower_bound <= 8 <= len(revealed.changes)
    assert not revealed.proved_smallest or len(revealed.changes) == 8
    assert len(repair(samples.rooks(5), givens=True, exact=True).changes) == 4
    assert repair(samples.rooks(9), time_limit=1e-9).verdict == "undecided"


def can_hold(puzzle, names):
    lines = [oracles.lines_of(puzzle)[name] for name in names]
    places = sorted(oracles.open_cells(puzzle))
    for keys in itertools.product("." + puzzle.inks, repeat=len(places)):
        cells = dict(zip(places, keys, strict=True))
        if all(oracles.runs(cells[place] for place in along) == clue for clue, along in lines):
            return True
    return False


def with_typo(rng, puzzle):
    row = rng.choice([y for y, clue in enumerate(puzzle.rows) if clue])
    (length, key), *rest = puzzle.rows[row]
    return puzzle.replace(rows=[*puzzle.rows[:row], [(length + 1, key), *rest], *puzzle.rows[row + 1 :]])


def test_a_conflict_is_real_and_minimal(rng):
    for width, inks in [(3, "#"), (2, "#r")] * 15:
        puzzle = samples.nonogram(rng, width, 3, 0.7, inks)
        done = repair(broken := with_typo(rng, puzzle))
        assert (done.verdict, done.conflict_is_minimal, can_hold(broken, done.conflict)) == (
            "none",
            True,
            False,
        )
        assert all(can_hold(broken, set(done.conflict) - {name}) for name in done.conflict)
        assert oracles.all_grids(done.puzzle)
        assert all(typo.line in done.conflict for typo in done.typos)


def test_the_likely_typo_is_the_real_one(rng):
    (cat,) = load(oracles.ROOT / "puzzles" / "nonograms" / "cat.non")
    for _ in range(10):
        assert repair(with_typo(rng, cat)).puzzle == cat
    swapped = Nonogram([[1, 2], [1], [1]], [[3], [1], [], [1]])
    assert repair(swapped).typos[0][:3] == ("row 1", "1 2", "2 1")


def test_the_command_writes_the_repair_and_spares_its_input(cli, saved, tmp_path):
    source = saved("#.\n.#\n", "in/two.non")
    assert cli("repair", source, "--output", tmp_path / "new.non").status == 0
    assert cli("check", tmp_path / "new.non").status == 0
    for name in source, source.parent:
        run = cli("repair", name, "--output", source)
        assert (run.status, source.read_text()) == (2, "#.\n.#\n")
    assert "cannot hold givens" in cli("repair", source, "--givens", "--output", tmp_path / "new.non").err
    assert cli("repair", source, "--json").records[0]["changes"][0].keys() == {
        "row",
        "column",
        "before",
        "after",
    }


@pytest.fixture
def site(saved):
    saved('catalogue "#7"\nby "Ada"\ntitle "Two"\nrows\n1\n1\ncolumns\n1\n1\n', "site/deep/two.non")
    saved("# a comment\nrows\n1\ncolumns\n1\n", "site/one.non")
    saved("2 2\n1\n1\n#\n1\n1\n", "site/other.mk")
    saved("About these puzzles", "site/README.md")
    rooks = samples.rooks(2).data()
    lines = [rooks, rooks | {"expect": {"verdict": "multiple"}}, {"kind": "mudcraft", "target": [10]}]
    return saved("".join(json.dumps(line) + "\n" for line in lines), "site/many.jsonl").parent


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_collection_gets_a_repaired_copy_with_the_same_layout(cli, site, tmp_path, monkeypatch, jobs):
    monkeypatch.setattr("gridproof.batch.runner._SECONDS_TO_START_WORKERS", 1e-9)
    run = cli("repair", site, "--output", copy := tmp_path / "copy", "--jobs", jobs)
    assert (run.status, run.out.count("unique with 1 changed cell, proved smallest: row")) == (0, 3)
    assert "6 puzzles: 3 needed no repair, 3 repaired" in run.out
    files = sorted(str(path.relative_to(copy)) for path in copy.rglob("*.*"))
    assert files == ["README.md", "deep/two.non", "many.jsonl", "one.non", "other.mk.jsonl"]
    assert "so it is in other.mk.jsonl" in run.err
    assert (copy / "one.non").read_bytes() == (site / "one.non").read_bytes()
    (two,) = load(copy / "deep/two.non")
    assert (two.name, two.author, two.notes["meta"]) == ("Two", "Ada", {"catalogue": "#7"})
    assert cli("check", copy, "--expect").status == 0
    assert cli("repair", site, "--output", copy).status == 2


def test_one_bad_puzzle_does_not_spoil_a_collections_repair(cli, site, saved, tmp_path):
    saved('{"kind": ', "site/broken.json")
    impossible = saved("rows\n2\ncolumns\n1\n0\n", "site/typo.non")
    run = cli("repair", site, "--output", tmp_path / "all.jsonl", "--json")
    verdicts = ["invalid", "unique", "unique", "multiple", "unique", "unique", "unique", "none"]
    assert (run.status, [record["verdict"] for record in run.records]) == (2, verdicts)
    assert list(load(tmp_path / "all.jsonl"))[-1] == next(load(impossible))  # its cure would be a guess
    assert [len(each.changes) for each in repair(site, output=tmp_path / "copy")] == [0, 1, 1, 0, 0, 0, 1, 0]
    assert (tmp_path / "copy/broken.json").read_text() == '{"kind": '


def test_every_guess_has_its_picture_and_a_drawing_is_ranked_before_a_jumble():
    (anchor,) = load(oracles.ROOT / "puzzles" / "nonograms" / "anchor.non")
    mistyped = anchor.replace(columns=[*anchor.columns[:4], [3, 2, 2], *anchor.columns[5:]], goal=None)
    done = repair(mistyped)
    line, _, _, verdict = done.typos[0]
    assert (line, verdict, done.puzzle.columns) == ("column 5", "unique", anchor.columns)
    for typo in done.record()["typos"]:
        drawn = Nonogram.from_picture(typo["picture"])
        pairs = zip(drawn.rows + drawn.columns, mistyped.rows + mistyped.columns, strict=True)
        assert [anchor.line_name(at) for at, (a, b) in enumerate(pairs) if a != b] == [typo["line"]]


def test_a_collections_repair_keeps_to_each_expectation_and_names_what_it_leaves_out(cli, saved, tmp_path):
    for name, expected in ("a", {"count": 3}), ("b", {"verdict": "unique"}), (".c", {}):
        saved(json.dumps(samples.rooks(2).data() | {"expect": expected}), f"in/{name}.json")
    run = cli("repair", tmp_path / "in", "--output", tmp_path / "out", "--json")
    assert (run.status, [record["verdict"] for record in run.records]) == (1, ["wrong", "unique"])
    assert ".c.json: it is hidden" in run.err
    checked = cli("check", tmp_path / "out", "--expect", "--json").records
    assert [record["unmet"] for record in checked] == [["the count should be 3, and is 2"], []]
