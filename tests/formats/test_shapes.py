"""Files of other programs are read by their shape: data, lists of clues, or a picture."""

import csv
import gzip
import json
from io import BytesIO

import numpy as np
import pytest
import samples
import yaml
from example_texts import TEXTS, XML
from oracles import ROOT

from gridproof import LightsOut, Nonogram, PuzzleError, load, report, run_batch, save, solve
from gridproof.formats.input.document import NotAPuzzle
from gridproof.formats.sources import SourceReader

CASES = ROOT / "tests" / "data" / "reading"
INDEX = csv.DictReader((CASES / "index.tsv").read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)


def clues_of(puzzle):
    return [puzzle.data()[side] for side in ("rows", "columns")]


@pytest.mark.parametrize("case", list(INDEX), ids=lambda case: case["file"])
def test_the_index_holds(case):
    (entry,) = SourceReader(case["format"] or None).read(str(CASES / case["file"]))
    if case["must_be"] == "named":
        assert isinstance(entry.puzzle, NotAPuzzle)
    elif case["must_be"] == "clicks":
        assert solve(entry.puzzle).clicks == int(case["rows"])
    elif case["must_be"] == "read or refused" and isinstance(entry.puzzle, PuzzleError):
        assert str(entry.puzzle)
    else:
        meant, either_way = (
            [json.loads(case[side]) for side in ("rows", "columns")],
            "either" in case["must_be"],
        )
        assert clues_of(entry.puzzle) in (meant, meant[::-1] if either_way else meant)
        assert not either_way or "taken for the rows" in entry.warnings[0]


def lines(clues, between=" ", empty="0", form="{}"):
    return "".join(form.format(between.join(map(str, clue)) or empty) + "\n" for clue in clues)


def in_one(clues, between, within):
    return between.join(within.join(map(str, clue)) or "0" for clue in clues)


def in_fives(clues):
    return "-\n".join(lines(clues[at : at + 5]) for at in range(0, len(clues), 5))


def letters(clues):
    return " ".join("".join(chr(64 + length) for length in clue) for clue in clues) + "\n"


