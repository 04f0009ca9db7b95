"""One 4x3 picture as other programs write it. It is not symmetric, so a transposition shows."""

from gridproof import Nonogram

PICTURE = ["##.#", "....", ".###"]
EXAMPLE = Nonogram.from_picture(PICTURE)
ROWS, COLUMNS = "2 1\n0\n3\n", "1\n1 1\n1\n1 1\n"
XML = """<?xml version="1.0"?>
<!DOCTYPE pbn SYSTEM "http://webpbn.com/pbn-0.3.dtd">
<puzzleset><title>Series</title><copyright>&copy; Me & you</copyright>
<puzzle>
<clues type="columns"><line><count>1</count></line><line><count>1</count><count>1</count></line>
<line><count>1</count></line><line><count>1</count><count>1</count></line></clues>
<clues type="rows"><line><count>2</count><count color="black">1</count></line><line/>
<line><count>3</count></line></clues>
</puzzle></puzzleset>
"""
SAVED = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :7:{}\nCPARAMS :3:{}\nDESC    :1:{}\n"
PAPER = ",,,1,,1\n,,1,1,1,1\n2,1,,,,\n,0,,,,\n,3,,,,\n"
TEXTS = {
    "xml": XML,
    "xml goal": "<puzzleset><puzzle><solution><image>|XX.X|\n |....| |.X XX|</image>"
    "</solution></puzzle></puzzleset>",
    "g": f"Title\n: rows\n2 1\n\n3\n: columns\n{COLUMNS}: end\nanything\n",
    "g palette": f"#d\n 0:   white\n k:* #000000 ink\n:\n2k 1k\n0\n3k\n:\n{COLUMNS.replace('1', '1k')}:\n",
    "mk": f"3 4\n{ROWS}#\n{COLUMNS}",
    "nin": f"4 3\n{ROWS}{COLUMNS}",
    "nin blank": f"4 3\n2 1\n\n3\n{COLUMNS}",
    "cwd": f"3\n4\n{ROWS}\n{COLUMNS}",
    "cwd blank": f"3\n4\n2 1\n\n3\n\n{COLUMNS}",
    "pattern": "4x3:1/1.1/1/1.1/2.1//3\n",
    "sav": SAVED.format("Pattern", "4x3", "1/1.1/1/1.1/2.1//3"),
    "url": "https://puzz.link/p?nonogram/4/3/1g111g1112h3g\n",
    "url variant": "http://pzv.jp/p.html?nonogram_edit/v:/4/3/1g111g1112h3\n",
    "pzprv3": "pzprv3\nnonogram\n3\n4\n. . . 1 . 1\n. . c1 1 1 1\n2 1 # + . .\n. . . . . .\n. 3 . . . .\n",
    "dzn": "X = 4; Y = 3; maxlen = 4; % a comment\nrows = [|1,1,0,1|0,-1,-1,-1|1,1,1,-1|];\n"
    "cols = [|1,-1,-1,-1|1,0,1,-1|1,-1,-1,-1|1,0,1,-1|];\n",
    "dzn rules": "rows = 3; row_rule_len = 2;\n"
    "row_rules = array2d(1..rows, 1..row_rule_len, [2,1, 0,0, 0,3]);\n"
    "cols = 4; col_rule_len = 2;\ncol_rules = array2d(1..cols, 1..col_rule_len, [0,1, 1,1, 0,1, 1,1]);\n",
    "json": '{"columns": [[1], [1, 1], [1], [1, 1]], "rows": [[2, 1], [0], [3]], "source": "me"}\n',
    "json def": '{"width": 4, "rowsDef": [[2, 1], [], [3]], "colsDef": [[1], [1, 1], [1], [1, 1]]}\n',
    "json padded": '{"rowPatterns": [[2, 1], [0, 0], [0, 3]], "colPatterns": [[1], [1, 1], [1], [1, 1]]}\n',
    "blocks top": "1,1,1,1\n ,1, ,1\n####\n2,1\n0\n3\n",
    "blocks bottom": ",1,,1\n1,1,1,1\n####,,,\n2,1,,\n,,,\n3,,,\n",
    "blocks padded": "1,1,1,1,\n,1,,1,\n####\n2,1,,,\n0,,,,\n3,,,,\n",
    "paper": PAPER,
    "paper blank row": PAPER.replace("0", ""),
    "paper solved": ",,,1,,1\n,,1,1,1,1\n2,1,x,x,,x\n,0,,,,\n,3,,x,x,x\n",
    "paper whole clues": ",1,1 1,1,1 1\n2 1,,,,\n0,,,,\n3,,,,\n",
    "csv picture": "1,1,0,1\n0,0,0,0\n0,1,1,1\n",
    "csv marks": "x,x,,x\n,,,\n,x,x,x\n",
    "csv quoted": '"1.0","1.0","0.0","1.0"\n"0","0","0","0"\n"0","1","1","1"\n',
    "spaced digits": "1 1 0 1\n0 0 0 0\n0 1 1 1\n",
    "pbm": "P1\n# a comment\n4 3\n1101\n0000 0 1 1 1\n",
    "grid": "##.#\n....\n.###\n",
    "grid digits": "1101\n0000\n0111\n",
    "grid dashes": "XX-X\n----\n-XXX\n",
    "grid spaced": "  # # . #\n  . . . .\n  . # # #\n",
    "grid spaces": "## #\n\n ###\n",
    "grid emoji": "⬛\ufe0f⬛⬜⬛\n⬜⬜⬜⬜\n⬜⬛⬛⬛\n",
}
