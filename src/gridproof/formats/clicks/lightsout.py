"""Reads Lights Out: a drawing of a board, perhaps with its target; or a pack of levels, as text or as data.

    states 3

    Level 1
    120
    010
    001

    Level 2: 000/111/020

Rules stand on top, and hold for every level. In a data file, a level is a record with a matrix of cells.
"""

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain, islice, pairwise
from math import isqrt
from typing import Any

from gridproof.formats.clicks.drawings import Drawing, Style, find_drawings, parse_positions
from gridproof.formats.credits import add_credits
from gridproof.formats.input.document import (
    MOST_LINES,
    Document,
    Line,
    NotAPuzzle,
    ParsedPuzzle,
    Readings,
    at_line,
    attempt,
)
from gridproof.formats.layouts.data_files import search_data_file
from gridproof.formats.layouts.grid import table_in
from gridproof.formats.layouts.guessing import SIZED_PICTURE_LAYOUTS, try_layouts
from gridproof.formats.layouts.lines import Lines, is_comment
from gridproof.formats.layouts.nested import Record, is_named
from gridproof.formats.layouts.parts import Parts
from gridproof.formats.layouts.picture_part import DIVIDING_COMMENT, are_several_pictures, marks_in, row_at
from gridproof.formats.layouts.records import MATRIX_KEYS, choose_matrix, matrices_in
from gridproof.formats.layouts.stated import puzzles_by
from gridproof.formats.layouts.words import Layout, spell
from gridproof.models.lights_out import LightsOut
from gridproof.models.lights_out_rules import PATTERNS
from gridproof.models.nonogram_rules import rows_of
from gridproof.models.positions import DARK, DIGITS, HOLE, LIT
from gridproof.models.validation import PuzzleError
from gridproof.utilities.wording import plural, quoted

_COMPLAINT = "neither lit (# 1 * x) nor dark (. 0 - _); for more states, put a line such as 'states 3' on top"

# The words that the keys of a record may be, for `is_named`.
_START_KEYS = ("start|init|initial", f"light|state|{MATRIX_KEYS}")  # the surer ones first
_TARGET_KEYS = "target|goal|end"
_STATES_KEYS = "(n|num)?states(count)?"
_RULE_KEYS = (
    f"{_TARGET_KEYS}|wrap|wraparound|torus|toroidal"
    "|mode|variant|pattern|hole|wall|mask|mod|modulus|neighbou?rhood"
)

_PATTERN_NAMES = "|".join(PATTERNS)
_RULE = re.compile(
    rf"\s*(?:states[\s:=]+(?P<states>[0-9]{{1,9}})|pattern[\s:=]+(?P<pattern>{_PATTERN_NAMES}))\s*"
)
_LIKE_A_RULE = re.compile(
    r"\b(states|holes)\b\W*[0-9]"  # holes: 3
    r"|[0-9] states\b"  # a pack with 3 states
    rf"|\bpattern\W+({_PATTERN_NAMES})\b"
)
_SIZE = re.compile(r"\s*+([2-9]|[1-9][0-9])(?:[ \t,;x]++(?P<second>[2-9]|[1-9][0-9]))?[\s,;]*+")  # 5 or 5 4
_WORD_LETTER = re.compile("[a-wA-W]")  # it marks a line as words; x is left out, as it may be a lit cell
_BOARD_ON_A_LINE = (
    r"(?:(?P<title>.*):|<\w+>)?[\s|\"']*"  # Level 2: or <level>
    r"(?P<rows>(?:[%s]{2,}+[|/, \t]*+)++)"  # 000/111/010, where %s stands for the characters of cells
    r"(</\w+>|[\"',;]*|\(.*\))"  # </level>, the end of a string, or a remark
)
_OTHER_SIZED_LAYOUTS = [  # these are only suggested: with a number of levels on top, or with targets
    form.format(layout) for form in ("skip {}", "{} picture") for layout in SIZED_PICTURE_LAYOUTS
]
_FEWEST_CELLS_OF_A_FLAT_BOARD = 9  # a flat board is a square one, written as a single run of cells

Rules = dict[str, Any]  # keyword arguments of `LightsOut`


