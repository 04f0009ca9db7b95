"""Every line of a file is used, is a comment, or is named in a warning or an error."""

import pytest
from example_texts import COLUMNS, EXAMPLE, ROWS
from reading import as_clue_lines, clues_of, load_one, load_with_warnings, random_puzzles, read_one

from gridproof import Nonogram, PuzzleError
from gridproof.formats.sources import SourceReader

DRAWINGS = [("#", ".", ""), ("1", "0", ";"), ("1", "0", " "), ("x", "_", "\t")]


def drawn(picture, ink, paper, between):
    return [between.join(ink if cell == "#" else paper for cell in row) + "\n" for row in picture]


def squares(rng, count, side=5):
    """Return pictures that have ink in every row, and both marks."""
    return [["".join(rng.choices("#.", k=side - 2)) + ".#" for _ in range(side)] for _ in range(count)]


@pytest.mark.parametrize("format", [None, "picture"])
@pytest.mark.parametrize("drawing", [*DRAWINGS, ("x", "", ",")])
def test_pieces_of_one_size_are_a_pack(rng, drawing, format):
    for count in 2, 3, 5:
        pictures = squares(rng, count)
        empty_row = drawing[2].strip() * 4 + "\n"
        text = empty_row.join("".join(drawn(picture, *drawing)) for picture in pictures)
        puzzles, _ = load_with_warnings(text.encode(), format=format)
        assert [list(puzzle.goal) for puzzle in puzzles] == pictures


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_stray_empty_row_leaves_one_picture(rng, drawing):
    for place in range(1, 6):
        [picture] = squares(rng, 1, side=6)
        rows = drawn(picture, *drawing)
        rows.insert(place, drawing[2].strip() * 5 + "\n")
        (puzzle,), warnings = load_with_warnings("".join(rows).encode())
        assert list(puzzle.goal) == picture
        assert warnings[0].startswith(f"line {place + 1}:")


def test_the_format_grid_joins_equal_pieces():
    assert load_one("#..\n.#.\n..#\n\n###\n#..\n#..\n", "grid").height == 6


@pytest.mark.parametrize("row", ["|{}|", " |{}| "])
@pytest.mark.parametrize(("paper", "between"), [(".", "|"), (" ", "|"), (".", "")])
def test_bars_around_a_picture_are_no_cells(row, paper, between):
    rows = [row.format(text.rstrip("\n")) for text in drawn(["##.#", "#...", ".###"], "#", paper, between)]
    assert load_one("\n".join(rows)).goal == ("##.#", "#...", ".###")


@pytest.mark.parametrize("title", ["A", "Ox", "cat", "Level 2", "Heart"])
@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_short_title_is_no_row(rng, title, drawing):
    [picture] = squares(rng, 1)
    puzzle = load_one(title + drawing[2].strip() * 4 + "\n" + "".join(drawn(picture, *drawing)))
    assert (puzzle.name, list(puzzle.goal)) == (title, picture)


@pytest.mark.parametrize("form", ["{}\n{}", "rows\n{}columns\n{}", "# row clues\n{}\n# col clues\n{}"])
def test_starting_cells_are_named_with_the_layout_that_reads_them(form):
    text = (form.format(ROWS, COLUMNS) + "\n# start\n#???\n????\n???#\n").encode()
    (puzzle,), warnings = load_with_warnings(text)
    assert puzzle.givens is None
    assert any("'#???' was passed over" in warning for warning in warnings)


def test_a_solution_under_the_clues_is_the_stored_picture():
    assert load_one(f"4 3\n{ROWS}{COLUMNS}\n1101\n0000\n0111\n").goal == EXAMPLE.goal


def test_one_wrong_count_is_refused_with_its_line(rng):
    for puzzle in random_puzzles(30):
        clues = [[len(clue), *(block.length for block in clue)] for clue in puzzle.rows + puzzle.columns]
        if len(clues) > 8:
            wrong = rng.randrange(len(clues))
            clues[wrong][0] += 1
            text = f"{puzzle.height} {puzzle.width}\n" + "".join(" ".join(map(str, c)) + "\n" for c in clues)
            assert str(read_one(text)).startswith(f"line {wrong + 2}:")


def test_one_number_on_top_is_not_half_a_size():
    for puzzle in random_puzzles(60):
        text = f"{puzzle.width}\n{as_clue_lines(puzzle.columns + puzzle.rows)}"
        found = read_one(text, "columns-first")
        assert isinstance(found, PuzzleError) or clues_of(found) == clues_of(puzzle)


@pytest.mark.parametrize("label", ["{} ", "{}. ", "{}: ", "{}) ", "{},", "{}\t"])
def test_line_numbers_under_headings_are_no_blocks(label):
    def numbered(clues):
        lines = as_clue_lines(clues).splitlines(keepends=True)
        return "".join(label.format(number) + line for number, line in enumerate(lines, 1))

    for puzzle in random_puzzles(20):
        text = f"Rows:\n{numbered(puzzle.rows)}Columns:\n{numbered(puzzle.columns)}"
        assert clues_of(load_one(text)) == clues_of(puzzle)