# Each takes the rows, the columns and the picture as a matrix.
LAYOUTS = {
    "size, either way": lambda r, c, _: f"{len(r)} {len(c)}\n{lines(r + c)}",
    "size with x": lambda r, c, _: f"{len(c)}x{len(r)}\n{lines(r)}\n{lines(c)}",
    "size on two lines": lambda r, c, _: f"{len(c)}\n{len(r)}\n\n{lines(r)}\n{lines(c)}",
    "size, blank clues": lambda r, c, _: f"{len(r)} {len(c)}\n{lines(r + c, empty='')}",
    "size, comments": lambda r, c, _: (
        f"{len(c)} {len(r)}\n# rows\n{lines(r, empty='')}# cols\n{lines(c, empty='')}"
    ),
    "lengths": lambda r, c, _: f"{len(r)}\n{lines(r)}{len(c)}\n{lines(c)}",
    "blank line": lambda r, c, _: f"{lines(r, ',')}\n{lines(c, ',')}",
    "ampersand": lambda r, c, _: f"* a title\n{lines(r)}&\n{lines(c)}",
    "contest": lambda r, c, _: f"1\n{len(r)} {len(c)}\n{lines([[*clue, 0] for clue in r + c])}",
    "counted": lambda r, c, _: f"{len(r)} {len(c)}\n{lines([[len(clue), *clue] for clue in r + c])}",
    "brackets": lambda r, c, _: (
        f"GRID a\nCOLUMNS\n{lines(c, ' ', '', '[ {} ]')}ROWS\n{lines(r, ' ', '', '[{}]')}"
    ),
    "across and down": lambda r, c, _: f"Down:\n{lines(c, ', ')}\nAcross:\n{lines(r, ', ')}",
    "sections": lambda r, c, _: f"[Size]\n{len(r)}\n[Row clues]\n{lines(r)}[Column clues]\n{lines(c)}",
    "fives": lambda r, c, _: f"# row clues\n{in_fives(r)}\n# col clues\n{in_fives(c)}",
    "letters": lambda r, c, _: letters(r) + letters(c) if all(r + c) else None,
    "a line each": lambda r, c, _: f"{in_one(r, ';', ',')}\n{in_one(c, ';', ',')}\n",
    "a list each": lambda r, c, _: f"{r}\n{c}\n",
    "json": lambda r, c, _: json.dumps({"colHints": c, "rowHints": r, "rows": len(r)}),
    "json, nested": lambda r, c, m: json.dumps({"level": {"clues": {"top": c, "left": r}, "solution": m}}),
    "json, vague": lambda r, c, _: json.dumps({"horizontal": c, "vertical": r}),
    "json, texts": lambda r, c, _: json.dumps({"rows": lines(r).splitlines(), "cols": lines(c).splitlines()}),
    "json, matrix": lambda r, c, m: json.dumps(m),
    "json, flat": lambda r, c, m: json.dumps(
        {"w": len(c), "h": len(r), "data": [x == 1 for y in m for x in y]}
    ),
    "yaml": lambda r, c, _: yaml.safe_dump({"row_runs": r, "column_runs": c}),
    "yaml, bits": lambda r, c, m: "grid:\n" + lines(m, "", form="  - {}"),
    "toml": lambda r, c, _: f"[puzzle]\nrows = {r}\ncolumns = {c}\n",
    "python": lambda r, c, _: f"# a puzzle\nROWS = {tuple(map(tuple, r))}\nCOLS = {c}\n",
    "json, pair": lambda r, c, _: json.dumps([r, c]),
    "json, a text each": lambda r, c, _: json.dumps(
        {"rows": in_one(r, ";", " "), "cols": in_one(c, ";", " ")}
    ),
    "json, grid to play on": lambda r, c, m: json.dumps(
        {"grid": [[0] * len(c)] * len(r), "p": {"rows": r, "cols": c}}
    ),
    "yaml, blocks": lambda r, c, _: (
        f"rows: |\n{lines(r, ',', form='  {}')}cols: |\n{lines(c, ',', form='  {}')}"
    ),
    "toml, list": lambda r, c, _: f"[[puzzle]]\nrows = {r}\ncols = {c}\n",
    "rule": lambda r, c, _: f"{lines(r)}---\n{lines(c)}",
    "ini": lambda r, c, _: f"[clues]\nrows = {in_one(r, ', ', ' ')}\ncolumns = {in_one(c, ',', ' ')}\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_puzzle_is_read_as_itself_or_refused(rng, layout):
    read = refused = 0
    for most in [6, 14] * 60:
        picture = samples.picture(rng, *rng.sample(range(3, most + 1), 2), rng.uniform(0.3, 0.7))
        rows, columns = meant = clues_of(Nonogram.from_picture(picture))
        text = LAYOUTS[layout](rows, columns, [[int(cell == "#") for cell in row] for row in picture])
        if text and all(
            clues[at] for clues in meant for at in (0, -1)
        ):  # a list cannot place an empty margin
            (entry,) = SourceReader().read_content(text.encode())
            if isinstance(entry.puzzle, PuzzleError):
                refused += 1
            else:
                read += 1
                is_doubted = any("taken for the rows" in warning for warning in entry.warnings)
                assert clues_of(entry.puzzle) in (meant, meant[::-1] if is_doubted else meant), text
    assert refused <= read // 10


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"rows": [[1]], "cols": [[1]], "rowColors": [[2]], "colColors": [[2]]}', "may all hold clues"),
        ('{"rows": [[1]], "cols": [[1]], "width": 2}', '"width" is 2'),
        ('{"x": [1, 2, 3], "y": [3, 2, 1]}', "holds no puzzle"),
        ('{"width": -1, "data": [0, 1, 1, 0]}', "holds no puzzle"),
        ('{"name": "settings", "data": [0, 1, 1, 0]}', "holds no puzzle"),
        ("rows: [100, 200]\ncolumns: [50, 50, 80]\n", "known format"),
        ("kind: Pod\nports: [80]\n", "known format"),
        ('{"grid": [[0, 1], [2, 1]]}', "holds no puzzle"),
        ("[[[0, 1], [1, 1]], [[0, 1], [2, 1]]]", "'item 2' holds no puzzle"),
        ("rows: [[1]]\ncols: [[1]]\nrows: [[2]]\n", "known format"),
        ("rows = __import__('os').getcwd()\ncols = [[1]]\n", "known format"),
        ("rows: !!python/object/apply:os.getcwd []\ncols: [[1]]\n", "known format"),
        ("Across\n1\n\n1\nDown\n1 1\n", "known format"),
    ],
)
def test_what_could_be_another_puzzle_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        list(load(text.encode()))