def read(document: Document, layout: Layout = ()) -> Readings:
    """Return the levels of a data file, or else those that are drawn in the text, in a layout if given."""
    if not layout:
        if results := search_data_file(document, _level_in_record):
            return iter(results)
        if re.match(r'\s*[\[{]\s*[\[{"0-9]', document.head):  # it starts like JSON
            raise NotAPuzzle('it holds no matrix of lit and dark cells, and no "states" to allow others')
    # A stated layout reads a pack of any length, whose rules stand among its first lines.
    unread = document.lines() if layout else iter(document.all_lines())
    rules, warnings, lines = _split_off_rules(islice(unread, MOST_LINES))
    style = Style(on=_lit_marks(rules), off=DARK, complaint=_COMPLAINT, allows_rectangles=True)
    build = partial(_level_of_parts, style=style, rules=rules, file_warnings=warnings)
    if layout:
        return puzzles_by(Lines(chain(lines, unread)), layout, build, is_pack=True)
    sizes = [found for _, text in lines if (found := _SIZE.fullmatch(text))]
    trial = try_layouts(lines, SIZED_PICTURE_LAYOUTS if sizes else (), build)
    if trial.fits:
        return (match.parsed for match in trial.fits[0].matches)
    if any(size["second"] for size in sizes[:2]) and "states" not in rules:  # as a row, it needs more states
        if fits := try_layouts(lines, _OTHER_SIZED_LAYOUTS, build).fits:
            raise PuzzleError(f'{trial.furthest_error()}; it fits --layout "{spell(fits[0].parts.words)}"')
        raise trial.furthest_error()
    levels = _find_levels(lines, style)
    warnings += _doubts_about_comments(levels, dict(lines))
    return (attempt(_parse_level, level, style, rules, warnings) for level in levels)


def _doubts_about_comments(levels: list[list[Drawing]], texts: dict[int, str]) -> list[str]:
    """Warn of the first comment that alone divides two levels whose sizes may be those of one board."""
    for upper, lower in pairwise(levels):
        above, below = upper[-1].rows, lower[0].rows
        number = above[-1][0] + 1
        is_divided_by_a_comment = below[0][0] == number + 1 and is_comment(texts[number])
        if is_divided_by_a_comment and not are_several_pictures([above, below]):
            return [f"line {number}: {DIVIDING_COMMENT}"]
    return []


def _level_of_parts(parts: Parts, style: Style, rules: Rules, file_warnings: list[str]) -> ParsedPuzzle:
    """Build the level whose start, and perhaps target, a layout has found."""
    drawings = []
    for lines in parts.pictures:
        if table := table_in(lines):
            width = max(map(len, table))
            rows = ["".join(cell or "0" for cell in row).ljust(width, "0") for row in table]
            lines = [(number, row) for (number, _), row in zip(lines, rows, strict=True)]
        for number, text in lines:
            cells = len(marks_in(text))
            if parts.width and cells != parts.width:
                raise at_line(number, f"expected a row of {plural(parts.width, 'cell')}, and found {cells}")
        drawings.append(Drawing(parts.title, [(number, text.strip('|"')) for number, text in lines]))
    return _parse_level(drawings, style, rules, file_warnings)


def _lit_marks(rules: Rules) -> str:
    """Return the characters for a cell that is not dark. Digits from 2 on need a number of states."""
    return LIT + DIGITS[2:] if "states" in rules else LIT


def _split_off_rules(lines: Iterable[Line]) -> tuple[Rules, list[str], list[Line]]:
    """Return the rules on top, warnings of lines that only look like rules, and the lines that are left."""
    rules: Rules = {}
    warnings = []
    rest: list[Line] = []
    for number, text in lines:
        rule = _RULE.fullmatch(text.lower())
        if rule:
            name = "states" if rule["states"] else "pattern"
            is_below_a_level = any(line.strip() and not _WORD_LETTER.search(line) for _, line in rest)
            if name in rules or is_below_a_level:
                raise at_line(number, "a rule stands once, above the first level, and holds for them all")
            rules[name] = int(rule["states"]) if rule["states"] else rule["pattern"]
        elif _LIKE_A_RULE.search(text.lower()):
            warnings.append(_unread_rule_warning(text.strip()))
        rest.append((number, "" if rule else text))  # so that the lines keep their places
    return rules, warnings, rest


def _unread_rule_warning(label: str) -> str:
    return f"{quoted(label)} may change the rules, and was not read"