def test_blank_lines_between_clues_are_empty_clues_if_a_divider_ends_the_list():
    (puzzle,), warnings = load_with_warnings(f"2 1\n\n3\n#\n{COLUMNS}".encode())
    assert puzzle.content() == EXAMPLE.content()
    assert warnings[1].startswith("line 2:")


def test_lines_of_clues_are_no_picture():
    for puzzle in random_puzzles(20):
        assert isinstance(read_one(as_clue_lines(puzzle.rows + puzzle.columns), "picture"), PuzzleError)


def test_labels_settle_the_order_of_the_lists():
    text = "Column 1: 1\nColumn 2: 1 1\nColumn 3: 1\nColumn 4: 1 1\nRow 1: 2 1\nRow 2:\nRow 3: 3\n"
    (entry,) = SourceReader().read_content(text.encode())
    assert (entry.puzzle.content(), entry.layout, entry.warnings) == (EXAMPLE.content(), "columns rows", ())


@pytest.mark.parametrize("form", ["{}\n{}", "rows\n{}columns\n{}", "Rows:\n{}\nColumns:\n{}"])
def test_blots_and_dashes_in_clues(form):
    blotted = Nonogram([[2, "?"], None, [3]], EXAMPLE.columns)
    assert load_one(form.format("2 ?\n-\n3\n", COLUMNS)).content() == blotted.content()
    assert load_one(form.format("2 1\n-\n3\n", COLUMNS)).content() == EXAMPLE.content()
    (puzzle,), warnings = load_with_warnings(form.format("-\n0\n3\n", COLUMNS).encode())
    assert puzzle.content() == Nonogram([None, [], [3]], EXAMPLE.columns).content()
    assert "missing clue" in warnings[-1]


@pytest.mark.parametrize("rows", ["1\n\n1\n-\n", "-\n1\n\n1\n", "1\n-\n\n1\n"])
def test_a_dash_does_not_make_a_blank_line_mean_nothing(rows):
    assert "may or may not be empty clues" in str(read_one(f"rows\n{rows}columns\n2\n"))


def test_blank_lines_beside_dashes_that_group_clues_in_fives_are_passed_over():
    five = "1\n" * 5
    assert load_one(f"rows\n{five}\n-\n\n{five}-\n1\ncolumns\n11\n").height == 11


def test_unknown_lines_of_non_are_passed_over_with_a_warning():
    text = f"difficulty 3\nwidth 4\nheight 3\nrows\n2 1  # the top\nsee below\n0\n3\ncolumns\n{COLUMNS}---\n"
    (puzzle,), (warning,) = load_with_warnings(text.encode())
    assert puzzle.content() == EXAMPLE.content()
    assert warning.endswith("1, 6, 14")


def test_a_colour_s_key_in_non_need_not_be_a_letter():
    puzzle = load_one("color 0 #fff\ncolor % #ff0000\nrows\n1%,1\ncolumns\n1%\n1\n")
    assert (puzzle.rows, puzzle.colors) == ((((1, "%"), (1, "#")),), {"%": "#ff0000"})
    assert isinstance(read_one("rows\n1%\ncolumns\n1%\n"), PuzzleError)


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_a_comment_that_divides_a_picture_is_named(drawing):
    top, bottom = ("".join(drawn(half, *drawing)) for half in (["##.#", "#..."], [".##.", "#.##"]))
    _, warnings = load_with_warnings(f"{top}# the stem\n{bottom}".encode(), format="picture")
    assert "'the stem'" in warnings[0]


@pytest.mark.parametrize(("empty_row", "is_named"), [("", True), (",,,", False)])
def test_an_empty_row_without_delimiters_is_named(empty_row, is_named):
    text = f"x,x,,x\nx,,,\n{empty_row}\n,x,x,\nx,,x,x\n"
    (puzzle,), warnings = load_with_warnings(text.encode(), format="picture")
    assert (puzzle.height, any("line 3" in warning for warning in warnings)) == (5, is_named)


@pytest.mark.parametrize("first", [0, 1])
def test_the_numbers_around_a_square_picture_are_no_clues(first):
    header = "".join(f",{number}" for number in range(first, first + 4)) + "\n"

    def numbered(picture):
        rows = enumerate(drawn(picture, "1", "0", ","), first)
        return header + "".join(f"{number},{row}" for number, row in rows)

    text = numbered(["##.#", "#...", ".##.", "#.##"])
    assert "numbered" in str(read_one(text))
    staircase = [("#" * length).rjust(4, ".") for length in range(first, first + 4)]
    assert list(load_one(numbered(staircase)).goal) == staircase