def test_a_yaml_file_cannot_grow_without_limit():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 30)}]\n" for n in range(30))
    with pytest.raises(PuzzleError):
        list(load(f"a0: &a0 [1, 2]\n{levels}rows: *a30\ncols: *a30\n".encode(), format="yaml"))


def test_cells_that_may_be_given_are_not_passed_over_in_silence():
    for text in '{"rows": [[1]], "cols": [[1]], "prefilled": [[0]]}', "rows\n1\ncolumns\n1\ninitial\n.\n1\n":
        list(load(text.encode(), on_warning=(heard := []).append))
        assert "may give cells" in heard[0]


def test_several_puzzles_under_headings():
    text = "".join(f"# a comment\nGRID {n}\nROWS\n[ {n} ]\nCOLUMNS\n" + "[ 1 ]\n" * n for n in (1, 2, 3))
    assert [(puzzle.name, puzzle.width) for puzzle in load(text.encode())] == [("1", 1), ("2", 2), ("3", 3)]


LEVELS = [["110", "010", "001"], ["000", "111", "010"], ["101", "000", "100"]]
MATRICES = [[list(map(int, row)) for row in level] for level in LEVELS]


@pytest.mark.parametrize(
    "pack",
    [
        json.dumps(MATRICES),
        json.dumps({"levels": [{"board": m, "solution": MATRICES[0]} for m in MATRICES]}),
        json.dumps([{"Size": 3, "Board": [cell for row in m for cell in row]} for m in MATRICES]),
        yaml.safe_dump({f"level {n}": m for n, m in enumerate(MATRICES)}),
        "".join("|".join(level) + "|\n" for level in LEVELS),
        "".join(f"level {n}: {'/'.join(level)}\n" for n, level in enumerate(LEVELS)),
        "\n".join("".join(f"{row}\n" for row in level) for level in LEVELS),
        "\n".join(f"#{n}\n" + "".join(f"{row}\n" for row in level) for n, level in enumerate(LEVELS)),
        "".join(f"Level {n}: {''.join(level)}\n" for n, level in enumerate(LEVELS)),
        "".join(f"{'/'.join(level)} (par 3)\n" for level in LEVELS),
        "\n".join(
            "".join(",".join(row).replace("0", "") + "\n" for row in level) for level in LEVELS
        ).replace("\n,,\n", "\n0,0,0\n"),
        json.dumps(dict(zip(["Starter", "level", "One click"], MATRICES, strict=True))),
        json.dumps({"size": 3, "levels": [[cell for row in m for cell in row] for m in MATRICES]}),
        json.dumps([LightsOut.from_picture(level).data() for level in LEVELS]),
    ],
)
def test_a_pack_of_levels(pack):
    found = [level.content() for level in load(pack.encode(), format="lightsout")]
    assert found == [LightsOut.from_picture(level).content() for level in LEVELS]


