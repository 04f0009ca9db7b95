"""The regular expressions by which a text's format is recognised.

Each is matched against the start of the text, without regard to case. They are kept as strings, so that only
those that are tried get compiled. Possessive quantifiers (`*+` and `++`) keep them quick on any text.
"""

# Parts. A spreadsheet may have put quotes around a line, and delimiters after it.
_AFTER_A_TITLE = r"(.*\n){0,20}?[ \t\"]*+"  # skips to the start of one of the first lines
_ON_ANY_LINE = r"(.*\n)*?[ \t]*+"
_LINE_END = r"[ \t,;\"]*+(\n|$)"
_SIZE = r"[0-9]+(x[0-9]+)?"  # 5 or 5x3

PBM = r"\s*+P[14]\s+[#0-9]"  # P1 4 3
JSON = r'\s*+(\{|\[\s*+[\[{"])'  # an object, or a list of lists, objects or strings
XML = r"\s*+<[\s\S]*?puzzle(set)?[\s>]"  # <puzzleset>
MUDCRAFT_CALL = r"\s*+mudcraft\s*\("  # Mudcraft(2, 5, 6)
SAVED_GAME = r"\s*+SAVEFILE:"
FLIP = rf"{_AFTER_A_TITLE}{_SIZE}[cr]?: *[0-9a-f]+, *[0-9a-f]+{_LINE_END}"  # 3x2:d3a6665cb,70
TOURNAMENT = rf"{_AFTER_A_TITLE}\$[ \t]*[0-9]+{_LINE_END}"  # $1

PATTERN = (
    rf"{_AFTER_A_TITLE}("
    rf"{_SIZE}:[0-9. ]*+/"  # a game ID: 4x3:1/1.1/
    r"|[0-9]+x[0-9]+[cr]?#[0-9]"  # a random seed, which the reader refuses by name: 5x5#12345
    r")"
)
PUZZLINK = (
    rf"{_AFTER_A_TITLE}("
    r"pzprv3"  # a file of the editor
    r"|(url=)?\S*[?&](nonogram|pzprv3)"  # a nonogram's URL on any host, perhaps in a .url shortcut
    r"|\S*(puzz\.link|pzv\.jp)/p\S*\?"  # any puzzle on these hosts
    r")"
)
DZN = (
    r"(.*\n)*?"
    r'(?!\w+ "|(?!int:)\w+: )'  # a line that is no credit in `non` or `g`, since a title may say anything
    r"[^%\n]*\b(maxlen|row_rules)\s*=\s*"  # outside a comment: maxlen =
    r"([0-9]+\s*;|array2d|\[[^\[])"  # a number or an array, but no list of lists as in Python
)
NON = (
    rf"{_ON_ANY_LINE}(rows|columns)[ \t:]*+[0-9]*+[ \t,;]*+\n"  # a heading, perhaps with a size: rows 3
    r"[\s,;]*+-?[0-9]"  # the first clue
)
OLSAK = (
    rf"{_ON_ANY_LINE}:.*\n"  # : rows
    r"\s*+([0-9]++[^\s0-9]?+[ \t,;]*+)++\n"  # a clue, whose blocks may have colours: 2r 1
)

# The rest are only hints. The reader's `guess` decides.
DATA_FILE = (
    r"[\s\S]*?("
    r"[:=][\s\"'|-]*+[\[({0-9#.xX&]"  # a key before a list, a number, a picture or a YAML anchor: rows = [
    r"|[\[(]\s*+[0-9]"  # a list of numbers: [2, 1]
    r"|- \[?(true|false)\b"  # a YAML list of cells: - [true, false]
    r")"
)
HEADINGS = (
    rf"{_ON_ANY_LINE}[^\w\n]*+[a-z].*\n"  # a line that starts with a word: [Row clues]
    r"\s*+[\[(]?\s*+[0-9]"  # a number under it
)
NUMBERS = rf"{_ON_ANY_LINE}[\"\[(,; ]*+[0-9]"  # a line that starts with a number
MUD = rf"{_AFTER_A_TITLE}[#.~]( [#.~])+[ \t]*\n"  # a row of spaced cells: . # .
TABLE = (
    rf"{_AFTER_A_TITLE}("
    r"\S{0,4}[ \"]*+[,;|\t]"  # a short cell before a delimiter: 1,
    r"|[0-9]+ +[0-9]"  # numbers between spaces: 1 0
    r"|[0-9]+\n##"  # a single column of clues over a dividing line
    r"|[0-9](\.[0-9]+)?e[-+][0-9]"  # 1.0e+00
    r"|[0-9]+\.0+[ ,;|\t]++[0-9]"  # 1.0 0.0
    r")"
)
ROSETTA = rf"{NUMBERS}|{_AFTER_A_TITLE}[a-z]+ "  # clues as numbers, or as letters: C BA CB
ANY_TEXT = r"\s*+\S"

# This one must match the whole head. If no reader takes such a text, that is an error, and no file to skip.
MEANT_AS_A_PUZZLE = (
    r"(.*\n){0,5}?[\s,;|]*+[0-9][0-9 \t,;|]*+\n[0-9\s,;|#]*[0-9][\s,;|]*+"  # lines of bare numbers
    r"|[-#.xX*_\s]{1000,}+"  # very many marks
)