@pytest.mark.parametrize("title", ["Cat", "Cat, sitting"])
def test_a_comma_in_the_title_makes_no_table_of_two_lists(title):
    text = f"{title}\n4 1\n1 4 1\n1 1 2 1\n---\n1 1\n2\n1 1\n2\n1\n2\n2\n1\n0\n2\n"
    assert "across or downwards" in str(read_one(text))


@pytest.mark.parametrize("title", ['"Cat, sitting"', "Cat; sitting"])
def test_only_a_table_s_own_delimiter_divides_its_headings(title):
    assert load_one(f"{title}\n1,0\n1,1\n0,1\n").goal == ("#.", "##", ".#")
    assert isinstance(read_one("age,height\n1,0\n1,1\n0,1\n"), PuzzleError)


@pytest.mark.parametrize("title", ["Cat", "# Cat"])
@pytest.mark.parametrize("comment", ["# the tail", "// the tail", "% the tail"])
@pytest.mark.parametrize("drawing", [*DRAWINGS, ("#", " ", "")])
def test_a_comment_that_divides_a_picture_with_a_title_is_named(title, comment, drawing):
    top, bottom = ("".join(drawn(part, *drawing)) for part in (["##.#", "#...", "#..#"], [".##.", "#.#."]))
    _, warnings = load_with_warnings(f"{title}\n{top}{comment}\n{bottom}".encode(), format="picture")
    assert "line 5: a comment was taken to divide" in warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "Cat\n##.\n#..\nDog\n.#.\n#.#\n",
        "Cat\n##.\n#..\n# Dog\n.#..\n#.##\n",
        "# Cat\n##.\n#..\n\n# Dog\n.#.\n#.#\n",
        "# Cat\n##.\n#..\n..#\n# Dog\n.#.\n#.#\n###\n",
    ],
)
def test_the_titles_of_a_pack_get_no_warning(text):
    puzzles, warnings = load_with_warnings(text.encode(), format="picture")
    assert ([puzzle.name for puzzle in puzzles], warnings) == (["Cat", "Dog"], [])


@pytest.mark.parametrize("comment", [" # note", "  # row 1", " // note"])
@pytest.mark.parametrize("drawing", [*DRAWINGS, ("X", "O", ""), ("B", "W", " "), ("#", " ", "")])
@pytest.mark.parametrize("place", range(3))
def test_a_comment_may_follow_any_row(comment, drawing, place):
    picture = ["####", "#..#", "##.#"]
    rows = drawn(picture, *drawing)
    rows[place] = rows[place].replace("\n", comment + "\n")
    puzzle = load_one("".join(rows), "picture")
    assert (puzzle.name, list(puzzle.goal)) == (None, picture)


@pytest.mark.parametrize("title", ["4 3 # the size", "# # # Cat # # #", "Cat # easy"])
def test_a_title_with_a_comment_is_no_row(title):
    assert load_one(f"{title}\n####\n#...\n.##.\n").goal == ("####", "#...", ".##.")


def test_colours_after_a_space_and_a_black_cell_are_no_comment():
    assert load_one(" ##  r \n## #rgb\n## #rgb\n", "picture").goal == (".##..r.", "##.#rgb", "##.#rgb")


@pytest.mark.parametrize("format", [None, "picture"])
@pytest.mark.parametrize("between", ["", ",", "\uff0c"])
@pytest.mark.parametrize("ink", ["1", "\uff11"])
def test_full_width_digits_and_commas_are_read_as_the_usual_ones(format, between, ink):
    picture = ["#.#", ".##", "##."]
    assert list(load_one("".join(drawn(picture, ink, "\uff10", between)), format).goal) == picture


@pytest.mark.parametrize(
    ("lines", "places"),
    [
        ([",,1,,", ",2,1,1,1", "4,,,,", "1,,,,", "1,,,,"], range(5)),
        ([",1,2", "1,,x", "2,x,x"], range(3)),
        (["1,1", "1,", "1,", "####", "2", "0", "1", "0", "1"], range(3)),
        (["x,,x", "x,x,", ",x,x"], range(3)),
    ],
)
def test_a_stray_delimiter_at_the_end_of_a_line_adds_no_column(lines, places):
    expected = load_one("\n".join(lines)).content()
    for place in places:
        changed = [line + "," if index == place else line for index, line in enumerate(lines)]
        assert load_one("\n".join(changed)).content() == expected


def test_the_format_picture_keeps_the_warnings_that_it_does_not_settle():
    _, (warning,) = load_with_warnings(b"x: [[1], [2]]\ny: [[1], [2]]\n", format="picture")
    assert "'x' was taken for the rows" in warning
    assert load_with_warnings(b"grid: [[1, 0], [1, 1]]\n", format="picture")[1] == []


def test_comments_in_a_lights_out_board():
    assert load_one("### # note\n#..\n.#.\n", "lightsout") == load_one("###\n#..\n.#.\n", "lightsout")
    _, warnings = load_with_warnings(b"Cat\n##.#\n#...\n# note\n.##.\n#.##\n", format="lightsout")
    assert "line 4: a comment was taken to divide" in warnings[0]
