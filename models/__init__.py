"""What a puzzle is: its data, its rules, and the checker that judges an answer. Nothing here searches.

The rules, which the verifier trusts:

    rules.py              the base class of the rules, and a puzzle's identity
    nonogram_rules.py     nonograms, with their clues in clues.py
    click_rules.py        what the click puzzles share, and Mudcraft
    lights_out_rules.py   Lights Out
    board.py              which cells a click puzzle has, and which of them touch
    validation.py         the size limits, and the errors for input that is not a puzzle

The models, which inherit the rules, and add the ways to write, change and show a puzzle:

    puzzle.py             the base class of every kind of puzzle
    nonogram.py           nonograms, with written_clues.py and pictures.py
    click_puzzles.py      what the click puzzles share, and the Mudcraft puzzle, with positions.py
                          and written_boards.py
    lights_out.py         the Lights Out puzzle
    mudcraft.py           the Mudcraft game, as a map to play on
    user_input.py         the checks on a user's input that they share

from_pictures.py, clue_tools.py and board_text.py have further conveniences.
"""

# In a clone, `import models` finds this folder too. Both names must give the same modules.
if __name__ != "gridproof.models":
    from gridproof.utilities.bare_names import alias

    alias(__name__, "gridproof.models")