def test_levels_in_a_folder_are_said_to_be_taken_for_nonograms(cli, saved, tmp_path):
    for number in range(7):
        saved("\n".join(LEVELS[0]), f"{number}.txt")
    saved(json.dumps(MATRICES[0]), "7.json")
    run = cli("check", tmp_path, "--json")
    assert ["lightsout" in record["warnings"][0] for record in run.records] == [True] * 8
    assert "warning, for 3 more puzzles: the picture was taken" in run.err
    for format, kind in ("picture", "nonogram"), ("lightsout", "lightsout"):
        run = cli("check", tmp_path, "--json", "--format", format)
        assert [(record["kind"], record["warnings"]) for record in run.records] == [(kind, [])] * 8


def test_pictures_of_numbers():
    hook = Nonogram.from_picture(["##", "#."])
    for picture in [[1, 1], [1, 0]], np.array([[1, 1], [1, 0]]), np.array([[1.0, 1], [1, 0]]) > 0:
        assert Nonogram.from_picture(picture) == hook
        assert LightsOut.from_picture(picture) == LightsOut(board="square:2x2", start=[1, 2, 3])
    assert Nonogram.from_picture([[1, 2]]).rows == (((1, "#"), (1, "r")),)
    for model, picture in (Nonogram, [[0, 255]]), (LightsOut, [[0, 2]]), (LightsOut, [[1], [1, 0]]):
        with pytest.raises(PuzzleError):
            model.from_picture(picture)


@pytest.mark.parametrize(
    ("encoding", "title"), [("windows-1251", "Кот"), ("Shift_JIS", "猫"), ("ISO-8859-2", "Żółw")]
)
def test_xml_declares_its_encoding(encoding, title):
    text = XML.replace('"1.0"', f'"1.0" encoding="{encoding}"').replace(
        "<puzzle>", f"<puzzle><title>{title}</title>"
    )
    assert next(load(text.encode(encoding))).name == title


def test_a_title_may_come_after_much_ascii():
    line = '{"kind": "mudcraft", "target": [1], "name": "%s"}\n'
    assert list(load((line % "a" * 3000 + line % "é").encode()))[-1].name == "é"


