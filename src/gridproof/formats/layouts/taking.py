"""Says what each word of a layout takes from a text.

Each `take_` function is given the parts so far, and returns them with one more. It raises Misfit if the next
lines are not what the word stands for.
"""

import re

from gridproof.formats.input.document import LINE_PADDING, at_line, attempt, successes, title_in
from gridproof.formats.layouts import list_part, picture_part
from gridproof.formats.layouts.labels import heading_of, words_in
from gridproof.formats.layouts.lines import Lines, is_between_parts, is_blank, is_divider
from gridproof.formats.layouts.parts import Parts
from gridproof.formats.layouts.words import TITLE, Word
from gridproof.formats.nonogram.clue_text import parse_side
from gridproof.models.validation import TooLarge

_NUMBER_OF_A_SIZE = re.compile(
    r"(?:[^0-9:=]*+[0-9]*+\s*+[:=])?+"  # a label, such as "Level 2:"
    r"[^0-9]*+(?P<digits>[0-9]++)(?:\.0++\b)?+(?!\.[0-9])"  # 5 or 5.0, but not 5.5
)
_UNIT_OR_COMMENT = re.compile(r"\s*+(?:rows|cols|columns|cells)?[\s,;:\"\])}]*+(?:(?:# |//|%).*)?")
_OTHER_SIZE = {"width": "height", "height": "width"}


def take_line(lines: Lines, word: Word, parts: Parts, *, may_be_missing: bool = False) -> Parts:
    """Take the next line that is not blank, or what a size has left of its line."""
    if parts.rest_of_line:
        number, text = parts.line - 1, parts.rest_of_line
    else:
        number = lines.first_after(_is_above_a_title if word == TITLE else is_blank, parts.line)
        text = lines.text(number)
    if not text:
        if may_be_missing:
            return parts.with_word(word, parts.line)
        raise lines.expected("a title" if word == TITLE else "a line to skip", number)
    title = title_in(text) if word == TITLE else parts.title
    return parts.with_word(word, number + 1, title=title)


def take_number(lines: Lines, word: Word, parts: Parts) -> Parts:
    """Take the next number of a size, which may share its line with the one before."""
    if parts.rest_of_line:
        number, text = parts.line - 1, parts.rest_of_line
    else:
        number = lines.first_after(is_between_parts, parts.line)
        text = lines.text(number)
    found = _NUMBER_OF_A_SIZE.match(text)
    if not found or not found["digits"].strip("0"):
        raise lines.expected(f"the {word.name}, as a whole number above 0", number)
    try:
        side = parse_side(found["digits"], word.name)
    except TooLarge as error:
        raise at_line(number, error) from None
    rest = text[found.end() :]
    warnings = []
    if not parts.rest_of_line and words_in(found[0]) == [_OTHER_SIZE.get(word.name)]:
        warnings.append(f"line {number}: what it calls the {_OTHER_SIZE[word.name]} was taken for the {word}")
    return parts.with_word(
        word,
        number + 1,
        warnings,
        rest_of_line="" if _UNIT_OR_COMMENT.fullmatch(rest) else rest,
        width=parts.width if word.name == "height" else side,
        height=parts.height if word.name == "width" else side,
        size_lines=parts.size_lines | {number},
    )


def take_list(lines: Lines, word: Word, parts: Parts, *, tries_unusual_lists: bool) -> list[Parts]:
    """Take the rows or the columns, in each way that they can be read. Their heading may stand above them."""
    require_end_of_line(lines, parts)
    after = parts.line
    start = lines.first_after(_is_above_a_list, after)
    heading = heading_of(lines.text(start))
    if heading and heading.side == word.name and not list_part.starts_a_list(lines, start):
        after = start + 1
        start = lines.first_after(_is_above_a_list, after)
    length = parts.height if word.name == "rows" else parts.width
    outcomes = [attempt(list_part.usual_list, lines, start, word, length)]
    if tries_unusual_lists:
        outcomes += list_part.unusual_lists(lines, after, start, word, length)
    lines_above = map(lines.text, reversed(range(parts.first_line, start)))
    line_above = next((text for text in lines_above if not is_blank(text)), "")
    return [
        parts.with_word(
            word,
            clues.lines.stop,
            clues.warnings,
            lists={**parts.lists, word.name: clues._replace(line_above=line_above)},
        )
        for clues in successes(outcomes)
    ]


def take_grid(
    lines: Lines, word: Word, parts: Parts, *, is_alone: bool, may_be_a_pack: bool, has_other_words: bool
) -> Parts:
    """Take a picture or the givens. Their size is that of the puzzle, if earlier parts have told it.

    A picture that `is_alone` has no other part after it, and so may have gaps in it.
    """
    if parts.rest_of_line:  # the cells follow the size on its line
        after = start = parts.line - 1
        lines = Lines([(start, parts.rest_of_line)], first_number=start)
    else:
        after, start = parts.line, start_of_grid(lines, parts.line)
    width, height = parts.size
    if height:
        grid = picture_part.take_sized(lines, after, start, height, width, f"the {word}")
    elif is_alone and not (has_other_words and picture_part.is_before_a_number(lines, start)):
        grid = picture_part.take_unsized(lines, after, start, may_be_a_pack=may_be_a_pack)
    else:
        grid = picture_part.take_piece(lines, start, f"the {word}", ends_at_other_width=has_other_words)
    if word.name == "givens":
        return parts.with_word(word, grid.end, grid.warnings, givens=grid.rows)
    pictures = (*parts.pictures, grid.rows)
    return parts.with_word(word, grid.end, grid.warnings, pictures=pictures, begins_a_pack=grid.begins_a_pack)


def start_of_grid(lines: Lines, number: int) -> int:
    """Pass over gaps and comments. A row may look like a comment or a divider, as ##.# and #### do."""
    while True:
        number = picture_part.first_after_gaps(lines, number)
        is_comment = is_between_parts(lines.text(number)) and picture_part.is_words(lines, number, [])
        if not is_comment or picture_part.may_be_a_first_row(lines, number):
            return number
        number += 1


def require_end_of_line(lines: Lines, parts: Parts) -> None:
    """Raise Misfit if a size has left something of its line."""
    if parts.rest_of_line:
        raise lines.expected("nothing more after the size", parts.line - 1)


def _is_above_a_title(text: str) -> bool:
    return is_blank(text) or is_divider(text)


def _is_above_a_list(text: str) -> bool:
    """Tell whether a line is passed over before a list. A single dash is not, since it may be a clue."""
    return is_between_parts(text) and text.strip(LINE_PADDING) != "-"