def _find_levels(lines: list[Line], style: Style) -> list[list[Drawing]]:
    """Return the drawings of each level: its start, and perhaps its target.

    A drawing is a target if its title says so, or if it is the second of only two and has no title.
    """
    on_one_line = []
    other_lines = []
    all_lines = Lines(lines)
    for number, _ in lines:
        text = row_at(all_lines, number)
        if drawing := _board_on_a_line(number, text, style):
            on_one_line.append(drawing)
        else:
            other_lines.append((number, _fill_empty_cells(text).replace("|", ",")))
    on_several_lines = find_drawings(other_lines, style)
    is_pair = not on_one_line and len(on_several_lines) == 2 and not on_several_lines[1].title

    levels: list[list[Drawing]] = []
    for drawing in sorted(on_one_line + on_several_lines, key=lambda drawing: drawing.rows):  # by line number
        is_target = is_pair or is_named((drawing.title or "").strip(":"), _TARGET_KEYS)
        if levels and is_target:
            levels[-1].append(drawing)
        else:
            levels.append([drawing])
    return levels


def _board_on_a_line(number: int, text: str, style: Style) -> Drawing | None:
    """Return the board of a line like `110/010/001`, or like `Level 2: 110010001` for a square board."""
    match = re.fullmatch(_BOARD_ON_A_LINE % re.escape(style.on + DARK + HOLE), text.strip())
    if not match:
        return None
    rows = re.findall(r"[^|/, \t]+", match["rows"])
    if len(rows) == 1:
        cells = rows[0]
        if not match["title"] or not _may_be_a_flat_board(len(cells)):
            return None
        rows = list(rows_of(cells, isqrt(len(cells))))
    return Drawing(match["title"], [(number, row) for row in rows])


def _may_be_a_flat_board(cells: int) -> bool:
    """Tell whether this many cells in a row may be a whole square board."""
    return cells >= _FEWEST_CELLS_OF_A_FLAT_BOARD and isqrt(cells) ** 2 == cells


def _fill_empty_cells(text: str) -> str:
    """Write 0 for the dark cells in a table's row that leaves them empty, as in `x,,x`."""
    if "," not in text or text.strip("xX#*1, "):
        return text
    return ",".join(cell.strip() or "0" for cell in text.split(","))


def _parse_level(
    drawings: list[Drawing], style: Style, rules: Rules, file_warnings: list[str]
) -> ParsedPuzzle:
    """Parse the drawing of a level's start, and that of its target if it has one."""
    board, positions, drawing_warnings = parse_positions(drawings, style)
    target = positions[1] if len(positions) == 2 else ()
    level = LightsOut(board=board, start=positions[0], target=target, name=drawings[0].title, **rules)
    warnings = [*file_warnings, *drawing_warnings]
    height = len(drawings[0].rows)
    width = board.size // height
    if width != height and _may_be_a_flat_board(width):
        warnings.append(
            f"each line of {width} cells was taken for a row; if it is a whole board, put / between its rows"
        )
    return ParsedPuzzle(level, tuple(warnings))


def _level_in_record(record: Record) -> ParsedPuzzle | None:
    """Return the level that a record of a data file describes, or None if it describes no level."""
    if "" in record:  # the key under which `nested.search` offers a bare list, which may be a level too
        record = {key or "board": value for key, value in record.items()}
    matrices = matrices_in(record)
    matrices.pop("holes", None)  # the holes are a rule, and neither a start nor a target
    rules, keys_read = _rules_in_record(record)
    start = choose_matrix(
        matrices, _START_KEYS, _lit_marks(rules) + DARK, most_marks=max(2, rules.get("states", 2))
    )
    if not start:
        return None
    height, width = len(start), len(start[0])
    if width != height and _may_be_a_flat_board(width) and "width" not in record:
        return None  # each row is more likely a level of its own

    target_key = next((key for key in matrices if is_named(key, _TARGET_KEYS)), "")
    level = LightsOut.from_picture(start, target=matrices[target_key] if target_key else None, **rules)
    keys_read |= {target_key, *(key for key in matrices if matrices[key] is start)}
    unread = [
        key for key, value in record.items() if value and key not in keys_read and is_named(key, _RULE_KEYS)
    ]
    return ParsedPuzzle(add_credits(level, record), tuple(map(_unread_rule_warning, unread)))


def _rules_in_record(record: Record) -> tuple[Rules, set[str]]:
    """Return a record's states, holes and pattern, and the keys that gave the holes and the pattern."""
    rules: Rules = {}
    keys_read = set()
    for key, value in record.items():
        if is_named(key, _STATES_KEYS) and re.fullmatch("[0-9]{1,9}", str(value)):
            rules["states"] = int(value)
        elif key.lower() == "holes" or (key.lower() == "pattern" and value in PATTERNS):
            rules[key.lower()] = value
            keys_read.add(key)
    return rules, keys_read