@pytest.mark.parametrize("extension", ["json", "xml", "g", "mk", "nin", "cwd", "sav", "url", "dzn", "pbm"])
def test_a_file_that_is_cut_off_is_not_skipped(saved, tmp_path, extension):
    text = TEXTS[extension].removeprefix("Title\n").replace("X = 4; Y = 3", "Y = 3; X = 4").encode()
    for size in range(len(text) // 2):
        saved(text[:size], f"{size}.{extension}")
    saved(gzip.compress(text)[:-9], f"packed.{extension}.gz")
    results = list(run_batch("check", tmp_path, jobs=1))
    assert [result.verdict for result in results] == ["invalid"] * (len(text) // 2 + 1)


@pytest.mark.parametrize("results", ["results.jsonl", "results.csv"])
def test_the_report_names_the_files_that_were_skipped(cli, saved, tmp_path, results):
    saved(TEXTS["mk"], "set/a.mk")
    readme = saved("Like this:\n\nrows\n1\ncolumns\n1\n", "set/README.md")
    saved("Some words", "set/<z>.txt")

    def page(*options):
        cli("check", tmp_path / "set", "--output", tmp_path / results, *options)
        file = BytesIO()
        assert sum(report(tmp_path / results, file).values()) == 1
        return file.getvalue().decode()

    first = page()
    assert "README.md: it is documentation" in first
    assert "&lt;z&gt;.txt: line 1" in first
    readme.unlink()
    assert "1 file held no puzzle" in page("--resume")


NON = 'catalogue "a site #7"\ntitle "Dot"\nlicense CC0-1.0\nrows\n1\ncolumns\n1\n'


@pytest.mark.parametrize("format", ["non", "json", "xml", "g", "png"])
def test_catalogue_and_license_are_carried(format):
    file = BytesIO()
    assert save(load(NON.encode()), file, format=format) == ()
    save(load(file.getvalue()), again := BytesIO(), format="non")
    assert b"a site #7" in again.getvalue()
    assert b"CC0-1.0" in again.getvalue()


def test_what_is_not_carried_is_named():
    assert save(load(NON.encode()), BytesIO(), format="nin") == (
        "nin has no place for the title, catalogue, license",
    )
    data = {"kind": "nonogram", "rows": [[1]], "columns": [[1]], "goal": ["#"], "expect": {}, "x-a": 1}
    file = BytesIO()
    assert save(load(json.dumps(data)), file, format="json") == ()
    assert json.loads(file.getvalue()) == data
    (warning,) = save(load(json.dumps(data)), BytesIO(), format="g")
    assert warning.endswith("stored picture, key 'expect', key 'x-a'")


def test_puzz_link_cannot_hold_a_block_of_256():
    save(Nonogram.from_picture(["#" * 255]), BytesIO(), format="puzzlink")
    with pytest.raises(PuzzleError, match="256"):
        save(Nonogram.from_picture(["#" * 256]), BytesIO(), format="puzzlink")
    assert next(load("https://puzz.link/p?type=player&nonogram/4/3/1g111g1112h3g")).width == 4


@pytest.mark.parametrize("format", ["non", "xml", "json", "jsonl"])
def test_solve_writes_each_puzzle_with_its_solution(cli, collection, format):
    hook, impossible = Nonogram([[2], [1]], [[2], [1]]), Nonogram([[1]], [[]])
    run = cli("solve", collection([hook, impossible]), "--to", format)
    assert (run.status, list(load(run.out.encode()))) == (1, [hook.replace(goal=["##", "#."]), impossible])


def test_solve_writes_the_clicks_beside_a_click_puzzle(cli):
    assert cli("solve", "Mudcraft()", "--to", "json").records[0]["x-solution"] == []
    assert cli("solve", "Mudcraft()", "--to", "non").status == 2


def test_a_collection_by_titles_loses_none():
    hook, titles = {"rows": [[2], [1]], "cols": [[2], [1]]}, ["Cat", "Keyboard", "Ruler", "Mask", "color"]
    for puzzle in hook, [[1, 1], [1, 0]]:
        named = dict.fromkeys(titles if puzzle is hook else titles[:-1], puzzle)
        found = load(json.dumps({"author": "Ann", "puzzles": named}))
        assert [(puzzle.name, puzzle.author) for puzzle in found] == [(title, "Ann") for title in named]
    with pytest.raises(PuzzleError, match="'Dog' holds no puzzle"):
        list(load(json.dumps({"Cat": hook, "Dog": {"rows": [[1]], "colums": [[1]]}})))


def test_our_own_puzzles_keep_their_givens_in_a_wrapper():
    puzzle = Nonogram([[1], [1]], [[1], [1]], givens=["#?", "??"])
    for text in (
        json.dumps({"puzzles": [puzzle.data()]}),
        yaml.safe_dump(json.loads(json.dumps(puzzle.data()))),
    ):
        assert list(load(text.encode())) == [puzzle]


def test_the_levels_of_a_pack_keep_their_targets():
    data = json.dumps({"target": MATRICES[2], "levels": MATRICES[:2]})
    text = "".join("\n".join(["Start", *level, "Target:", *LEVELS[2], "\n"]) for level in LEVELS[:2])
    meant = [LightsOut.from_picture(level, target=LEVELS[2]).content() for level in LEVELS[:2]]
    for pack in data, text:
        assert [level.content() for level in load(pack.encode(), format="lightsout")] == meant
    for pack in "#.#\n---\n..#\n", "OO1\n010\n001\n", '{"size": 5, "lights": [[0, 0], [0, 1], [1, 1]]}':
        with pytest.raises(PuzzleError):
            list(load(pack.encode(), format="lightsout"))


@pytest.mark.parametrize(
    ("text", "doubt"), [("##.\n.#.\n\n#.#\n###\n", "blank lines"), ("#x#\nx##\n", "taken for a colour")]
)
def test_what_was_assumed_about_a_picture_is_said(text, doubt):
    (entry,) = SourceReader().read_content(text.encode())
    assert doubt in entry.warnings[0]
